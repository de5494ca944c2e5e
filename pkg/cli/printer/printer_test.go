package printer

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/status"
)

func TestTableAlignsColumnsAndReplacesControlCharacters(t *testing.T) {
	var out strings.Builder
	append(NewTable("NAME", "STATE"), []Cell{NewCell("größer"), NewColoredCell("a\x1bb", Red)}).PrintAligned(&out)
	if expected := "NAME     STATE\ngrößer   a b\n"; out.String() != expected {
		t.Errorf("got %q, expected %q", &out, expected)
	}
}

func TestPrintJSONEscapesControlCharacters(t *testing.T) {
	var out strings.Builder
	if err := PrintJSON(&out, "a\u009bb"); err != nil {
		t.Fatal(err)
	}
	if expected := `"a\u009bb"` + "\n"; out.String() != expected {
		t.Errorf("got %q, expected %q", &out, expected)
	}
}

func TestRepeatedFixIsPrintedOnce(t *testing.T) {
	var out strings.Builder
	item := finding.Finding{Code: "area", Result: finding.Failure, Message: "denied", Remediation: "grant"}
	printFindingsByArea(&out, status.Findings{item, item}, map[string]string{"area": "Heading"})
	if expected := "Heading\n  FAIL  denied\n  FAIL  denied\n        Fix: grant\n\n"; out.String() != expected {
		t.Errorf("got %q, expected %q", &out, expected)
	}
}
