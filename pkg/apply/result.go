package apply

import (
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/validation"
)

// Action is what a plan does to an object.
type Action string

// The actions.
const (
	Create  Action = "create"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// PartState is the outcome of a part.
type PartState string

// The states. Deleting means that the object still has a finalizer.
const (
	Untouched PartState = "untouched"
	Unchanged PartState = "unchanged"
	Done      PartState = "done"
	Deleting  PartState = "deleting"
	Failed    PartState = "failed"
)

// Part is one object of a plan, and its outcome.
type Part struct {
	Kind     string    `json:"kind"`
	Name     string    `json:"name"`
	Action   Action    `json:"action"`
	State    PartState `json:"state"`
	Warnings []string  `json:"warnings"`
	// Item is the object after a save.
	Item *model.Object `json:"item,omitempty"`

	ref model.ObjectRef
	// change is set for a save, and deleted for the deletion of an object that was read.
	change  *validation.Change
	deleted *model.Object
	// precondition guards the deletion of deleted.
	precondition api.DeletePrecondition
	err          error
	// isRelinked says that a saved add-on links to another add-on than before.
	isRelinked bool
	// isDryRunDone says that the API server has validated the part in a dry run, or that none can be made.
	isDryRunDone bool
}

func (p *Part) addWarnings(warnings ...string) {
	p.Warnings = appendDistinct(p.Warnings, warnings)
}

func appendDistinct(existing, additional []string) []string {
	for _, value := range additional {
		if !slices.Contains(existing, value) {
			existing = append(existing, value)
		}
	}
	return existing
}

// Result has the parts of a write, in the order of writing. A failed write has a result too, for its warnings.
type Result struct {
	Parts []*Part `json:"parts"`
}

// GetItem returns the saved object of a single-object write, or nil.
func (r Result) GetItem() *model.Object {
	for _, part := range r.Parts {
		if part.Item != nil {
			return part.Item
		}
	}
	return nil
}

// ListWarnings returns the distinct warnings of all parts.
func (r Result) ListWarnings() (warnings []string) {
	for _, part := range r.Parts {
		warnings = appendDistinct(warnings, part.Warnings)
	}
	return warnings
}
