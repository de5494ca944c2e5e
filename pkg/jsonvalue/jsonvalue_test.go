package jsonvalue_test

import (
	"testing"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/jsonvalue"
)

func TestJSONAndYAMLRoundTrip(t *testing.T) {
	for _, text := range []string{
		`{"big":9007199254740993,"half":0.5,"none":null}`,
		`{"on":"on","y":"0755"}`,
		`["14.10","1e3",""," indented\ntext\n"]`,
	} {
		value, err := jsonvalue.Decode([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		encodedYAML, _ := jsonvalue.EncodeYAML(value)
		jsonFromYAML, _ := yaml.YAMLToJSON(encodedYAML)
		got := string(jsonvalue.Encode(value))
		if got != text || string(jsonFromYAML) != text {
			t.Errorf("round trip of %s: got %s through JSON and %s through YAML", text, got, jsonFromYAML)
		}
	}
}

func TestPathFormatAndResolve(t *testing.T) {
	value := jsonvalue.Map{"a/b": []any{jsonvalue.Map{"~": "found"}}}
	for _, testCase := range []struct {
		path          jsonvalue.Path
		text, pointer string
		value         any
	}{
		{jsonvalue.Path{"a/b", 0, "~"}, "a/b[0].~", "/a~1b/0/~0", "found"},
		{jsonvalue.Path{"a/b", 1}, "a/b[1]", "/a~1b/1", nil},
		{jsonvalue.Path{"c", "d"}, "c.d", "/c/d", nil},
	} {
		text := testCase.path.String()
		pointer := testCase.path.FormatPointer()
		resolved := testCase.path.Resolve(value)
		if text != testCase.text || pointer != testCase.pointer || resolved != testCase.value {
			t.Errorf("got %s, %s and %v; expected %+v", text, pointer, resolved, testCase)
		}
	}
}
