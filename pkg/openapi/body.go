package openapi

import (
	"cmp"
	"maps"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// envelopeExtension marks the properties of a body that are not fields of the spec, so that forms can omit them.
const envelopeExtension = "x-bridge-envelope"

// buildBodySchema returns the schema of a body: the spec's fields, envelope, the status and the links.
// Requests and responses share the schema, so that a client can send a response body back as a request.
func buildBodySchema(definition *crd.Schema, envelope jsonvalue.Map) jsonvalue.Map {
	body := definition.BuildBodySchema()
	addProperty := func(name string, schemas ...jsonvalue.Map) {
		property := jsonvalue.Map{envelopeExtension: true}
		for _, schema := range schemas {
			maps.Copy(property, schema)
		}
		jsonvalue.Get[jsonvalue.Map](body, "properties")[name] = property
	}
	for name, schema := range envelope {
		addProperty(name, jsonvalue.Get[jsonvalue.Map](schema))
	}
	readOnly := jsonvalue.Map{"readOnly": true}
	addProperty("status", buildStatusSchema(definition), readOnly)
	for _, target := range kind.All {
		if definition.DeclaresPath(jsonvalue.Path{target.Link}) {
			description := cmp.Or(definition.GetLinkDescription(target.Link), "The name of the linked "+target.Noun+".")
			addProperty(target.Link, jsonvalue.Map{"type": "string", "description": description}, readOnly)
		}
	}
	if definition.Kind != kind.Instance {
		const description = "The name in the cluster, which Bridge chooses."
		addProperty("name", jsonvalue.Map{"type": "string", "description": description}, readOnly)
		return body
	}
	for _, example := range jsonvalue.Get[[]any](body, "examples") {
		if example, ok := example.(jsonvalue.Map); ok {
			example["name"] = "gitlab"
		}
	}
	return body
}

// buildStatusSchema returns the schema of the status. For an instance, it declares upgradeVersions even if the CRD does
// not, because Bridge always serves that field (rule G3).
func buildStatusSchema(definition *crd.Schema) jsonvalue.Map {
	status := definition.BuildStatusSchema()
	declaredProperties := jsonvalue.Get[jsonvalue.Map](status, "properties")
	if definition.Kind != kind.Instance || jsonvalue.Get[jsonvalue.Map](declaredProperties, "upgradeVersions") != nil {
		return status
	}
	properties := jsonvalue.Map{"upgradeVersions": jsonvalue.Map{
		"type":        "array",
		"items":       jsonvalue.Map{"type": "string"},
		"description": "The versions that the instance can be upgraded to. Empty if the Operator lists none.",
	}}
	maps.Copy(properties, declaredProperties)
	status["properties"] = properties
	return status
}
