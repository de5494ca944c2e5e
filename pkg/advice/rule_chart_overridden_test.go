package advice

import (
	"slices"
	"testing"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

func TestDefaultIsNotReportedAsOverridden(t *testing.T) {
	for name, test := range map[string]struct {
		field, chartValue     any
		isDefaulted, expected bool
	}{
		"a manifest without the field":     {nil, "ce", false, false},
		"a manifest that sets the default": {"ee", "ce", false, true},
		"a stored spec with the default":   {"ee", "ce", true, false},
		"a stored spec with another value": {"ce", "ee", true, true},
		"a stored spec with equal values":  {"ce", "ce", true, false},
	} {
		values := jsonvalue.Map{"global": jsonvalue.Map{"edition": test.chartValue}}
		spec := jsonvalue.Map{"chart": jsonvalue.Map{"values": values}}
		if test.field != nil {
			spec["edition"] = test.field
		}
		findings := EvaluateRules(Installation{
			Specs: map[*kind.Kind]jsonvalue.Map{kind.Instance: spec}, SpecsAreDefaulted: test.isDefaulted,
			Schema: catalog.LoadBuiltIn()[kind.Instance],
		})
		actual := slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Code == "overridden" })
		if actual != test.expected {
			t.Errorf("%s: got %v, expected %v", name, findings, test.expected)
		}
	}
}
