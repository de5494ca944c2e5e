package openapi_test

import (
	"regexp"
	"testing"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/openapi"
)

func TestDocumentHasEveryKindAndResolvesEveryReference(t *testing.T) {
	set := crd.Set{}
	for _, k := range kind.All {
		set[k], _ = crd.New(k, jsonvalue.Map{})
	}
	document, err := openapi.BuildDocument(set)
	if err != nil {
		t.Fatal(err)
	}
	referencePattern := regexp.MustCompile(`"#/components/(\w+)/([\w-]+)"`)
	references := referencePattern.FindAllStringSubmatch(string(jsonvalue.Encode(document)), -1)
	for _, reference := range references {
		if jsonvalue.Get[any](document, "components", reference[1], reference[2]) == nil {
			t.Errorf("$ref %s does not resolve", reference[0])
		}
	}
	schemas := jsonvalue.Get[jsonvalue.Map](document, "components", "schemas")
	for _, k := range kind.All {
		for _, path := range [][]string{
			{k.Schema}, {"Draft", "properties", k.Slug}, {"Permissions", "properties", k.Slug + "s"},
		} {
			if jsonvalue.Get[any](schemas, path...) == nil {
				t.Errorf("components.schemas has no value at %v", path)
			}
		}
	}
}
