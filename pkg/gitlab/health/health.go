// Package health derives the health of an instance or an add-on from the status that the Operator wrote, and identifies
// the status messages that may quote a password. It performs no I/O, and accepts unknown condition types and reasons.
package health

import (
	"time"

	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
)

// State is the category of a Result.
type State string

// The values of State, which docs/health.md defines.
const (
	Ready       State = "ready"
	Progressing State = "progressing"
	Waiting     State = "waiting"
	Unavailable State = "unavailable"
	Failed      State = "failed"
	Deleting    State = "deleting"
	Unknown     State = "unknown"
)

// IsBroken reports whether the state requires manual intervention.
func (s State) IsBroken() bool {
	return s == Failed || s == Unavailable
}

// Result is the health of an instance or an add-on.
type Result struct {
	State   State  `json:"state"`
	Summary string `json:"summary"`
	// Detail, Reason and Since are usually the message, reason and transition time of the condition that determined
	// State.
	Detail      string `json:"detail,omitempty"`
	Reason      string `json:"reason,omitempty"`
	Since       string `json:"since,omitempty"`
	Remediation string `json:"advice,omitempty"`

	// Target is the version of an upgrade, from its request until it has succeeded.
	Target string `json:"target,omitempty"`
	// Step and Steps are set if the status identifies the current step of that upgrade.
	Step  string `json:"step,omitempty"`
	Steps []Step `json:"steps,omitempty"`

	// ValidUntil, if not zero, is the time at which State changes even if the status does not.
	ValidUntil time.Time `json:"-"`
}

// IsConfirmed reports whether the Operator has observed the workloads to be ready.
// After an upgrade, it first checks them in the reconciliation that follows the completion.
func (r Result) IsConfirmed() bool {
	return r.State == Ready && r.Reason != condition.ReasonUpgradeComplete
}

// Subject has the fields of an object that its health depends on.
type Subject struct {
	Kind                     *kind.Kind
	Generation               int64
	CreatedAt, DeletingSince string
	Status                   any
	// Version is nil for an add-on.
	Version *version.Info
}

// EvaluateHealth returns the health at the time now. Only condition.DecidingTypes that observed s.Generation
// determine State.
func (s Subject) EvaluateHealth(now time.Time) Result {
	evaluator := newEvaluator(s)
	result := evaluator.evaluateState(now)
	if result.State != Deleting && result.State != Unknown {
		evaluator.addUpgradeProgress(&result)
	}
	return result
}
