package rollout

import (
	"cmp"
	"fmt"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

// initializeEntry sets the first state of e from list.
// An upgrade that is in progress or has failed takes precedence over e.item.Action.
func (r *reconciler) initializeEntry(e *entry, list *store.List) {
	if e.item.Action == api.ActionBlocked {
		// The instance may have recovered, but the user approved a plan in which no upgrade starts.
		r.haltRollout("%s was blocked in the plan", e.item.ObjectKey)
	}
	if e.instance == nil && (e.isForbidden || e.item.UID == "") {
		r.setProgress(e, Skipped, "%s", upgrade.DescribeMissingInstance(list, e.item.ObjectKey))
		return
	}
	if e.instance != nil && e.item.Action != api.ActionUpgrade {
		r.applyAction(e, r.buildCurrentItem(e))
		return
	}
	r.reconcileEntry(e)
	if e.state == unlisted {
		r.setProgress(e, Queued, "Queued for the upgrade to %s", e.item.To)
	}
}

// buildCurrentItem plans e.instance again. It ignores the add-ons, which the watch does not cover.
func (r *reconciler) buildCurrentItem(e *entry) api.RolloutItem {
	target := upgrade.Target{Version: e.item.To, Pin: r.pin}
	if !version.IsValid(target.Version) && e.item.Action != api.ActionSkip {
		target.Version = e.instance.Info.Version.Running // No upgrade was planned, so only the health matters.
	}
	return upgrade.BuildItem(e.instance, nil, target)
}

// applyAction sets the state of e from currentItem, a result of buildCurrentItem. It never starts a write.
func (r *reconciler) applyAction(e *entry, currentItem api.RolloutItem) {
	switch {
	case currentItem.Action == api.ActionBlocked && currentItem.To == "":
		r.failEntry(e, "%s", currentItem.Reason)
	case currentItem.Action == api.ActionBlocked:
		r.failEntry(e, "%s", e.instance.Info.Health.DescribeHealth())
	case currentItem.Action == api.ActionFollow:
		r.joinAndCloseBatch(e) // The upgrade may be the retry of one that failed, so no other starts beside it.
		r.followUpgrade(e, e.instance, currentItem.To)
	case e.item.Action == api.ActionSkip:
		r.setProgress(e, Skipped, "%s", cmp.Or(e.item.Reason, "The plan skips the instance"))
	case currentItem.Action == api.ActionDone:
		e.expectVersion(e.instance, currentItem.From)
		r.setProgress(e, Done, "The instance is ready at %s", currentItem.From)
	case currentItem.Action == api.ActionUpgrade:
		r.setProgress(e, Skipped, "The plan leaves the instance at %s", currentItem.From)
	default:
		r.setProgress(e, Skipped, "%s", currentItem.Reason)
	}
}

// reconcileEntry updates the state of e after a change of e.instance.
func (r *reconciler) reconcileEntry(e *entry) {
	if e.isForbidden || e.isWriting {
		return
	}
	switch {
	case e.state == Upgrading:
		r.reconcileUpgrading(e)
	case e.hasRegressed():
		r.joinAndCloseBatch(e)
		r.reconcileUpgrading(e)
	case e.state == Queued || e.state == unlisted:
		r.reconcileQueued(e)
	}
}

func (r *reconciler) reconcileQueued(e *entry) {
	if e.instance == nil {
		r.setProgress(e, Skipped, "The instance has been deleted")
		return
	}
	if e.instance.UID != e.expectedUID {
		r.setProgress(e, Skipped, "The instance was deleted and created again since the plan")
		return
	}
	currentItem := r.buildCurrentItem(e)
	info := e.instance.Info.Version
	if info.Digest != e.item.Digest {
		if info.Requested != e.item.To && currentItem.Action != api.ActionBlocked {
			r.followExternalChange(e)
		} else {
			r.applyAction(e, currentItem)
		}
		return
	}
	if currentItem.Action == api.ActionUpgrade {
		return
	}
	result := e.instance.Info.Health
	isUnhealthy := result.State != health.Ready && result.Target == "" && !e.instance.IsDeleting()
	if isUnhealthy && !e.isInBatch() {
		return // The instance was ready in the plan, and may recover before startUpgrade checks it again.
	}
	r.applyAction(e, currentItem)
}

// followExternalChange skips an instance whose version another client has set. If that change starts an upgrade,
// no other upgrade starts until the instance is confirmed ready.
func (r *reconciler) followExternalChange(e *entry) {
	info := e.instance.Info.Version
	result := e.instance.Info.Health
	reason := fmt.Sprintf("Another client has set the version to %s, which is not overwritten", formatVersionSetting(info))
	isBrokenWithoutUpgrade := result.State.IsBroken() && result.Target == ""
	if e.instance.IsDeleting() || isBrokenWithoutUpgrade {
		r.setProgress(e, Skipped, "%s", reason)
		return
	}
	if !result.IsConfirmed() {
		r.joinAndCloseBatch(e)
	}
	e.skipReason = reason
	e.expectVersion(e.instance, cmp.Or(result.Target, info.Running))
	r.reconcileUpgrading(e)
}

// formatVersionSetting returns the requested version, or "follow" and the source of the version.
func formatVersionSetting(info *version.Info) string {
	if info.Requested == "" {
		return "follow " + info.Source
	}
	return info.Requested
}

// followUpgrade starts to track the upgrade to targetVersion that the spec of instance requests.
// instance is newer than e.instance if it is the response to a write that the watch has not shown yet.
func (r *reconciler) followUpgrade(e *entry, instance *model.Object, targetVersion string) {
	r.joinBatch(e)
	e.expectVersion(instance, targetVersion)
	isWatchBehind := e.instance != nil && e.instance.UID == instance.UID && e.instance.Generation < instance.Generation
	if e.isForbidden || isWatchBehind {
		r.setProgress(e, Upgrading, "Set the version to %s", targetVersion)
		return
	}
	r.reconcileUpgrading(e)
}

// reconcileUpgrading compares e.instance with the values that expectVersion recorded.
func (r *reconciler) reconcileUpgrading(e *entry) {
	if e.instance == nil || e.instance.UID != e.expectedUID || e.instance.IsDeleting() {
		r.failEntry(e, "The instance was deleted during its upgrade")
		return
	}
	if e.instance.Generation < e.minGeneration {
		return // The watch has not shown the write yet, so the status is from before it.
	}
	info := e.instance.Info.Version
	result := e.instance.Info.Health
	switch {
	case info.Digest != e.expectedDigest:
		r.failEntry(e, "Another client set the version to %s during the upgrade, which is not overwritten",
			formatVersionSetting(info))
	case result.State == health.Failed:
		r.failEntry(e, "%s", result.DescribeHealth())
	case !result.IsConfirmed() && e.skipReason != "":
		r.setProgress(e, Upgrading, "%s. %s", e.skipReason, result.DescribeHealth())
	case !result.IsConfirmed() || info.Running == "":
		r.setProgress(e, Upgrading, "%s", result.DescribeHealth())
	case version.Compare(info.Running, e.expectedVersion) < 0:
		r.failEntry(e, "The upgrade to %s was reverted, and the instance runs %s", e.expectedVersion, info.Running)
	case e.skipReason != "":
		r.setProgress(e, Skipped, "%s", e.skipReason)
	case len(info.PinnedImages) > 0:
		blockers := upgrade.FindBlockers(e.instance, nil, upgrade.Target{Version: info.Running})
		r.setProgress(e, Skipped, "The instance is ready at %s. %s", info.Running, blockers.JoinMessages(upgrade.PinnedImage))
	default:
		r.setProgress(e, Done, "The instance is ready at %s", info.Running)
	}
}
