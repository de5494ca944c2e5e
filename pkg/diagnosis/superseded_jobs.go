package diagnosis

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/model"
)

var objectNamePattern = regexp.MustCompile(`[a-z0-9]+(?:[-.]+[a-z0-9]+)*`)

// jobPurpose is equal for Jobs that are attempts at the same task.
type jobPurpose struct {
	owner         *model.Object
	containerName string
}

// markSupersededJobs sets StateSuperseded on the failed Jobs that do not cause their owner's current health (H5).
func markSupersededJobs(workloads []*Workload) {
	jobs := slices.DeleteFunc(slices.Clone(workloads), func(workload *Workload) bool { return workload.Kind != kindJob })
	latestCreation := map[jobPurpose]time.Time{}
	// reportedJobs has the Job that the Operator's failure message names, by owner.
	reportedJobs := map[*model.Object]*Workload{}
	for _, job := range jobs {
		if job.metadata.CreationTimestamp.After(latestCreation[job.getPurpose()]) {
			latestCreation[job.getPurpose()] = job.metadata.CreationTimestamp.Time
		}
		if job.isNamedInOwnerFailure() {
			reportedJobs[job.owner] = job
		}
	}
	for _, job := range jobs {
		reportedJob := reportedJobs[job.owner]
		if job.State != StateFailing || job == reportedJob {
			continue
		}
		hasSuccessor := job.metadata.CreationTimestamp.Time.Before(latestCreation[job.getPurpose()])
		isReplaced := hasSuccessor || reportedJob != nil
		if isReplaced || !job.affectsHealth(job.owner.Info.Health) {
			job.State = StateSuperseded
		}
	}
}

func (w *Workload) getPurpose() jobPurpose {
	return jobPurpose{owner: w.owner, containerName: w.containerName}
}

func (w *Workload) isNamedInOwnerFailure() bool {
	ownerHealth := w.owner.Info.Health
	return ownerHealth.State == health.Failed &&
		slices.Contains(objectNamePattern.FindAllString(ownerHealth.Detail, -1), w.Name)
}

// affectsHealth reports whether a failed Job without a successor can be a cause of ownerHealth.
func (w *Workload) affectsHealth(ownerHealth health.Result) bool {
	isInstallMigration := w.containerName == chart.MigrationsContainer && !health.IsUpgradeJob(w.Name)
	switch {
	case ownerHealth.State == health.Ready:
		return false
	case ownerHealth.State == health.Waiting && ownerHealth.Since == "":
		return false // The spec has changed since the Job was created.
	case health.IsJobFailure(ownerHealth.Reason, w.containerName):
		return true
	case isInstallMigration && ownerHealth.State != health.Failed:
		return true // Pods wait for this Job, regardless of when it failed.
	}
	since, _ := time.Parse(time.RFC3339, ownerHealth.Since) // If Since is empty, the zero time precedes every failure.
	failedAt := cmp.Or(w.failedCondition.LastTransitionTime, w.metadata.CreationTimestamp)
	return !failedAt.Time.Before(since)
}
