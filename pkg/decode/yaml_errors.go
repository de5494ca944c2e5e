package decode

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"
)

var (
	// unknownAnchorPattern matches the only parser message that quotes the input, as for `password: *hunter2`.
	unknownAnchorPattern = regexp.MustCompile(`anchor '(.*)'`)
	// controlCharacterPattern locates an error for which the parser reports no line.
	controlCharacterPattern = regexp.MustCompile(`[^\t\n\r\x20-\x7e\x{85}\x{a0}-\x{fffd}\x{10000}-\x{10ffff}]`)
)

// convertYAMLError converts a syntax error of the parser to one that has a position and a hint, and quotes no value.
func convertYAMLError(text []byte, err error) error {
	if pasteError := findPasteError(text); pasteError != nil {
		return pasteError
	}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if !strings.HasPrefix(message, "line ") {
		message = "line 1: " + message // The parser omits the number of the first line.
	}
	position, cause, _ := strings.Cut(message, ": ")
	if match := unknownAnchorPattern.FindStringSubmatch(cause); match != nil {
		offset := max(0, bytes.Index(text, []byte("*"+match[1])))
		return newOffsetError(text, offset,
			"a value that starts with * is an alias, and this one has no anchor. "+quoteHint)
	}
	switch {
	case strings.Contains(cause, "control characters"):
		return newPatternError(text, controlCharacterPattern, "YAML does not allow this control character. Remove it")
	case strings.Contains(cause, "exceeded max depth"):
		return newMalformedError("%s: %s", position, tooDeepMessage)
	case strings.Contains(cause, "expected key"), strings.Contains(cause, "expected '-'"):
		position = findErrorPosition(text, 1, position)
		cause += ". Check the indentation"
	case strings.Contains(cause, "tab character"):
		position = findErrorPosition(text, 0, position)
		cause += ". Indent with spaces"
	case strings.Contains(cause, "cannot start any token"):
		cause += ". Indent with spaces, and quote a value that starts with @, % or `"
	}
	return newMalformedError("%s: this is not valid YAML: %s", position, cause)
}

// findErrorPosition returns "line N" from kubectl's parser, which reports the line of an error where yaml/v3 reports
// the start of its block. lineOffset is 1 for the errors whose lines it counts from 0. That parser reads only the first
// document: if it reports no line, the result is fallback.
func findErrorPosition(text []byte, lineOffset int, fallback string) string {
	_, parseError := yaml.YAMLToJSON(text)
	if parseError == nil {
		return fallback
	}
	var line int
	if _, err := fmt.Sscanf(parseError.Error(), "yaml: line %d:", &line); err != nil {
		return fallback
	}
	return fmt.Sprint("line ", line+lineOffset)
}
