package crd_test

import (
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

func parseObject(t testing.TB, text string) jsonvalue.Map {
	t.Helper()
	value, err := jsonvalue.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return jsonvalue.Get[jsonvalue.Map](value)
}

func buildSchema(t testing.TB, properties string) *crd.Schema {
	t.Helper()
	resource := parseObject(t, `{"properties":{"spec":{"type":"object","properties":{`+properties+`}}}}`)
	s, err := crd.New(kind.Instance, resource)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const mapOfPorts = `"m":{"type":"object",
	"additionalProperties":{"type":"object","required":["port"],"properties":{"port":{"type":"integer"}}}}`

func TestValidateFieldErrors(t *testing.T) {
	for _, testCase := range []struct{ schema, spec, expected string }{
		{`"a":{"type":"string","pattern":"^nats://"}`, `{"a":"x"}`, "/a must start with nats://"},
		{`"a":{"type":"string","pattern":"^x+$","example":"xx"}`, `{"a":"y"}`, "/a must match the pattern ^x+$, as in xx"},
		{`"a":{"type":"string","maxLength":2}`, `{"a":"xyz"}`, "/a must be at most 2 characters long"},
		{`"a":{"type":"string","format":"date-time"}`, `{"a":"hunter2"}`, `/a must be in the format "date-time"`},
		{`"a":{"type":"string"}`, `{"a":{"b":1}}`, "/a must be a string"},
		{`"a":{"x-kubernetes-int-or-string":true}`, `{"a":true}`, "/a must be an integer or a string"},
		{`"a":{"type":"array","x-kubernetes-list-type":"set","items":{"type":"string"}}`, `{"a":["x","x"]}`,
			"/a/1 duplicates an earlier item"},
		{`"passwordSecretRef":{"type":"string"},"host":{"type":"string"}`, `{"password":1}`,
			`/password is not a known field. The nearest is "passwordSecretRef"`},
		{mapOfPorts, `{"m":{"a":{"port":1},"a.b/c":{}}}`, "/m/a.b~1c/port is required"},
	} {
		var got []string
		for _, fieldError := range buildSchema(t, testCase.schema).ValidateSpec(parseObject(t, testCase.spec), nil) {
			got = append(got, fieldError.Path.FormatPointer()+" "+fieldError.Message)
		}
		if !slices.Equal(got, []string{testCase.expected}) {
			t.Errorf("%s: got %q; expected %q", testCase.spec, got, testCase.expected)
		}
	}
}

// Without truncateInvalidItems, this would exceed the test's timeout.
func TestValidateLimitsErrorCount(t *testing.T) {
	s := buildSchema(t, `"l":{"type":"array","items":{"type":"string"}}`)
	items := slices.Concat(slices.Repeat([]any{"fine"}, 5000), slices.Repeat([]any{int64(1)}, 400_000))
	fieldErrors := s.ValidateSpec(jsonvalue.Map{"l": items}, nil)
	if len(fieldErrors) != problem.MaxFieldErrors || fieldErrors[0].Path.FormatPointer() != "/l/5000" {
		t.Errorf("got %d errors, the first %v; expected %d, from /l/5000 on", len(fieldErrors),
			fieldErrors[:min(1, len(fieldErrors))],
			problem.MaxFieldErrors)
	}
}

// FuzzConvertCauses checks, for any map key, that a cause resolves to that key and omits its value.
func FuzzConvertCauses(f *testing.F) {
	f.Add("a.b", "hunter2", false)
	f.Add("a[0].port", `x": y`, true)
	s := buildSchema(f, mapOfPorts)
	f.Fuzz(func(t *testing.T, key, value string, asCEL bool) {
		path := field.NewPath("spec", "m").Child(key).Child("port")
		if asCEL {
			path = field.NewPath("spec", "m").Key(key).Child("port")
		}
		if key == "" {
			return // field.Path cannot represent an empty key.
		}
		spec := jsonvalue.Map{"m": jsonvalue.Map{key: jsonvalue.Map{"port": value}}}
		for _, invalidValue := range []any{value, jsonvalue.Map{value: []any{value}}} {
			err := field.Invalid(path, invalidValue, "is taken")
			cause := metav1.StatusCause{Type: metav1.CauseType(err.Type), Field: err.Field, Message: err.ErrorBody()}
			fieldErrors := s.ConvertCauses([]metav1.StatusCause{cause}, spec)
			if len(fieldErrors) != 1 ||
				!slices.Equal(fieldErrors[0].Path, jsonvalue.Path{"m", key, "port"}) ||
				fieldErrors[0].Message != "is taken" {
				t.Fatalf("%q at %q became %#v", err.ErrorBody(), err.Field, fieldErrors)
			}
		}
	})
}

// FuzzConvertArbitraryCauses checks that any cause from an admission webhook yields a message and a location.
func FuzzConvertArbitraryCauses(f *testing.F) {
	f.Add("spec.m[a.b", `Invalid value: "`)
	f.Add("<nil>", `Invalid value: "": "spec.m" must validate one and only one schema (oneOf)`)
	s := buildSchema(f, mapOfPorts)
	f.Fuzz(func(t *testing.T, name, message string) {
		for _, causeType := range []metav1.CauseType{metav1.CauseTypeFieldValueInvalid, crd.UnknownField} {
			causes := []metav1.StatusCause{{Type: causeType, Field: name, Message: message}}
			for _, fieldError := range s.ConvertCauses(causes, parseObject(t, `{"m":{"a.b":{"l":[1]},"":{}}}`)) {
				if fieldError.Message == "" || !strings.HasPrefix(fieldError.FormatLocation(), "body") {
					t.Fatalf("%q at %q became %#v", message, name, fieldError)
				}
			}
		}
	})
}
