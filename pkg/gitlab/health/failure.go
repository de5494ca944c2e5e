package health

import (
	"cmp"
	"fmt"
	"strings"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// findFailure returns the condition that reports why the Operator cannot reconcile the spec, and whether it has failed.
// The condition is the zero value if only status.phase reports the failure.
func (e evaluator) findFailure() (condition.Condition, bool) {
	for _, conditionType := range condition.DecidingTypes {
		if candidate := e.current[conditionType]; e.isFailure(candidate) {
			return candidate, true
		}
	}
	isPhaseCurrent := e.current.HasType(condition.TypeInitialized) || e.current.HasType(condition.TypeAvailable)
	return condition.Condition{}, e.phase == phaseFailed && isPhaseCurrent
}

// isFailure reports whether c reports a failure that still applies.
func (e evaluator) isFailure(c condition.Condition) bool {
	if !c.IsFalse() || c.Reason == condition.ReasonUpgradeComplete {
		return false
	}
	if c.Reason == condition.ReasonMigrationsFailed || c.Reason == condition.ReasonNoUpgradePath {
		return !e.isFailedUpgradeSuperseded()
	}
	if c.Type == condition.TypeInitialized || c.Type == condition.TypeTablesResolved {
		return true
	}
	return e.phase == phaseFailed || strings.HasSuffix(c.Reason, "Failed")
}

// isFailedUpgradeSuperseded reports whether another upgrade has started, or the requested version was reverted.
// A ConfigMap or a channel does either without a new generation, so the condition of the failure still appears current.
func (e evaluator) isFailedUpgradeSuperseded() bool {
	switch e.phase {
	case phaseUpgrading:
		return e.current[condition.TypeProgressing].IsTrue()
	case phaseRunning, phasePreparing:
		return e.current.HasType(condition.TypeAvailable) &&
			version.Compare(e.getTargetVersion(), e.Version.Running) == 0 &&
			e.compareRequestedVersion() == 0
	}
	return false
}

func (e evaluator) buildFailedResult(failure condition.Condition) Result {
	description := failureReasons[failure.Reason]
	summary := cmp.Or(description.summary, "The Operator reports a failure")
	if failure.Type == condition.TypeTablesResolved {
		summary = "Its table definitions could not be resolved"
	}
	result := newResult(failure, Failed, summary+". "+e.describeAvailability())
	result.Remediation = description.remediation
	return result
}

// describeAvailability returns a sentence on whether the workloads of a failed object are still running.
// It uses the Available condition of any generation, since a failed reconciliation does not update it.
func (e evaluator) describeAvailability() string {
	name, verb := e.Kind.Noun, "running"
	if e.Kind == kind.Instance {
		name, verb = "GitLab", "serving"
	}
	available := e.all[condition.TypeAvailable]
	switch {
	case available.IsTrue():
		return fmt.Sprintf("%s is still %s, as last reported", name, verb)
	case jsonvalue.Get[string](e.Status, "version") == "":
		return fmt.Sprintf("%s is not %s yet", name, verb)
	case available.IsFalse() && available.Reason != condition.ReasonApplyFailed:
		return fmt.Sprintf("%s may not be %s: its workloads were not ready", name, verb)
	}
	return fmt.Sprintf("%s may still be %s", name, verb)
}

// IsJobFailure reports whether reason is what the Operator reports after a Job with this container has failed.
func IsJobFailure(reason, container string) bool {
	if container == chart.MigrationsContainer {
		return isMigrationFailure(reason)
	}
	return reason == condition.ReasonHooksFailed
}

func isMigrationFailure(reason string) bool {
	return reason == condition.ReasonMigrationsFailed || reason == condition.ReasonBatchedMigrationsFailed
}
