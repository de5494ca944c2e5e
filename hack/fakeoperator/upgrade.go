package fakeoperator

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	batchedMigrationsFailed = "BatchedMigrationsCheckFailed"
	preSuffix               = "-pre"
	batchedSuffix           = "-bbm"
)

// migrationStep is an upgrade step that runs a Job. The reason fields are reasons of the Progressing condition.
type migrationStep struct {
	suffix, runningReason, retryingReason, failedReason string
	// failureBehavior is the behavior that makes the Job fail.
	failureBehavior string
}

var (
	preMigrations = migrationStep{
		suffix:          preSuffix,
		runningReason:   "RunningPreMigrations",
		retryingReason:  "RetryingPreMigrations",
		failedReason:    "MigrationsJobFailed",
		failureBehavior: FailMigrations,
	}
	postMigrations = migrationStep{
		runningReason:   "RunningPostMigrations",
		retryingReason:  "RetryingPostMigrations",
		failedReason:    "MigrationsJobFailed",
		failureBehavior: FailMigrations,
	}
	batchedMigrations = migrationStep{
		suffix:          batchedSuffix,
		runningReason:   "WaitingForBatchedMigrations",
		retryingReason:  "RetryingBatchedMigrationsCheck",
		failedReason:    batchedMigrationsFailed,
		failureBehavior: FailBatchedMigrations,
	}
)

// advanceUpgrade runs the first incomplete step of the upgrade to nextVersion, which is on the path to desired. It
// changes the Available condition only if a workload is rejected.
func (p *reconcilePass) advanceUpgrade(values map[string]any, nextVersion, desired string) {
	p.status.Phase = upgrading
	p.setRendered(nextVersion)
	p.setCondition(
		upgradeable,
		true,
		"UpgradePathValid",
		fmt.Sprintf("There is an upgrade path to %s.", p.status.TargetVersion),
	)

	// The Job names include a hash of the generation, so any spec change reruns the migrations.
	namePrefix := p.GetName() + "-migrations-" + computeDigest(jobHashLength, p.GetUID(), p.GetGeneration(), nextVersion)
	buildJob := func(step migrationStep) *batchv1.Job {
		return p.newJob(namePrefix+step.suffix, p.buildMigrationsTemplate(values, nextVersion))
	}
	workloads := p.buildGitLabWorkloads(values, nextVersion)
	railsWorkloads := slices.DeleteFunc(
		slices.Clone(workloads),
		func(workload client.Object) bool { return !isRailsWorkload(workload) },
	)

	if p.workloads[getObjectKey(buildJob(preMigrations))] == nil && p.reportPendingAddOns() {
		return
	}
	if !p.runMigration(preMigrations, buildJob(preMigrations)) {
		p.pauseRails()
		return
	}
	if !p.rollOutWorkloads("UpgradingRails", railsWorkloads) {
		return
	}
	if !p.runMigration(postMigrations, buildJob(postMigrations)) {
		return
	}
	if !p.rollOutWorkloads("RollingOutWorkloads", workloads) {
		return
	}
	skipsBatchedCheck := getField(p.Object, "spec.upgrade.skipBatchedMigrationCheck") == true
	if !skipsBatchedCheck && !p.runMigration(batchedMigrations, buildJob(batchedMigrations)) {
		if p.getCondition(progressing).Reason == batchedMigrationsFailed && nextVersion == desired {
			// All workloads already run the target version, so only the Progressing condition reports this failure.
			p.status.Phase = running
			p.reportVersion(nextVersion)
		}
		return
	}
	p.reportVersion(nextVersion)
	if nextVersion != desired {
		message := fmt.Sprintf("Reached %s on the way to %s.", p.status.Version, p.status.TargetVersion)
		p.setCondition(progressing, true, "AdvancingVersion", message)
		return
	}
	p.status.Phase = running
	p.setCondition(progressing, false, "UpgradeComplete", fmt.Sprintf("The upgrade to %s is complete.", p.status.Version))
}

// isBatchedCheckPending reports whether the batched migrations check, the last upgrade step, has started for the
// current generation and has not succeeded.
func (p *reconcilePass) isBatchedCheckPending() bool {
	condition := p.getCondition(progressing)
	return condition.ObservedGeneration == p.GetGeneration() && strings.Contains(condition.Reason, "BatchedMigrations")
}

// reportPendingAddOns sets the reason WaitingForAddOns and returns true if an add-on blocks the upgrade.
func (p *reconcilePass) reportPendingAddOns() bool {
	var unready []string
	for _, addOn := range p.objects {
		if addOn.resource == Instances || p.findReferencedObject(addOn, "gitlabRef", Instances) != p.original {
			continue
		}
		if !addOn.areConditionsTrue(initialized, available) {
			unready = append(unready, addOn.GetKind()+" "+addOn.GetName())
		}
	}
	if p.release == earlierRelease || len(unready) == 0 {
		return false
	}
	p.setCondition(progressing, true, "WaitingForAddOns", fmt.Sprintf("Waiting for %s.", strings.Join(unready, " and ")))
	return true
}

// runMigration applies job for step, and reports whether the Job has succeeded.
func (p *reconcilePass) runMigration(step migrationStep, job *batchv1.Job) bool {
	stored, _ := p.workloads[getObjectKey(job)].(*batchv1.Job)
	supportsRetry := p.release != earlierRelease
	shouldRetry := supportsRetry && !p.hasBehavior(step.failureBehavior)
	if shouldRetry && stored != nil && hasJobFailed(stored) {
		p.deleteObject(stored)
		delete(p.workloads, getObjectKey(job))
		stored = nil
	}
	if !p.applyWorkloads(upgrading, job) {
		return false
	}
	if stored != nil && isWorkloadReady(stored) {
		return true
	}
	if stored != nil && hasJobFailed(stored) {
		return p.reportBlocked(failed, progressing, step.failedReason, fmt.Sprintf("The Job %q failed.", job.Name))
	}
	hasFailedAttempt := stored != nil && stored.Status.Failed > 0
	if supportsRetry && hasFailedAttempt {
		message := fmt.Sprintf("The Job %q has failed once, and is trying again.", job.Name)
		p.setCondition(progressing, true, step.retryingReason, message)
		return false
	}
	p.setCondition(progressing, true, step.runningReason, fmt.Sprintf("Waiting for the Job %q.", job.Name))
	return false
}

// rollOutWorkloads applies workloads and reports whether they are ready. Until then, Progressing has the given reason.
func (p *reconcilePass) rollOutWorkloads(reason string, workloads []client.Object) bool {
	if !p.applyWorkloads(upgrading, workloads...) {
		return false
	}
	unready := p.findUnreadyWorkload(workloads)
	if unready != "" {
		p.setCondition(progressing, true, reason, fmt.Sprintf("Waiting for %s.", unready))
	}
	return unready == ""
}

// pauseRails sets spec.paused on the Rails Deployments. It clears their checksums, so that the next applyWorkloads
// resumes them.
func (p *reconcilePass) pauseRails() {
	if p.hasBehavior(FailApply) {
		return
	}
	for _, workload := range p.workloads {
		deployment, isDeployment := workload.(*appsv1.Deployment)
		if !isDeployment {
			continue
		}
		if isRailsWorkload(deployment) && !deployment.Spec.Paused {
			deployment.Spec.Paused = true
			deployment.Annotations[checksumAnnotation] = ""
			p.recordWrite(p.client.Update(p.ctx, deployment))
		}
	}
}

func isRailsWorkload(workload client.Object) bool {
	app := workload.GetLabels()["app"]
	return app == "webservice" || app == "sidekiq"
}
