package diagnosis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kubectl-bridge/pkg/gitlab/chart"
)

var imagePullReasons = []string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"}

// buildContainerFailure completes failure, which describes the Pod, for one unready container. The result has no Cause
// if the container may still be starting. isOverdue is set if the Pod should be ready by now.
func (a failureAnalyzer) buildContainerFailure(failure Failure, status corev1.ContainerStatus, isOverdue bool) Failure {
	waiting := cmp.Or(status.State.Waiting, new(corev1.ContainerStateWaiting))
	termination := getRelevantTermination(status)
	hasCrashed := termination.ExitCode != 0 || waiting.Reason == "CrashLoopBackOff"

	failure.Container = status.Name
	failure.RestartCount = status.RestartCount
	failure.Reason = cmp.Or(waiting.Reason, termination.Reason, "NotReady")
	if hasCrashed {
		failure.ExitCode = &termination.ExitCode
	}
	failure.Cause = describeStartError(waiting, status.Image)
	if failure.Cause != "" {
		return failure // The container has no log, so Command stays "kubectl describe".
	}

	logArgs := []string{"logs", failure.Pod, "-c", failure.Container}
	if hasCrashed && status.State.Terminated == nil {
		logArgs = append(logArgs, "--previous")
	}
	failure.Command = a.formatCommand(logArgs...)
	if termination.Reason == "OOMKilled" {
		failure.Reason = termination.Reason
		failure.Cause = "The container ran out of memory and was killed. Raise its memory limit in the chart values."
		return failure
	}
	isStalled := isOverdue && status.State.Running != nil
	failure.Cause = describeRunError(failure, hasCrashed, isStalled)
	return failure
}

// getRelevantTermination returns the current or last termination of a container, or an empty one. It ignores the last
// termination if the container has since run for longer than startupGracePeriod.
func getRelevantTermination(status corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	lastTermination := status.LastTerminationState.Terminated
	running := status.State.Running
	if running != nil && time.Since(running.StartedAt.Time) > startupGracePeriod {
		lastTermination = nil
	}
	return cmp.Or(status.State.Terminated, lastTermination, new(corev1.ContainerStateTerminated))
}

// describeStartError returns why the kubelet cannot start a container, or "" if waiting shows no error.
func describeStartError(waiting *corev1.ContainerStateWaiting, image string) string {
	switch {
	case slices.Contains(imagePullReasons, waiting.Reason):
		return fmt.Sprintf(
			"The image %s cannot be pulled. Check its name and tag, the pull Secret, and access to the registry.", image)
	case waiting.Reason == "CreateContainerConfigError":
		return cmp.Or(describeMissingObject(waiting.Message), "The container's configuration is not valid.")
	case strings.HasSuffix(waiting.Reason, "Error"):
		return "The container runtime cannot start the container."
	}
	return ""
}

// describeRunError returns why a started container is not ready, or "". isStalled is set if it is running and overdue.
func describeRunError(failure Failure, hasCrashed, isStalled bool) string {
	if !hasCrashed && !isStalled {
		return ""
	}
	_, hasProbeFailure := findEventByReason(failure.Events, "Unhealthy")
	switch {
	case failure.IsInitContainer && failure.Container == chart.DependenciesContainer:
		return "The Pod is waiting for PostgreSQL, Redis or the migrations. " +
			"Check their hosts and passwords, and the migration Job."
	case hasCrashed && failure.Container == chart.MigrationsContainer:
		return "The database migration failed. Its log names the migration and the error."
	case hasCrashed && failure.RestartCount > 0:
		return "The container keeps crashing. Check its log for the cause."
	case hasCrashed:
		return "The container failed. Check its log for the cause."
	case hasProbeFailure:
		return "The container runs, but its probes fail."
	}
	return ""
}
