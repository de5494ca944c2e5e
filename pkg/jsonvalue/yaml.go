package jsonvalue

import (
	"bytes"
	"errors"
	"strings"

	yaml "go.yaml.in/yaml/v3"
)

// EncodeYAML returns YAML that kubectl parses to the same value. It quotes strings such as "on" and "0755".
func EncodeYAML(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := yaml.NewEncoder(&buffer)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := errors.Join(encoder.Encode(markQuotedStrings(value, 0)), encoder.Close())
	return buffer.Bytes(), err
}

// maxBlockScalarDepth is the greatest depth at which a multi-line string is a block scalar. Each line of a block scalar
// is indented, so at a depth of 100 the YAML could be 100 times as large as the string.
const maxBlockScalarDepth = 20

// quotedString is a string that is encoded in double quotes.
type quotedString string

func (q quotedString) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(q)}, nil
}

// markQuotedStrings returns a copy of value with a quotedString for each string that is unsafe without quotes: one
// with leading white space, which the library indents incorrectly, or with an invisible Unicode space or line break.
// depth is the number of maps and lists that contain value.
func markQuotedStrings(value any, depth int) any {
	switch value := value.(type) {
	case Map:
		marked := make(map[any]any, len(value))
		for key, member := range value {
			marked[markQuotedStrings(key, depth+1)] = markQuotedStrings(member, depth+1)
		}
		return marked
	case []any:
		marked := make([]any, len(value))
		for index, item := range value {
			marked[index] = markQuotedStrings(item, depth+1)
		}
		return marked
	case string:
		if strings.ContainsAny(value, "\u00a0\u0085\u2028\u2029") || strings.TrimLeft(value, " \t\n") != value {
			return quotedString(value)
		}
		if depth > maxBlockScalarDepth && strings.Contains(value, "\n") {
			return quotedString(value)
		}
	}
	return value
}
