package printer

import (
	"io"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/lint"
)

// lintReportJSON is the output of `validate -o json`, which docs/validate.md describes.
type lintReportJSON struct {
	OK             bool                `json:"ok"`
	CRDs           string              `json:"crds"`
	FilesByRelease map[string][]string `json:"releases,omitempty"`
	ValidatedCount int                 `json:"validated"`
	Skipped        skippedJSON         `json:"skipped"`
	Findings       []lintFindingJSON   `json:"findings"`
}

type skippedJSON struct {
	DocumentCount int                  `json:"documents"`
	FileCount     int                  `json:"files"`
	Unreadable    []unreadableFileJSON `json:"unreadable"`
}

type unreadableFileJSON struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

type lintFindingJSON struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	Severity string `json:"severity"`
	Field    string `json:"field,omitempty"`
	Pointer  string `json:"pointer,omitempty"`
	Code     string `json:"code,omitempty"`
	Message  string `json:"message"`
	URL      string `json:"link,omitempty"`
}

// printLintReportJSON prints the result of `validate` in its documented JSON form.
func printLintReportJSON(out io.Writer, report *lint.Report) error {
	converted := lintReportJSON{
		OK:             report.OK,
		CRDs:           report.CRDs,
		FilesByRelease: report.FilesByRelease,
		ValidatedCount: report.ValidatedCount,
		Skipped:        skippedJSON{DocumentCount: report.Skipped.DocumentCount, FileCount: report.Skipped.FileCount},
	}
	for _, file := range report.Skipped.Unreadable {
		converted.Skipped.Unreadable = append(converted.Skipped.Unreadable, unreadableFileJSON(file))
	}
	for _, f := range report.Findings {
		converted.Findings = append(converted.Findings, convertLintFinding(f))
	}
	return PrintJSON(out, converted)
}

func convertLintFinding(f finding.Finding) lintFindingJSON {
	severity := "error"
	if f.Result == finding.Warning {
		severity = "advice"
	}
	return lintFindingJSON{
		File:     f.Position.File,
		Line:     f.Position.Line,
		Severity: severity,
		Field:    f.Path.String(),
		Pointer:  f.Path.FormatPointer(),
		Code:     f.Code,
		Message:  f.Message,
		URL:      f.URL,
	}
}
