package apply

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/validation"
)

// placeholderName replaces an instance's name that is missing or invalid, so that the rest can still be validated.
const placeholderName = "unnamed"

// Options are the query parameters of Apply.
type Options struct {
	DryRun bool
	// CreateNamespace creates the namespace if nothing else is wrong with the draft.
	CreateNamespace bool
}

// ApplyDraft saves a draft of an instance and its add-ons. Parts that are already stored count as saved, so repeating a
// request finishes what a failure left undone.
func (a *Applier) ApplyDraft(ctx context.Context, request *api.ApplyRequest, options Options) (Result, error) {
	plan, err := a.readDraftPlan(ctx, request)
	if err != nil {
		return Result{}, err
	}
	plan.skipsUnchanged = true
	plan.addDraft(request)
	if options.CreateNamespace && plan.parts[0].Action == Create {
		if err := plan.createMissingNamespace(ctx, options.DryRun); err != nil {
			return Result{}, err
		}
	}
	return plan.runAfterDryRun(ctx, options.DryRun)
}

// BuildPlan returns the plan of a draft, for a preview. It fails only if the cluster cannot be read.
func (a *Applier) BuildPlan(ctx context.Context, request *api.ApplyRequest) (*Plan, error) {
	plan, err := a.readDraftPlan(ctx, request)
	if err != nil {
		return nil, err
	}
	plan.addDraft(request)
	return plan, nil
}

func (a *Applier) readDraftPlan(ctx context.Context, request *api.ApplyRequest) (*Plan, error) {
	name := cmp.Or(request.Instance.Name, placeholderName)
	return a.readPlan(ctx, request.Instance.Namespace, name, request.ListChangedAddons(), kind.All)
}

// addDraft orders the writes: the instance, then deletions with dependents first, then saves with dependents last.
func (p *Plan) addDraft(request *api.ApplyRequest) {
	p.addInstanceSave(request.Instance)
	for _, addonKind := range slices.Backward(kind.Addons) {
		if deletion, isDeleted := request.Deletes[addonKind]; isDeleted {
			p.addDraftDelete(addonKind, deletion)
		}
	}
	for _, addonKind := range kind.Addons {
		if save := request.Saves[addonKind]; save != nil {
			p.addAddonSave(buildAddonChange(p.Desired, save))
		}
	}
}

// addInstanceSave plans a replace of the instance or, if the request has no generation, a create.
func (p *Plan) addInstanceSave(request *api.ObjectRequest) {
	var stored *model.Object
	if request.Generation != 0 {
		stored = p.Current.GetObject(kind.Instance)
	}
	ref := model.ObjectRef{Kind: kind.Instance, ObjectKey: p.Current.ObjectKey}
	change := validation.NewChange(p.Current.Schemas, ref, request, stored, nil)
	p.addSave(change, checkInstanceSave(p.Current, change))
}

// checkInstanceSave reports the errors of the envelope and of the spec together, where both are field errors.
func checkInstanceSave(installation *model.Installation, change *validation.Change) error {
	request := change.Request
	if request.Err != nil {
		if request.IsUnreadable || change.Err == nil {
			return request.Err
		}
		return problem.NewInvalid(
			slices.Concat(problem.FromError(request.Err).Errors, problem.FromError(change.Err).Errors)...)
	}
	if request.Generation == 0 {
		return change.Err
	}
	if err := installation.GetReadError(kind.Instance); err != nil {
		return err
	}
	return checkReplace(request, change.Stored, change.Err)
}

// addDraftDelete plans the deletion of an add-on, so that a repeated request does not delete a second one of the kind.
func (p *Plan) addDraftDelete(addonKind *kind.Kind, request api.DeleteRequest) {
	addons := p.Desired.ListByKind(addonKind)
	if p.skipsUnchanged && request.UID == "" && len(addons) > 1 {
		p.addPart(addons[0].ObjectRef, Delete, problem.NewInvalid(problem.NewBodyError(nil,
			"the instance has more than one %s: %s. Give the uid of the one to delete in uids.%s",
			addonKind.Noun, model.FormatQuotedNames(addons), addonKind.Slug)))
		return
	}
	index := slices.IndexFunc(addons, func(addon *model.Object) bool { return addon.UID == request.UID })
	if index >= 0 {
		p.addAddonDelete(addonKind, addons[index], request.UID).setPrecondition(request.Precondition)
		return
	}
	if p.skipsUnchanged && request.UID != "" && len(addons) > 0 {
		p.addAddonDelete(addonKind, nil, request.UID).addWarnings(fmt.Sprintf(
			"The %s with that uid is already gone. The %[1]s %s stays.", addonKind.Noun, model.FormatQuotedNames(addons)))
		return
	}
	p.addAddonDelete(addonKind, p.Desired.GetObject(addonKind), request.UID).setPrecondition(request.Precondition)
}
