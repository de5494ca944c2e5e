package decode_test

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/openapi"
)

func TestAmbiguousYAMLIsReported(t *testing.T) {
	for _, test := range []struct{ text, expectedPointer, expectedMessage string }{
		{`tag: 14.10`, "/tag", "trailing zero"},
		{`labels: {a: 1.0}`, "/labels/a", "trailing zero"},
		{`sha: 1234e56`, "/sha", "exponent"},
		{`id: 0123`, "/id", "leading zero"},
		{`y: 1`, "/true", "key y"},
		{`1.10: a`, "/1.1", "this key"},
		{`a: [no]`, "/a/0", "read as false"},
		{`id: 123456789012345678901`, "/id", "last digits"},
		{`{a: &x {tag: 1.10}, b: *x, c: {<<: *x}}`, "/a/tag", "trailing zero"},
	} {
		document, err := decode.ParseBody(openapi.YAML, []byte(test.text))
		if err != nil || len(document.Ambiguities) != 1 {
			t.Errorf("%s: got %v and error %v, expected 1 ambiguity", test.text, document.Ambiguities, err)
			continue
		}
		actual := document.Ambiguities[0]
		if actual.Path.FormatPointer() != test.expectedPointer || !strings.Contains(actual.Message, test.expectedMessage) {
			t.Errorf("%s: got %v, expected %q at %s", test.text, actual, test.expectedMessage, test.expectedPointer)
		}
	}
}

func TestUnambiguousYAMLIsNotReported(t *testing.T) {
	for _, text := range []string{
		`{tag: "14.10", "y": 'no', v: !!str 0123}`,
		`{tag: 14.1, rate: 1.0, size: 1e6, count: 0, id: 9223372036854775807}`,
		`{enabled: yes, install: no, a: true, defaultMode: 0400, version: 1.2.0, date: 2024-01-10}`,
		`no`,
	} {
		document, err := decode.ParseBody(openapi.YAML, []byte(text))
		if err != nil || len(document.Ambiguities) > 0 {
			t.Errorf("%s: got %v and error %v, expected no ambiguity", text, document.Ambiguities, err)
		}
	}
}
