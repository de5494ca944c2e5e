package crd

import (
	"fmt"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// Set has a schema for each kind.
type Set map[*kind.Kind]*Schema

// EncodeSchemas returns the set's schemas by kind, as DecodeSet reads them.
func (s Set) EncodeSchemas() jsonvalue.Map {
	schemas := jsonvalue.Map{}
	for k, schema := range s {
		schemas[k.Name] = schema.GetRawSchema()
	}
	return schemas
}

// DecodeSet converts a JSON object that has each kind's schema under its name.
func DecodeSet(encoded []byte) (Set, error) {
	schemas, err := jsonvalue.Decode(encoded)
	if err != nil {
		return nil, err
	}
	set := Set{}
	for _, k := range kind.All {
		schema := jsonvalue.Get[jsonvalue.Map](schemas, k.Name)
		if schema == nil {
			return nil, fmt.Errorf("the schema set has no schema for kind %s", k.Name)
		}
		set[k], err = New(k, schema)
		if err != nil {
			return nil, err
		}
	}
	return set, nil
}

// FindSchemaInCRD returns the schema of the version that Bridge supports, or nil.
func FindSchemaInCRD(crd any) jsonvalue.Map {
	for _, version := range jsonvalue.Get[[]any](crd, "spec", "versions") {
		if jsonvalue.Get[string](version, "name") == kind.GroupVersion.Version {
			return jsonvalue.Get[jsonvalue.Map](version, "schema", "openAPIV3Schema")
		}
	}
	return nil
}

// FindSchemaInOpenAPI returns a kind's schema from the API server's OpenAPI v3 document, or nil.
func FindSchemaInOpenAPI(document any, k *kind.Kind) jsonvalue.Map {
	for _, schema := range jsonvalue.Get[jsonvalue.Map](document, "components", "schemas") {
		for _, groupVersionKind := range jsonvalue.Get[[]any](schema, "x-kubernetes-group-version-kind") {
			if jsonvalue.Get[string](groupVersionKind, "kind") == k.Name &&
				jsonvalue.Get[string](groupVersionKind, "group") == kind.GroupVersion.Group {
				return jsonvalue.Get[jsonvalue.Map](schema)
			}
		}
	}
	return nil
}
