package printer_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/lint"
)

func buildLintReport() *lint.Report {
	return &lint.Report{
		CRDs:           lint.BuiltIn,
		FilesByRelease: map[string][]string{"middle": {"a.yaml"}},
		ValidatedCount: 1,
		Skipped: lint.Skipped{
			DocumentCount: 1,
			FileCount:     2,
			Unreadable:    []lint.UnreadableFile{{File: "b.yaml", Reason: "is encrypted"}},
		},
		Findings: []finding.Finding{
			{Result: finding.Failure, Position: finding.Position{File: "a.yaml", Line: 1}, Message: "invalid YAML"},
			{
				Code:     "link",
				Result:   finding.Warning,
				Path:     jsonvalue.Path{"spec", "orbitRef"},
				Position: finding.Position{File: "a.yaml", Line: 7},
				Message:  "Add it.",
				URL:      "https://example.com",
			},
		},
	}
}

func TestPrintLintReportAsText(t *testing.T) {
	const expected = `a.yaml:1: invalid YAML
a.yaml:7: spec.orbitRef: advice: Add it. See https://example.com
b.yaml: skipped: is encrypted
Validated: 1. Errors: 1. Advice: 1. Skipped: 3 (documents: 1, files: 2).
Bridge's built-in CRDs for the Operator's middle release were used. To use your Operator's own, pass --crds.
`
	var output bytes.Buffer
	if err := printer.PrintLintReport(&output, printer.Text, buildLintReport()); err != nil {
		t.Fatal(err)
	}
	if output.String() != expected {
		t.Errorf("output is %q, expected %q", output.String(), expected)
	}
}

func TestPrintLintReportAsJSON(t *testing.T) {
	const expected = `{"ok":false,"crds":"built-in","releases":{"middle":["a.yaml"]},"validated":1,` +
		`"skipped":{"documents":1,"files":2,"unreadable":[{"file":"b.yaml","reason":"is encrypted"}]},` +
		`"findings":[{"file":"a.yaml","line":1,"severity":"error","message":"invalid YAML"},` +
		`{"file":"a.yaml","line":7,"severity":"advice","field":"spec.orbitRef","pointer":"/spec/orbitRef",` +
		`"code":"link","message":"Add it.","link":"https://example.com"}]}`
	var output, compacted bytes.Buffer
	if err := printer.PrintLintReport(&output, printer.JSON, buildLintReport()); err != nil {
		t.Fatal(err)
	}
	if err := json.Compact(&compacted, output.Bytes()); err != nil {
		t.Fatal(err)
	}
	if compacted.String() != expected {
		t.Errorf("output is %s, expected %s", compacted.String(), expected)
	}
}
