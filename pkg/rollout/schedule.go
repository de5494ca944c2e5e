package rollout

import (
	"fmt"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kube"
)

// scheduleUpgrades applies the timeouts, reports outages, and starts the upgrades that the batch has capacity for.
func (r *reconciler) scheduleUpgrades() {
	r.expireEntries()
	if slices.ContainsFunc(r.entries, (*entry).isInBatch) {
		r.lastActiveAt = r.now
	} else {
		r.remainingCapacity = r.batchSize
		if !r.isWatchCurrent() && r.hasTimedOut(r.lastActiveAt, r.now) {
			r.haltRollout("the instances could not be watched for %s", r.timeout)
		}
	}
	if r.isHalted() || !r.isWatchCurrent() {
		return
	}
	for index, e := range r.entries {
		if r.inFlightWriteCount >= kube.MaxConcurrentRequests {
			return
		}
		if r.canStartUpgrade(e) {
			r.startUpgrade(r.editEntry(index))
		}
	}
}

// expireEntries ends the entries that are queued in a halted rollout or have exceeded the timeout. It also reports
// the outage of the watch or, without one, that of the first queued entry whose write has failed.
func (r *reconciler) expireEntries() {
	outage := r.watchProblem
	for index, e := range r.entries {
		if r.isHalted() && e.state == Queued && !e.mayHaveWritten {
			if !e.isWriting {
				// This is not left to finishRollout, because the upgrades in progress can take hours.
				r.markUntouched(r.editEntry(index))
			}
			continue
		}
		if e.isInBatch() && !e.isWriting && r.hasTimedOut(e.joinedAt, r.now) {
			r.failEntry(r.editEntry(index), "%s", r.describeTimeout(e))
			continue
		}
		if outage == nil && e.state == Queued {
			outage = e.writeProblem
		}
	}
	if r.outages.RecordOutage(outage) {
		r.emitEffect(ReportOutage{Problem: outage})
	}
}

func (r *reconciler) describeTimeout(e *entry) string {
	if !r.isWatchCurrent() || e.isForbidden {
		return fmt.Sprintf("The instance could not be watched when the timeout of %s expired, so its state is unknown",
			r.timeout)
	}
	if e.state == Queued {
		return fmt.Sprintf("The version could not be set to %s within %s", e.item.To, r.timeout)
	}
	return fmt.Sprintf("The instance was not ready within %s, and the Operator continues. Last status: %s",
		r.timeout, e.message)
}

func (r *reconciler) canStartUpgrade(e *entry) bool {
	if e.state != Queued || e.isWriting || r.now.Before(e.retryAt) {
		return false
	}
	return e.isInBatch() || r.remainingCapacity > 0
}

// startUpgrade emits StartWrite if the watched instance is eligible. The write checks a fresh read again (R7).
func (r *reconciler) startUpgrade(e *entry) {
	if e.isForbidden {
		r.joinBatch(e) // The entry stays in the batch until its namespace is listed again, or the timeout expires.
		return
	}
	currentItem := r.buildCurrentItem(e)
	if currentItem.Action != api.ActionUpgrade {
		r.applyAction(e, currentItem)
		return
	}
	r.joinBatch(e)
	if !e.instance.Info.Health.IsConfirmed() {
		return // The previous upgrade has just ended, and the workloads may still fail.
	}
	if r.isHalted() {
		return // An earlier entry has failed in the same call of scheduleUpgrades.
	}
	e.isWriting = true
	r.inFlightWriteCount++
	r.emitEffect(StartWrite{Item: e.item, Pin: r.pin})
}

// joinBatch adds e to the current batch, unless it has joined a batch before.
func (r *reconciler) joinBatch(e *entry) {
	if e.joinedAt.IsZero() {
		e.joinedAt = r.now
		r.remainingCapacity--
	}
}

// joinAndCloseBatch adds e to the current batch, and lets no queued entry join until that batch has ended.
func (r *reconciler) joinAndCloseBatch(e *entry) {
	if !e.isInBatch() {
		e.joinedAt = r.now
	}
	r.remainingCapacity = 0
}

// isFinished reports whether the rollout has nothing to wait for.
func (r *reconciler) isFinished() bool {
	switch {
	case r.inFlightWriteCount > 0:
		return false // A patch that has been sent cannot be canceled, so the outcome must include its result.
	case r.isStopped:
		return true
	case r.isHalted():
		return !slices.ContainsFunc(r.entries, r.mayBeUpgrading)
	default:
		return r.hasListed && !slices.ContainsFunc(r.entries, (*entry).isPending)
	}
}

// mayBeUpgrading reports whether e is Upgrading, or has a write without a response that the watch may still show.
// A current watch has until e.retryAt to show it.
func (r *reconciler) mayBeUpgrading(e *entry) bool {
	if e.state == Queued && e.mayHaveWritten {
		return !r.isWatchCurrent() || r.now.Before(e.retryAt)
	}
	return e.state == Upgrading
}
