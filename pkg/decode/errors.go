package decode

import (
	"bytes"
	"fmt"
	"regexp"
	"unicode/utf8"

	yamlnode "go.yaml.in/yaml/v3"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/problem"
)

// These messages are the same for JSON and YAML.
const (
	secondDocumentMessage = "a second document starts here. Send one in each request"
	quoteHint             = "Quote it to keep it as a string"
)

var tooDeepMessage = fmt.Sprintf("the body is nested more than %d levels deep", MaxDepth)

func newMalformedError(format string, args ...any) error {
	return problem.New(problem.Malformed, format, args...)
}

// newOffsetError prefixes message with the line and column of a byte offset in text.
func newOffsetError(text []byte, offset int, message string) error {
	prefix := text[:min(offset, len(text))]
	line := bytes.Count(prefix, []byte("\n")) + 1
	column := utf8.RuneCount(prefix[bytes.LastIndexByte(prefix, '\n')+1:]) + 1
	return newMalformedError("line %d, column %d: %s", line, column, message)
}

// newPatternError prefixes message with the position of the first match of pattern in text, if there is one.
func newPatternError(text []byte, pattern *regexp.Regexp, message string) error {
	match := pattern.FindIndex(text)
	if match == nil {
		return newMalformedError("the body: %s", message)
	}
	return newOffsetError(text, match[0], message)
}

// newNodeError prefixes message with the line and column of node.
func newNodeError(node *yamlnode.Node, message string) error {
	return newMalformedError("line %d, column %d: %s", node.Line, node.Column, message)
}

func formatDuplicateKeyMessage(key string) string {
	return fmt.Sprintf("the key %s is repeated. Remove one of the two", quoteKey(key))
}

// quoteKey redacts, truncates and quotes a key for a message, since a key can itself be a credential.
func quoteKey(key string) string {
	return fmt.Sprintf("%.100q", credential.Redactor{}.RedactText(key))
}
