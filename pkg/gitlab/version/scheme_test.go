package version_test

import (
	"reflect"
	"testing"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/schema"
)

func TestPinReplacesVersionSource(t *testing.T) {
	for _, testCase := range []struct {
		definitions    []byte
		spec, expected string
	}{
		{schema.Definitions, `domain: a.io`, `domain: a.io, version: {type: Static, version: 10.3.0}`},
		{
			schema.LatestDefinitions,
			`version: {type: Patch, minor: "19.2", chartVersion: 10.2.0, versionRef: {name: a}, other: b}`,
			`version: {type: Static, version: 10.3.0, other: b}`,
		},
		{schema.EarlierDefinitions, `chart: {values: {a: b}}`, `chart: {version: 10.3.0, values: {a: b}}`},
	} {
		schemas, err := crd.DecodeSet(testCase.definitions)
		if err != nil {
			t.Fatal(err)
		}
		spec := jsonvaluetest.ParseMap(t, testCase.spec)
		version.DetectScheme(schemas[kind.Instance]).PinVersion(spec, "10.3.0")
		if !reflect.DeepEqual(spec, jsonvaluetest.ParseMap(t, testCase.expected)) {
			t.Errorf("%s: spec is %v, expected %s", testCase.spec, spec, testCase.expected)
		}
	}
}
