package crd

import (
	"reflect"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

// uncheckedItemLimit is the number of list items and map entries that are visited before truncation can start.
const uncheckedItemLimit = 2000

// truncateInvalidItems removes the list items and map entries of object that follow the first MaxFieldErrors invalid
// ones. The validation library compares each error with all previous errors, so 100,000 errors would take hours.
func truncateInvalidItems(object, old any, schema *structural.Structural) {
	t := truncator{
		validators:         map[*structural.Structural]*validate.SchemaValidator{},
		remainingUnchecked: uncheckedItemLimit,
	}
	t.visitValue(object, old, schema)
}

type truncator struct {
	validators         map[*structural.Structural]*validate.SchemaValidator
	remainingUnchecked int
	invalidCount       int
}

func (t *truncator) visitValue(value, old any, schema *structural.Structural) any {
	switch value := value.(type) {
	case jsonvalue.Map:
		for key, member := range value {
			oldMember := jsonvalue.Get[jsonvalue.Map](old)[key]
			if property, declared := schema.Properties[key]; declared {
				value[key] = t.visitValue(member, oldMember, &property)
				continue
			}
			entries := schema.AdditionalProperties
			if entries == nil || entries.Structural == nil || reflect.DeepEqual(member, oldMember) {
				continue
			}
			if t.invalidCount > problem.MaxFieldErrors {
				delete(value, key)
				continue
			}
			value[key] = t.visitItem(member, oldMember, entries.Structural)
		}
	case []any:
		// Ratcheting accepts an invalid list only if it is unchanged, so an unchanged list must not be truncated.
		if schema.Items == nil || reflect.DeepEqual(value, old) {
			return value
		}
		for index, item := range value {
			if t.invalidCount > problem.MaxFieldErrors {
				return value[:index]
			}
			value[index] = t.visitItem(item, nil, schema.Items)
		}
	}
	return value
}

func (t *truncator) visitItem(value, old any, schema *structural.Structural) any {
	value = t.visitValue(value, old, schema)
	t.remainingUnchecked--
	if t.remainingUnchecked >= 0 {
		return value
	}
	if t.validators[schema] == nil {
		t.validators[schema] = validate.NewSchemaValidator(schema.ToKubeOpenAPI(), nil, "", strfmt.Default)
	}
	if !t.validators[schema].Validate(value).IsValid() {
		t.invalidCount++
	}
	return value
}
