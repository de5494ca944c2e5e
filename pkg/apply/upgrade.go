package apply

import (
	"context"
	"errors"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/validation"
)

// maxVersionWriteAttempts limits the attempts of SetVersion when concurrent edits cause conflicts.
const maxVersionWriteAttempts = 5

// VersionCheck accepts or rejects a write of the version of instance. Its warnings are added to the result.
// If err is a *problem.Problem and the user may not patch the instance, SetVersion returns the 403 instead.
type VersionCheck func(
	instance *model.Object, addons []*model.Object, scheme version.Scheme,
) (warnings []string, err error)

// SetVersion reads the instance at key and its add-ons, calls check, and sets newVersion with a patch that tests the
// UID and generation that were read. After a conflict it starts again, so concurrent edits are preserved (H8).
func (s *Applier) SetVersion(
	ctx context.Context, key kind.ObjectKey, newVersion string, check VersionCheck, dryRun bool,
) (Result, error) {
	for attempt := 1; ; attempt++ {
		plan, err := s.planVersionWrite(ctx, key, newVersion, check)
		if err != nil {
			return Result{}, err
		}
		result, err := plan.runSingleSave(ctx, dryRun, "")
		if !problem.HasType(err, problem.Conflict) || attempt == maxVersionWriteAttempts {
			return result, err
		}
	}
}

func (s *Applier) planVersionWrite(
	ctx context.Context, key kind.ObjectKey, newVersion string, check VersionCheck,
) (*Plan, error) {
	plan, err := s.readPlan(ctx, key.Namespace, key.Name, nil, kind.All)
	if err != nil {
		return nil, err
	}
	if err := plan.Current.GetReadError(kind.Instance); err != nil {
		return nil, err
	}
	instance := plan.Current.GetObject(kind.Instance)
	addons := slices.DeleteFunc(plan.Current.ListAll(), func(o *model.Object) bool { return o.Kind == kind.Instance })
	scheme := version.DetectScheme(plan.Current.Schemas.Kinds[kind.Instance].Schema)
	warnings, err := check(instance, addons, scheme)
	if _, isProblem := errors.AsType[*problem.Problem](err); isProblem {
		return nil, s.preferForbidden(ctx, instance.ObjectRef, false, err)
	}
	if err != nil {
		return nil, err
	}

	fields, _ := model.SplitSpec(instance.GetSpec())
	scheme.PinVersion(fields, newVersion)
	request := &api.ObjectRequest{UID: instance.UID, Generation: instance.Generation, Fields: fields}
	change := validation.NewChange(plan.Current.Schemas, instance.ObjectRef, request, instance, nil)
	plan.addSave(change, change.Err).addWarnings(warnings...)
	return plan, nil
}
