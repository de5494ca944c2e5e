package upgrade

import (
	"fmt"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/model"
)

// BuildItem returns what a rollout to target does with instance. The first of FindBlockers determines the action.
func BuildItem(instance *model.Object, addons []*model.Object, target Target) api.RolloutItem {
	info := instance.Info.Version
	item := api.RolloutItem{
		ObjectKey: instance.ObjectKey,
		UID:       instance.UID,
		Digest:    info.Digest,
		From:      info.Running,
		To:        instance.Info.Health.Target,
	}
	blockers := FindBlockers(instance, addons, target)
	if len(blockers) == 0 {
		item.Action = api.ActionUpgrade
		item.To = SelectVersion(info, target.Version)
		item.NeedsPin = info.Source != ""
		item.Reason = describeSideEffect(instance)
		return item
	}

	code := blockers[0].Code
	item.Action = getAction(code)
	item.Reason = blockers.JoinMessages(code)
	switch code {
	case UpgradeInProgress:
		if version.Compare(item.To, target.Version) < 0 {
			item.MissesTarget = true
			item.Reason += ". Run the rollout again afterwards to reach " + target.Version
		} else if blockers.HasCode(PinnedImage) {
			item.MissesTarget = true
			item.Reason += ". " + blockers.JoinMessages(PinnedImage)
		}
	case Unconfirmed:
		item.To = info.Running
	case ManagedByGitOps, AddonUnhealthy, PinRequired:
		item.To = SelectVersion(info, target.Version)
		item.NeedsPin = code == PinRequired
	default:
	}
	return item
}

// getAction returns the action for an instance whose first blocker has code.
func getAction(code Code) api.RolloutAction {
	switch code {
	case UpgradeFailed, UnhealthyAfterUpgrade:
		return api.ActionBlocked
	case UpgradeInProgress, Unconfirmed:
		return api.ActionFollow
	case TargetNotHigher, UpToDate:
		return api.ActionDone
	default:
		return api.ActionSkip
	}
}

// describeSideEffect returns what the user must know before the version of instance is set, or "".
func describeSideEffect(instance *model.Object) string {
	if follows := instance.Info.Version.Source; follows != "" {
		return "The instance will no longer follow " + follows
	}
	if manager := instance.Info.ManagedBy; manager != "" {
		return fmt.Sprintf("The instance was written by %s, so set the version in its file too", manager)
	}
	return ""
}
