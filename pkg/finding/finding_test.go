package finding_test

import (
	"testing"

	"kubectl-bridge/pkg/finding"
)

func TestIsFailure(t *testing.T) {
	for result, expected := range map[finding.Result]bool{
		finding.OK: false, finding.Unknown: false, finding.Warning: false,
		finding.Missing: true, finding.Empty: true, finding.Failure: true,
	} {
		if result.IsFailure() != expected {
			t.Errorf("%s: got %v, expected %v", result, !expected, expected)
		}
	}
}

func TestWithResultKeepsTheOriginal(t *testing.T) {
	original := finding.Finding{Code: "secret"}
	changed := original.WithResult(finding.Missing, "Secret %q does not exist", "redis")
	if changed.Code != "secret" || changed.Message != `Secret "redis" does not exist` || original.Result != "" {
		t.Errorf("got %+v from %+v", changed, original)
	}
}
