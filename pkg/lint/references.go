package lint

import (
	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// getReferencePath returns the path of the name in a manifest's reference to targetKind.
func getReferencePath(targetKind *kind.Kind) jsonvalue.Path {
	return jsonvalue.Path{"spec", targetKind.Link, "name"}
}

// getReferencedName returns the name in the object's reference to targetKind, or "" if that is unset or invalid.
func (o *object) getReferencedName(targetKind *kind.Kind) string {
	name := jsonvalue.Get[string](o.spec, targetKind.Link, "name")
	if targetKind == o.kind || !api.IsValidName(name) {
		return ""
	}
	return name
}

// validateReferences checks that each reference of the object resolves to an object of the same installation.
func (o *object) validateReferences(index objectIndex) {
	for _, targetKind := range kind.All {
		name := o.getReferencedName(targetKind)
		if name == "" {
			continue
		}
		target := index.findObject(targetKind, name, o)
		switch {
		case target == nil:
			o.reportUnresolvedReference(targetKind, name, index)
		case target.getReferencedName(kind.Instance) != "" && target.getOwner().Name != o.getOwner().Name:
			o.addError(getReferencePath(targetKind),
				"names the %s of another instance, %q", targetKind.Noun, target.getOwner().Name)
		case targetKind == kind.Instance:
			o.checkBackReference(target)
		}
	}
}

// reportUnresolvedReference adds an error if the input has another object of targetKind in the namespace. Otherwise it
// adds a warning, because the target may exist in the cluster.
func (o *object) reportUnresolvedReference(targetKind *kind.Kind, name string, index objectIndex) {
	path := getReferencePath(targetKind)
	if other := index.findObject(targetKind, "", o); other != nil {
		o.addError(path,
			"names no %s of this namespace in these files. There is one called %q", targetKind.Noun, other.Name)
		return
	}
	o.addWarning("link", path, "These files have no %s %q in this namespace. "+
		"The %s needs it, so it must already exist in the cluster.", targetKind.Noun, name, o.kind.Noun)
}

// checkBackReference adds a warning to instance if it lacks the reference that GitLab needs to use the add-on o.
func (o *object) checkBackReference(instance *object) {
	if !o.kind.LinkedFromInstance || instance.getReferencedName(o.kind) != "" {
		return
	}
	if !instance.release.GetSchema(kind.Instance).HasLinkTo(o.kind) {
		return
	}
	instance.addWarning("link", jsonvalue.Path{"spec", o.kind.Link},
		"The instance is not connected to its %s, so GitLab does not use it. Add %s: {name: %s}.",
		o.kind.Noun, o.kind.Link, o.Name)
}
