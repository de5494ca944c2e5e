package crds_test

import (
	"io/fs"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"kubectl-bridge/crds"
)

// The form shows descriptions as help text, so every field needs one.
func TestEveryFieldIsDescribed(t *testing.T) {
	names, err := fs.Glob(crds.Files, "middle/*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatalf("expected CRD files in middle/, got %v, error: %v", names, err)
	}
	for _, name := range names {
		text, err := crds.Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var crd apiextensionsv1.CustomResourceDefinition
		if err := yaml.UnmarshalStrict(text, &crd); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		root := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
		delete(root.Properties, "metadata") // Kubernetes allows no description here.
		assertHasDescription(t, crd.Spec.Names.Kind, *root)
	}
}

func assertHasDescription(t *testing.T, path string, schema apiextensionsv1.JSONSchemaProps) {
	t.Helper()
	if schema.Description == "" {
		t.Errorf("%s has no description", path)
	}
	for name, property := range schema.Properties {
		assertHasDescription(t, path+"."+name, property)
	}
	if schema.Items != nil {
		assertHasDescription(t, path+"[]", *schema.Items.Schema)
	}
}
