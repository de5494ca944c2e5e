package decode_test

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/problem"
)

func TestParseAcceptsValidInput(t *testing.T) {
	for _, test := range []struct{ name, mediaType, body, expected string }{
		{"large integers", openapi.JSON, `{"a":9007199254740993}`, `{"a":9007199254740993}`},
		{"whole floats", openapi.JSON, `{"a":5432.0,"b":1e3,"c":0.5}`, `{"a":5432,"b":1000,"c":0.5}`},
		{"a byte-order mark", openapi.JSON, "\xef\xbb\xbf{\"a\":\"é\"}", `{"a":"é"}`},
		{"UTF-16", openapi.YAML, "\xff\xfea\x00:\x00 \x00\xe9\x00", `{"a":"é"}`},
		{"YAML 1.1", openapi.YAML, "a: on\nb: 0755\nc: 'no'\nd: 2027-01-02", `{"a":true,"b":493,"c":"no","d":"2027-01-02"}`},
		{"merge keys", openapi.YAML, "a: &a {x: 1, z: 1}\nb: {<<: *a, x: 2}", `{"a":{"x":1,"z":1},"b":{"x":2,"z":1}}`},
		{"surrounding empty documents", openapi.YAML, "# head\n---\n---\na: 1\n---\n# tail\n", `{"a":1}`},
		{"a no-break space in a string", openapi.YAML, "a: 18\u00a0kB", "{\"a\":\"18\u00a0kB\"}"},
		{"JSON with the YAML media type", openapi.YAML, `{"a":"\ud83e\udd8a"}`, `{"a":"🦊"}`},
		{"a version directive", openapi.YAML, "%YAML 1.1\n---\na: 1\n", `{"a":1}`},
		{"a document end", openapi.YAML, "a: 1\n...\n", `{"a":1}`},
		{"CRLF in a block", openapi.YAML, "a: |\r\n  x\r\n  y\r\n", `{"a":"x\ny\n"}`},
		{"values at the limit in JSON", openapi.JSON, formatList(decode.MaxNodes - 1), formatList(decode.MaxNodes - 1)},
		{"values at the limit in YAML", openapi.YAML, formatList(decode.MaxNodes - 1), formatList(decode.MaxNodes - 1)},
		{"quoted keys that look like booleans", openapi.YAML, `{"y": 1, 'on': 2}`, `{"on":2,"y":1}`},
		{"nesting at the limit", openapi.YAML, formatNestedList(decode.MaxDepth), formatNestedList(decode.MaxDepth)},
	} {
		t.Run(test.name, func(t *testing.T) {
			document, err := decode.ParseBody(test.mediaType, []byte(test.body))
			if err != nil || string(jsonvalue.Encode(document.Value)) != test.expected {
				t.Errorf("got %s, %v, expected %s", jsonvalue.Encode(document.Value), err, test.expected)
			}
		})
	}
}

