package fakeoperator

import (
	"fmt"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

const progressDeadline = 10 * time.Minute

// runControllers simulates kube-controller-manager and the kubelet for p.workloads.
func (p *reconcilePass) runControllers() {
	for _, workload := range p.workloads {
		switch workload := workload.(type) {
		case *appsv1.Deployment:
			p.syncDeployment(workload)
		case *appsv1.StatefulSet:
			p.syncStatefulSet(workload)
		case *batchv1.Job:
			p.syncJob(workload)
		case *batchv1.CronJob:
			p.syncCronJob(workload)
		}
	}
}

func (p *reconcilePass) syncDeployment(deployment *appsv1.Deployment) {
	hash := computeDigest(10, deployment.Spec.Template)
	currentSet := &appsv1.ReplicaSet{}
	var oldSets []*appsv1.ReplicaSet
	for _, dependent := range p.dependents[deployment.UID] {
		set := dependent.(*appsv1.ReplicaSet).DeepCopy()
		if set.Labels[appsv1.DefaultDeploymentUniqueLabelKey] == hash {
			currentSet = set
		} else {
			oldSets = append(oldSets, set)
		}
	}
	if currentSet.Name != "" && *currentSet.Spec.Replicas != *deployment.Spec.Replicas {
		currentSet.Spec.Replicas = deployment.Spec.Replicas
		p.recordWrite(p.client.Update(p.ctx, currentSet))
	}
	if currentSet.Name == "" {
		template := *deployment.Spec.Template.DeepCopy()
		template.Labels = labels.Merge(template.Labels, labels.Set{appsv1.DefaultDeploymentUniqueLabelKey: hash})
		currentSet.ObjectMeta = p.buildOwnedMetadata(deployment, deployment.Name+"-"+hash, template.Labels)
		currentSet.Spec = appsv1.ReplicaSetSpec{
			Replicas: deployment.Spec.Replicas,
			Selector: buildSelector(template),
			Template: template,
		}
		if !p.createObject(currentSet) {
			return
		}
	}
	p.syncReplicaSet(currentSet)
	newStatus := appsv1.DeploymentStatus{
		ObservedGeneration:  deployment.Generation,
		Replicas:            currentSet.Status.Replicas,
		UpdatedReplicas:     currentSet.Status.Replicas,
		ReadyReplicas:       currentSet.Status.ReadyReplicas,
		UnavailableReplicas: *currentSet.Spec.Replicas - currentSet.Status.ReadyReplicas,
	}
	for _, set := range oldSets {
		// During a stalled rollout the old Pods keep serving, so readyReplicas alone does not reveal the failure.
		isServing := set.Status.ReadyReplicas > 0 && p.computePodState(set.Spec.Template).name == healthy
		if newStatus.UnavailableReplicas > 0 && isServing {
			newStatus.Replicas += set.Status.Replicas
			newStatus.ReadyReplicas += set.Status.ReadyReplicas
		} else {
			p.deleteObject(set)
		}
	}
	newStatus.AvailableReplicas = newStatus.ReadyReplicas
	newStatus.Conditions = p.buildDeploymentConditions(deployment, newStatus, currentSet)
	if !equality.Semantic.DeepEqual(newStatus, deployment.Status) {
		deployment.Status = newStatus
		p.updateStatus(deployment)
	}
}

func (p *reconcilePass) buildDeploymentConditions(
	deployment *appsv1.Deployment,
	newStatus appsv1.DeploymentStatus,
	set *appsv1.ReplicaSet,
) []appsv1.DeploymentCondition {
	var conditions []appsv1.DeploymentCondition
	addCondition := func(
		conditionType appsv1.DeploymentConditionType,
		status corev1.ConditionStatus,
		reason, message string,
	) {
		transitionTime := metav1.Now()
		if newStatus.UnavailableReplicas > 0 {
			transitionTime = p.getOutageStart()
		}
		condition := appsv1.DeploymentCondition{Type: conditionType, Status: status, Reason: reason, Message: message}
		for _, old := range deployment.Status.Conditions {
			isUnchanged := old.Type == conditionType && old.Status == status
			if isUnchanged && old.LastTransitionTime.Before(&transitionTime) {
				transitionTime = old.LastTransitionTime
			}
		}
		condition.LastTransitionTime, condition.LastUpdateTime = transitionTime, transitionTime
		conditions = append(conditions, condition)
	}
	if newStatus.AvailableReplicas >= *deployment.Spec.Replicas {
		addCondition(
			appsv1.DeploymentAvailable,
			corev1.ConditionTrue,
			"MinimumReplicasAvailable",
			"Deployment has minimum availability.",
		)
	} else {
		addCondition(appsv1.DeploymentAvailable, corev1.ConditionFalse, "MinimumReplicasUnavailable",
			"Deployment does not have minimum availability.")
	}
	// A completed rollout remains complete, even if its Pods fail later.
	completionMessage := fmt.Sprintf("ReplicaSet %q has successfully progressed.", set.Name)
	isComplete := slices.ContainsFunc(
		deployment.Status.Conditions,
		func(c appsv1.DeploymentCondition) bool { return c.Message == completionMessage },
	)
	switch {
	case deployment.Spec.Paused:
		addCondition(appsv1.DeploymentProgressing, corev1.ConditionUnknown, "DeploymentPaused", "Deployment is paused")
	case isComplete || newStatus.UnavailableReplicas == 0:
		addCondition(appsv1.DeploymentProgressing, corev1.ConditionTrue, "NewReplicaSetAvailable", completionMessage)
	case p.getOutageDuration()+time.Since(set.CreationTimestamp.Time) > progressDeadline:
		addCondition(appsv1.DeploymentProgressing, corev1.ConditionFalse, "ProgressDeadlineExceeded",
			fmt.Sprintf("ReplicaSet %q has timed out progressing.", set.Name))
	default:
		addCondition(
			appsv1.DeploymentProgressing,
			corev1.ConditionTrue,
			"ReplicaSetUpdated",
			fmt.Sprintf("ReplicaSet %q is progressing.", set.Name),
		)
	}
	for _, failure := range set.Status.Conditions {
		addCondition(appsv1.DeploymentReplicaFailure, corev1.ConditionTrue, failure.Reason, failure.Message)
	}
	return conditions
}

func (p *reconcilePass) syncReplicaSet(set *appsv1.ReplicaSet) {
	state := p.computePodState(set.Spec.Template)
	newStatus := appsv1.ReplicaSetStatus{ObservedGeneration: set.Generation}
	var pods []desiredPod
	for i := range *set.Spec.Replicas {
		pods = append(pods, desiredPod{set.Name + "-" + computeDigest(5, set.UID, i), state})
	}
	if state.name == Quota {
		newStatus.Conditions = set.Status.Conditions
		if len(newStatus.Conditions) == 0 {
			message := fmt.Sprintf("pods %q is forbidden: exceeded quota: compute-resources, "+
				"requested: limits.memory=4Gi, used: limits.memory=14Gi, limited: limits.memory=16Gi", pods[0].name)
			newStatus.Conditions = []appsv1.ReplicaSetCondition{{
				Type: appsv1.ReplicaSetReplicaFailure, Status: corev1.ConditionTrue,
				Reason: "FailedCreate", Message: message, LastTransitionTime: p.getOutageStart(),
			}}
			p.recordWarnings(
				set,
				warning{component: "replicaset-controller", reason: "FailedCreate", message: "Error creating: " + message},
			)
		}
		pods = nil
	}
	p.syncPods(set, set.Spec.Template, pods...)
	newStatus.Replicas, newStatus.FullyLabeledReplicas = int32(len(pods)), int32(len(pods))
	if state.name == healthy {
		newStatus.ReadyReplicas, newStatus.AvailableReplicas = newStatus.Replicas, newStatus.Replicas
	}
	if !equality.Semantic.DeepEqual(newStatus, set.Status) {
		set.Status = newStatus
		p.updateStatus(set)
	}
}
