package upgrade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/model"
)

// maxPinnedImageBlockers limits the number of Warning headers of a single upgrade. The chart has fewer images.
const maxPinnedImageBlockers = 32

// Code identifies the condition that a Blocker reports.
type Code string

// The codes, in the order in which FindBlockers returns them.
const (
	Deleting          Code = "Deleting"
	UpgradeFailed     Code = "UpgradeFailed"
	UpgradeInProgress Code = "UpgradeInProgress"
	// UnhealthyAfterUpgrade means that the instance is not ready, and runs the target or was last changed by an upgrade.
	UnhealthyAfterUpgrade Code = "UnhealthyAfterUpgrade"
	Unhealthy             Code = "Unhealthy"
	RunningVersionUnknown Code = "RunningVersionUnknown"
	// TargetIsChartVersion means that the target is a chart version although the Operator uses GitLab versions.
	TargetIsChartVersion Code = "TargetIsChartVersion"
	PinnedImage          Code = "PinnedImage"
	// Unconfirmed means that the instance runs the target, but the Operator has not yet seen its workloads ready.
	Unconfirmed Code = "Unconfirmed"
	// TargetNotHigher means that the target is a semantic version that is not higher than the running one.
	TargetNotHigher        Code = "TargetNotHigher"
	VersionListUnsupported Code = "VersionListUnsupported"
	VersionListFailed      Code = "VersionListFailed"
	VersionNotAvailable    Code = "VersionNotAvailable"
	// UpToDate means that no available version matches the target "patch" or "latest".
	UpToDate        Code = "UpToDate"
	ManagedByGitOps Code = "ManagedByGitOps"
	AddonUnhealthy  Code = "AddonUnhealthy"
	PinRequired     Code = "PinRequired"
)

// Blocker is one reason not to set the version of an instance.
type Blocker struct {
	Code Code
	// Message has no final full stop.
	Message string
}

// Blockers is a list in order of precedence.
type Blockers []Blocker

// FindBlockers returns every reason not to upgrade instance to target, in order of precedence. It is the only function
// that evaluates eligibility. A rollout upgrades only an instance that has no blocker (R4, R7), and a single upgrade
// ignores some codes and returns others as warnings (H7).
func FindBlockers(instance *model.Object, addons []*model.Object, target Target) Blockers {
	info := instance.Info.Version
	var blockers Blockers
	if instance.IsDeleting() {
		blockers.addBlocker(Deleting, "The instance is being deleted")
	}
	blockers.checkHealth(instance, target)
	if !version.IsValid(info.Running) {
		blockers.addBlocker(RunningVersionUnknown, "The instance reports no valid version in status.version")
	}
	if target.isChartVersion(info) {
		blockers.addBlocker(TargetIsChartVersion,
			"%s is a version of the chart, but this Operator uses GitLab versions, such as %s", target.Version, info.Running)
	}
	for _, image := range info.PinnedImages[:min(len(info.PinnedImages), maxPinnedImageBlockers)] {
		blockers.addBlocker(PinnedImage, "%s", image.DescribePin())
	}
	if !instance.Info.Health.IsConfirmed() && instance.Info.Health.State == health.Ready && target.isReachedBy(info) {
		blockers.addBlocker(Unconfirmed, "%s", instance.Info.Health.DescribeHealth())
	}
	blockers.checkVersionOrder(info, target)
	blockers.checkAvailability(info, target)
	if instance.Info.IsSynced() {
		blockers.addBlocker(ManagedByGitOps,
			"The instance is managed by %s. Change the version in its source", instance.Info.ManagedBy)
	}
	blockers.checkAddons(addons)
	if info.Source != "" && !target.Pin {
		blockers.addBlocker(PinRequired, "The instance follows %s. An upgrade would have to pin its version", info.Source)
	}
	return blockers
}

// HasCode reports whether any blocker has code.
func (b Blockers) HasCode(code Code) bool {
	return slices.ContainsFunc(b, func(blocker Blocker) bool { return blocker.Code == code })
}

// JoinMessages returns the messages of the blockers that have code, as sentences without a final full stop.
func (b Blockers) JoinMessages(code Code) string {
	var messages []string
	for _, blocker := range b {
		if blocker.Code == code {
			messages = append(messages, blocker.Message)
		}
	}
	return strings.Join(messages, ". ")
}

func (b *Blockers) addBlocker(code Code, format string, args ...any) {
	*b = append(*b, Blocker{Code: code, Message: fmt.Sprintf(format, args...)})
}

// checkHealth adds at most one blocker, for an upgrade that has not succeeded yet or for a state other than ready.
func (b *Blockers) checkHealth(instance *model.Object, target Target) {
	info := instance.Info.Version
	result := instance.Info.Health
	switch {
	case result.Target != "" && result.State == health.Failed:
		b.addBlocker(UpgradeFailed, "The upgrade to %s has failed. %s", result.Target, result.Summary)
	case result.Target != "":
		b.addBlocker(UpgradeInProgress, "An upgrade to %s is in progress", result.Target)
	case result.State == health.Ready:
		return
	case info.IsUnchangedSinceUpgrade:
		b.addBlocker(UnhealthyAfterUpgrade,
			"The instance is not healthy (%s) after its upgrade to %s. %s", result.State, info.Running, result.Summary)
	case target.isReachedBy(info):
		b.addBlocker(UnhealthyAfterUpgrade,
			"The instance already runs %s, but is not healthy (%s). %s", info.Running, result.State, result.Summary)
	default:
		b.addBlocker(Unhealthy, "The instance is not healthy (%s). %s", result.State, result.Summary)
	}
}

// checkVersionOrder compares a semantic target.Version with info.Running. An invalid info.Running counts as equal.
func (b *Blockers) checkVersionOrder(info *version.Info, target Target) {
	if !version.IsValid(target.Version) {
		return
	}
	order := version.Compare(info.Running, target.Version)
	if order == 0 {
		b.addBlocker(TargetNotHigher, "The instance already runs %s", target.Version)
	} else if order > 0 {
		b.addBlocker(TargetNotHigher, "The instance runs %s, which is higher than %s", info.Running, target.Version)
	}
}

// checkAvailability adds blockers unless the Operator lists a version that matches target.
func (b *Blockers) checkAvailability(info *version.Info, target Target) {
	if target.LacksVersionList {
		b.addBlocker(VersionListUnsupported, "This release of the Operator lists no available versions. "+
			"Upgrade the instance on its page in the web UI, or edit its version")
		return
	}
	if SelectVersion(info, target.Version) != "" {
		return
	}
	if info.ListError != "" {
		b.addBlocker(VersionListFailed,
			"The Operator cannot list the available versions. %s", strings.TrimSuffix(info.ListError, "."))
	}
	switch {
	case version.IsValid(target.Version):
		b.addBlocker(VersionNotAvailable, "Version %s is not available. %s", target.Version, formatAvailableVersions(info))
	case len(info.Available) > 0:
		b.addBlocker(UpToDate, "No patch is available for version %s", info.Running)
	default:
		b.addBlocker(UpToDate, "No upgrade is available for version %s", info.Running)
	}
}

func (b *Blockers) checkAddons(addons []*model.Object) {
	for _, addon := range addons {
		result := addon.Info.Health
		if result.State.IsBroken() {
			b.addBlocker(AddonUnhealthy, "The %s %q is not healthy (%s), and the Operator may wait for it with no timeout. %s",
				addon.Kind.Noun, addon.Name, result.State, result.Summary)
		}
	}
}

func formatAvailableVersions(info *version.Info) string {
	return "Available versions: " + cmp.Or(strings.Join(info.Available, ", "), "none")
}
