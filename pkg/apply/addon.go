package apply

import (
	"cmp"
	"context"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/validation"
)

// SaveAddon creates an instance's add-on or, if the request has a generation, replaces it.
func (a *Applier) SaveAddon(ctx context.Context, request *api.ObjectRequest, dryRun bool) (Result, error) {
	if request.Err != nil {
		return Result{}, request.Err
	}
	var change *validation.Change
	if request.Generation == 0 {
		// A new add-on can be validated before anything is read.
		schemas, err := a.catalog.GetCurrent(ctx)
		if err != nil {
			return Result{}, err
		}
		change = buildAddonChange(model.NewInstallation(request.Namespace, request.Name, schemas), request)
		if change.Err != nil {
			return Result{}, change.Err
		}
	}
	plan, err := a.readAddonPlan(ctx, request.Kind, request.Namespace, request.Name, request.Kind.ListLinkTargets())
	if err != nil {
		return Result{}, err
	}
	if change == nil {
		change = buildAddonChange(plan.Desired, request)
	}
	plan.addAddonSave(change)
	return plan.runSingleSave(ctx, dryRun, "To finish, read the "+request.Kind.Noun+" and save it again")
}

// DeleteAddon deletes the add-on of a kind that belongs to an instance, and clears the instance's link to it.
// A missing add-on is an error only for a kind that the instance does not link to.
func (a *Applier) DeleteAddon(
	ctx context.Context, addonKind *kind.Kind, namespace, instanceName, uid string, dryRun bool,
) (Result, error) {
	relatedKinds := append(addonKind.ListDependents(), kind.Instance)
	plan, err := a.readAddonPlan(ctx, addonKind, namespace, instanceName, relatedKinds)
	if err != nil {
		return Result{}, err
	}
	addon := plan.Current.GetObject(addonKind)
	part := plan.addAddonDelete(addonKind, addon, uid)
	if addon != nil || addonKind.LinkedFromInstance {
		return plan.runPlan(ctx, dryRun, retryHint)
	}
	if part.err != nil {
		return Result{}, part.err
	}
	return Result{}, plan.Current.NewMissingAddonError(addonKind)
}

// readAddonPlan is readPlan for the write of one add-on. For a kind that the instance links to, a missing permission
// takes precedence over every other rejection.
func (a *Applier) readAddonPlan(
	ctx context.Context, addonKind *kind.Kind, namespace, instanceName string, relatedKinds []*kind.Kind,
) (*Plan, error) {
	plan, err := a.readPlan(ctx, namespace, instanceName, []*kind.Kind{addonKind}, append(relatedKinds, addonKind))
	if err != nil {
		return nil, err
	}
	if !plan.Current.NeedsLinkTo(addonKind) {
		return plan, nil
	}
	if err := plan.Current.FindForbiddenError(addonKind); err != nil {
		return nil, err
	}
	return plan, plan.linkForbiddenErr
}

// buildAddonChange validates an add-on's request against an installation. Without a generation it is a create.
func buildAddonChange(installation *model.Installation, request *api.ObjectRequest) *validation.Change {
	stored := installation.GetObject(request.Kind)
	if stored != nil && request.Generation != 0 {
		links := buildLinks(installation, request.Kind, stored)
		return validation.NewChange(installation.Schemas, stored.ObjectRef, request, stored, links)
	}
	name := cmp.Or(request.Restored.Name, request.Kind.DeriveName(installation.Name))
	ref := model.NewObjectRef(request.Kind, installation.Namespace, name)
	change := validation.NewChange(installation.Schemas, ref, request, nil, buildLinks(installation, request.Kind, nil))
	change.Annotations = request.Restored.Annotations
	return change
}

// buildLinks returns the objects that an add-on has to refer to. stored is nil for a create. For a missing
// prerequisite it uses the derived name, so that the body gets no error for a link that it cannot set.
func buildLinks(installation *model.Installation, addonKind *kind.Kind, stored *model.Object) validation.Links {
	links := validation.Links{kind.Instance: installation.Name}
	prerequisite := addonKind.Prerequisite
	if prerequisite == nil {
		return links
	}
	candidates := slices.DeleteFunc(installation.ListByKind(prerequisite), (*model.Object).IsDeleting)
	isLinked := func(candidate *model.Object) bool { return candidate.Name == stored.GetLinkTo(prerequisite) }
	if stored != nil && slices.ContainsFunc(candidates, isLinked) {
		return links
	}
	links[prerequisite] = prerequisite.DeriveName(installation.Name)
	if len(candidates) > 0 {
		links[prerequisite] = candidates[0].Name
	}
	return links
}
