// Command schemagen converts the CRDs into the OpenAPI document and the structural schemas that Bridge embeds.
// Each argument is the directory of another release, for which it writes only definitions-RELEASE.json.
package main

import (
	"encoding/json/jsontext"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/openapi"
)

func main() {
	crdDirectory := flag.String("crds", "crds/middle", "the directory of the CRDs, each in PLURAL.yaml")
	outputDirectory := flag.String("out", "schema", "the output directory")
	flag.Parse()
	if err := generateSchemas(*crdDirectory, flag.Args(), *outputDirectory); err != nil {
		fmt.Fprintln(os.Stderr, "schemagen:", err)
		os.Exit(1)
	}
}

func generateSchemas(crdDirectory string, otherReleases []string, outputDirectory string) error {
	for _, directory := range otherReleases {
		schemas, err := convertRelease(directory)
		if err != nil {
			return err
		}
		path := filepath.Join(outputDirectory, "definitions-"+filepath.Base(directory)+".json")
		if err := writeJSON(path, schemas.EncodeSchemas()); err != nil {
			return err
		}
	}
	schemas, err := convertRelease(crdDirectory)
	if err != nil {
		return err
	}
	document, err := openapi.BuildDocument(schemas)
	if err != nil {
		return err
	}
	return errors.Join(
		writeJSON(filepath.Join(outputDirectory, "openapi.json"), document),
		writeJSON(filepath.Join(outputDirectory, "definitions.json"), schemas.EncodeSchemas()),
	)
}

func convertRelease(directory string) (crd.Set, error) {
	schemas := crd.Set{}
	for _, resourceKind := range kind.All {
		file := filepath.Join(directory, resourceKind.Plural+".yaml")
		converted, err := convertCRD(resourceKind, file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		schemas[resourceKind] = converted
	}
	return schemas, nil
}

func convertCRD(resourceKind *kind.Kind, file string) (*crd.Schema, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if source, err = yaml.YAMLToJSON(source); err != nil {
		return nil, err
	}
	manifest, err := jsonvalue.Decode(source)
	if err != nil {
		return nil, err
	}
	schema := crd.FindSchemaInCRD(manifest)
	if schema == nil {
		return nil, fmt.Errorf("the CRD has no schema for %s", kind.GroupVersion)
	}
	converted, err := crd.New(resourceKind, schema)
	if err != nil {
		return nil, err
	}
	if shadowed := converted.ListShadowedFields(); len(shadowed) > 0 {
		return nil, fmt.Errorf("spec fields %q conflict with envelope fields of the request body: rename them", shadowed)
	}
	return converted, nil
}

func writeJSON(file string, value jsonvalue.Map) error {
	text := jsontext.Value(jsonvalue.Encode(value))
	if err := text.Indent(jsontext.WithIndent("  ")); err != nil {
		return err
	}
	return os.WriteFile(file, append(text, '\n'), 0o644)
}
