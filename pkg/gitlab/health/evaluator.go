package health

import (
	"cmp"
	"fmt"
	"time"

	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
)

// readinessTimeout is how long workloads may be not ready before the state changes from Progressing to Unavailable.
// Only the duration distinguishes the two: the Operator writes the same condition for a rollout and for an outage.
const readinessTimeout = 15 * time.Minute

// The values of status.phase.
const (
	phasePreparing = "Preparing"
	phaseRunning   = "Running"
	phaseUpgrading = "Upgrading"
	phaseFailed    = "Failed"
)

// evaluator is a Subject with its status parsed.
type evaluator struct {
	Subject
	phase string
	// all has every condition, and current those that observed Generation.
	all, current condition.Set
}

func newEvaluator(subject Subject) evaluator {
	if subject.Version == nil {
		subject.Version = new(version.Info)
	}
	all := condition.ParseConditions(subject.Status)
	e := evaluator{
		Subject: subject,
		phase:   jsonvalue.Get[string](subject.Status, "phase"),
		all:     all,
		current: all.SelectCurrent(subject.Generation),
	}
	// An upgrade that completes after an ApplyFailed does not update Available, so that condition is obsolete.
	if e.isUpgradeComplete() && e.current[condition.TypeAvailable].Reason == condition.ReasonApplyFailed {
		delete(e.current, condition.TypeAvailable)
	}
	return e
}

// newResult returns a Result with the message, the reason and the transition time of source.
func newResult(source condition.Condition, state State, summary string) Result {
	result := Result{State: state, Summary: summary, Detail: source.Message, Reason: source.Reason}
	if _, err := time.Parse(time.RFC3339, source.LastTransitionTime); err == nil {
		result.Since = source.LastTransitionTime
	}
	return result
}

// evaluateState returns the Result without the progress of an upgrade. The first rule that matches determines it.
func (e evaluator) evaluateState(now time.Time) Result {
	initialized := e.current[condition.TypeInitialized]
	switch {
	case e.DeletingSince != "":
		return Result{
			State:   Deleting,
			Summary: "Being deleted",
			Detail:  "The object remains until its finalizers have run.",
			Since:   e.DeletingSince,
		}
	case e.isStatusMalformed():
		return Result{State: Unknown, Summary: "The status cannot be read"}
	case !e.isReconciled():
		return e.buildWaitingResult()
	case initialized.IsFalse() && e.isTransientReason(initialized.Reason):
		return newResult(initialized, Progressing, cmp.Or(transientReasons[initialized.Reason], "Waiting to start"))
	}
	if failure, hasFailure := e.findFailure(); hasFailure {
		return e.buildFailedResult(failure)
	}

	available := e.current[condition.TypeAvailable]
	switch {
	case e.isUpgrading():
		return newResult(e.current[condition.TypeProgressing], Progressing, "An upgrade is in progress")
	case available.IsFalse():
		return buildNotReadyResult(available, now)
	case available.IsTrue():
		return e.buildRunningResult(available)
	case e.isUpgradeComplete():
		// The Operator updates Available only in the reconciliation that follows an upgrade.
		return e.buildRunningResult(e.current[condition.TypeProgressing])
	case initialized.IsTrue() && e.phase == phasePreparing:
		return newResult(initialized, Progressing, "Starting up")
	}
	return Result{State: Unknown, Summary: "The status does not report availability"}
}

// isStatusMalformed reports whether status is not an object, or status.conditions is not a list. Both may be absent.
func (e evaluator) isStatusMalformed() bool {
	status, isObject := e.Status.(jsonvalue.Map)
	if !isObject {
		return e.Status != nil
	}
	_, isList := status["conditions"].([]any)
	return status["conditions"] != nil && !isList
}

// isReconciled reports whether a condition has observed e.Generation. If the status has any of
// condition.DecidingTypes, it must be one of those.
func (e evaluator) isReconciled() bool {
	if e.all.HasDecidingType() {
		return e.current.HasDecidingType()
	}
	return len(e.current) > 0
}

// isTransientReason reports whether a False Initialized condition with reason resolves without intervention.
func (e evaluator) isTransientReason(reason string) bool {
	if _, isKnown := transientReasons[reason]; isKnown {
		return true
	}
	return e.phase != phaseFailed && transientReasonPattern.MatchString(reason)
}

// buildWaitingResult returns the Result for a generation that the Operator has not reconciled.
func (e evaluator) buildWaitingResult() Result {
	result := Result{
		State:       Waiting,
		Remediation: "It usually does within seconds. If not, check that it runs and watches this namespace.",
	}
	if len(e.all) == 0 {
		result.Summary = "The Operator has not responded yet"
		result.Since = e.CreatedAt
		return result
	}
	result.Summary = "The Operator has not responded to the latest change"
	if e.phase != "" {
		result.Detail = fmt.Sprintf("The last reported phase, %q, is from before the change.", e.phase)
	}
	return result
}

// buildRunningResult returns the Result for running workloads. It is Ready, with the details of source, unless the spec
// requests another version.
func (e evaluator) buildRunningResult(source condition.Condition) Result {
	order := e.compareRequestedVersion()
	switch {
	case order < 0:
		result := e.buildFailedResult(e.current[condition.TypeUpgradeable])
		result.Summary = "The Operator does not support a downgrade. " + e.describeAvailability()
		result.Remediation = "Revert the version to the running one, " + e.Version.Running + "."
		return result
	case order > 0:
		return Result{State: Progressing, Summary: "The upgrade has not started yet"}
	}
	return newResult(source, Ready, "Up and running")
}

// buildNotReadyResult returns Progressing until available has been False for readinessTimeout, and then Unavailable.
func buildNotReadyResult(available condition.Condition, now time.Time) Result {
	result := newResult(available, Progressing, "Waiting for the workloads to be ready")
	transitionTime, err := time.Parse(time.RFC3339, available.LastTransitionTime)
	if err != nil {
		return result
	}
	if deadline := transitionTime.Add(readinessTimeout); now.Before(deadline) {
		result.ValidUntil = deadline
		return result
	}
	result.State = Unavailable
	result.Summary = "Its workloads have not been ready for over 15 minutes"
	return result
}
