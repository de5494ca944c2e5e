package crd

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"kubectl-bridge/pkg/jsonvalue"
)

// The extensions of a CRD's schema that Bridge reads itself.
const (
	preserveUnknown  = "x-kubernetes-preserve-unknown-fields"
	intOrString      = "x-kubernetes-int-or-string"
	embeddedResource = "x-kubernetes-embedded-resource"
	validations      = "x-kubernetes-validations"
)

// normalizeSchema returns the spec, status and root rules of a resource's schema, without what the API server adds in
// its OpenAPI document. A CRD and its published schema then have the same result, except for examples.
func normalizeSchema(resource jsonvalue.Map) jsonvalue.Map {
	parts := jsonvalue.Map{}
	for _, part := range []string{"spec", "status"} {
		schema, declared := getProperties(resource)[part].(jsonvalue.Map)
		if !declared {
			schema = jsonvalue.Map{"type": "object", preserveUnknown: true}
		}
		parts[part] = schema
	}
	root := jsonvalue.Map{"type": "object", "properties": parts}
	if rules, ok := resource[validations]; ok {
		root[validations] = rules
	}
	return transformSchema(root, func(schema jsonvalue.Map) {
		if jsonvalue.Get[bool](schema, intOrString) {
			removeTypeAlternatives(schema)
		}
		if jsonvalue.Get[bool](schema, embeddedResource) && getProperties(schema) != nil {
			getProperties(schema)["metadata"] = jsonvalue.Map{"type": "object"}
		}
	})
}

func buildTypeAlternatives() []any {
	return []any{jsonvalue.Map{"type": "integer"}, jsonvalue.Map{"type": "string"}}
}

// removeTypeAlternatives removes the anyOf that the API server adds for int-or-string. If the field has its own anyOf,
// the added one is the first element of allOf.
func removeTypeAlternatives(schema jsonvalue.Map) {
	hasTypeAlternatives := func(schema any) bool {
		return reflect.DeepEqual(jsonvalue.Get[[]any](schema, "anyOf"), buildTypeAlternatives())
	}
	if hasTypeAlternatives(schema) {
		delete(schema, "anyOf")
	}
	if rest := slices.DeleteFunc(jsonvalue.Get[[]any](schema, "allOf"), hasTypeAlternatives); len(rest) > 0 {
		schema["allOf"] = rest
	} else {
		delete(schema, "allOf")
	}
}

func getProperty(schema jsonvalue.Map, name string) jsonvalue.Map {
	return jsonvalue.Get[jsonvalue.Map](schema, "properties", name)
}

func getProperties(schema jsonvalue.Map) jsonvalue.Map {
	return jsonvalue.Get[jsonvalue.Map](schema, "properties")
}

// transformSchema returns a deep copy of schema after calling edit on it and on each subschema, innermost first.
func transformSchema(schema jsonvalue.Map, edit func(jsonvalue.Map)) jsonvalue.Map {
	var visit func(value any)
	visit = func(value any) {
		schema, ok := value.(jsonvalue.Map)
		if !ok {
			return
		}
		for _, property := range getProperties(schema) {
			visit(property)
		}
		for _, keyword := range []string{"items", "additionalProperties", "not"} {
			visit(schema[keyword])
		}
		for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
			for _, branch := range jsonvalue.Get[[]any](schema, keyword) {
				visit(branch)
			}
		}
		edit(schema)
	}
	copied := runtime.DeepCopyJSON(schema)
	visit(copied)
	return copied
}
