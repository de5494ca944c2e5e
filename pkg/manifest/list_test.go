package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/manifest"
)

func TestExpandLists(t *testing.T) {
	for text, expected := range map[string]string{
		`{kind: Orbit}`:                    " Orbit <nil>",
		`{kind: List, items: []}`:          "",
		`{kind: List, items: [{}, text]}`:  "/items/0 <nil> <nil>;/items/1 <nil> <nil>",
		`{items: [{kind: Orbit}]}`:         " <nil> <nil>",
		`{kind: AllowList, items: {a: b}}`: " AllowList <nil>",
		`{kind: OrbitList, apiVersion: a, items: [{}, {apiVersion: b}, {kind: Pod}]}`: "/items/0 Orbit a;" +
			"/items/1 Orbit b;/items/2 Pod <nil>",
		`{kind: List, items: [{kind: OrbitList, apiVersion: a, items: [{}]}]}`: "/items/0/items/0 Orbit a",
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		var items []string
		for path, item := range manifest.ExpandLists(document) {
			items = append(items, fmt.Sprintf("%s %v %v", path.FormatPointer(), item["kind"], item["apiVersion"]))
		}
		if actual := strings.Join(items, ";"); actual != expected {
			t.Errorf("%s: items are %q, expected %q", text, actual, expected)
		}
	}
}
