package apply

import (
	"slices"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// NetChange is the effect of a plan on one object, for a tool other than Bridge to write. It holds no credential.
type NetChange struct {
	Action Action
	// Object is the stored object for a Replace or a Delete, and the planned one for a Create.
	Object *model.Object
	// Patch is the JSON patch of a Replace.
	Patch []any
	// RemovesValues says that the change does more than add keys and set scalars.
	RemovesValues bool
}

// ListNetChanges returns the changes of a previewed plan, in the order of writing. ok is false if the draft is invalid
// or outdated, or if a change cannot be expressed without a credential.
func (p *Plan) ListNetChanges() (changes []NetChange, ok bool) {
	for _, part := range p.parts {
		// Another user may have the permission to write, and a missing namespace can be created.
		err := problem.IgnoreTypes(part.err, problem.Forbidden, problem.NamespaceNotFound)
		if err != nil || part.Action != Create && p.Desired.GetReadError(part.ref.Kind) != nil {
			return nil, false
		}
		planned := p.Desired.GetByName(part.ref.Kind, part.Name)
		switch {
		case part.deleted != nil:
			changes = append(changes, NetChange{Action: Delete, Object: part.deleted, RemovesValues: true})
		case part.Action == Create:
			changes = append(changes, NetChange{Action: Create, Object: planned})
		case part.Action == Replace:
			stored := part.change.Stored
			if stored == nil {
				return nil, false
			}
			patch := buildPatch(stored, planned)
			if patch.needsCredential {
				return nil, false
			}
			if len(patch.operations) > 0 {
				changes = append(changes, NetChange{
					Action: Replace, Object: stored, Patch: patch.operations, RemovesValues: patch.removesValues,
				})
			}
		}
	}
	return changes, true
}

// LacksNamespace reports whether the dry run of the plan found that its namespace does not exist.
func (p *Plan) LacksNamespace() bool {
	return slices.ContainsFunc(p.parts, func(part *Part) bool {
		return part.ref.Kind == kind.Instance && problem.HasType(part.err, problem.NamespaceNotFound)
	})
}
