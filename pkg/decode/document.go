package decode

import (
	"encoding/json"
	"regexp"
	"slices"

	yamlnode "go.yaml.in/yaml/v3"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
)

// Document is one parsed JSON or YAML document.
type Document struct {
	Value any
	// Ambiguities has a warning, with Path and Position.Line, for each unquoted YAML key or value that kubectl probably
	// parses differently than intended.
	Ambiguities []finding.Finding

	// The fields below are set only by Section.Decode.
	text              []byte
	exceedsBodyLimits bool
	// lineOffset is the number of lines that precede text in its file.
	lineOffset int
}

var escapeSequencePattern = regexp.MustCompile(`\\.`)

// CheckSize applies the limits of a request body to value, which is one object of the document.
func (d Document) CheckSize(value any) error {
	if !d.exceedsBodyLimits {
		return nil
	}
	text := jsonvalue.Encode(value)
	if len(text) > MaxBytes {
		return ErrTooLarge
	}
	return checkJSON(text, bodyLimits)
}

// BuildLineIndex returns a function that maps a path to the line of that field or, if the field does not exist, of its
// nearest ancestor. It parses the text again, so that documents without findings need not retain their YAML nodes.
func (d Document) BuildLineIndex() func(jsonvalue.Path) int {
	text := d.text
	if json.Valid(text) {
		text = escapeSequencePattern.ReplaceAll(text, nil) // Some JSON escape sequences are invalid in YAML.
	}
	var root yamlnode.Node
	err := yamlnode.Unmarshal(text, &root)
	if err != nil || len(root.Content) == 0 {
		return func(jsonvalue.Path) int { return d.lineOffset + 1 }
	}
	return func(path jsonvalue.Path) int { return d.lineOffset + findLine(root.Content[0], path) }
}

// findLine returns the line of the deepest node on path. It does not follow aliases, so a field inside an alias gets
// the line of the alias and not that of the anchor.
func findLine(node *yamlnode.Node, path jsonvalue.Path) int {
	line := node.Line
	for _, segment := range path {
		child, childLine := findChild(node, segment)
		if child == nil {
			break
		}
		node = child
		line = childLine
	}
	return line
}

// findChild returns the sequence item at an index with its line, or the mapping value of a key with the key's line.
// It returns nil if node has no such child.
func findChild(node *yamlnode.Node, segment any) (child *yamlnode.Node, line int) {
	switch node.Kind {
	case yamlnode.SequenceNode:
		index, isIndex := segment.(int)
		if isIndex && index < len(node.Content) {
			return node.Content[index], node.Content[index].Line
		}
	case yamlnode.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			if convertToJSONKey(pair[0]) == segment {
				return pair[1], pair[0].Line
			}
		}
	}
	return nil, 0
}
