package upgrade

import (
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/version"
)

// Target is the version that an instance is asked to reach.
type Target struct {
	// Version is a semantic version, api.TargetPatch or api.TargetLatest.
	// It is empty for an instance that a plan skips without selecting a version.
	Version string
	// Pin allows the upgrade to replace a channel, a ConfigMap, a chart version or the Operator's default.
	Pin bool
	// LacksVersionList is true if the CRD of this Operator release has no status.upgradeVersions.
	LacksVersionList bool
}

// SelectVersion returns the highest available version that matches target, or "" if none does.
// target is a semantic version, api.TargetPatch or api.TargetLatest.
func SelectVersion(info *version.Info, target string) string {
	for _, available := range slices.Backward(info.Available) {
		if target == api.TargetLatest || target == available {
			return available
		}
		if target == api.TargetPatch && version.HasSameMinor(available, info.Running) {
			return available
		}
	}
	return ""
}

// isReachedBy reports whether an instance with this info is known to need no upgrade for the target.
func (t Target) isReachedBy(info *version.Info) bool {
	if t.Version == "" || !version.IsValid(info.Running) || t.isChartVersion(info) {
		return false
	}
	if version.IsValid(t.Version) {
		return version.Compare(info.Running, t.Version) >= 0
	}
	if t.LacksVersionList || info.ListError != "" {
		return false
	}
	return SelectVersion(info, t.Version) == ""
}

// isChartVersion reports whether t.Version is a chart version although the Operator uses GitLab versions.
// Such a target would otherwise compare as lower than every running version.
func (t Target) isChartVersion(info *version.Info) bool {
	return info.Chart != info.Running && version.HasSameMajor(t.Version, info.Chart)
}
