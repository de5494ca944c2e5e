// Package rollout executes an upgrade plan in batches. Reconcile makes every decision without I/O, and Runner feeds it
// events and executes its effects. No state outlives a call of Runner.Run.
package rollout

import (
	"context"
	"time"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

// tickInterval is the longest time between two checks of the timeouts and retry times.
const tickInterval = 250 * time.Millisecond

// Reporter receives the progress of a rollout. Its methods are not called concurrently.
type Reporter interface {
	ReportProgress(Progress)
	// ReportOutage receives the cause of a connection or login failure, and nil when that has ended.
	ReportOutage(*problem.Problem)
}

// Runner runs rollouts. It is safe for concurrent use.
type Runner struct {
	store    *store.Store
	upgrades *upgrade.Service
}

// NewRunner returns a Runner that watches through objects and writes through upgrades.
func NewRunner(objects *store.Store, upgrades *upgrade.Service) *Runner {
	return &Runner{store: objects, upgrades: upgrades}
}

// RunRollout upgrades request.Items in batches, until all have ended, one fails or ctx is canceled (R5 to R7).
// It holds one watch.
func (r *Runner) RunRollout(ctx context.Context, request api.RolloutRequest, reporter Reporter) Outcome {
	keys := make([]kind.ObjectKey, len(request.Items))
	for index, item := range request.Items {
		keys[index] = item.ObjectKey
	}
	watchEvents, stopWatch := r.store.WatchEvents(ctx, store.NewInstanceScope(keys...), kind.Instance)
	defer stopWatch()
	writeCtx, cancelWrites := context.WithCancel(ctx)
	defer cancelWrites()
	ticker := time.NewTicker(tickInterval)
	defer ticker.Stop()
	writeResults := make(chan WriteResult, kube.MaxConcurrentRequests)
	source := eventSource{watchEvents: watchEvents, writeResults: writeResults, ticks: ticker.C}

	state := NewState(request, time.Now())
	for {
		event := source.receiveEvent(ctx)
		var effects []Effect
		state, effects = Reconcile(state, event, time.Now())
		for _, effect := range effects {
			switch effect := effect.(type) {
			case ReportProgress:
				reporter.ReportProgress(effect.Progress)
			case ReportOutage:
				reporter.ReportOutage(effect.Problem)
			case StartWrite:
				go func() { writeResults <- r.writeVersion(writeCtx, effect) }()
			case CancelWrites:
				cancelWrites()
			case Finish:
				return effect.Outcome
			}
		}
	}
}

// eventSource merges the inputs of a rollout into one sequence of events.
type eventSource struct {
	watchEvents  <-chan store.Event
	writeResults <-chan WriteResult
	ticks        <-chan time.Time

	hasSentStop bool
	// deferredResult was received after the cancellation of the context, and is returned after Stop.
	deferredResult *WriteResult
}

// receiveEvent blocks until the next event. Once ctx is canceled, it returns Stop, and then only write results.
func (s *eventSource) receiveEvent(ctx context.Context) Event {
	if result := s.deferredResult; result != nil {
		s.deferredResult = nil
		return *result
	}
	if s.hasSentStop {
		return <-s.writeResults
	}
	var event Event
	select {
	case watchEvent := <-s.watchEvents:
		event = WatchEvent(watchEvent)
	case result := <-s.writeResults:
		event = result
	case <-s.ticks:
		event = Tick{}
	case <-ctx.Done():
	}
	if ctx.Err() == nil {
		return event
	}
	if result, isResult := event.(WriteResult); isResult {
		s.deferredResult = &result
	}
	s.hasSentStop = true
	return Stop{}
}
