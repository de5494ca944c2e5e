// Package printer writes the results of commands as text or JSON. It escapes all text that could control a terminal.
//
// Each output format is a Format, and the result of each command has a file with its printers.
package printer

import (
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/util/duration"

	"kubectl-bridge/pkg/gitlab/health"
)

// Format is a value of the --output flag.
type Format string

// The output formats.
const (
	Text Format = ""
	JSON Format = "json"
)

// NamedFormats lists the formats that --output accepts by name.
var NamedFormats = []string{string(JSON)}

// PrintLine prints one formatted line, which may contain text from the cluster or a file.
func PrintLine(out io.Writer, format string, args ...any) {
	fmt.Fprintln(out, ReplaceUnprintable(fmt.Sprintf(format, args...)))
}

// ReplaceUnprintable replaces each unprintable character with a space, so that text cannot control the terminal.
func ReplaceUnprintable(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsPrint(char) {
			return char
		}
		return ' '
	}, text)
}

// FormatAge formats the time since start as kubectl does, such as 3h5m.
func FormatAge(start time.Time) string {
	return duration.HumanDuration(max(time.Since(start), 0))
}

// formatStateDuration formats the time since result.Since. It returns "" if that is not set.
func formatStateDuration(result health.Result) string {
	since, err := time.Parse(time.RFC3339, result.Since)
	if err != nil {
		return ""
	}
	return FormatAge(since)
}
