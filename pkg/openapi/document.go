// Package openapi defines the operations of Bridge's API, and builds its OpenAPI 3.1 document from them and the CRDs.
package openapi

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

// fixedYAML is the part of the document that depends on no CRD.
//
//go:embed fixed.yaml
var fixedYAML []byte

var pathParameterPattern = regexp.MustCompile(`\{(\w+)\}`)

// BuildDocument returns the OpenAPI document for the CRD schemas in definitions.
func BuildDocument(definitions crd.Set) (jsonvalue.Map, error) {
	converted, err := yaml.YAMLToJSONStrict(fixedYAML)
	if err != nil {
		return nil, fmt.Errorf("reading fixed.yaml: %w", err)
	}
	decoded, err := jsonvalue.Decode(converted)
	if err != nil {
		return nil, err
	}
	document := jsonvalue.Get[jsonvalue.Map](decoded)
	schemas := jsonvalue.Get[jsonvalue.Map](document, "components", "schemas")
	envelope := jsonvalue.Get[jsonvalue.Map](document, "x-envelope")
	delete(document, "x-envelope")
	for _, k := range kind.All {
		schemas[k.Schema] = buildBodySchema(definitions[k], envelope)
		addKind(schemas, k)
	}

	paths := jsonvalue.Map{}
	for _, operation := range Operations {
		if paths[operation.Path] == nil {
			paths[operation.Path] = jsonvalue.Map{}
		}
		pathItem := jsonvalue.Get[jsonvalue.Map](paths, operation.Path)
		pathItem[strings.ToLower(operation.Method)] = buildOperationObject(operation, schemas)
	}
	document["paths"] = paths
	return document, nil
}

// addKind adds k to each of schemas that enumerates the kinds.
func addKind(schemas jsonvalue.Map, k *kind.Kind) {
	appendItem := func(name, key string, item any) {
		jsonvalue.Get[jsonvalue.Map](schemas, name)[key] = append(jsonvalue.Get[[]any](schemas, name, key), item)
	}
	appendItem("Kind", "enum", k.Name)
	appendItem("AnyBody", "anyOf", buildReference("schemas", k.Schema))
	appendItem("Permissions", "required", k.Slug+"s")
	permissions := jsonvalue.Get[jsonvalue.Map](schemas, "Permissions", "properties")
	permissions[k.Slug+"s"] = buildReference("schemas", "Verbs")
	if k != kind.Instance {
		nullable := []any{buildReference("schemas", k.Schema), jsonvalue.Map{"type": "null"}}
		jsonvalue.Get[jsonvalue.Map](schemas, "Draft", "properties")[k.Slug] = jsonvalue.Map{"anyOf": nullable}
	}
}

func buildReference(section, name string) jsonvalue.Map {
	return jsonvalue.Map{"$ref": "#/components/" + section + "/" + name}
}

func buildContent(mediaType, schemaName string) jsonvalue.Map {
	return jsonvalue.Map{mediaType: jsonvalue.Map{"schema": buildReference("schemas", schemaName)}}
}

func buildOperationObject(operation Operation, schemas jsonvalue.Map) jsonvalue.Map {
	parameters := []any{}
	for _, match := range pathParameterPattern.FindAllStringSubmatch(operation.Path, -1) {
		parameters = append(parameters, buildReference("parameters", match[1]+"InPath"))
	}
	for _, name := range operation.Query {
		parameters = append(parameters, buildReference("parameters", name+"InQuery"))
	}
	operationObject := jsonvalue.Map{
		"operationId": operation.ID,
		"tags":        []any{operation.Tag},
		"summary":     operation.Summary,
		"parameters":  append(parameters, buildReference("parameters", "clusterInHeader")),
		"responses":   buildResponses(operation),
	}
	if operation.Description != "" {
		operationObject["description"] = operation.Description
	}
	if operation.Body != "" {
		content := jsonvalue.Map{}
		for _, mediaType := range operation.ListBodyTypes() {
			media := jsonvalue.Map{"schema": buildReference("schemas", operation.Body)}
			if examples := jsonvalue.Get[[]any](schemas, operation.Body, "examples"); len(examples) > 0 {
				media["example"] = buildRequestExample(operation, examples[0])
			}
			content[mediaType] = media
		}
		operationObject["requestBody"] = jsonvalue.Map{"required": true, "content": content}
	}
	return operationObject
}

// buildRequestExample returns example, with the generation added that a PUT of an instance requires.
func buildRequestExample(operation Operation, example any) any {
	if operation.Method != http.MethodPut || operation.Path != instancePath {
		return example
	}
	replace := maps.Clone(jsonvalue.Get[jsonvalue.Map](example))
	replace["generation"] = int64(1)
	return replace
}

func buildResponses(operation Operation) jsonvalue.Map {
	headers := jsonvalue.Map{"Bridge-Cluster": buildReference("headers", "Bridge-Cluster")}
	if operation.Method != http.MethodGet && !operation.Local {
		headers["Warning"] = buildReference("headers", "Warning")
	}
	if operation.Status == http.StatusCreated && operation.Tag == "Instances" {
		headers["Location"] = buildReference("headers", "Location")
	}
	success := jsonvalue.Map{"description": http.StatusText(operation.GetSuccessStatus()), "headers": headers}
	if operation.Response != "" {
		success["content"] = buildContent(cmp.Or(operation.ResponseType, JSON), operation.Response)
	}
	responses := jsonvalue.Map{strconv.Itoa(operation.GetSuccessStatus()): success}
	if operation.Accepted != "" {
		responses["202"] = jsonvalue.Map{
			"description": http.StatusText(http.StatusAccepted),
			"headers":     headers,
			"content":     buildContent(JSON, operation.Accepted),
		}
	}
	for _, status := range operation.listErrorStatuses() {
		responses[strconv.Itoa(status)] = jsonvalue.Map{
			"description": http.StatusText(status),
			"content":     buildContent(problem.MediaType, "Problem"),
		}
	}
	return responses
}
