package fakeoperator

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
)

const storageClass = "standard"

// syncStatefulSet supports only a StatefulSet with one replica and one volume claim template.
func (p *reconcilePass) syncStatefulSet(set *appsv1.StatefulSet) {
	template := *set.Spec.Template.DeepCopy()
	name := set.Name + "-0"
	revision := set.Name + "-" + computeDigest(10, template)
	state := p.computePodState(template)
	volume := set.Spec.VolumeClaimTemplates[0].Name
	p.syncClaim(set, volume+"-"+name)
	if p.hasBehavior(UnboundClaim) {
		state = podState{name: UnboundClaim}
	}
	template.Labels = labels.Merge(template.Labels, labels.Set{
		appsv1.StatefulSetRevisionLabel: revision, appsv1.StatefulSetPodNameLabel: name,
	})
	template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{
		Name:                  volume,
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: volume + "-" + name},
	})
	p.syncPods(set, template, desiredPod{name, state})

	newStatus := appsv1.StatefulSetStatus{
		ObservedGeneration: set.Generation, Replicas: 1, CurrentReplicas: 1, UpdatedReplicas: 1,
		CurrentRevision: revision, UpdateRevision: revision,
	}
	if state.name == healthy {
		newStatus.ReadyReplicas, newStatus.AvailableReplicas = 1, 1
	}
	if !equality.Semantic.DeepEqual(newStatus, set.Status) {
		set.Status = newStatus
		p.updateStatus(set)
	}
}

// syncClaim creates the PersistentVolumeClaim without an owner reference, so it remains after the instance is deleted
// and a new instance of the same name reuses it.
func (p *reconcilePass) syncClaim(set *appsv1.StatefulSet, name string) {
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: p.buildOwnedMetadata(
			set,
			name,
			set.Spec.Selector.MatchLabels,
		),
		Spec: set.Spec.VolumeClaimTemplates[0].Spec,
	}
	claim.OwnerReferences = nil
	for _, stored := range p.dependents[""] {
		if getObjectKey(stored) == getObjectKey(claim) {
			claim = stored.(*corev1.PersistentVolumeClaim).DeepCopy()
		}
	}
	isNew := claim.UID == ""
	if isNew && !p.createObject(claim) {
		return
	}
	isUnbound := p.hasBehavior(UnboundClaim)
	switch {
	case isUnbound && (isNew || claim.Status.Phase != corev1.ClaimPending):
		claim.Status = corev1.PersistentVolumeClaimStatus{Phase: corev1.ClaimPending}
		p.updateStatus(claim)
		p.recordWarnings(claim, warning{
			component: "persistentvolume-controller", reason: "ProvisioningFailed",
			message: fmt.Sprintf("storageclass.storage.k8s.io %q not found", storageClass),
		})
	case !isUnbound && claim.Status.Phase != corev1.ClaimBound:
		claim.Status = corev1.PersistentVolumeClaimStatus{
			Phase: corev1.ClaimBound, AccessModes: claim.Spec.AccessModes, Capacity: claim.Spec.Resources.Requests,
		}
		p.updateStatus(claim)
	}
}
