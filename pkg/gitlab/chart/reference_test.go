package chart_test

import (
	"fmt"
	"testing"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/schema"
)

func loadInstanceSchema(t *testing.T) *crd.Schema {
	t.Helper()
	set, err := crd.DecodeSet(schema.Definitions)
	if err != nil {
		t.Fatal(err)
	}
	return set[kind.Instance]
}

func TestFindReferencesDetectsThemByStructure(t *testing.T) {
	for spec, expected := range map[string]string{
		`redis: {passwordSecretRef: {name: a, key: b}}`:                  "Secret a [b]",
		`chart: {valuesFrom: [{kind: ConfigMap, name: a}]}`:              "ConfigMap a [values.yaml]",
		`certificates: {customCAs: [{secret: a, keys: [b, c]}]}`:         "Secret a [b c]",
		`chart: {values: {password: {secret: a, key: b}}}`:               "Secret a [b]",
		`chart: {values: {tls: {secretName: a}}}`:                        "Secret a []",
		`chart: {values: {global: {image: {pullSecrets: [{name: a}]}}}}`: "Secret a []",
		`chart: {values: {prometheus: {imagePullSecrets: [a]}}}`:         "Secret a []",
		`chart: {values: {global: {ingress: {tls: {secretName: a}}}}}`:   "Secret a []",

		`chart: {values: {global: {ingress: {tls: {secretName: a}, configureCertmanager: true}}}}`: "",
		`chart: {values: {global: {smtp: {enabled: false, password: {secret: a, key: b}}}}}`:       "",
		`chart: {values: {global: {extraEnv: {TOKEN: {secret: a, key: b}}}}}`:                      "",
		`chart: {values: {gitlab-runner: {runners: {secret: a}}}}`:                                 "",
		`chart: {values: {x: {secret: "{{ .Name }}", key: b}}}`:                                    "",
	} {
		actual := ""
		for _, r := range chart.FindReferences(jsonvaluetest.ParseMap(t, spec), loadInstanceSchema(t)) {
			actual += fmt.Sprintf("%s %s %v", r.Kind, r.Name, r.Keys)
		}
		if actual != expected {
			t.Errorf("%s: references are %q, expected %q", spec, actual, expected)
		}
	}
}

func TestValidateSecretNames(t *testing.T) {
	stored := jsonvaluetest.ParseMap(t, `license: {secretRef: {name: Stored_Before}}`)
	for spec, expected := range map[string]string{
		`redis: {passwordSecretRef: {name: a.b-1}}`:             "",
		`redis: {passwordSecretRef: {name: "Tr0ub4dor&3"}}`:     "/redis/passwordSecretRef/name",
		`certificates: {customCAs: [{secret: " a"}]}`:           "/certificates/customCAs/0/secret",
		`license: {secretRef: {name: Stored_Before}}`:           "",
		`chart: {values: {x: {secret: "{{ .Name }}", key: b}}}`: "",
	} {
		actual := ""
		for _, err := range chart.ValidateSecretNames(jsonvaluetest.ParseMap(t, spec), stored, loadInstanceSchema(t)) {
			actual += err.Path.FormatPointer()
		}
		if actual != expected {
			t.Errorf("%s: error path is %q, expected %q", spec, actual, expected)
		}
	}
}

func TestFieldOfWrongTypeIsNotAReference(t *testing.T) {
	set, err := crd.DecodeSet(schema.Definitions)
	if err != nil {
		t.Fatal(err)
	}
	spec := jsonvaluetest.ParseMap(t, `tables: {pullSecretRef: Not_A_Name}`)
	if errs := chart.ValidateSecretNames(spec, nil, set[kind.Siphon]); len(errs) > 0 {
		t.Errorf("errors are %v, expected none, since the schema reports the type", errs)
	}
}

func TestListAsOverriddenNameIsNotAReference(t *testing.T) {
	spec := jsonvaluetest.ParseMap(t,
		`redis: {passwordSecretRef: {name: [a]}}, chart: {values: {global: {redis: {auth: {secret: [a]}}}}}`)
	if found := chart.FindReferences(spec, loadInstanceSchema(t)); len(found) > 0 {
		t.Errorf("references are %v, expected none", found)
	}
}
