package store

import (
	"context"
	"maps"
	"slices"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// Event is one call of a Handler. Exactly one of List, Object and Problem is set.
type Event struct {
	Kind *kind.Kind
	List *List
	// Object has changed or, if IsDeleted is true, has been deleted.
	Object    *model.Object
	IsDeleted bool
	Problem   *problem.Problem
}

// NewInstanceScope returns a scope that covers the instances at keys with one list and one watch (R9).
// For a user who may not list across the cluster, it takes one of each per namespace.
func NewInstanceScope(keys ...kind.ObjectKey) Scope {
	namespaces := map[string]bool{}
	for _, key := range keys {
		namespaces[key.Namespace] = true
	}
	scope := Scope{
		Namespaces:       slices.Sorted(maps.Keys(namespaces)),
		TryClusterWide:   len(namespaces) > 1,
		SkipRevalidation: true,
	}
	if len(keys) == 1 {
		scope.Name = keys[0].Name
	}
	return scope
}

// WatchEvents runs WatchKinds and sends its events to a channel, so that one goroutine can handle them all.
// The caller must call stop, which returns when the watch has ended.
func (s *Store) WatchEvents(ctx context.Context, scope Scope, kinds ...*kind.Kind) (events <-chan Event, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	handler := channelHandler{events: make(chan Event), done: ctx.Done()}
	var watcher parallel.Group
	watcher.Go(func() error {
		if err := s.WatchKinds(ctx, scope, handler, kinds...); err != nil {
			handler.OnProblem(kind.Instance, problem.FromError(err))
		}
		return nil
	})
	return handler.events, func() {
		cancel()
		_ = watcher.Wait() // The error of WatchKinds has been sent as an event.
	}
}

// channelHandler is a Handler that sends to events until done is closed.
type channelHandler struct {
	events chan Event
	done   <-chan struct{}
}

func (h channelHandler) sendEvent(event Event) {
	select {
	case h.events <- event:
	case <-h.done:
	}
}

func (h channelHandler) OnSnapshot(k *kind.Kind, list *List) {
	h.sendEvent(Event{Kind: k, List: list})
}

func (h channelHandler) OnChange(object *model.Object) {
	h.sendEvent(Event{Kind: object.Kind, Object: object})
}

func (h channelHandler) OnDelete(object *model.Object) {
	h.sendEvent(Event{Kind: object.Kind, Object: object, IsDeleted: true})
}

func (h channelHandler) OnProblem(k *kind.Kind, cause *problem.Problem) {
	h.sendEvent(Event{Kind: k, Problem: cause})
}

// OutageTracker detects when an outage starts, changes its problem type or ends. The zero value has no outage.
type OutageTracker struct {
	lastType problem.Type
}

// RecordOutage stores the type of outage, which is nil if there is none, and reports whether that type has changed.
func (t *OutageTracker) RecordOutage(outage *problem.Problem) (hasChanged bool) {
	var currentType problem.Type
	if outage != nil {
		currentType = outage.Type
	}
	hasChanged = currentType != t.lastType
	t.lastType = currentType
	return hasChanged
}