func TestParseRejectsInvalidInput(t *testing.T) {
	for _, test := range []struct{ name, mediaType, body, expected string }{
		{"an empty body", openapi.JSON, " \n", "empty"},
		{"Latin-1", openapi.YAML, "a: 1\nb: caf\xe9", "line 2, column 7: the body is not UTF-8"},
		{"UTF-16 without a byte-order mark", openapi.JSON, "{\x00}\x00", "byte-order mark"},
		{"a repeated key", openapi.JSON, "{\"a\":1,\n\"a\":2}", `line 2, column 1: the key "a" is repeated`},
		{
			"keys that convert to the same JSON key", openapi.YAML,
			"on: 1\nyes: 2", `line 2, column 1: kubectl reads both of the keys "on" and "yes" as "true"`,
		},
		{"keys that need quotes", openapi.YAML, "{y: 1, on: 2}", "Put both in quotes"},
		{"a repeated key that is a boolean", openapi.YAML, "on: 1\non: 2", `the key "on" is repeated`},
		{"a key with and without quotes", openapi.YAML, "1: a\n'1': b", `the key "1" is repeated`},
		{"a number and its string as keys", openapi.YAML, "0x10: 1\n'16': 2", `the keys "0x10" and "16" as "16"`},
		{"too many values in JSON", openapi.JSON, formatList(decode.MaxNodes), "more than 20,000 keys and values"},
		{"too many values in YAML", openapi.YAML, formatList(decode.MaxNodes), "more than 20,000 keys and values"},
		{"too many lines", openapi.JSON, `"` + strings.Repeat(`a\n`, decode.MaxLines+1) + `"`, "more than 40,000 lines"},
		{
			"too many values through aliases", openapi.YAML,
			"a: &a " + formatList(15_000) + "\nb: *a", "more than 20,000 keys and values",
		},
		{"too many separators to parse", openapi.YAML, formatList(500_000), "more than 80,000 separators"},
		{"too many dashes to parse", openapi.YAML, strings.Repeat("-\n", 500_000), "more than 80,000 separators"},
		{"a second value", openapi.JSON, "{} {}", "second document"},
		{"a second document", openapi.YAML, "a: 1\n---\nb: 2", "line 3, column 1: a second document"},
		{"deep JSON", openapi.JSON, formatNestedList(decode.MaxDepth + 1), "nested more than 100"},
		{"deep YAML", openapi.YAML, formatNestedList(20000), "nested more than 100"},
		{
			"depth through an alias", openapi.YAML,
			"a: &a " + formatNestedList(60) + "\nb: " + strings.Replace(formatNestedList(60), "[]", "[*a]", 1), "more than 100",
		},
		{"an alias inside its anchor", openapi.YAML, "a: &a [*a]", "its own anchor"},
		{"a password that looks like an alias", openapi.YAML, "password: *hunter2", "Quote it"},
		{"a password with the wrong tag", openapi.YAML, "password: !!int hunter2", "line 1"},
		{"an unquoted password", openapi.JSON, `{"password": hunter2}`, "line 1, column 14"},
		{"a code fence", openapi.JSON, "```json\n{}\n```", "line 1, column 1: this is a Markdown code fence"},
		{"a no-break space after a key", openapi.YAML, "a:\u00a01\nb: 2", "line 1, column 3: this has a no-break space"},
		{
			"no-break spaces as indentation", openapi.YAML,
			"a:\n\u00a0\u00a0b: 2", "line 2, column 1: this has a no-break space",
		},
		{"an alias without an anchor", openapi.YAML, "a: 1\nb: *c", "line 2, column 4"},
		{"a control character", openapi.YAML, "a: 1\nb: \x1b[0m", "line 2, column 4"},
		{"a document on its separator's line", openapi.YAML, "\n--- {a: 1}", "line 2, column 1"},
		{"a merge of a scalar", openapi.YAML, "a: 1\n<<: 3", "line 2, column 1"},
		{"infinity", openapi.YAML, "a: .inf", "cannot represent infinity"},
		{"an unquoted template", openapi.YAML, "a: {{ .Values.a }}", "template"},
		{
			"aliases over the limit", openapi.YAML,
			"a: &a " + strings.Repeat("x", 4096) + "\nb: [" + strings.Repeat("*a,", 300) + "]", "over 1 MiB",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := decode.ParseBody(test.mediaType, []byte(test.body))
			if err == nil {
				t.Fatalf("got no error, expected %q", test.expected)
			}
			if !strings.Contains(err.Error(), test.expected) || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("got %v, expected an error with %q, and without the password", err, test.expected)
			}
		})
	}
}

// formatList returns a JSON list of count numbers.
func formatList(count int) string {
	return "[" + strings.Repeat("1,", count-1) + "1]"
}

func formatNestedList(depth int) string {
	return strings.Repeat("[", depth) + strings.Repeat("]", depth)
}

// FuzzDecode checks that any bytes are either rejected with status 400 or 413, or decode to a value that is
// unchanged by a round trip through JSON and through YAML.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,2.5,"x",null,{"b":true}]}`, "a: &a {x: 1}\nb: {<<: *a}\n---\n", "\xff\xfea\x00:\x00 \x001\x00",
		"a: |\n  x\n? b\n: !!str 1", `{"<<":{"a":"on"},"1e3":"0755"," ":"\n x"}`,
		`["\u00a0a","\ta\nb"," a\nb","\n","2027-01-02","1:30","=","~",1e21,-0.0]`,
	} {
		f.Add([]byte(seed), true)
		f.Add([]byte(seed), false)
	}
	f.Fuzz(func(t *testing.T, body []byte, isYAML bool) {
		mediaType := openapi.JSON
		if isYAML {
			mediaType = openapi.YAML
		}
		decoded, err := decode.ParseBody(mediaType, body)
		if err != nil {
			status := problem.FromError(err).Status
			if status != http.StatusBadRequest && status != http.StatusRequestEntityTooLarge {
				t.Fatalf("status %d: %v", status, err)
			}
			return
		}
		expected := jsonvalue.Map{"value": decoded.Value}
		asYAML, err := jsonvalue.EncodeYAML(expected)
		if err != nil {
			t.Fatal(err)
		}
		for mediaType, text := range map[string][]byte{openapi.JSON: jsonvalue.Encode(expected), openapi.YAML: asYAML} {
			reparsed, err := decode.ParseBody(mediaType, text)
			if err != nil && (strings.Contains(err.Error(), "nested more than") || problem.HasType(err, problem.TooLarge)) {
				continue // The value was at a limit already.
			}
			if err != nil || !reflect.DeepEqual(reparsed.Value, expected) {
				t.Fatalf("%q decoded to %#v, %v, expected %#v", text, reparsed.Value, err, expected)
			}
		}
	})
}
