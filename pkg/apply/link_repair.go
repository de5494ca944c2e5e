package apply

import (
	"context"
	"fmt"

	"kubectl-bridge/pkg/kind"
)

// canBreakLinks reports whether the step can leave a dangling link if another client writes concurrently.
func (s step) canBreakLinks() bool {
	return s.part.ref.Kind != kind.Instance && (s.verb != verbSave || s.part.isRelinked)
}

// verifyLinks reads the installation again, repairs the instance's links, and warns of other links that a deletion has
// broken. A write cannot test another object, so two clients can each act on a read that the other has outdated.
// Since both read again after their write, at least one of them sees the combined result.
func (p *Plan) verifyLinks(ctx context.Context) {
	installation, err := p.applier.store.GetInstallation(ctx, p.Current.Namespace, p.Current.Name, kind.All...)
	if err != nil {
		p.steps[len(p.steps)-1].part.addWarnings(fmt.Sprintf("The links could not be checked afterwards: %v", err))
		return
	}
	p.Desired = installation
	for _, part := range p.parts {
		if err := p.repairLink(ctx, part); err != nil {
			part.addWarnings(fmt.Sprintf(
				"Someone changed %s at the same time, and the instance's link to it could not be repaired: %v",
				part.ref, err))
		}
		if part.deleted != nil {
			p.warnOfDanglingLinks(part)
		}
	}
}

// warnOfDanglingLinks adds a warning for each add-on that refers to the object which part has deleted.
func (p *Plan) warnOfDanglingLinks(part *Part) {
	for _, addonKind := range kind.Addons {
		for _, addon := range p.Desired.ListInNamespace(addonKind) {
			if !addon.IsDeleting() && addon.GetLinkTo(part.ref.Kind) == part.Name {
				part.addWarnings(fmt.Sprintf(
					"Someone has just saved %s, which refers to the deleted %s. Delete it too, or create the %[2]s again.",
					addon, part.ref.Kind.Noun))
			}
		}
	}
}

// repairLink sets the instance's missing link to the part's add-on if that exists, and removes the link if it is gone.
// It leaves a link to any other add-on unchanged.
func (p *Plan) repairLink(ctx context.Context, part *Part) error {
	addonKind := part.ref.Kind
	if part.State == Unchanged || !p.Desired.NeedsLinkTo(addonKind) || p.Desired.GetReadError(addonKind) != nil {
		return nil
	}
	instance := p.Desired.GetObject(kind.Instance)
	if instance == nil || instance.IsDeleting() {
		return nil
	}
	addon := p.Desired.GetByName(addonKind, part.Name)
	linkedName := instance.GetLinkTo(addonKind)
	if addon == nil || addon.IsDeleting() {
		if linkedName != part.Name {
			return nil
		}
		return p.sendLink(ctx, part, part.Name, "", false)
	}
	if linkedName == "" && addon.GetLinkTo(kind.Instance) == instance.Name {
		return p.sendLink(ctx, part, "", part.Name, false)
	}
	return nil
}
