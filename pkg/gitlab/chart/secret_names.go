package chart

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

// ValidateSecretNames returns an error for each invalid Secret name in spec that is not already in stored (rule C4).
// It covers the fields that schema declares. Package credential covers the chart values, which may contain templates.
func ValidateSecretNames(spec, stored jsonvalue.Map, schema *crd.Schema) (errs []problem.FieldError) {
	storedNames := sets.New[string]()
	visitInvalidSecretNames(stored, schema, func(r Reference) { storedNames.Insert(r.Name) })
	visitInvalidSecretNames(spec, schema, func(r Reference) {
		if !storedNames.Has(r.Name) && len(errs) < problem.MaxFieldErrors {
			errs = append(errs, problem.NewBodyError(r.Path.Join(r.nameField), credential.InvalidSecretName))
		}
	})
	return errs
}

func visitInvalidSecretNames(spec jsonvalue.Map, schema *crd.Schema, visit func(Reference)) {
	jsonvalue.Walk(schema.SelectDeclaredFields(spec), func(path jsonvalue.Path, value any) {
		reference := parseReference(path, value)
		if reference.Kind == Secret && reference.Name != "" && !reference.HasValidName() {
			visit(reference)
		}
	})
}
