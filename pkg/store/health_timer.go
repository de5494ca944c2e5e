package store

import (
	"sync"
	"time"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// healthTimers forwards events to Handler, and adds a Changed event when an object's Health.ValidUntil passes.
// mu serializes the events, so that a timer never delivers an older version of an object after a newer one.
type healthTimers struct {
	Handler
	store *Store

	mu     sync.Mutex
	timers map[model.ObjectRef]*time.Timer
}

func (h *healthTimers) OnSnapshot(k *kind.Kind, list *List) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopTimersLocked(k)
	for index, object := range list.Items {
		list.Items[index] = h.store.refreshObject(object)
		h.scheduleTimer(list.Items[index])
	}
	h.Handler.OnSnapshot(k, list)
}

func (h *healthTimers) OnChange(object *model.Object) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.scheduleTimer(object)
	h.Handler.OnChange(object)
}

func (h *healthTimers) OnDelete(object *model.Object) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.cancelTimer(object.ObjectRef)
	h.Handler.OnDelete(object)
}

func (h *healthTimers) OnProblem(k *kind.Kind, p *problem.Problem) {
	h.stopTimers(k)
	h.Handler.OnProblem(k, p)
}

// cancelTimer stops the timer of ref, if there is one. h.mu must be held.
func (h *healthTimers) cancelTimer(ref model.ObjectRef) {
	if timer := h.timers[ref]; timer != nil {
		timer.Stop()
		delete(h.timers, ref)
	}
}

// scheduleTimer replaces the timer of object with one that fires at its Health.ValidUntil. h.mu must be held.
func (h *healthTimers) scheduleTimer(object *model.Object) {
	h.cancelTimer(object.ObjectRef)
	if object.Info.Health.ValidUntil.IsZero() {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(time.Until(object.Info.Health.ValidUntil), func() {
		// A panic is only logged: the object's next event updates its health.
		_ = parallel.CatchPanic(func() error {
			h.mu.Lock()
			defer h.mu.Unlock()
			if h.timers[object.ObjectRef] == timer {
				updated := h.store.refreshObject(object)
				h.scheduleTimer(updated)
				h.Handler.OnChange(updated)
			}
			return nil
		})
	})
	h.timers[object.ObjectRef] = timer
}

// stopTimers cancels the timers of kind k, whose objects are stale once its watch has ended.
func (h *healthTimers) stopTimers(k *kind.Kind) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopTimersLocked(k)
}

func (h *healthTimers) stopTimersLocked(k *kind.Kind) {
	for ref := range h.timers {
		if ref.Kind == k {
			h.cancelTimer(ref)
		}
	}
}
