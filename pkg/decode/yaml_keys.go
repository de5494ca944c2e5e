package decode

import (
	"fmt"
	"slices"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/jsonvalue"
)

// checkKeys returns an error if a key of mapping cannot be converted to a JSON key, or if two convert to the same one.
func checkKeys(mapping *yamlnode.Node) error {
	keysByJSONKey := make(map[string]*yamlnode.Node, len(mapping.Content)/2)
	for pair := range slices.Chunk(mapping.Content, 2) {
		// Errors have the position of keyOrAlias, and not that of its anchor.
		keyOrAlias := pair[0]
		key := keyOrAlias
		if key.Kind == yamlnode.AliasNode {
			key = key.Alias
		}
		if key.Kind != yamlnode.ScalarNode || key.Tag == "!!null" {
			return newNodeError(keyOrAlias, "this key is not a string. Quote it, or the {{ template }} that contains it")
		}
		if isMissingSpaceAfterColon(mapping, key, pair[1]) {
			// The value, which may be a password, has become part of the key, and other messages include keys.
			return newNodeError(keyOrAlias,
				"a space is missing after a colon. If the colon is part of the key, put the key in quotes")
		}
		if key.Tag == "!!merge" {
			continue
		}
		jsonKey := convertToJSONKey(key)
		if previousKey := keysByJSONKey[jsonKey]; previousKey != nil {
			return newNodeError(keyOrAlias, formatKeyCollisionMessage(previousKey.Value, key.Value, jsonKey))
		}
		keysByJSONKey[jsonKey] = key
	}
	return nil
}

func formatKeyCollisionMessage(firstKey, secondKey, jsonKey string) string {
	if firstKey == secondKey {
		return formatDuplicateKeyMessage(firstKey)
	}
	return fmt.Sprintf("kubectl reads both of the keys %s and %s as %s. Put both in quotes to make them distinct",
		quoteKey(firstKey), quoteKey(secondKey), quoteKey(jsonKey))
}

// isMissingSpaceAfterColon detects an entry such as {a:b}, which YAML parses as the key "a:b" with no value.
func isMissingSpaceAfterColon(mapping, key, value *yamlnode.Node) bool {
	return mapping.Style&yamlnode.FlowStyle != 0 &&
		isPlainStyle(key) &&
		strings.Contains(key.Value, ":") &&
		value.Tag == "!!null" &&
		value.Value == ""
}

// convertToJSONKey returns the JSON key to which kubectl converts key. For example, on, yes and true become "true".
func convertToJSONKey(key *yamlnode.Node) string {
	if !isPlainStyle(key) || isDecimalInteger(key.Value) {
		return key.Value
	}
	if key.Tag == "!!str" && !mayBeLegacyBoolean(key.Value) {
		return key.Value
	}
	jsonText, err := yaml.YAMLToJSON([]byte(key.Value + ": 0"))
	if err != nil {
		return key.Value
	}
	object, err := jsonvalue.Decode(jsonText)
	if err != nil {
		return key.Value
	}
	for jsonKey := range jsonvalue.Get[jsonvalue.Map](object) {
		return jsonKey
	}
	return key.Value
}

// mayBeLegacyBoolean reports whether scalar, in lower case, is a boolean only in YAML 1.1, which kubectl uses.
func mayBeLegacyBoolean(scalar string) bool {
	return len(scalar) <= len("off") &&
		slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(scalar))
}

// isDecimalInteger reports whether scalar has only digits and no leading zero.
func isDecimalInteger(scalar string) bool {
	return strings.Trim(scalar, "0123456789") == "" && !strings.HasPrefix(scalar, "0")
}
