package status

import (
	"slices"
	"testing"

	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

func TestCheckFindingsEncodeAsReportFindings(t *testing.T) {
	instance := finding.Object{Kind: kind.Instance}
	for _, test := range []struct {
		check    finding.Finding
		expected string
	}{
		{finding.Finding{Code: checks.CodeOperator, Result: finding.Warning}, `[]`},
		{finding.Finding{Result: finding.OK, Message: "m"}, `[{"area":"instance","result":"ok","message":"m"}]`},
		{
			finding.Finding{Result: finding.Unknown, URL: "u"},
			`[{"area":"instance","result":"warning","message":"","details":["See u"]}]`,
		},
		{
			finding.Finding{Result: finding.Empty, Object: instance, Path: jsonvalue.Path{"a", 0}, Command: "c"},
			`[{"area":"instance","result":"failure","message":"","details":["At a.0 of the GitLabCore"],"fix":"c"}]`,
		},
	} {
		actual := string(jsonvalue.Encode(Findings(convertCheckFindings(checks.Findings{test.check}))))
		if actual != test.expected {
			t.Errorf("got %s, expected %s", actual, test.expected)
		}
	}
}

func TestWorkloadFindingsAreGroupedByCause(t *testing.T) {
	workload := &diagnosis.Workload{Failures: []diagnosis.Failure{
		{Pod: "a", Reason: "Error", Cause: "crash", Command: "logs"},
		{Pod: "b", Cause: "image"},
		{Pod: "c", Cause: "crash"},
	}}
	findings := buildWorkloadFindings(workload, finding.Failure)
	expected := []string{"Pod a, Error", "And 1 more with this cause", "Run: logs"}
	if len(findings) != 2 || !slices.Equal(findings[0].Details, expected) {
		t.Errorf("got %+v, expected 2 findings, the first with the details %q", findings, expected)
	}
}
