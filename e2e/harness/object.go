package harness

import (
	"encoding/json"
	"strconv"
	"strings"

	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Object is a JSON object: a request body, a response body or a stored object. A path separates keys and indexes
// with dots, as in "items.0.name". No method modifies its receiver.
type Object map[string]any

// EncodeJSON returns the JSON encoding of value, and panics on an error.
func EncodeJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // Gomega cannot be used here: tables build their values before the suite runs.
	}
	return string(text)
}

// normalizeValue returns a deep copy of value that consists of maps, slices and scalars, with integers as int64.
func normalizeValue(value any) any {
	var copied any
	if err := kjson.Unmarshal([]byte(EncodeJSON(value)), &copied); err != nil {
		panic(err)
	}
	return copied
}

func toObject(value any) Object {
	object, _ := normalizeValue(value).(map[string]any)
	return object
}

func lookUpPath(value any, keys []string) any {
	for _, key := range keys {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			index, err := strconv.Atoi(key)
			if err != nil || index >= len(parent) {
				return nil
			}
			value = parent[index]
		default:
			return nil
		}
	}
	return value
}

// GetValue returns the value at a path, or nil.
func (o Object) GetValue(path string) any {
	return lookUpPath(normalizeValue(o), strings.Split(path, "."))
}

// GetString returns the string at a path, or "".
func (o Object) GetString(path string) string {
	text, _ := o.GetValue(path).(string)
	return text
}

// GetInt returns the integer at a path, or 0.
func (o Object) GetInt(path string) int64 {
	number, _ := o.GetValue(path).(int64)
	return number
}

// GetObject returns the object at a path, or nil.
func (o Object) GetObject(path string) Object {
	return toObject(o.GetValue(path))
}

// GetList returns the objects in the list at a path.
func (o Object) GetList(path string) []Object {
	items, _ := o.GetValue(path).([]any)
	objects := make([]Object, len(items))
	for i, item := range items {
		objects[i] = toObject(item)
	}
	return objects
}

// GetFieldValues returns the string at field for every item of the list at path.
func (o Object) GetFieldValues(path, field string) []string {
	texts := []string{}
	for _, item := range o.GetList(path) {
		texts = append(texts, item.GetString(field))
	}
	return texts
}

// With returns a copy with value at path. It creates missing parent objects.
func (o Object) With(path string, value any) Object {
	copied := Object{}
	if o != nil {
		copied = toObject(o)
	}
	keys := strings.Split(path, ".")
	for i, key := range keys {
		next := lookUpPath(map[string]any(copied), keys[:i+1])
		if i == len(keys)-1 {
			next = normalizeValue(value)
		} else if next == nil {
			next = map[string]any{}
		}
		switch parent := lookUpPath(map[string]any(copied), keys[:i]).(type) {
		case []any:
			index, _ := strconv.Atoi(key)
			parent[index] = next
		default:
			parent.(map[string]any)[key] = next
		}
	}
	return copied
}

// Without returns a copy that lacks the fields at the paths.
func (o Object) Without(paths ...string) Object {
	copied := toObject(o)
	for _, path := range paths {
		keys := strings.Split(path, ".")
		if parent, ok := lookUpPath(map[string]any(copied), keys[:len(keys)-1]).(map[string]any); ok {
			delete(parent, keys[len(keys)-1])
		}
	}
	return copied
}

// GomegaString shows the object as JSON in a failure.
func (o Object) GomegaString() string {
	return truncateText(EncodeJSON(o))
}

func truncateText(text string) string {
	const limit = 3000
	if len(text) > limit {
		return text[:limit] + "…"
	}
	return text
}
