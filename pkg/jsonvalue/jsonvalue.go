// Package jsonvalue handles JSON values in the form that Kubernetes calls unstructured:
// map[string]any, []any, string, int64, float64, bool and nil.
package jsonvalue

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
)

// Map is a JSON object.
type Map = map[string]any

// Get returns the value at the nested keys, or T's zero value if it is missing or has another type. It never panics,
// because a stored object can have a value of any type in any field.
func Get[T any](value any, keys ...string) T {
	for _, key := range keys {
		object, _ := value.(Map)
		value = object[key]
	}
	typed, _ := value.(T)
	return typed
}

// ListKeys returns the sorted keys of object.
func ListKeys[V any](object map[string]V) []string {
	return slices.Sorted(maps.Keys(object))
}

// ComputeDigest returns a 16-digit hexadecimal hash of value. Equal values have equal digests.
func ComputeDigest(value any) string {
	sum := sha256.Sum256(Encode(value))
	return hex.EncodeToString(sum[:8])
}

// Walk calls visit for value and all its descendants, in pre-order and with keys sorted. The path is reused between
// calls, so visit must clone it to store it.
func Walk(value any, visit func(Path, any)) {
	walkValue(make(Path, 0, 16), value, visit)
}

func walkValue(path Path, value any, visit func(Path, any)) {
	visit(path, value)
	switch value := value.(type) {
	case Map:
		for _, key := range ListKeys(value) {
			walkValue(append(path, key), value[key], visit)
		}
	case []any:
		for index, item := range value {
			walkValue(append(path, index), item, visit)
		}
	}
}
