package diagnosis

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/kubectl"
)

// Failure is one reason why a workload is not ready. It never contains a log, an environment variable or a termination
// message, since those can contain passwords that Bridge cannot recognize.
type Failure struct {
	// Pod is empty if the workload's Pods cannot be created or were deleted.
	Pod             string `json:"pod,omitempty"`
	Container       string `json:"container,omitempty"`
	IsInitContainer bool   `json:"init,omitzero"`
	Reason          string `json:"reason"`
	ExitCode        *int32 `json:"exitCode,omitempty"`
	RestartCount    int32  `json:"restarts"`
	// Cause describes the likely cause, and Command prints more details.
	Cause   string  `json:"cause"`
	Command string  `json:"command"`
	Events  []Event `json:"events"`
}

// startupGracePeriod is how long a Pod may stay unready during a deployment before that counts as a failure.
const startupGracePeriod = 5 * time.Minute

var (
	missingObjectPattern = regexp.MustCompile(`(secret|configmap) "([^"]+)" not found`)
	missingKeyPattern    = regexp.MustCompile(
		`couldn't find key (\S+) in (\w+) [^/\s]+/(\S+)|non-existent (?:secret|config) key: (\S+)`)
)

// failureAnalyzer derives the failures of workloads from their Pods and warning events.
type failureAnalyzer struct {
	namespace string
	kubectl   kubectl.Formatter
	warnings  eventIndex
}

func (a failureAnalyzer) formatCommand(args ...string) string {
	return a.kubectl.FormatCommand(a.namespace, args...)
}

// findWorkloadFailures returns the failure of the workload itself, if any, and then those of its Pods, newest first.
func (a failureAnalyzer) findWorkloadFailures(workload *Workload) []Failure {
	slices.SortFunc(workload.pods, func(left, right *corev1.Pod) int {
		return cmp.Or(right.CreationTimestamp.Compare(left.CreationTimestamp.Time), strings.Compare(left.Name, right.Name))
	})
	var podFailures []Failure
	for _, pod := range workload.pods {
		if isPodRelevant(pod, workload.Kind) {
			podFailures = append(podFailures, a.findPodFailures(pod, workload.owner.Info.Health.State.IsBroken())...)
		}
	}
	failure := Failure{
		Events:  a.warnings.findEvents(workload.Kind, workload.Name, string(workload.metadata.UID)),
		Command: a.formatCommand("describe", strings.ToLower(workload.Kind), workload.Name),
	}
	createEvent, hasCreateEvent := findEventByReason(failure.Events, "FailedCreate")
	isPodCreationRejected := hasCreateEvent && len(workload.pods) < int(workload.DesiredCount)
	if isPodCreationRejected || workload.replicaFailure != "" {
		failure.Reason = "FailedCreate"
		failure.Cause = "The API server rejects its Pods: " + cmp.Or(workload.replicaFailure, createEvent.Message)
		return append([]Failure{failure}, podFailures...)
	}
	if workload.State == StateFailing && len(podFailures) == 0 {
		failure.Reason = cmp.Or(workload.failedCondition.Reason, "Failed")
		failure.Cause = "The Job has failed, and has no Pod whose status shows the cause."
		return []Failure{failure}
	}
	return podFailures
}

// isPodRelevant excludes terminating and succeeded Pods, and the evicted Pods that a Deployment has already replaced.
func isPodRelevant(pod *corev1.Pod, workloadKind string) bool {
	if pod.DeletionTimestamp != nil || pod.Status.Phase == corev1.PodSucceeded {
		return false
	}
	return pod.Status.Phase != corev1.PodFailed || workloadKind == kindJob
}

// findPodFailures returns the failures of pod. If isOwnerBroken is set, startupGracePeriod does not apply.
func (a failureAnalyzer) findPodFailures(pod *corev1.Pod, isOwnerBroken bool) []Failure {
	podFailure := Failure{
		Pod:     pod.Name,
		Events:  a.warnings.findEvents("Pod", pod.Name, string(pod.UID)),
		Command: a.formatCommand("describe", "pod", pod.Name),
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return []Failure{a.buildSchedulingFailure(podFailure, pod, condition)}
		}
	}
	isOverdue := isOwnerBroken || time.Since(pod.CreationTimestamp.Time) > startupGracePeriod
	hasStarted := false
	var failures []Failure
	for index, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if status.State.Waiting == nil || status.RestartCount > 0 {
			hasStarted = true
		}
		if status.Ready {
			continue
		}
		failure := podFailure
		failure.IsInitContainer = index < len(pod.Status.InitContainerStatuses)
		failure = a.buildContainerFailure(failure, status, isOverdue)
		if failure.Cause != "" {
			failures = append(failures, failure)
		}
	}
	if hasStarted || len(failures) > 0 {
		return failures
	}
	mountEvent, hasMountEvent := findEventByReason(podFailure.Events, "FailedMount")
	if !hasMountEvent {
		return nil
	}
	podFailure.Reason = mountEvent.Reason
	podFailure.Cause = cmp.Or(describeMissingObject(mountEvent.Message),
		"A volume cannot be mounted: "+mountEvent.Message)
	return []Failure{podFailure}
}

// buildSchedulingFailure completes failure for a Pod whose PodScheduled condition is false.
func (a failureAnalyzer) buildSchedulingFailure(
	failure Failure, pod *corev1.Pod, condition corev1.PodCondition,
) Failure {
	failure.Reason = condition.Reason
	failure.Cause = "The Pod cannot be scheduled: " + condition.Message
	if !strings.Contains(strings.ToLower(condition.Message), "persistentvolumeclaim") {
		return failure
	}
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim == nil {
			continue
		}
		claimName := volume.PersistentVolumeClaim.ClaimName
		failure.Cause = fmt.Sprintf(
			"The volume claim %q is not bound. Check that its storage class exists and can provision volumes.", claimName)
		failure.Command = a.formatCommand("describe", "persistentvolumeclaim", claimName)
		failure.Events = append(a.warnings.findEvents("PersistentVolumeClaim", claimName, ""), failure.Events...)
		break
	}
	return failure
}

// describeMissingObject names the Secret, ConfigMap or key that a kubelet message reports as missing, or returns "".
func describeMissingObject(message string) string {
	if match := missingObjectPattern.FindStringSubmatch(message); match != nil {
		kindName := map[string]string{"secret": chart.Secret, "configmap": chart.ConfigMap}[match[1]]
		return fmt.Sprintf("The %s %q does not exist. The Pod starts once it is created.", kindName, match[2])
	}
	match := missingKeyPattern.FindStringSubmatch(message)
	if match == nil {
		return ""
	}
	key, kindName, name, mountedKey := match[1], match[2], match[3], match[4]
	if key != "" {
		return fmt.Sprintf("The %s %q has no key %q. The Pod starts once it is added.", kindName, name, key)
	}
	return fmt.Sprintf("A Secret or ConfigMap that the Pod mounts has no key %q. The Pod starts once it is added.",
		mountedKey)
}
