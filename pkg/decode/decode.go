// Package decode parses JSON and YAML into JSON values, within fixed size limits.
// Its errors have the position of the cause and never include a value, which could be a password.
package decode

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
)

// parseOptions configures parseDocuments.
type parseOptions struct {
	limits limits
	// allowsMultipleDocuments is false if a second non-empty document is an error.
	allowsMultipleDocuments bool
}

// ParseBody parses a body that holds exactly one document.
func ParseBody(mediaType string, body []byte) (Document, error) {
	document, err := parseDocuments(mediaType, convertToUTF8(body), parseOptions{limits: bodyLimits})
	if err != nil {
		return document, err
	}
	values := jsonvalue.Get[[]any](document.Value)
	if len(values) == 0 {
		return Document{}, newMalformedError("the body is empty. Send a JSON or YAML document")
	}
	document.Value = values[0]
	return document, nil
}

// ParseAll parses a body that holds any number of YAML documents. Value is the list of the non-empty ones.
func ParseAll(mediaType string, body []byte) (Document, error) {
	options := parseOptions{limits: bodyLimits, allowsMultipleDocuments: true}
	return parseDocuments(mediaType, convertToUTF8(body), options)
}

// convertToUTF8 removes a byte-order mark, and converts body to UTF-8 if the mark is that of UTF-16.
func convertToUTF8(body []byte) []byte {
	// The transformer replaces invalid sequences, and so never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	return text
}

// parseDocuments returns a Document whose Value is the list of the non-empty documents in text.
func parseDocuments(mediaType string, text []byte, options parseOptions) (Document, error) {
	if offset := findInvalidByte(text); offset >= 0 {
		return Document{}, newOffsetError(text, offset,
			"the body is not UTF-8. Save it as UTF-8, or as UTF-16 with a byte-order mark")
	}
	if bytes.Contains(text, []byte("\r---")) {
		return Document{}, newMalformedError(
			"line 1: the lines end in CR alone, so kubectl reads only the first document. Save it with LF")
	}
	// The conversion from UTF-16 to UTF-8 adds at most 50% to the size.
	if len(text) > options.limits.bytes+options.limits.bytes/2 {
		return Document{}, options.limits.errTooManyBytes
	}
	trimmed := bytes.TrimSpace(text)
	if len(trimmed) == 0 {
		return Document{Value: []any{}}, nil
	}
	// Like kubectl, this parses a valid JSON object as JSON even if its media type is YAML.
	isJSON := mediaType != openapi.YAML ||
		trimmed[0] == '{' && json.Valid(text)
	if !isJSON {
		return decodeYAML(text, options)
	}
	value, err := decodeJSON(text, options.limits)
	return Document{Value: []any{value}}, err
}

// findInvalidByte returns the offset of the first invalid UTF-8 sequence or else of the first NUL byte, which
// indicates UTF-16 without a byte-order mark. It returns -1 if text has neither.
func findInvalidByte(text []byte) int {
	if utf8.Valid(text) {
		return bytes.IndexByte(text, 0)
	}
	return bytes.IndexRune(text, utf8.RuneError)
}
