package lint

import (
	"slices"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// installation has the objects to which the advice rules are applied as a unit.
type installation map[*kind.Kind]*object

// installationIndex maps the primary object of each installation to that installation. The primary object is the
// instance. An add-on whose instance is not in the input, or already has one of that kind, is its own primary object.
type installationIndex map[*object]installation

// addObject adds o to the installation of instance, which may be nil. It warns of a second add-on of one kind.
func (index installationIndex) addObject(o, instance *object) {
	primary := o
	if instance != nil {
		existing := index[instance][o.kind]
		if existing == nil {
			primary = instance
		} else if existing.Name != o.Name {
			o.addWarning("duplicate", getReferencePath(kind.Instance),
				"The instance already has the %s %q. Bridge shows only one of them.", o.kind.Noun, existing.Name)
		}
	}
	if index[primary] == nil {
		index[primary] = installation{}
	}
	index[primary][o.kind] = o
}

// evaluateAdvice applies the rules of pkg/advice to each installation, in the order of objects.
func evaluateAdvice(objects []*object, installations installationIndex) {
	claims := advice.Claims{}
	for _, o := range objects {
		owner := o.getOwner()
		claims.AddOwner(owner, advice.ListClaims(o.kind, owner, o.spec))
	}
	for _, primary := range objects {
		if members := installations[primary]; members != nil {
			evaluateInstallation(primary, members, claims)
		}
	}
}

func evaluateInstallation(primary *object, members installation, claims advice.Claims) {
	specs := map[*kind.Kind]jsonvalue.Map{}
	for k, member := range members {
		specs[k] = member.spec
	}
	warnings := advice.EvaluateRules(advice.Installation{
		Owner:   primary.getOwner(),
		Specs:   specs,
		Schema:  primary.release.GetSchema(kind.Instance),
		Running: primary.runningVersion,
		IsNew:   !primary.existsInCluster,
		Claims:  claims,
	})
	for _, warning := range warnings {
		parentKey := "spec"
		if slices.Equal(warning.Path, advice.NameField) {
			parentKey = "metadata"
		}
		warning.Path = jsonvalue.Path{parentKey}.Join(warning.Path...)
		members[warning.Object.Kind].addFinding(warning)
	}
}
