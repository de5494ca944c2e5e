package apply

import (
	"cmp"
	"context"
	"sync"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/validation"
)

// Plan is an ordered list of writes. Each part is planned as if the earlier ones had been written.
type Plan struct {
	// Current is the installation as it was read, and Desired as the plan would leave it.
	Current, Desired *model.Installation
	// desiredMutex guards Desired while steps run concurrently.
	desiredMutex sync.Mutex

	applier  *Applier
	redactor credential.Redactor
	// linkForbiddenErr is the cluster's 403 if the user may not patch the instance.
	linkForbiddenErr error
	// skipsUnchanged makes a part that is already stored count as saved.
	skipsUnchanged bool

	parts []*Part
	steps []step
	// completedWrites describes each write that has succeeded, for the message of a later failure.
	completedWrites []string
}

// step is one write. An add-on's part can have two, since the instance may have to link to it.
type step struct {
	part *Part
	verb verb
	send func(ctx context.Context, dryRun bool) error
}

// verb names the type of a step in messages.
type verb struct{ pastParticiple, gerund string }

var (
	verbSave       = verb{"saved", "saving"}
	verbDelete     = verb{"deleted", "deleting"}
	verbConnect    = verb{"connected", "connecting the instance to"}
	verbDisconnect = verb{"disconnected", "disconnecting the instance from"}
)

func (p *Plan) addPart(ref model.ObjectRef, action Action, rejection error) *Part {
	part := &Part{ref: ref, Kind: ref.Kind.Name, Name: ref.Name, Action: action, State: Unchanged, err: rejection}
	p.parts = append(p.parts, part)
	return part
}

func (p *Plan) addStep(part *Part, verb verb, send func(context.Context, bool) error) {
	part.State = Untouched
	p.steps = append(p.steps, step{part: part, verb: verb, send: send})
}

// addSave plans a create or a replace. rejection, if not nil, keeps the whole plan from being written.
func (p *Plan) addSave(change *validation.Change, rejection error) *Part {
	action := Replace
	if change.Request.Generation == 0 {
		action = Create
	}
	if stored := p.findUnchanged(change); stored != nil {
		part := p.addPart(stored.ObjectRef, action, nil)
		part.Item = stored
		return part
	}
	part := p.addPart(change.ObjectRef, action, rejection)
	part.change = change
	p.updateDesired(change)
	p.addStep(part, verbSave, func(ctx context.Context, dryRun bool) error {
		sent := *change
		if dryRun && change.Kind == kind.Instance {
			// A later link step cannot be dry-run on an instance that is not stored yet, so this dry run includes it.
			sent.Spec = p.Desired.GetObject(kind.Instance).GetUnmaskedSpec()
		}
		return p.sendChange(ctx, part, &sent, dryRun)
	})
	return part
}

// findUnchanged returns the stored object if the plan skips unchanged parts and change would not alter it.
func (p *Plan) findUnchanged(change *validation.Change) *model.Object {
	stored := p.Desired.GetObject(change.Kind)
	if !p.skipsUnchanged || stored == nil || change.Request.Err != nil {
		return nil
	}
	// An add-on with another name is not the restored one, whatever its spec.
	if change.Request.Restored.Name != "" && stored.Name != change.Name {
		return nil
	}
	if !change.IsStoredAs(stored) {
		return nil
	}
	return stored
}

// updateDesired puts the expected result of a change into Desired. Its passwords are not recorded in the store.
func (p *Plan) updateDesired(change *validation.Change) {
	object := model.NewObject(change.Kind, change.BuildResource(), nil)
	if change.Stored != nil {
		object = object.WithServerState(change.Stored)
	}
	p.Desired = p.Desired.WithObject(object)
}

