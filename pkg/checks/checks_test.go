package checks

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

func TestReferenceResult(t *testing.T) {
	existing := referent{hasValue: map[string]bool{"set": true, "empty": false}}
	notFound := referent{err: problem.New(problem.NotFound, "not found")}
	forbidden := referent{err: problem.New(problem.Forbidden, "forbidden")}
	for _, test := range []struct {
		name, key  string
		isOptional bool
		referent   referent
		expected   finding.Result
	}{
		{name: "a", key: "set", referent: existing, expected: finding.OK},
		{name: "a", key: "empty", referent: existing, expected: finding.Empty},
		{name: "a", key: "other", referent: existing, expected: finding.Missing},
		{name: "a", key: "other", isOptional: true, referent: existing, expected: finding.OK},
		{name: "a", referent: notFound, expected: finding.Missing},
		{name: "a", isOptional: true, referent: forbidden, expected: finding.Unknown},
		{name: "main-rails-secret", referent: notFound, expected: finding.OK},
		{name: "Tr0ub4dor&3", isOptional: true, referent: existing, expected: finding.Missing},
	} {
		reference := keyReference{
			Path: jsonvalue.Path{"secretRef"}, Kind: chart.Secret, Name: test.name, Optional: test.isOptional,
			key: test.key, owner: &model.Object{Kind: kind.Instance}, referent: &test.referent, isFirst: true,
		}
		actual := reference.buildFinding("main", kubectl.Formatter{})
		leaksName := strings.Contains(actual.Message+actual.Referent.Name+actual.Command, "Tr0ub4dor")
		if actual.Result != test.expected || leaksName {
			t.Errorf("%+v: got %+v", test, actual)
		}
	}
}

func TestCreateCommandSource(t *testing.T) {
	for field, expected := range map[string]string{
		"password":   "--from-file=key=/dev/stdin",
		"connection": "--from-file=key=FILE",
	} {
		builder := commandBuilder{reference: chart.Reference{Path: jsonvalue.Path{field}, Kind: chart.Secret, Name: "a"}}
		if actual := builder.buildCreateCommand("key"); !strings.Contains(actual, expected) {
			t.Errorf("%s: got %q, expected it to contain %q", field, actual, expected)
		}
	}
}

func TestFindingsEncodeAsCheckSchema(t *testing.T) {
	findings := Findings{{
		Code: "secret", Result: finding.Missing, Object: finding.Object{Kind: kind.Instance}, Path: jsonvalue.Path{"a", 0},
		Referent: finding.Referent{Name: "n", Key: "k"}, Message: "m", Command: "c", URL: "u",
	}}
	const expected = `[[],[{"code":"secret","state":"missing","kind":"GitLabCore","message":"m",` +
		`"pointer":"/a/0","name":"n","key":"k","command":"c","link":"u"}]]`
	if actual := string(jsonvalue.Encode([]Findings{nil, findings})); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}
