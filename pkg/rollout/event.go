package rollout

import (
	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// Event is an input of Reconcile: WatchEvent, WriteResult, Tick or Stop.
type Event interface{ isEvent() }

// WatchEvent is a list, a change or a failure from the watch of instances.
type WatchEvent store.Event

// WriteResult is the result of a StartWrite. If Err is nil, Instance is the object after the write.
type WriteResult struct {
	Key      kind.ObjectKey
	Instance *model.Object
	Err      error
}

// Tick triggers the check of timeouts and retry times, which also follows every other event.
type Tick struct{}

// Stop means that the caller has canceled the rollout. It finishes when every StartWrite has had its WriteResult.
type Stop struct{}

func (WatchEvent) isEvent()  {}
func (WriteResult) isEvent() {}
func (Tick) isEvent()        {}
func (Stop) isEvent()        {}

// Effect is an output of Reconcile: ReportProgress, ReportOutage, StartWrite, CancelWrites or Finish.
type Effect interface{ isEffect() }

// ReportProgress is a call of Reporter.ReportProgress.
type ReportProgress struct{ Progress Progress }

// ReportOutage is a call of Reporter.ReportOutage.
type ReportOutage struct{ Problem *problem.Problem }

// StartWrite sets the version of an instance to Item.To in the background. Exactly one WriteResult must follow.
type StartWrite struct {
	Item api.RolloutItem
	Pin  bool
}

// CancelWrites cancels each StartWrite that has not sent its patch yet.
type CancelWrites struct{}

// Finish is the last effect of a rollout.
type Finish struct{ Outcome Outcome }

func (ReportProgress) isEffect() {}
func (ReportOutage) isEffect()   {}
func (StartWrite) isEffect()     {}
func (CancelWrites) isEffect()   {}
func (Finish) isEffect()         {}
