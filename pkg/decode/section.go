package decode

import (
	"bytes"
	"encoding/json/jsontext"
	"iter"
	"regexp"
	"strconv"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/problem"
)

// Section is the unparsed text of one document of a file.
type Section struct {
	Text []byte
	// lineOffset is the number of lines that precede Text in its file.
	lineOffset int
}

// positionPrefixPattern splits an error message of this package into its line number and its cause.
var positionPrefixPattern = regexp.MustCompile(`(?s)^line (\d+)(?:, column \d+)?: (.*)`)

// SplitSections splits a file as kubectl does: at each line that starts with ---, and between JSON objects. Sections
// are decoded separately, so the limits apply to each, and an error in one does not prevent decoding the others.
func SplitSections(file []byte) iter.Seq[Section] {
	return func(yield func(Section) bool) {
		text := convertToUTF8(file)
		lineOffset := 0
		for len(text) > 0 {
			end := findDocumentEnd(text)
			if !yield(Section{Text: text[:end], lineOffset: lineOffset}) {
				return
			}
			lineOffset += bytes.Count(text[:end], []byte("\n"))
			text = text[end:]
		}
	}
}

// findDocumentEnd returns the length in bytes of the first document in text.
func findDocumentEnd(text []byte) int {
	// A decoder allocates, so one is created only for text that can be JSON.
	if bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte("{")) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
		err := decoder.SkipValue()
		end := int(decoder.InputOffset())
		if err == nil && decoder.PeekKind() == '{' {
			return end
		}
	}
	if index := bytes.Index(text, []byte("\n---")); index >= 0 {
		return index + 1
	}
	return len(text)
}

// IsEmpty reports whether the section has only separators, directives, comments and whitespace. It does not parse.
func (s Section) IsEmpty() bool {
	for line := range bytes.Lines(s.Text) {
		if bytes.HasPrefix(line, []byte("---")) || bytes.HasPrefix(line, []byte("...")) {
			line = line[len("---"):]
		}
		line = bytes.TrimSpace(line)
		isIgnored := len(line) == 0 ||
			line[0] == '#' ||
			bytes.HasPrefix(line, []byte("%YAML"))
		if !isIgnored {
			return false
		}
	}
	return true
}

// DecodeDocument parses the section, or returns a failure with its line in the file. Value is nil for an empty section.
// The section may be a List that exceeds the limits of a request body, so call CheckSize for each object in it.
func (s Section) DecodeDocument() (Document, *finding.Finding) {
	document, err := parseDocuments(openapi.YAML, s.Text, parseOptions{limits: bodyLimits})
	if problem.HasType(err, problem.TooLarge) || len(s.Text) > MaxBytes {
		document, err = parseDocuments(openapi.YAML, s.Text, parseOptions{limits: listLimits})
		document.exceedsBodyLimits = true
	}
	if err != nil {
		return Document{}, s.convertToFinding(err)
	}
	for index := range document.Ambiguities {
		document.Ambiguities[index].Position.Line += s.lineOffset
	}
	document.Value = jsonvalue.Path{0}.Resolve(document.Value)
	document.text = s.Text
	document.lineOffset = s.lineOffset
	return document, nil
}

// convertToFinding moves the line number from the message of err to Position. The default is the section's first line.
func (s Section) convertToFinding(err error) *finding.Finding {
	line := 1
	message := err.Error()
	if match := positionPrefixPattern.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1]) // The group has only the digits of a line number.
		message = match[2]
	}
	return &finding.Finding{
		Result:   finding.Failure,
		Position: finding.Position{Line: s.lineOffset + line},
		Message:  message,
	}
}
