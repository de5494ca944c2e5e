package validation

import (
	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// ValidateSpec returns the field errors that a create of spec would get, cross-field rules included.
// Unlike a body, spec holds its own links.
func ValidateSpec(schema *crd.Schema, name string, spec jsonvalue.Map) []problem.FieldError {
	schemas := &catalog.Snapshot{
		Kinds: map[*kind.Kind]catalog.Entry{schema.Kind: {Schema: schema, State: catalog.Published}},
	}
	change := NewChange(schemas, model.ObjectRef{Kind: schema.Kind}, &api.ObjectRequest{Fields: spec}, nil, nil)
	// Only the cross-field rules see the name, since the caller validates it with the rest of the metadata.
	change.Name = name
	if err := change.AddRuleErrors(change.Err); err != nil {
		return problem.FromError(err).Errors
	}
	return nil
}

// ValidateLabels returns the field errors that a create with labels would get, for syntax and for credentials.
func ValidateLabels(labels jsonvalue.Map) []problem.FieldError {
	_, violations := credential.Unmask(labels, nil, credential.MaskLabels)
	return append(api.ValidateLabelSyntax(labels), convertViolations(jsonvalue.Path{"labels"}, violations)...)
}
