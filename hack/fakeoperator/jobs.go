package fakeoperator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func hasJobFailed(job *batchv1.Job) bool {
	return slices.ContainsFunc(
		job.Status.Conditions,
		func(c batchv1.JobCondition) bool { return c.Type == batchv1.JobFailed },
	)
}

// syncJob completes job in one pass, or fails it in two passes, one for each attempt.
func (p *reconcilePass) syncJob(job *batchv1.Job) {
	if isWorkloadReady(job) || hasJobFailed(job) {
		return
	}
	now := metav1.Now()
	newStatus := batchv1.JobStatus{StartTime: cmp.Or(job.Status.StartTime, &now), Ready: new(int32(0))}
	var pods []desiredPod
	for i, state := range p.computeAttemptStates(job) {
		pods = append(pods, desiredPod{job.Name + "-" + computeDigest(5, job.UID, i), state})
		switch state.name {
		case succeeded:
			newStatus.Succeeded++
		case exited:
			newStatus.Failed++
		case healthy:
			newStatus.Active = 1
			newStatus.Ready = new(int32(1))
		default:
			newStatus.Active++
		}
	}
	p.syncPods(job, job.Spec.Template, pods...)

	addConditions := func(reason, message string, types ...batchv1.JobConditionType) {
		for _, conditionType := range types {
			newStatus.Conditions = append(newStatus.Conditions, batchv1.JobCondition{
				Type: conditionType, Status: corev1.ConditionTrue, Reason: reason, Message: message,
				LastProbeTime: now, LastTransitionTime: now,
			})
		}
	}
	switch {
	case newStatus.Succeeded > 0:
		newStatus.CompletionTime = &now
		addConditions(batchv1.JobReasonCompletionsReached, "Reached expected number of succeeded pods",
			batchv1.JobSuccessCriteriaMet, batchv1.JobComplete)
	case newStatus.Failed > *job.Spec.BackoffLimit:
		const message = "Job has reached the specified backoff limit"
		addConditions(batchv1.JobReasonBackoffLimitExceeded, message, batchv1.JobFailureTarget, batchv1.JobFailed)
		p.recordWarnings(
			job,
			warning{component: "job-controller", reason: batchv1.JobReasonBackoffLimitExceeded, message: message},
		)
	case len(pods) == 0 && job.Status.StartTime == nil:
		p.recordWarnings(job, warning{component: "job-controller", reason: "FailedCreate", message: fmt.Sprintf(
			`Error creating: pods "%s-" is forbidden: error looking up service account %s/%s: serviceaccount %[3]q not found`,
			job.Name, job.Namespace, hookServiceAccount)})
	}
	if !equality.Semantic.DeepEqual(newStatus, job.Status) {
		job.Status = newStatus
		p.updateStatus(job)
	}
}

// syncCronJob reports one run immediately, because tests cannot wait for the schedule.
func (p *reconcilePass) syncCronJob(cronJob *batchv1.CronJob) {
	if cronJob.Status.LastScheduleTime != nil {
		return
	}
	cronJob.Status.LastScheduleTime = new(metav1.Now())
	if !p.hasBehavior(FailBackups) {
		cronJob.Status.LastSuccessfulTime = cronJob.Status.LastScheduleTime
	}
	p.updateStatus(cronJob)
}

// computeAttemptStates returns the states of a Job's Pods, oldest first.
func (p *reconcilePass) computeAttemptStates(job *batchv1.Job) []podState {
	isHook := job.Labels["app"] == hookApp
	if isHook && p.hasBehavior(FailHooks) {
		return nil
	}
	attempts := slices.Repeat([]podState{{name: exited}}, int(job.Status.Failed))
	state := p.computePodState(job.Spec.Template)
	if state.name != healthy {
		return append(attempts, state)
	}

	isPreMigration := strings.HasSuffix(job.Name, preSuffix)
	isBatchedCheck := strings.HasSuffix(job.Name, batchedSuffix)
	shouldFail := (isPreMigration && p.hasBehavior(FailMigrations)) ||
		(isBatchedCheck && p.hasBehavior(FailBatchedMigrations))
	shouldRetry := isPreMigration && p.hasBehavior(RetryMigrations)
	shouldKeepRunning := shouldRetry ||
		(isPreMigration && p.hasBehavior(SlowMigrations)) ||
		(!isHook && p.hasBehavior(DatabaseDown))
	switch {
	case len(attempts) == 0 && (shouldFail || shouldRetry):
		return []podState{{name: exited}, state}
	case shouldFail:
		state.name = exited
	case !shouldKeepRunning:
		state.name = succeeded
	}
	return append(attempts, state)
}
