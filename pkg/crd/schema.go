// Package crd turns the schema of a CRD into a validator and the schema of a flat body.
//
// It takes a schema as input and does no I/O, so the same code converts crds/ at build time and what a
// cluster serves at run time. Validation is done by the API server's own packages.
package crd

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	conversion "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// envelopeFields are the top-level fields of a flat body that are not part of the spec.
var envelopeFields = []string{
	"$schema", "name", "namespace", "uid", "generation", "labels", "labelsVersion", "status", "info",
}

// IsEnvelopeField reports whether a key at the top of a body belongs to Bridge and not to the spec.
func IsEnvelopeField(key string) bool {
	return slices.Contains(envelopeFields, key)
}

// IsLink reports whether a spec field is a reference between an instance and an add-on. Only Bridge writes those.
func IsLink(key string) bool {
	return slices.ContainsFunc(kind.All, func(k *kind.Kind) bool { return k.Link == key })
}

// IsReserved reports whether a spec field is one that a body cannot set.
func IsReserved(key string) bool {
	return IsEnvelopeField(key) || IsLink(key)
}

// Schema is one kind's schema, ready to validate specs. It is safe for concurrent use.
type Schema struct {
	Kind *kind.Kind

	raw                         jsonvalue.Map
	structural                  *structural.Structural
	validator                   validation.SchemaValidator
	getRuleValidator            func() *cel.Validator
	withoutServer, forManifests bool
}

// New converts a resource's schema: a CRD's openAPIV3Schema, or its entry in the cluster's OpenAPI v3.
func New(k *kind.Kind, resource jsonvalue.Map) (*Schema, error) {
	s := &Schema{Kind: k, raw: normalizeSchema(resource)}

	// Status is omitted: Bridge never writes it, and its defaults must not affect validation.
	specOnly := jsonvalue.Map{"type": "object", "properties": jsonvalue.Map{"spec": s.getSpecSchema()}}
	structuralSchema, internal, err := convertToStructural(specOnly)
	if err != nil {
		return nil, fmt.Errorf("converting the schema of %s: %w", k.Name, err)
	}
	s.structural = structuralSchema
	s.validator, _, err = validation.NewSchemaValidator(internal)
	if err != nil {
		return nil, fmt.Errorf("converting the schema of %s: %w", k.Name, err)
	}
	s.getRuleValidator = sync.OnceValue(s.compileRules)
	return s, nil
}

func convertToStructural(schema jsonvalue.Map) (*structural.Structural, *apiextensions.JSONSchemaProps, error) {
	var external apiextensionsv1.JSONSchemaProps
	var internal apiextensions.JSONSchemaProps
	if err := json.Unmarshal(jsonvalue.Encode(schema), &external); err != nil {
		return nil, nil, err
	}
	err := conversion.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil)
	if err != nil {
		return nil, nil, err
	}
	converted, err := structural.NewStructural(&internal)
	return converted, &internal, err
}

// WithoutServer returns a copy of s whose Validate also reports the errors that it otherwise defers to the API server.
func (s *Schema) WithoutServer() *Schema {
	copied := *s
	copied.withoutServer = true
	return &copied
}

// WithManifestPaths is WithoutServer for the spec of a manifest, which has links and no envelope.
func (s *Schema) WithManifestPaths() *Schema {
	copied := s.WithoutServer()
	copied.forManifests = true
	return copied
}

// GetRawSchema returns the normalized structural schema, from which New makes the same Schema again.
func (s *Schema) GetRawSchema() jsonvalue.Map {
	return s.raw
}

func (s *Schema) getSpecSchema() jsonvalue.Map {
	return jsonvalue.Get[jsonvalue.Map](s.raw, "properties", "spec")
}

// ListShadowedFields lists the spec fields that a flat body cannot represent, because an envelope field has the same
// name.
func (s *Schema) ListShadowedFields() []string {
	keys := jsonvalue.ListKeys(getProperties(s.getSpecSchema()))
	return slices.DeleteFunc(keys, func(key string) bool { return !IsEnvelopeField(key) })
}

// DeclaresPath reports whether the CRD has a schema for path in the spec. It is false for an unknown field and for a
// path inside a free-form field.
func (s *Schema) DeclaresPath(path jsonvalue.Path) bool {
	return s.findSubschema(path) != nil
}

// SelectDeclaredFields returns a copy of spec with only the declared properties, so without free-form content.
func (s *Schema) SelectDeclaredFields(spec jsonvalue.Map) any {
	var selectFields func(value any, schema jsonvalue.Map) any
	selectFields = func(value any, schema jsonvalue.Map) any {
		switch value := value.(type) {
		case jsonvalue.Map:
			selected := jsonvalue.Map{}
			for key, property := range getProperties(schema) {
				selected[key] = selectFields(value[key], jsonvalue.Get[jsonvalue.Map](property))
			}
			return selected
		case []any:
			selected := make([]any, len(value))
			for index, item := range value {
				selected[index] = selectFields(item, jsonvalue.Get[jsonvalue.Map](schema, "items"))
			}
			return selected
		}
		return value
	}
	return selectFields(spec, s.getSpecSchema())
}

// HasLinkTo reports whether a spec can store a link to an object of that kind.
func (s *Schema) HasLinkTo(target *kind.Kind) bool {
	return s.DeclaresPath(jsonvalue.Path{target.Link}) || jsonvalue.Get[bool](s.getSpecSchema(), preserveUnknown)
}

func (s *Schema) findSubschema(path jsonvalue.Path) jsonvalue.Map {
	schema := s.getSpecSchema()
	for _, segment := range path {
		key, isKey := segment.(string)
		declared, isDeclared := getProperties(schema)[key].(jsonvalue.Map)
		switch {
		case !isKey:
			schema = jsonvalue.Get[jsonvalue.Map](schema, "items")
		case isDeclared:
			schema = declared
		default:
			schema = jsonvalue.Get[jsonvalue.Map](schema, "additionalProperties")
		}
	}
	return schema
}
