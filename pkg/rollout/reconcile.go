package rollout

import (
	"fmt"
	"slices"
	"time"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// Reconcile returns the state after event, and the effects to execute in order. It performs no I/O, and does not modify
// state. It takes time linear in the number of entries, and copies only the entries that event affects.
func Reconcile(state State, event Event, now time.Time) (State, []Effect) {
	r := &reconciler{State: state, previousEntries: state.entries, now: now}
	switch event := event.(type) {
	case WatchEvent:
		r.handleWatchEvent(event)
	case WriteResult:
		r.handleWriteResult(event)
	case Stop:
		r.isStopped = true
	}
	if !r.isStopped {
		r.scheduleUpgrades()
	}
	if r.isFinished() {
		r.finishRollout()
	}
	return r.State, r.effects
}

// reconciler builds the result of one call of Reconcile. An *entry that its methods modify must come from editEntry.
type reconciler struct {
	State
	now     time.Time
	effects []Effect

	// previousEntries belongs to the input state, and must not be modified.
	previousEntries  []*entry
	hasClonedEntries bool
}

// editEntry returns the entry at index for modification. It copies the entry if the input state shares it.
func (r *reconciler) editEntry(index int) *entry {
	if !r.hasClonedEntries {
		r.entries = slices.Clone(r.entries)
		r.hasClonedEntries = true
	}
	if r.entries[index] == r.previousEntries[index] {
		r.entries[index] = new(*r.entries[index])
	}
	return r.entries[index]
}

func (r *reconciler) emitEffect(effect Effect) {
	r.effects = append(r.effects, effect)
}

// setProgress sets the state and the message of e, and emits ReportProgress if either has changed.
func (r *reconciler) setProgress(e *entry, state ProgressState, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if state == e.state && message == e.message {
		return
	}
	e.state = state
	e.message = message
	r.emitEffect(ReportProgress{Progress: e.buildProgress()})
}

// failEntry marks e as Failed, and halts the rollout.
func (r *reconciler) failEntry(e *entry, format string, args ...any) {
	r.haltRollout("the upgrade of %s did not succeed", e.item.ObjectKey)
	r.setProgress(e, Failed, format, args...)
}

// haltRollout prevents any further upgrade from starting. Only the first reason is stored.
func (r *reconciler) haltRollout(format string, args ...any) {
	if r.isHalted() {
		return
	}
	r.haltReason = fmt.Sprintf(format, args...)
	r.emitEffect(CancelWrites{})
}

func (r *reconciler) handleWatchEvent(event WatchEvent) {
	switch {
	case event.Problem != nil:
		r.handleWatchProblem(event.Problem)
	case event.List != nil:
		r.handleList(event.List)
	default:
		r.handleChange(event.Object, event.IsDeleted)
	}
}

// handleWatchProblem halts the rollout if the API server rejects the first list. After a successful list it does not,
// because an API server that is starting can respond with 403 or 404.
func (r *reconciler) handleWatchProblem(cause *problem.Problem) {
	if !r.hasListed && !problem.IsClusterFailure(cause) {
		r.haltRollout("the instances cannot be listed: %v", cause)
		return
	}
	r.watchProblem = cause
}

func (r *reconciler) handleList(list *store.List) {
	instances := make(map[kind.ObjectKey]*model.Object, len(list.Items))
	for _, instance := range list.Items {
		instances[instance.ObjectKey] = instance
	}
	for index := range r.entries {
		e := r.editEntry(index)
		e.instance = instances[e.item.ObjectKey]
		e.isForbidden = !list.CoversNamespace(e.item.Namespace)
		if r.hasListed {
			r.reconcileEntry(e)
		} else {
			r.initializeEntry(e, list)
		}
	}
	r.hasListed = true
	r.watchProblem = nil
}

func (r *reconciler) handleChange(instance *model.Object, isDeleted bool) {
	index, exists := r.indexByKey[instance.ObjectKey]
	if !exists {
		return
	}
	e := r.editEntry(index)
	e.instance = instance
	if isDeleted {
		e.instance = nil
	}
	r.reconcileEntry(e)
}
