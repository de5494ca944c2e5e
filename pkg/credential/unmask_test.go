package credential_test

import (
	"bytes"
	"reflect"
	"testing"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

func TestUnmask(t *testing.T) {
	for _, testCase := range []struct{ name, stored, submitted, expected, violationPath string }{
		{name: "a reordered list",
			stored:    `{"l":[{"id":1,"token":"a"},{"id":2,"token":"b"}]}`,
			submitted: `{"l":[{"id":2,"token":"MASK"},{"id":1,"token":"MASK"}]}`,
			expected:  `{"l":[{"id":2,"token":"b"},{"id":1,"token":"a"}]}`},
		{name: "a key that is a credential",
			stored: `{"m":{"https://u:SECRET!@host":1}}`, submitted: `{"m":{"<hidden-by-bridge:1>":2}}`,
			expected: `{"m":{"https://u:SECRET!@host":2}}`},
		{name: "a stored string that equals the mask", stored: `{"a":"MASK"}`, submitted: `{"a":"MASK"}`,
			expected: `{"a":"MASK"}`},
		{name: "one of two items that are equal after masking", stored: `{"token":["a","b"]}`,
			submitted: `{"token":["MASK"]}`, violationPath: "/token/0"},
		{name: "a moved mask", stored: `{"a":{"token":"x"}}`, submitted: `{"b":{"token":"MASK"}}`, violationPath: "/b/token"},
		{name: "a mask with more text", stored: `{"c":"token = 'x'"}`, submitted: `{"c":"MASK\nlimit = 1"}`,
			violationPath: "/c"},
		{name: "a change that would reveal a value",
			stored: `{"a":{"accesskey":"a","secretkey":"b"}}`, submitted: `{"a":{"secretkey":"MASK"}}`,
			violationPath: "/a/secretkey"},
		{name: "a repeated password", stored: `{"password":"SECRET!","a":"-p SECRET!"}`,
			submitted: `{"password":"MASK","a":"MASK"}`,
			expected:  `{"password":"SECRET!","a":"-p SECRET!"}`},
		{name: "a repeated password without its original",
			stored: `{"password":"SECRET!","a":"-p SECRET!"}`, submitted: `{"password":{"secret":"db"},"a":"MASK"}`,
			violationPath: "/a"},
		{name: "an edited item with a name",
			stored:    `{"l":[{"name":"a","host":"x","token":"1"},{"name":"b","host":"y","token":"2"}]}`,
			submitted: `{"l":[{"name":"b","host":"x","token":"MASK"},{"name":"a","port":1,"token":"MASK"}]}`,
			expected:  `{"l":[{"name":"b","host":"x","token":"2"},{"name":"a","port":1,"token":"1"}]}`},
		{name: "edited items that share a host",
			stored: `{"l":[{"host":"x","user":"a","token":"1"},{"host":"x","user":"b","token":"2"}]}`,
			submitted: `{"l":[{"host":"x","user":"b","tls":true,"token":"MASK"},` +
				`{"host":"x","user":"a","tls":true,"token":"MASK"}]}`,
			expected: `{"l":[{"host":"x","user":"b","tls":true,"token":"2"},{"host":"x","user":"a","tls":true,"token":"1"}]}`},
		{name: "the only item, edited",
			stored: `{"l":[{"host":"x","token":"1"}]}`, submitted: `{"l":[{"host":"y","token":"MASK"}]}`,
			expected: `{"l":[{"host":"y","token":"1"}]}`},
		{name: "a renamed item among others", stored: `{"l":[{"name":"a","token":"1"},{"name":"b","token":"2"}]}`,
			submitted: `{"l":[{"name":"c","token":"MASK"},{"name":"b","token":"MASK"}]}`, violationPath: "/l/0/token"},
		{name: "an edited item with a duplicate name",
			stored:    `{"l":[{"name":"a","n":1,"token":"1"},{"name":"a","n":2,"token":"2"}]}`,
			submitted: `{"l":[{"name":"a","n":3,"token":"MASK"}]}`, violationPath: "/l/0/token"},
		{name: "an edited copy of an item", stored: `{"l":[{"name":"a","token":"1"}]}`,
			submitted: `{"l":[{"name":"a","token":"MASK"},{"name":"a","n":1,"token":"MASK"}]}`, violationPath: "/l/1/token"},
		{name: "the stored password in plain text", stored: `{"password":"x"}`, submitted: `{"password":"x"}`,
			violationPath: "/password"},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			submitted := parseObject(t, testCase.submitted)
			restored, violations := credential.Unmask(submitted, parseObject(t, testCase.stored), credential.Mask)
			if testCase.violationPath != "" {
				if len(violations) != 1 || violations[0].Path.FormatPointer() != testCase.violationPath {
					t.Errorf("got the violations %v; expected one at %s", violations, testCase.violationPath)
				}
				if preview, _ := credential.Mask(restored); bytes.Contains(jsonvalue.Encode(preview), []byte(secret)) {
					t.Errorf("a preview would show %s", jsonvalue.Encode(preview))
				}
			} else if len(violations) > 0 || !reflect.DeepEqual(restored, parseObject(t, testCase.expected)) {
				t.Errorf("got %v, %v; expected %s", restored, violations, testCase.expected)
			}
		})
	}
}

func TestUnmaskDoesNotRestoreValueOfMaskedName(t *testing.T) {
	stored := parseObject(t, `{"password":"0ther0ne","env":[{"name":"0ther0ne_TOKEN","value":"SECRET!"}]}`)
	submitted := parseObject(t, `{"env":[{"name":"MASK","value":"MASK"}]}`)
	result, violations := credential.Unmask(submitted, stored, credential.Mask)
	expected := parseObject(t, `{"env":[{"name":"MASK","value":"MASK"}]}`)
	if len(violations) != 2 || !reflect.DeepEqual(result, expected) {
		t.Errorf("got %v, %v; expected both values rejected and still masked", result, violations)
	}
}
