package apply

import (
	"slices"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/validation"
)

// checkAddonSave returns the first reason, in the order that docs/api.md documents, why an add-on cannot be saved.
func checkAddonSave(installation *model.Installation, change *validation.Change) error {
	if change.Request.Err != nil {
		return change.Request.Err
	}
	if change.Request.Generation == 0 {
		return checkAddonCreate(installation, change)
	}
	return checkAddonReplace(installation, change)
}

func checkAddonReplace(installation *model.Installation, change *validation.Change) error {
	if err := checkReadable(installation, change.Kind); err != nil {
		return err
	}
	if err := installation.GetReadError(kind.Instance); err != nil {
		return err
	}
	existing := installation.GetObject(change.Kind)
	if existing == nil {
		return newDeletedError(change)
	}
	if existing.IsDeleting() {
		return problem.New(problem.BeingDeleted,
			"%s is being deleted. Wait until it is gone, then create it again", existing)
	}
	if err := checkReplace(change.Request, existing, change.Err); err != nil {
		return err
	}
	return checkLinkTargets(installation, change.Kind)
}

func checkAddonCreate(installation *model.Installation, change *validation.Change) error {
	if change.Err != nil {
		return change.Err
	}
	if err := checkReadable(installation, change.Kind); err != nil {
		return err
	}
	if existing := installation.GetObject(change.Kind); existing != nil {
		return problem.New(problem.AlreadyExists,
			"the instance already has %s. To replace it, read it and send it back with its generation", existing)
	}
	lengthMessage := validation.ValidateAddonNameLength(change.Kind, installation.Name)
	if lengthMessage != "" && change.Request.Restored.Name == "" {
		return problem.NewInvalid(problem.NewParameterError(problem.Path, "name", lengthMessage))
	}
	if err := installation.GetReadError(kind.Instance); err != nil {
		return err
	}
	if err := checkLinkTargets(installation, change.Kind); err != nil {
		return err
	}
	if other := installation.GetByName(change.Kind, change.Name); other != nil {
		return problem.New(problem.NameTaken, "the name %q is taken by the %s of the instance %q. "+
			"Delete that one, or create this one with kubectl under another name",
			change.Name, change.Kind.Noun, other.GetLinkTo(kind.Instance))
	}
	return nil
}

// checkReadable returns the 403 or, failing that, the 501 of addonKind or of a kind that it links to.
func checkReadable(installation *model.Installation, addonKind *kind.Kind) error {
	relatedKinds := append([]*kind.Kind{addonKind}, addonKind.ListLinkTargets()...)
	if err := installation.FindForbiddenError(relatedKinds...); err != nil {
		return err
	}
	return installation.FindReadError(problem.NotServed, relatedKinds)
}

// checkLinkTargets requires each object that an add-on links to to exist, and not to be in deletion.
func checkLinkTargets(installation *model.Installation, addonKind *kind.Kind) error {
	for _, targetKind := range addonKind.ListLinkTargets() {
		target := installation.GetObject(targetKind)
		if target == nil {
			return problem.New(problem.Prerequisite,
				"the %s needs a %s, and the instance has none. Create that first", addonKind.Noun, targetKind.Noun)
		}
		if target.IsDeleting() {
			return problem.New(problem.Prerequisite,
				"the %s needs %s, which is being deleted. Create a new one once it is gone", addonKind.Noun, target)
		}
	}
	return nil
}

// checkAddonDelete returns why addon, which may be nil, cannot be deleted: a missing permission, another uid than the
// expected one, or a dependent that refers to it.
func checkAddonDelete(installation *model.Installation, addonKind *kind.Kind, addon *model.Object, uid string) error {
	requiredKinds := append([]*kind.Kind{addonKind}, addonKind.ListDependents()...)
	if installation.NeedsLinkTo(addonKind) {
		requiredKinds = append(requiredKinds, kind.Instance)
	}
	if err := installation.FindForbiddenError(requiredKinds...); err != nil {
		return err
	}
	if addon == nil {
		return nil
	}
	if uid != "" && uid != addon.UID {
		return newUIDMismatchError(addon.ObjectRef)
	}
	for _, dependentKind := range addonKind.ListDependents() {
		dependents := slices.DeleteFunc(installation.ListInNamespace(dependentKind), func(other *model.Object) bool {
			return other.GetLinkTo(addonKind) != addon.Name
		})
		if len(dependents) > 0 {
			return problem.New(problem.InUse, "%s is used by the %s %s. Delete that first",
				addon, dependentKind.Noun, model.FormatQuotedNames(dependents))
		}
	}
	return nil
}
