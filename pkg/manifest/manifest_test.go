package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/manifest"
)

func TestParseDraft(t *testing.T) {
	formatSiphon := func(name, namespace, instanceName string) string {
		return fmt.Sprintf(`{kind: Siphon, metadata: {name: %s, namespace: %s}, spec: {gitlabRef: {name: %s}, a: 1}}`,
			name, namespace, instanceName)
	}
	for documents, expected := range map[string]string{
		`{global: {a: 1}}`: `"parts":{},"values":{"global":{"a":1}}`,
		`{kind: GitLabCore, metadata: {name: b, labels: {x: z}}}`: `"name":"b",` +
			`"parts":{"gitlab":{"labels":{"x":"z"}}},"notes":[]`,

		`{kind: List, items: [{kind: Orbit}, {kind: Pod}]}`: `"parts":{"orbit":{}},"notes":["A document of kind \"Pod\"`,

		`{kind: GitLabCore, metadata: {annotations: {a: b}}}`: "metadata.annotations is not used",

		formatSiphon("b-siphon", "team", "b") + `, {kind: GitLabCore, metadata: {name: b}}`: `"notes":[]`,

		formatSiphon("main-siphon", "team", "main"):  `"parts":{"siphon":{"a":1}},"notes":[]`,
		formatSiphon("feed", "team", "main"):         "Siphon's name is not used",
		formatSiphon("main-siphon", "other", "main"): "Siphon's namespace is not used",
		formatSiphon("main-siphon", "team", "other"): "Siphon's gitlabRef is not used",

		`text`:                         "error: expected a manifest",
		`{kind: Pod}`:                  "error: expected one of the kinds",
		`{kind: Orbit}, {kind: Orbit}`: "error: there is more than one",
		`{kind: GitLabCore, apiVersion: apps.gitlab.com/v1beta1}`: "error: the GitLabCore's apiVersion must be",

		`{kind: GitLabCore, domain: a.io}`:           `error: the GitLabCore's domain is not part of a manifest`,
		`{kind: GitLabCore, metadata: {lables: {}}}`: `metadata.lables is not a known field. The nearest is "labels"`,
		`{kind: GitLabCore, metadata: {name: 7}}`:    "metadata.name must be a string",
		`{kind: GitLabCore, spec: {labels: {}}}`:     "error: Bridge cannot set spec.labels",
		`{kind: GitLabCore, spec: []}`:               "spec must be a map",
	} {
		converted, err := yaml.YAMLToJSON([]byte("[" + documents + "]"))
		if err != nil {
			t.Fatal(err)
		}
		decoded, _ := jsonvalue.Decode(converted)
		draft, err := manifest.ParseDraft(decoded.([]any), "team", "main")
		actual := string(jsonvalue.Encode(draft))
		if err != nil {
			actual = "error: " + err.Error()
		}
		if !strings.Contains(actual, expected) {
			t.Errorf("%s: got %s, expected it to contain %s", documents, actual, expected)
		}
	}
}
