package crd

import (
	"maps"
	"reflect"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/runtime"

	"kubectl-bridge/pkg/jsonvalue"
)

// Difference is a field that was added, removed or changed between two schemas.
type Difference struct {
	// Field is the path in a flat body. It is empty for the rules of the spec or the resource as a whole.
	Field  string `json:"field"`
	Change string `json:"change"`
}

// IsEquivalentTo reports whether two schemas are equal except for examples and externalDocs, which the API server
// omits from its OpenAPI document.
func (s *Schema) IsEquivalentTo(other *Schema) bool {
	removeUnpublished := func(schema jsonvalue.Map) {
		delete(schema, "example")
		delete(schema, "externalDocs")
	}
	return reflect.DeepEqual(transformSchema(s.raw, removeUnpublished), transformSchema(other.raw, removeUnpublished))
}

// ListDifferences lists the fields that were added, removed or given other constraints since base.
func (s *Schema) ListDifferences(base *Schema) []Difference {
	differences := []Difference{}
	var compareField func(field string, oldSchema, newSchema jsonvalue.Map)
	compareField = func(field string, oldSchema, newSchema jsonvalue.Map) {
		switch {
		case oldSchema == nil && newSchema == nil:
			return
		case oldSchema == nil:
			differences = append(differences, Difference{field, "added"})
			return
		case newSchema == nil:
			differences = append(differences, Difference{field, "removed"})
			return
		case !hasSameConstraints(oldSchema, newSchema),
			field == "" && !reflect.DeepEqual(base.raw[validations], s.raw[validations]):
			differences = append(differences, Difference{field, "changed"})
		}
		names := jsonvalue.Map{}
		maps.Copy(names, getProperties(oldSchema))
		maps.Copy(names, getProperties(newSchema))
		prefix := field + "."
		if field == "" {
			prefix = ""
		}
		for _, name := range jsonvalue.ListKeys(names) {
			compareField(prefix+name, getProperty(oldSchema, name), getProperty(newSchema, name))
		}
		compareField(field+"[]",
			jsonvalue.Get[jsonvalue.Map](oldSchema, "items"),
			jsonvalue.Get[jsonvalue.Map](newSchema, "items"))
		compareField(prefix+"*",
			jsonvalue.Get[jsonvalue.Map](oldSchema, "additionalProperties"),
			jsonvalue.Get[jsonvalue.Map](newSchema, "additionalProperties"))
	}
	compareField("", base.getSpecSchema(), s.getSpecSchema())
	compareField("status", getProperty(base.raw, "status"), getProperty(s.raw, "status"))
	return differences
}

// hasSameConstraints compares two schemas, ignoring their documentation keywords and subschemas.
func hasSameConstraints(a, b jsonvalue.Map) bool {
	extractConstraints := func(schema jsonvalue.Map) jsonvalue.Map {
		schema = maps.Clone(schema)
		for _, keyword := range []string{
			"description", "title", "example", "externalDocs", "properties", "items", "additionalProperties",
		} {
			delete(schema, keyword)
		}
		return schema
	}
	return reflect.DeepEqual(extractConstraints(a), extractConstraints(b))
}

// WithExamplesFrom returns a copy of s with the examples of base that are valid for s.
func (s *Schema) WithExamplesFrom(base *Schema) *Schema {
	var copyExamples func(target, source jsonvalue.Map)
	copyExamples = func(target, source jsonvalue.Map) {
		if target == nil || source == nil {
			return
		}
		example, hasExample := source["example"]
		needsExample := target["example"] == nil && getProperties(target) == nil
		if hasExample && needsExample && hasSameConstraints(target, source) {
			target["example"] = example
		}
		for name, property := range getProperties(target) {
			copyExamples(jsonvalue.Get[jsonvalue.Map](property), getProperty(source, name))
		}
		copyExamples(jsonvalue.Get[jsonvalue.Map](target, "items"), jsonvalue.Get[jsonvalue.Map](source, "items"))
	}
	enriched := *s
	enriched.raw = runtime.DeepCopyJSON(s.raw)
	copyExamples(enriched.getSpecSchema(), base.getSpecSchema())

	example := runtime.DeepCopyJSON(jsonvalue.Get[jsonvalue.Map](base.getSpecSchema(), "example"))
	pruning.Prune(jsonvalue.Map{"spec": example}, s.structural, true)
	if example != nil && enriched.getSpecSchema()["example"] == nil && len(s.ValidateSpec(example, nil)) == 0 {
		enriched.getSpecSchema()["example"] = example
	}
	return &enriched
}
