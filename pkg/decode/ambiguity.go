package decode

import (
	"regexp"
	"slices"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
)

const ambiguityHint = " Put it in quotes to keep it as a string."

var (
	// stringKeyPattern matches the keys whose values are strings even if they look like numbers.
	stringKeyPattern = regexp.MustCompile(`(?i)(tag|version|revision|sha|commit|digest|name|minor)$`)
	// stringMapKeyPattern matches the keys whose values are maps of strings.
	stringMapKeyPattern = regexp.MustCompile(`(?i)(labels|annotations|extraEnv|nodeSelector)$`)
	// booleanKeyPattern matches the keys for which yes and no are intended as true and false.
	booleanKeyPattern = regexp.MustCompile(`(?i)^(enable|install|create|configure|use|https$)|enabled$`)

	leadingZeroPattern  = regexp.MustCompile(`^0\d+$`)
	exponentPattern     = regexp.MustCompile(`^(\d{3,}[eE]\d+|\d+[eE]\d{2,})$`)
	longIntegerPattern  = regexp.MustCompile(`^\d{19,}$`)
	trailingZeroPattern = regexp.MustCompile(`^\d+\.\d*0$`)
)

// ambiguityCollector builds Document.Ambiguities, with at most maxCount findings.
type ambiguityCollector struct {
	maxCount int
	findings []finding.Finding
}

// visitNode checks node and its descendants. It does not follow aliases, so each scalar is reported at most once.
func (c *ambiguityCollector) visitNode(node *yamlnode.Node, path jsonvalue.Path) {
	switch node.Kind {
	case yamlnode.ScalarNode:
		c.addFinding(node, path, describeAmbiguousValue(node, path))
	case yamlnode.SequenceNode:
		for index, item := range node.Content {
			c.visitNode(item, append(path, index))
		}
	case yamlnode.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			key := pair[0]
			valuePath := path
			if key.Tag != "!!merge" {
				jsonKey := convertToJSONKey(key)
				valuePath = append(valuePath, jsonKey)
				c.addFinding(key, valuePath, describeAmbiguousKey(key.Value, jsonKey))
			}
			c.visitNode(pair[1], valuePath)
		}
	}
}

// addFinding does nothing if message is empty.
func (c *ambiguityCollector) addFinding(node *yamlnode.Node, path jsonvalue.Path, message string) {
	if message == "" {
		return
	}
	if len(c.findings) >= c.maxCount || !path.IsReportable() {
		return
	}
	c.findings = append(c.findings, finding.Finding{
		Code:     "yaml",
		Result:   finding.Warning,
		Path:     credential.MaskKeys(slices.Clone(path)),
		Position: finding.Position{Line: node.Line},
		Message:  message,
	})
}

// describeAmbiguousKey returns a message if kubectl converts yamlKey to a different jsonKey, and otherwise "".
func describeAmbiguousKey(yamlKey, jsonKey string) string {
	if yamlKey == jsonKey {
		return ""
	}
	if jsonKey == "true" || jsonKey == "false" {
		return "Without quotes, the key " + yamlKey + " is read as " + jsonKey + "." + ambiguityHint
	}
	return "Without quotes, this key is read as a number and reformatted." + ambiguityHint
}

// describeAmbiguousValue returns a message if the scalar at path is ambiguous, and otherwise "".
// The messages have fixed examples, because the scalar could be a password.
func describeAmbiguousValue(node *yamlnode.Node, path jsonvalue.Path) string {
	if !isPlainStyle(node) || len(path) == 0 {
		return ""
	}
	if node.Tag == "!!int" || node.Tag == "!!float" {
		return describeAmbiguousNumber(node, path)
	}
	if !mayBeLegacyBoolean(node.Value) {
		return ""
	}
	converted := convertToJSONKey(node)
	key := jsonvalue.Get[string](path[len(path)-1])
	if converted == node.Value || booleanKeyPattern.MatchString(key) {
		return ""
	}
	return "Without quotes, this value is read as " + converted + ". Write " + converted +
		" for a boolean, or put it in quotes to keep it as a string."
}

func describeAmbiguousNumber(node *yamlnode.Node, path jsonvalue.Path) string {
	const prefix = "Without quotes, this is read as a number"
	key := jsonvalue.Get[string](path[len(path)-1])
	parentKey := jsonvalue.Get[string](path[max(0, len(path)-2)])
	switch {
	case leadingZeroPattern.MatchString(node.Value) && !isFileModeKey(key):
		return prefix + ", and loses its leading zero: 0123 becomes 83." + ambiguityHint
	case exponentPattern.MatchString(node.Value):
		return prefix + " with an exponent: 1234e56 becomes 1.234e+59." + ambiguityHint
	case longIntegerPattern.MatchString(node.Value) && node.Tag == "!!float":
		return prefix + ", and loses its last digits." + ambiguityHint
	case trailingZeroPattern.MatchString(node.Value) && isStringField(parentKey, key):
		return prefix + ", and loses its trailing zero: 14.10 becomes 14.1." + ambiguityHint
	}
	return ""
}

// isFileModeKey reports whether an octal number is intended for key, as in defaultMode: 0400.
func isFileModeKey(key string) bool {
	return strings.HasSuffix(strings.ToLower(key), "mode")
}

func isStringField(parentKey, key string) bool {
	return stringKeyPattern.MatchString(key) || stringMapKeyPattern.MatchString(parentKey)
}
