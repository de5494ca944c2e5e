package printer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"

	"kubectl-bridge/pkg/jsonvalue"
)

// PrintJSON prints value as indented JSON. It uses the API's encoder, so that an empty list is never null.
func PrintJSON(out io.Writer, value any) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, jsonvalue.Encode(value), "", "  "); err != nil {
		return err
	}
	// The encoder escapes only ASCII control characters, but terminals also interpret others.
	var escaped strings.Builder
	for _, char := range indented.String() {
		if char == '\n' || unicode.IsPrint(char) {
			escaped.WriteRune(char)
			continue
		}
		for _, codeUnit := range utf16.AppendRune(nil, char) {
			fmt.Fprintf(&escaped, `\u%04x`, codeUnit)
		}
	}
	_, err := fmt.Fprintln(out, escaped.String())
	return err
}
