package fakeoperator

import (
	"slices"
	"strings"
	"time"
)

const (
	// BehaviorAnnotation contains a comma-separated list of behaviors. The object recovers when a behavior is removed.
	BehaviorAnnotation = "fakeoperator.example.com/behavior"
	// DownForAnnotation contains a duration such as 3h, by which an outage is backdated in conditions, Pods and events.
	DownForAnnotation = "fakeoperator.example.com/down-for"
	// Password appears in the environment and termination messages of containers, so that tests can check that Bridge does
	// not leak it.
	Password = "made-up-Zq7-hunter2"
)

// Behaviors of the Pods. The main workload is an instance's webservice, a Siphon's producer or an Orbit's webserver.
const (
	// CrashLoop makes the main workload's first container exit repeatedly with code 1.
	CrashLoop = "crash-loop"
	// OOMKill makes the main workload's first container terminate repeatedly with reason OOMKilled.
	OOMKill = "oom-kill"
	// ImagePull puts the main workload's first container in ImagePullBackOff.
	ImagePull = "image-pull"
	// Unschedulable makes the main workload's Pods unschedulable because of insufficient memory.
	Unschedulable = "unschedulable"
	// Quota makes the creation of the main workload's Pods fail with an exceeded ResourceQuota.
	Quota = "quota"
	// UnboundClaim leaves Gitaly's PersistentVolumeClaim and its Pod in phase Pending.
	UnboundClaim = "unbound-claim"
	// DatabaseDown blocks webservice and Sidekiq in the init container "dependencies", and prevents migration Jobs from
	// completing.
	DatabaseDown = "database-down"
	// SlowStart leaves the main workload's Pods running but not ready, with no warning.
	SlowStart = "slow-start"
	// FailBackups gives the backup CronJob a lastScheduleTime but no lastSuccessfulTime.
	FailBackups = "fail-backups"
)

// Behaviors of an upgrade. They have no effect until an upgrade is requested.
const (
	// SlowMigrations keeps the first migration Job running.
	SlowMigrations = "slow-migrations"
	// RetryMigrations fails the first migration Job's first Pod, and keeps its second running.
	RetryMigrations = "retry-migrations"
	// FailMigrations fails the first migration Job. The release in crds/earlier retries only after a spec change.
	FailMigrations = "fail-migrations"
	// FailBatchedMigrations fails the Job that checks the batched background migrations, which is the last step.
	FailBatchedMigrations = "fail-batched-migrations"
	// NoUpgradePath rejects every higher version with reason MissingIntermediateChart.
	NoUpgradePath = "no-upgrade-path"
)

// Behaviors of the Operator itself.
const (
	// Ignore skips the reconciliation of the object, as if no Operator ran. An existing finalizer is not removed.
	Ignore = "ignore"
	// FailRender reports RenderFailed, and leaves the workloads as they are.
	FailRender = "fail-render"
	// FailHooks reports HooksFailed for an instance, whose hook Job lacks its ServiceAccount.
	FailHooks = "fail-hooks"
	// FailApply reports ApplyFailed, and leaves the workloads as they are.
	FailApply = "fail-apply"
	// VersionsUnlisted makes an instance's UpgradeVersionsListed False, in the releases that have it.
	VersionsUnlisted = "versions-unlisted"
	// FailTables makes a Siphon's TablesResolved False.
	FailTables = "fail-tables"
	// Snapshot toggles a Siphon's Available condition in each pass, as during the initial snapshot of a new Siphon.
	Snapshot = "snapshot"
)

func (o *object) hasBehavior(behavior string) bool {
	behaviors := strings.ReplaceAll(o.GetAnnotations()[BehaviorAnnotation], " ", "")
	return slices.Contains(strings.Split(behaviors, ","), behavior)
}

// getOutageDuration returns the value of DownForAnnotation, or 0 if it is absent, invalid or negative.
func (o *object) getOutageDuration() time.Duration {
	duration, _ := time.ParseDuration(o.GetAnnotations()[DownForAnnotation])
	return max(duration, 0)
}
