package fakeoperator

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	scheduler    = "default-scheduler"
	restartCount = 7
	// terminationMessage is the message of a failed container. No pattern can distinguish its password from the
	// surrounding text.
	terminationMessage = "FATAL: could not sign in as gitlab with " + Password
)

var schedulingFailures = map[string]string{
	Unschedulable: "0/3 nodes are available: 3 Insufficient memory. " +
		"preemption: 0/3 nodes are available: 3 No preemption victims found for incoming pod.",
	UnboundClaim: "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims. " +
		"preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.",
}

// setPodStatus sets pod.Status for state as the scheduler and the kubelet would, and returns their warnings.
func setPodStatus(pod *corev1.Pod, state podState, since metav1.Time) []warning {
	if !state.isScheduled() {
		message := schedulingFailures[state.name]
		pod.Status.Conditions = []corev1.PodCondition{{
			Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable,
			Message: message, LastTransitionTime: since,
		}}
		return []warning{{component: scheduler, reason: "FailedScheduling", message: message}}
	}
	status := &pod.Status
	status.Phase = corev1.PodRunning
	if status.StartTime == nil || since.Before(status.StartTime) {
		status.StartTime = &since
	}
	status.InitContainerStatuses = buildContainerStatuses(
		pod.Spec.InitContainers,
		status.InitContainerStatuses,
		newTerminatedState("Completed", 0),
	)
	status.ContainerStatuses = buildContainerStatuses(pod.Spec.Containers, status.ContainerStatuses, newRunningState())
	warnings := applyPodState(pod, state)
	status.Conditions = buildPodConditions(pod, since)
	return warnings
}

// applyPodState changes the healthy status of pod to match state, and returns the kubelet's warnings.
func applyPodState(pod *corev1.Pod, state podState) []warning {
	status := &pod.Status
	mainContainer := &status.ContainerStatuses[0]
	path := fmt.Sprintf("spec.containers{%s}", mainContainer.Name)
	podIdentifier := fmt.Sprintf("%s_%s(%s)", pod.Name, pod.Namespace, pod.UID)
	buildBackOffWarnings := func(container, path string) []warning {
		message := fmt.Sprintf("Back-off restarting failed container %s in pod %s", container, podIdentifier)
		return []warning{newKubeletWarning("BackOff", message, path)}
	}
	switch state.name {
	case succeeded:
		status.Phase = corev1.PodSucceeded
		setContainerStopped(mainContainer, newTerminatedState("Completed", 0))
	case exited:
		status.Phase = corev1.PodFailed
		setContainerStopped(mainContainer, newTerminatedState("Error", 1))
	case SlowStart:
		mainContainer.Ready = false
	case CrashLoop, OOMKill:
		message := fmt.Sprintf("back-off 5m0s restarting failed container=%s pod=%s", mainContainer.Name, podIdentifier)
		setContainerStopped(mainContainer, newWaitingState("CrashLoopBackOff", message))
		mainContainer.RestartCount = restartCount
		mainContainer.LastTerminationState = newTerminatedState("Error", 1)
		if state.name == OOMKill {
			mainContainer.LastTerminationState = newTerminatedState("OOMKilled", 137)
		}
		return buildBackOffWarnings(mainContainer.Name, path)
	case ImagePull:
		status.Phase = corev1.PodPending
		cause := fmt.Sprintf("rpc error: code = NotFound desc = failed to pull and unpack image %[1]q: "+
			"failed to resolve reference %[1]q: %[1]s: not found", mainContainer.Image)
		message := fmt.Sprintf("Back-off pulling image %q: ErrImagePull: %s", mainContainer.Image, cause)
		setContainerStopped(mainContainer, newWaitingState("ImagePullBackOff", message))
		return []warning{
			newKubeletWarning("Failed", fmt.Sprintf("Failed to pull image %q: %s", mainContainer.Image, cause), path),
			newKubeletWarning("Failed", "Error: ErrImagePull", path),
			newKubeletWarning("Failed", "Error: ImagePullBackOff", path),
		}
	case configError:
		status.Phase = corev1.PodPending
		setContainerStopped(mainContainer, newWaitingState("CreateContainerConfigError", state.message))
		return []warning{newKubeletWarning("Failed", "Error: "+state.message, path)}
	case failedMount:
		setContainersWaiting(pod, status.InitContainerStatuses, status.ContainerStatuses)
		return []warning{{component: "kubelet", reason: "FailedMount", message: state.message}}
	case DatabaseDown:
		setContainersWaiting(pod, status.ContainerStatuses)
		// The init container times out after some minutes and restarts, so its usual state is Running.
		initContainer := &status.InitContainerStatuses[len(status.InitContainerStatuses)-1]
		initContainer.State = newRunningState()
		initContainer.Ready = false
		initContainer.Started = new(true)
		initContainer.RestartCount = restartCount
		initContainer.LastTerminationState = newTerminatedState("Error", 1)
		return buildBackOffWarnings(initContainer.Name, fmt.Sprintf("spec.initContainers{%s}", initContainer.Name))
	}
	return nil
}

