package printer

import (
	"fmt"
	"io"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/status"
)

var resultLabels = map[finding.Result]Cell{
	finding.OK:      NewColoredCell("ok   ", Green),
	finding.Warning: NewColoredCell("warn ", Yellow),
	finding.Failure: NewColoredCell("FAIL ", Red),
}

// printFindingsByArea prints findings under the heading of their area, with an empty line after each area.
// Consecutive findings with the same fix print it once, after the last of them.
func printFindingsByArea(out io.Writer, findings status.Findings, headings map[string]string) {
	for index, item := range findings {
		if index == 0 || findings[index-1].Code != item.Code {
			PrintLine(out, "%s", headings[item.Code])
		}
		fmt.Fprintf(out, "  %s %s\n", resultLabels[item.Result].FormatFor(out), ReplaceUnprintable(item.Message))
		for _, detail := range item.Details {
			PrintLine(out, "        %s", detail)
		}
		var next finding.Finding
		if index+1 < len(findings) {
			next = findings[index+1]
		}
		fix := status.GetFix(item)
		if fix != "" && fix != status.GetFix(next) {
			PrintLine(out, "        Fix: %s", fix)
		}
		if next.Code != item.Code {
			fmt.Fprintln(out)
		}
	}
}
