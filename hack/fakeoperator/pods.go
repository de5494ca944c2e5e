package fakeoperator

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const nodeName = "node-1"

type desiredPod struct {
	name  string
	state podState
}

// syncPods creates, updates and deletes the Pods of owner to match desired. A Pod is written only when its state
// changes.
func (p *reconcilePass) syncPods(owner client.Object, template corev1.PodTemplateSpec, desired ...desiredPod) {
	stored := map[string]*corev1.Pod{}
	for _, dependent := range p.dependents[owner.GetUID()] {
		stored[dependent.GetName()] = dependent.(*corev1.Pod)
	}
	for _, entry := range desired {
		pod := stored[entry.name].DeepCopy()
		delete(stored, entry.name)
		if pod != nil && !canUpdateInPlace(pod, template, entry.state) {
			p.deleteObject(pod)
			pod = nil
		}
		if pod == nil {
			pod = &corev1.Pod{
				ObjectMeta: p.buildOwnedMetadata(owner, entry.name, maps.Clone(template.Labels)),
				Spec:       *template.Spec.DeepCopy(),
			}
			if entry.state.isScheduled() {
				pod.Spec.NodeName = nodeName
			}
			if !p.createObject(pod) {
				continue
			}
		}
		p.updatePodState(pod, entry.state)
	}
	for _, pod := range stored {
		p.deleteObject(pod)
	}
}

// canUpdateInPlace reports whether pod can change to state without being recreated. A Pod that recovers in place
// retains its restart count and events.
func canUpdateInPlace(pod *corev1.Pod, template corev1.PodTemplateSpec, state podState) bool {
	isStartupFailure := state.name == failedMount || state.name == configError
	if isStartupFailure && pod.Status.Phase != corev1.PodPending {
		return false
	}
	isBound := pod.Spec.NodeName != ""
	return pod.DeletionTimestamp == nil &&
		maps.Equal(pod.Labels, template.Labels) &&
		isBound == state.isScheduled()
}

func (p *reconcilePass) updatePodState(pod *corev1.Pod, state podState) {
	since := metav1.Now()
	outageDuration := ""
	if !slices.Contains([]string{healthy, succeeded, exited}, state.name) {
		since = p.getOutageStart()
		outageDuration = p.getOutageDuration().String()
	}
	checksum := computeDigest(10, state.name, state.message, outageDuration)
	if pod.Annotations[checksumAnnotation] == checksum {
		return
	}
	pod.Annotations[checksumAnnotation] = checksum
	warnings := setPodStatus(pod, state, since)
	if p.updateStatus(pod) {
		p.recordWarnings(pod, warnings...)
	}
}
