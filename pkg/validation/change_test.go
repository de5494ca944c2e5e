package validation_test

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model/modeltest"
	"kubectl-bridge/pkg/validation"
)

func TestNewChange(t *testing.T) {
	const storedSpec = `domain: a.io, orbitRef: {name: graph}, chart: {values: {password: Tr0ub4dor}}`
	stored := modeltest.BuildObject(t, kind.Instance, "main", storedSpec)
	for name, test := range map[string]struct{ body, expectedSpec, expectedError string }{
		"restores a mask": {
			body: `chart: {values: {password: <hidden-by-bridge>}}`, expectedSpec: `"password":"Tr0ub4dor"`,
		},
		"keeps the link":            {body: `domain: b.io`, expectedSpec: `"orbitRef":{"name":"graph"}`},
		"rejects a new credential":  {body: `chart: {values: {password: Zq7hunter2}}`, expectedError: "values.password"},
		"rejects an unmatched mask": {body: `chart: {values: {token: <hidden-by-bridge>}}`, expectedError: "values.token"},
		"rejects an unknown field":  {body: `domian: b.io`, expectedError: "domian"},
	} {
		t.Run(name, func(t *testing.T) {
			request := api.ParseObjectRequest(stored.ObjectRef, jsonvaluetest.ParseMap(t, test.body))
			change := validation.NewChange(modeltest.BuildSchemas(), stored.ObjectRef, request, stored, nil)
			if test.expectedError != "" {
				if change.Err == nil || !strings.Contains(change.Err.Error(), test.expectedError) {
					t.Errorf("got %v, expected an error at %s", change.Err, test.expectedError)
				}
				return
			}
			if spec := string(jsonvalue.Encode(change.Spec)); change.Err != nil || !strings.Contains(spec, test.expectedSpec) {
				t.Errorf("got %s (%v), expected %s in it", spec, change.Err, test.expectedSpec)
			}
		})
	}
}

func TestValidateAddonNameLength(t *testing.T) {
	for length, isValid := range map[int]bool{24: true, 25: false} {
		message := validation.ValidateAddonNameLength(kind.Siphon, strings.Repeat("a", length))
		if (message == "") != isValid {
			t.Errorf("%d characters: got %q", length, message)
		}
	}
}
