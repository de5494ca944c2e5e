package crd

import (
	"maps"
	"slices"

	"kubectl-bridge/pkg/jsonvalue"
)

// BuildBodySchema returns the spec as a JSON Schema 2020-12, without the fields that a request cannot
// write. The caller adds the envelope fields.
func (s *Schema) BuildBodySchema() jsonvalue.Map {
	body := transformSchema(s.getSpecSchema(), convertToJSONSchema)
	fields := jsonvalue.Map{}
	maps.Copy(fields, getProperties(body))
	maps.DeleteFunc(fields, func(key string, _ any) bool { return IsReserved(key) })
	body["type"] = "object"
	body["properties"] = fields

	required := slices.DeleteFunc(jsonvalue.Get[[]any](body, "required"), func(key any) bool {
		return IsReserved(jsonvalue.Get[string](key))
	})
	body["required"] = required
	if len(required) == 0 {
		delete(body, "required")
	}
	for _, example := range jsonvalue.Get[[]any](body, "examples") {
		maps.DeleteFunc(jsonvalue.Get[jsonvalue.Map](example), func(key string, _ any) bool { return IsReserved(key) })
	}
	for _, rule := range jsonvalue.Get[[]any](s.raw, validations) {
		scoped := jsonvalue.Map{"scope": "resource"}
		maps.Copy(scoped, jsonvalue.Get[jsonvalue.Map](rule))
		body[validations] = append(jsonvalue.Get[[]any](body, validations), scoped)
	}
	return body
}

// BuildStatusSchema returns the status as a JSON Schema 2020-12.
func (s *Schema) BuildStatusSchema() jsonvalue.Map {
	return transformSchema(jsonvalue.Get[jsonvalue.Map](s.raw, "properties", "status"), convertToJSONSchema)
}

// GetLinkDescription returns the description of the spec field named link.
func (s *Schema) GetLinkDescription(link string) string {
	return jsonvalue.Get[string](s.getSpecSchema(), "properties", link, "description")
}

// convertToJSONSchema rewrites, in place, the keywords of OpenAPI 3.0 (the dialect of CRDs) that differ in JSON Schema
// 2020-12.
func convertToJSONSchema(schema jsonvalue.Map) {
	if example, ok := schema["example"]; ok {
		schema["examples"] = []any{example}
	}
	for exclusive, bound := range map[string]string{"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"} {
		limit, hasLimit := schema[bound]
		if hasLimit && jsonvalue.Get[bool](schema, exclusive) {
			schema[exclusive] = limit
			delete(schema, bound)
		} else {
			delete(schema, exclusive)
		}
	}
	_, hasAdditionalProperties := schema["additionalProperties"]
	if !hasAdditionalProperties && jsonvalue.Get[bool](schema, preserveUnknown) && schema["type"] == "object" {
		schema["additionalProperties"] = true
	}
	nullable := jsonvalue.Get[bool](schema, "nullable")
	typeName, hasType := schema["type"].(string)
	if hasType && nullable {
		schema["type"] = []any{typeName, "null"}
	}
	if jsonvalue.Get[bool](schema, intOrString) {
		alternatives := buildTypeAlternatives()
		if nullable {
			alternatives = append(alternatives, jsonvalue.Map{"type": "null"})
		}
		if existingAnyOf, ok := schema["anyOf"]; ok {
			schema["allOf"] = append(jsonvalue.Get[[]any](schema, "allOf"), jsonvalue.Map{"anyOf": existingAnyOf})
		}
		schema["anyOf"] = alternatives
	}
	delete(schema, "example")
	delete(schema, "nullable")
}
