// Package readiness waits until an instance and its add-ons are ready for their current generations.
package readiness

import (
	"context"
	"errors"
	"fmt"
	"time"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// ErrNotReady is wrapped by the error for an object that has failed or timed out, for which a diagnosis is useful.
var ErrNotReady = errors.New("is not ready")

// Reporter receives the progress of WaitUntilReady. Its methods are not called concurrently.
type Reporter interface {
	// ReportHealth receives the one-line description of an object's health each time that it changes.
	ReportHealth(object *model.Object, description string)
	// ReportOutage receives the cause of a connection or login failure, and nil when that has ended.
	ReportOutage(*problem.Problem)
}

// Result lists the objects that are ready.
type Result struct {
	Instance *model.Object
	Addons   []*model.Object
	// ForbiddenKinds are the kinds of add-ons that were not checked, because the user may not list them.
	ForbiddenKinds []*kind.Kind
}

// WaitUntilReady returns when the instance at key and its add-ons are ready, when one of them fails or is deleted,
// or after timeout (R3). A zero timeout means no limit.
func WaitUntilReady(
	ctx context.Context, objects *store.Store, key kind.ObjectKey, timeout time.Duration, reporter Reporter,
) (*Result, error) {
	events, stopWatch := objects.WatchEvents(ctx, store.NewInstanceScope(key), kind.All...)
	defer stopWatch()
	var deadline <-chan time.Time
	if timeout > 0 {
		deadline = time.After(timeout)
	}
	tracker := newTracker(key, reporter)
	for {
		select {
		case <-ctx.Done():
			return nil, fmt.Errorf("stopped before %s was ready", key)
		case <-deadline:
			return nil, tracker.buildTimeoutError(timeout)
		case event := <-events:
			result, err := tracker.handleEvent(event)
			if result != nil || err != nil {
				return result, err
			}
		}
	}
}
