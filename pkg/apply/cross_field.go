package apply

import (
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/problem"
)

// validateCrossFieldRules evaluates the CRD's rules for each part that the API server has not validated in a dry run.
func (p *Plan) validateCrossFieldRules() {
	for _, part := range p.parts {
		change := part.change
		if change == nil || part.isDryRunDone || change.Request.IsUnreadable {
			continue
		}
		if change.Schema.State == catalog.Unpublished {
			continue
		}
		// After any other error, such as a conflict, the request is not based on the stored object.
		if !problem.HasType(part.err, problem.Invalid, problem.Forbidden, problem.NamespaceNotFound, problem.Prerequisite) {
			continue
		}
		// For an int32 beyond its range, NewChange leaves all field errors to the API server, so they are added here.
		schemaErrors := change.Schema.WithoutServer().ValidateSpec(change.Spec, change.GetUnmaskedStoredSpec())
		part.err = change.AddRuleErrors(part.err, schemaErrors...)
	}
}