func newKubeletWarning(reason, message, fieldPath string) warning {
	return warning{component: "kubelet", reason: reason, message: message, fieldPath: fieldPath}
}

// setContainersWaiting sets the phase of pod to Pending and the state of every container in groups to Waiting.
func setContainersWaiting(pod *corev1.Pod, groups ...[]corev1.ContainerStatus) {
	pod.Status.Phase = corev1.PodPending
	reason := "PodInitializing"
	if len(pod.Spec.InitContainers) == 0 {
		reason = "ContainerCreating"
	}
	for _, group := range groups {
		for i := range group {
			setContainerStopped(&group[i], newWaitingState(reason, ""))
		}
	}
}

// buildContainerStatuses returns a ready status for each of specs, with the restart count and last termination state
// from previous.
func buildContainerStatuses(
	specs []corev1.Container,
	previous []corev1.ContainerStatus,
	state corev1.ContainerState,
) []corev1.ContainerStatus {
	var statuses []corev1.ContainerStatus
	for i, container := range specs {
		status := corev1.ContainerStatus{
			Name:    container.Name,
			Image:   container.Image,
			State:   state,
			Ready:   true,
			Started: new(state.Running != nil),
		}
		if i < len(previous) {
			status.RestartCount = previous[i].RestartCount
			status.LastTerminationState = previous[i].LastTerminationState
		}
		statuses = append(statuses, status)
	}
	return statuses
}

func buildPodConditions(pod *corev1.Pod, since metav1.Time) []corev1.PodCondition {
	buildCondition := func(
		name corev1.PodConditionType,
		containers []corev1.ContainerStatus,
		reason, adjective string,
	) corev1.PodCondition {
		var names []string
		for _, container := range containers {
			if !container.Ready {
				names = append(names, container.Name)
			}
		}
		result := corev1.PodCondition{Type: name, Status: corev1.ConditionFalse, LastTransitionTime: since}
		switch {
		case len(names) == 0:
			result.Status = corev1.ConditionTrue
		case pod.Status.Phase == corev1.PodSucceeded:
			result.Reason = "PodCompleted"
		case pod.Status.Phase == corev1.PodFailed:
			result.Reason = "PodFailed"
		default:
			result.Reason = reason
			result.Message = fmt.Sprintf("containers with %s status: %v", adjective, names)
		}
		return result
	}
	return []corev1.PodCondition{
		buildCondition(corev1.PodInitialized, pod.Status.InitContainerStatuses, "ContainersNotInitialized", "incomplete"),
		buildCondition(corev1.PodReady, pod.Status.ContainerStatuses, "ContainersNotReady", "unready"),
		buildCondition(corev1.ContainersReady, pod.Status.ContainerStatuses, "ContainersNotReady", "unready"),
		buildCondition(corev1.PodScheduled, nil, "", ""),
	}
}

func setContainerStopped(container *corev1.ContainerStatus, state corev1.ContainerState) {
	container.State = state
	container.Ready = false
	container.Started = new(false)
}

func newRunningState() corev1.ContainerState {
	return corev1.ContainerState{Running: &corev1.ContainerStateRunning{StartedAt: metav1.Now()}}
}

func newWaitingState(reason, message string) corev1.ContainerState {
	return corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}
}

func newTerminatedState(reason string, exitCode int32) corev1.ContainerState {
	state := &corev1.ContainerStateTerminated{
		Reason:     reason,
		ExitCode:   exitCode,
		StartedAt:  metav1.Now(),
		FinishedAt: metav1.Now(),
	}
	if exitCode != 0 {
		state.Message = terminationMessage
	}
	return corev1.ContainerState{Terminated: state}
}
