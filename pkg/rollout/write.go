package rollout

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/upgrade"
)

// errStaleWatch prevents a write when the fresh read contradicts the watch. The next watch event resolves the entry.
var errStaleWatch = errors.New("the fresh read differs from the last watch event")

// addonError is the reason to skip an instance because of its add-ons, which the watch does not cover.
type addonError string

func (e addonError) Error() string { return string(e) }

// writeVersion executes write. It sends no patch once ctx is canceled.
func (r *Runner) writeVersion(ctx context.Context, write StartWrite) WriteResult {
	item := write.Item
	request := api.UpgradeRequest{Version: item.To, Pin: write.Pin, UID: item.UID, Digest: item.Digest}
	precondition := func(instance *model.Object, addons []*model.Object) error {
		if err := checkFreshRead(write, instance, addons); err != nil {
			return err
		}
		return ctx.Err()
	}
	result := WriteResult{Key: item.ObjectKey}
	result.Err = parallel.CatchPanic(func() error {
		applied, err := r.upgrades.UpgradeInstance(ctx, item.ObjectKey, request, upgrade.Options{Precondition: precondition})
		result.Instance = applied.GetItem()
		return err
	})
	return result
}

// checkFreshRead returns an error unless instance has the planned UID and digest, and has no blocker (R7).
func checkFreshRead(write StartWrite, instance *model.Object, addons []*model.Object) error {
	item := write.Item
	if instance.UID != item.UID {
		return fmt.Errorf("%w: instance %s has UID %q, expected %q", errStaleWatch, item.ObjectKey, instance.UID, item.UID)
	}
	if digest := instance.Info.Version.Digest; digest != item.Digest {
		return fmt.Errorf("%w: instance %s has version digest %q, expected %q",
			errStaleWatch, item.ObjectKey, digest, item.Digest)
	}
	blockers := upgrade.FindBlockers(instance, addons, upgrade.Target{Version: item.To, Pin: write.Pin})
	for _, blocker := range blockers {
		if blocker.Code != upgrade.AddonUnhealthy {
			return fmt.Errorf("%w: instance %s has blocker %s", errStaleWatch, item.ObjectKey, blocker.Code)
		}
	}
	if len(blockers) > 0 {
		return addonError(blockers.JoinMessages(upgrade.AddonUnhealthy))
	}
	return nil
}

// handleWriteResult updates the entry of result. After a retryable error the entry stays in the batch, so that a write
// that was applied without a response cannot exceed the batch size (R6).
func (r *reconciler) handleWriteResult(result WriteResult) {
	e := r.editEntry(r.indexByKey[result.Key])
	e.isWriting = false
	e.writeProblem = nil
	r.inFlightWriteCount--
	if result.Err == nil {
		r.followUpgrade(e, result.Instance, e.item.To)
		return
	}
	if _, isAddonError := errors.AsType[addonError](result.Err); isAddonError {
		r.setProgress(e, Skipped, "%v", result.Err)
		return
	}
	failure := problem.FromError(result.Err)
	if problem.IsClusterFailure(result.Err) {
		e.writeProblem = failure
		e.mayHaveWritten = e.mayHaveWritten || failure.MayHaveWritten
	} else if !isSuperseded(result.Err) {
		r.failEntry(e, "The version could not be set to %s: %v", e.item.To, result.Err)
		return
	}
	retryAfterSeconds, _ := strconv.ParseInt(failure.RetryAfter, 10, 32) // A header that is not a number counts as 0.
	r.scheduleRetry(e, time.Duration(retryAfterSeconds)*time.Second)
}

// isSuperseded reports whether err means that the write was canceled, or that the instance changed before it.
func isSuperseded(err error) bool {
	if errors.Is(err, errStaleWatch) || errors.Is(err, context.Canceled) {
		return true
	}
	return problem.HasType(err, problem.Conflict, problem.Replaced, problem.NotFound, problem.BeingDeleted)
}

// scheduleRetry delays the next write of e by its next backoff step, and by at least minDelay.
func (r *reconciler) scheduleRetry(e *entry, minDelay time.Duration) {
	e.retryAt = r.now.Add(max(e.backoff.Step(), minDelay))
	if r.isWatchCurrent() {
		r.reconcileEntry(e) // reconcileEntry ignored the watch events that arrived during the write.
	}
}