// addAddonSave plans the save of an add-on, and then the instance's link to it.
func (p *Plan) addAddonSave(change *validation.Change) {
	change.SetLinks(buildLinks(p.Desired, change.Kind, change.Stored))
	part := p.addSave(change, checkAddonSave(p.Desired, change))
	if prerequisite := change.Kind.Prerequisite; prerequisite != nil {
		linkedName := jsonvalue.Get[string](change.Spec, prerequisite.Link, "name")
		part.isRelinked = change.Stored == nil || change.Stored.GetLinkTo(prerequisite) != linkedName
	}
	canLink := p.Desired.NeedsLinkTo(change.Kind) && p.Desired.GetObject(kind.Instance) != nil
	if canLink && p.Desired.GetLinkedName(change.Kind) != part.Name {
		p.addLinkStep(part, part.Name)
	}
	p.requireLinkPermission(part)
}

// addDelete plans the deletion of an object. If uid is set, no other object of that name is deleted.
func (p *Plan) addDelete(ref model.ObjectRef, uid string, rejection error) *Part {
	part := p.addPart(ref, Delete, rejection)
	part.deleted = p.Desired.GetByName(ref.Kind, ref.Name)
	// An instance stays in Desired, since earlier steps may still have to clear its link.
	if part.deleted != nil && rejection == nil && ref.Kind != kind.Instance {
		p.Desired = p.Desired.WithoutObject(part.deleted)
	}
	p.addStep(part, verbDelete, func(ctx context.Context, dryRun bool) error {
		if !dryRun && part.precondition != (api.DeletePrecondition{}) {
			return p.sendConditionalDelete(ctx, part)
		}
		return p.sendDelete(ctx, part, uid, dryRun)
	})
	return part
}

// addAddonDelete plans the deletion of addon, which may be nil, and then clears a dangling link of the instance.
func (p *Plan) addAddonDelete(addonKind *kind.Kind, addon *model.Object, uid string) *Part {
	rejection := checkAddonDelete(p.Desired, addonKind, addon, uid)
	linkedName := p.Desired.GetLinkedName(addonKind)
	var part *Part
	if addon != nil {
		part = p.addDelete(addon.ObjectRef, addon.UID, rejection)
	} else {
		name := cmp.Or(linkedName, addonKind.DeriveName(p.Current.Name))
		part = p.addPart(model.NewObjectRef(addonKind, p.Current.Namespace, name), Delete, rejection)
	}
	isDangling := linkedName != "" && p.Desired.GetByName(addonKind, linkedName) == nil
	if addonKind.LinkedFromInstance && isDangling {
		p.addLinkStep(part, "")
	}
	p.requireLinkPermission(part)
	return part
}

// addLinkStep plans to point the instance at the add-on addonName or, if that is empty, to remove the link.
func (p *Plan) addLinkStep(part *Part, addonName string) {
	addonKind := part.ref.Kind
	instance := p.Desired.GetObject(kind.Instance)
	change := &validation.Change{ObjectRef: instance.ObjectRef, Stored: instance, Spec: instance.GetUnmaskedSpec()}
	delete(change.Spec, addonKind.Link)
	verb := verbDisconnect
	if addonName != "" {
		verb = verbConnect
		change.Spec[addonKind.Link] = jsonvalue.Map{"name": addonName}
	}
	p.updateDesired(change)
	isInstanceSaved := len(p.steps) > 0 && p.steps[0].part.ref.Kind == kind.Instance
	p.addStep(part, verb, func(ctx context.Context, dryRun bool) error {
		if dryRun && isInstanceSaved {
			return nil // The instance's own dry run includes the link.
		}
		return p.sendLink(ctx, part, instance.GetLinkTo(addonKind), addonName, dryRun)
	})
}

// requireLinkPermission rejects the write of an add-on if the user may not patch the instance's link to it.
func (p *Plan) requireLinkPermission(part *Part) {
	if part.err == nil && part.State != Unchanged && p.Desired.NeedsLinkTo(part.ref.Kind) {
		part.err = p.linkForbiddenErr
	}
}

func (p *Plan) findFirstError() error {
	for _, part := range p.parts {
		if part.err != nil {
			return part.err
		}
	}
	return nil
}
