package diagnosis

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/sanitize"
)

const (
	kindDeployment  = "Deployment"
	kindStatefulSet = "StatefulSet"
	kindJob         = "Job"
)

// WorkloadState summarizes the status of a workload.
type WorkloadState string

// The states of a workload.
const (
	StateFailing WorkloadState = "failing"
	// StatePending is for a workload that is not ready, and has no detected failure.
	StatePending  WorkloadState = "pending"
	StateReady    WorkloadState = "ready"
	StateComplete WorkloadState = "complete"
	// StateSuperseded is for a Job that failed in an earlier attempt.
	StateSuperseded WorkloadState = "superseded"
)

var stateOrder = map[WorkloadState]int{
	StateFailing: 0, StatePending: 1, StateReady: 2, StateComplete: 3, StateSuperseded: 4,
}

// Workload is a Deployment, StatefulSet or Job.
type Workload struct {
	Kind      string        `json:"kind"`
	Name      string        `json:"name"`
	OwnerKind string        `json:"ownerKind"`
	OwnerName string        `json:"ownerName"`
	State     WorkloadState `json:"state"`
	// ReadyCount is the number of ready Pods or, for a Job, of succeeded Pods.
	ReadyCount   int32     `json:"ready"`
	DesiredCount int32     `json:"desired"`
	Failures     []Failure `json:"troubles"`

	metadata    metav1.ObjectMeta
	owner       *model.Object
	podSelector string
	pods        []*corev1.Pod
	// replicaFailure is the message of a Deployment's ReplicaFailure condition.
	replicaFailure string
	// containerName is the main container of a Job, which identifies its purpose.
	containerName string
	// failedCondition is the Failed condition of a Job.
	failedCondition batchv1.JobCondition
}

// IsUnready reports whether the workload is failing or pending.
func (w *Workload) IsUnready() bool {
	return w.State == StateFailing || w.State == StatePending
}

func decodeWorkload(sanitizer sanitize.Sanitizer, workloadKind string, object sanitize.Object) *Workload {
	switch workloadKind {
	case kindDeployment:
		return convertDeployment(sanitize.DecodeObject[appsv1.Deployment](sanitizer, object))
	case kindStatefulSet:
		return convertStatefulSet(sanitize.DecodeObject[appsv1.StatefulSet](sanitizer, object))
	default:
		return convertJob(sanitize.DecodeObject[batchv1.Job](sanitizer, object))
	}
}

// newWorkload returns a pending workload. desiredCount defaults to 1.
func newWorkload(workloadKind string, metadata metav1.ObjectMeta, readyCount int32, desiredCount *int32) *Workload {
	return &Workload{
		Kind:         workloadKind,
		Name:         metadata.Name,
		State:        StatePending,
		ReadyCount:   readyCount,
		DesiredCount: ptr.Deref(desiredCount, 1),
		metadata:     metadata,
	}
}

func convertDeployment(deployment *appsv1.Deployment) *Workload {
	status := deployment.Status
	workload := newWorkload(kindDeployment, deployment.ObjectMeta, status.ReadyReplicas, deployment.Spec.Replicas)
	workload.podSelector = metav1.FormatLabelSelector(deployment.Spec.Selector)
	for _, condition := range status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue {
			workload.replicaFailure = condition.Message
		}
	}
	// The old Pods stay ready in a stalled rollout, so the updated replicas count too. The exception is a paused
	// Deployment, because the Operator pauses Deployments during an upgrade.
	isRolledOut := deployment.Spec.Paused || status.UpdatedReplicas == status.Replicas
	if !isRolledOut || workload.replicaFailure != "" {
		return workload
	}
	if workload.ReadyCount >= workload.DesiredCount {
		workload.State = StateReady
	}
	return workload
}

func convertStatefulSet(set *appsv1.StatefulSet) *Workload {
	workload := newWorkload(kindStatefulSet, set.ObjectMeta, set.Status.ReadyReplicas, set.Spec.Replicas)
	workload.podSelector = metav1.FormatLabelSelector(set.Spec.Selector)
	if workload.ReadyCount >= workload.DesiredCount {
		workload.State = StateReady
	}
	return workload
}

func convertJob(job *batchv1.Job) *Workload {
	workload := newWorkload(kindJob, job.ObjectMeta, job.Status.Succeeded, job.Spec.Completions)
	workload.podSelector = "job-name=" + job.Name
	if containers := job.Spec.Template.Spec.Containers; len(containers) > 0 {
		workload.containerName = containers[len(containers)-1].Name
	}
	for _, condition := range job.Status.Conditions {
		if condition.Type == batchv1.JobFailed && condition.Status == corev1.ConditionTrue {
			workload.State = StateFailing
			workload.failedCondition = condition
		}
	}
	if workload.ReadyCount >= workload.DesiredCount {
		workload.State = StateComplete
	}
	return workload
}

// findOwner returns the object of installation that owns the workload, or nil. It matches the controller's UID, since
// an instance and an add-on can have the same name. Without a controller, as for a hook Job, it matches the label.
func (w *Workload) findOwner(installation *model.Installation) *model.Object {
	controller := metav1.GetControllerOf(&w.metadata)
	for _, object := range installation.ListAll() {
		if controller != nil && string(controller.UID) == object.UID {
			return object
		}
		if controller == nil && w.metadata.Labels[chart.ReleaseNameLabel] == object.Name {
			return object
		}
	}
	return nil
}

func (w *Workload) setOwner(owner *model.Object) {
	w.owner = owner
	w.OwnerKind = owner.Kind.Name
	w.OwnerName = owner.Name
}
