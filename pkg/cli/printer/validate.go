package printer

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/lint"
)

// PrintLintReport prints the result of the validate command.
func PrintLintReport(out io.Writer, format Format, report *lint.Report) error {
	if format == JSON {
		return printLintReportJSON(out, report)
	}
	printLintReportText(out, report)
	return nil
}

// printLintReportText prints the result of `validate` as text: a line for each finding, and then a summary.
func printLintReportText(out io.Writer, report *lint.Report) {
	for _, f := range report.Findings {
		fmt.Fprintln(out, ReplaceUnprintable(formatLintFinding(f)))
	}
	for _, unreadable := range report.Skipped.Unreadable {
		fmt.Fprintln(out, ReplaceUnprintable(unreadable.File+": skipped: "+unreadable.Reason))
	}
	fmt.Fprintln(out, formatLintSummary(report))
	if len(report.FilesByRelease) > 0 {
		fmt.Fprintf(out, "Bridge's built-in CRDs for the Operator's %s were used. "+
			"To use your Operator's own, pass --crds.\n", ReplaceUnprintable(formatReleases(report.FilesByRelease)))
	}
}

func formatLintFinding(f finding.Finding) string {
	line := fmt.Sprintf("%s:%d: ", f.Position.File, f.Position.Line)
	if field := f.Path.String(); field != "" {
		line += field + ": "
	}
	if f.Result == finding.Warning {
		line += "advice: "
	}
	line += f.Message
	if f.URL != "" {
		line += " See " + f.URL
	}
	return line
}

func formatLintSummary(report *lint.Report) string {
	skipped := report.Skipped
	skippedCount := skipped.DocumentCount + skipped.FileCount
	summary := fmt.Sprintf("Validated: %d. Errors: %d. Advice: %d. Skipped: %d", report.ValidatedCount,
		report.CountFindings(finding.Failure), report.CountFindings(finding.Warning), skippedCount)
	if skippedCount > 0 {
		summary += fmt.Sprintf(" (documents: %d, files: %d)", skipped.DocumentCount, skipped.FileCount)
	}
	return summary + "."
}

// formatReleases lists the releases. If there are several, it names a file of each, since a cluster serves only one.
func formatReleases(filesByRelease map[string][]string) string {
	var descriptions []string
	for _, name := range slices.Sorted(maps.Keys(filesByRelease)) {
		files := filesByRelease[name]
		switch {
		case len(filesByRelease) == 1:
			return name + " release"
		case len(files) == 1:
			descriptions = append(descriptions, fmt.Sprintf("%s release (%s)", name, files[0]))
		default:
			descriptions = append(descriptions, fmt.Sprintf("%s release (%s and %d more)", name, files[0], len(files)-1))
		}
	}
	return strings.Join(descriptions, " and ")
}
