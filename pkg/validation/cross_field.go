package validation

import (
	"slices"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

// AddRuleErrors evaluates the CRD's cross-field rules, and returns the field errors of rejection together with theirs
// and with additional. If there are no new ones, it returns rejection, which may be nil.
func (c *Change) AddRuleErrors(rejection error, additional ...problem.FieldError) error {
	var existing []problem.FieldError
	if rejection != nil {
		existing = slices.Clone(problem.FromError(rejection).Errors)
	}
	storedSpec := c.GetUnmaskedStoredSpec()
	ruleErrors := appendAtNewPaths(additional, c.Schema.ValidateRules(c.Name, c.Spec, storedSpec))
	if slices.ContainsFunc(existing, func(other problem.FieldError) bool { return other.Source == problem.Path }) {
		// The rules at the root of the resource restrict the name, which already has an error with a remedy.
		ruleErrors = slices.DeleteFunc(ruleErrors, func(other problem.FieldError) bool { return len(other.Path) == 0 })
	}
	if len(ruleErrors) == 0 {
		return rejection
	}
	// A rule can build its message from the values of the spec.
	redactor := buildRedactor(c.Spec, storedSpec)
	for index := range ruleErrors {
		ruleErrors[index].Message = redactor.RedactText(ruleErrors[index].Message)
	}
	return problem.NewInvalid(appendAtNewPaths(existing, ruleErrors)...)
}

func buildRedactor(specs ...jsonvalue.Map) credential.Redactor {
	var passwords []string
	for _, spec := range specs {
		_, matches := credential.Mask(spec)
		for _, match := range matches {
			passwords = append(passwords, match.Secrets...)
		}
	}
	return credential.NewRedactor(passwords)
}
