package agreement_test

import (
	"maps"
	"regexp"
	"slices"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/runtime"

	. "kubectl-bridge/e2e/harness"
)

// node is a JSON object: a schema, or a value. Unlike Object it is changed in place.
type node = map[string]any

var (
	// sampleStrings contains a match for each pattern of the CRDs, and no credential.
	sampleStrings = []string{
		"a", "ab", "web", "root", "db.example.com", "10.2.0", "1.0.0-rc.1+b7", "10.3", "25%", "0 1 * * *",
		"https://example.com:8443", "nats://nats:4222", "Grüße", "日本語日本語日本語日", "two words", "null", "007",
	}
	samplesByFormat = map[string]string{"date-time": "2026-01-02T03:04:05Z", "ipv4": "192.0.2.1"}
	// mapKeys are ambiguous when they are formatted as a field path.
	mapKeys        = []string{"a", "a.b", "a.port", "b", "example.com/name", "x~y", "c[0]", "0", "ü"}
	sampleIntegers = []int64{0, 1, 2, 4, 22, 60, 443, 5432, 8123, 9000, 65535}
)

func getChild(schema node, keys ...string) node {
	for _, key := range keys {
		schema, _ = schema[key].(node)
	}
	return schema
}

func getSortedKeys(object node) []string {
	return slices.Sorted(maps.Keys(object))
}

// generateValue returns a value that usually satisfies the field constraints of schema. It ignores cross-field rules.
func generateValue(randomSource RandomSource, schema node) any {
	if schema["nullable"] == true && randomSource.RollOneIn(3) {
		return nil
	}
	if options, ok := schema["enum"].([]any); ok {
		return PickRandom(randomSource, options...)
	}
	example, hasExample := schema["example"]
	isEmbedded := schema["x-kubernetes-embedded-resource"] == true
	if hasExample && (isEmbedded || randomSource.RollOneIn(2)) {
		return runtime.DeepCopyJSONValue(example)
	}
	kind := schema["type"]
	if schema["x-kubernetes-int-or-string"] == true {
		kind = PickRandom(randomSource, "integer", "string")
	}
	switch kind {
	case "object":
		return generateObject(randomSource, schema)
	case "array":
		items := make([]any, 1+randomSource.IntN(2))
		for i := range items {
			items[i] = generateValue(randomSource, getChild(schema, "items"))
		}
		return items
	case "string":
		return generateString(randomSource, schema)
	case "integer":
		return generateInteger(randomSource, schema)
	case "number":
		return PickRandom[any](randomSource, 0.25, 1e-9, int64(1))
	case "boolean":
		return randomSource.RollOneIn(2)
	default:
		return generateAnyValue(randomSource)
	}
}

func generateObject(randomSource RandomSource, schema node) node {
	object := node{}
	properties := getChild(schema, "properties")
	required, _ := schema["required"].([]any)
	// Set few optional fields of a large object; otherwise almost every body would violate a cross-field rule.
	optionalFieldOdds := max(2, len(properties)/4)
	for _, name := range getSortedKeys(properties) {
		if slices.Contains(required, any(name)) || randomSource.RollOneIn(optionalFieldOdds) {
			object[name] = generateValue(randomSource, getChild(properties, name))
		}
	}
	values := getChild(schema, "additionalProperties")
	if values != nil || schema["x-kubernetes-preserve-unknown-fields"] == true {
		for range 1 + randomSource.IntN(3) {
			object[PickRandom(randomSource, mapKeys...)] = generateValue(randomSource, values)
		}
	}
	return object
}

func generateString(randomSource RandomSource, schema node) string {
	if format, ok := schema["format"].(string); ok {
		return samplesByFormat[format]
	}
	source, _ := schema["pattern"].(string)
	pattern := regexp.MustCompile(source)
	return PickRandom(randomSource, slices.DeleteFunc(slices.Clone(sampleStrings), func(text string) bool {
		return !pattern.MatchString(text) ||
			!isInRange(int64(utf8.RuneCountInString(text)), schema["minLength"], schema["maxLength"])
	})...)
}

func generateInteger(randomSource RandomSource, schema node) int64 {
	step, _ := schema["multipleOf"].(int64)
	return PickRandom(randomSource, slices.DeleteFunc(slices.Clone(sampleIntegers), func(number int64) bool {
		return !isInRange(number, schema["minimum"], schema["maximum"]) || number%max(step, 1) != 0
	})...)
}

func isInRange(number int64, minimum, maximum any) bool {
	low, hasLow := minimum.(int64)
	high, hasHigh := maximum.(int64)
	return (!hasLow || number >= low) && (!hasHigh || number <= high)
}

// generateAnyValue returns a value of a random JSON type, regardless of any schema.
func generateAnyValue(randomSource RandomSource) any {
	return PickRandom[any](randomSource,
		nil, true, "", PickRandom(randomSource, sampleStrings...), "UPPER_case", "trailing\n", int64(-1),
		PickRandom(randomSource, sampleIntegers...), 1.5, int64(1<<63-1),
		node{}, node{PickRandom(randomSource, mapKeys...): "x"}, []any{}, []any{nil}, []any{"a", int64(1)},
		[]any{node{"name": "a"}},
	)
}
