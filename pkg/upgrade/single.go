package upgrade

import (
	"cmp"
	"context"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// Options modifies UpgradeInstance.
type Options struct {
	DryRun bool
	// Precondition, if set, is called first after each read of instance and addons. Its error prevents the write.
	Precondition func(instance *model.Object, addons []*model.Object) error
}

// UpgradeInstance sets the version of the instance at key, and no other field (H7). It preserves concurrent edits,
// but fails if one of them changed the version (H8). Pinned images and unhealthy add-ons are returned as warnings.
func (s *Service) UpgradeInstance(
	ctx context.Context, key kind.ObjectKey, request api.UpgradeRequest, options Options,
) (apply.Result, error) {
	hasClientDigest := request.Digest != ""
	check := func(instance *model.Object, addons []*model.Object, scheme version.Scheme) ([]string, error) {
		if options.Precondition != nil {
			if err := options.Precondition(instance, addons); err != nil {
				return nil, err
			}
		}
		// If the client sent no UID or digest, those of the first read guard the retries.
		request.UID = cmp.Or(request.UID, instance.UID)
		request.Digest = cmp.Or(request.Digest, instance.Info.Version.Digest)
		target := Target{Version: request.Version, Pin: request.Pin, LacksVersionList: !scheme.ListsAvailable}
		blockers := FindBlockers(instance, addons, target)
		return listWarnings(blockers), validateRequest(request, instance, blockers, hasClientDigest)
	}
	return s.applier.SetVersion(ctx, key, request.Version, check, options.DryRun)
}

// listWarnings returns the messages of the blockers that keep a new version from taking full effect.
func listWarnings(blockers Blockers) (warnings []string) {
	for _, blocker := range blockers {
		if blocker.Code == PinnedImage || blocker.Code == AddonUnhealthy {
			warnings = append(warnings, blocker.Message+".")
		}
	}
	return warnings
}

// validateRequest compares the UID and digest of request with instance, and converts blockers to the error of a single
// upgrade. It accepts an unhealthy or GitOps-managed instance and, if hasClientDigest, one whose upgrade has failed.
func validateRequest(
	request api.UpgradeRequest, instance *model.Object, blockers Blockers, hasClientDigest bool,
) error {
	info := instance.Info.Version
	isRepeated := info.Requested == request.Version && version.Compare(request.Version, info.Running) >= 0
	switch {
	case request.UID != instance.UID:
		return problem.New(problem.Replaced,
			"%s was deleted and created again since you read it. Read it again before you upgrade it", instance)
	case blockers.HasCode(Deleting):
		return problem.New(problem.BeingDeleted, "%s is being deleted, so it is not upgraded", instance)
	case isRepeated:
		return nil
	case request.Digest != info.Digest:
		return problem.New(problem.Conflict,
			"another client has changed the version of %s since it was read. Read it again before you upgrade it", instance)
	case blockers.HasCode(UpgradeInProgress):
		return problem.New(problem.Conflict,
			"%s is already being upgraded to %s. Wait until that upgrade has ended", instance, instance.Info.Health.Target)
	case blockers.HasCode(UpgradeFailed) && !hasClientDigest:
		return problem.New(problem.Conflict,
			"the upgrade of %s to %s has failed. To set another version, send the digest of its info.version",
			instance, instance.Info.Health.Target)
	case blockers.HasCode(RunningVersionUnknown) && info.Running == "":
		return problem.New(problem.Prerequisite,
			"%s has not run yet, so it cannot be upgraded. Edit its version instead", instance)
	case blockers.HasCode(TargetNotHigher):
		return newFieldError("version", "must be higher than the running version %s", info.Running)
	case blockers.HasCode(VersionListFailed) && len(info.Available) == 0:
		return newFieldError("version",
			"cannot be checked, because the Operator cannot list the versions. Edit the instance's version instead")
	case blockers.HasCode(VersionNotAvailable):
		return newFieldError("version", "is not available. %s", formatAvailableVersions(info))
	case blockers.HasCode(PinRequired):
		return newFieldError("pin", "must be true, because the instance follows %s and would no longer do so", info.Source)
	}
	return nil
}

func newFieldError(field, format string, args ...any) error {
	return problem.NewInvalid(problem.NewBodyError(jsonvalue.Path{field}, format, args...))
}
