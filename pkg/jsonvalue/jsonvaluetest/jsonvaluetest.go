// Package jsonvaluetest builds JSON values for tests.
package jsonvaluetest

import (
	"testing"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/jsonvalue"
)

// ParseMap parses the members of a YAML flow mapping, such as "a: 1, b: [2]".
func ParseMap(t testing.TB, members string) jsonvalue.Map {
	t.Helper()
	converted, err := yaml.YAMLToJSON([]byte("{" + members + "}"))
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := jsonvalue.Decode(converted)
	if err != nil {
		t.Fatal(err)
	}
	return jsonvalue.Get[jsonvalue.Map](decoded)
}
