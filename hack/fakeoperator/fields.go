package fakeoperator

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/rand"
)

// getField returns the value at the dot-separated path in fields, or nil if it is absent.
func getField(fields map[string]any, path string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(fields, strings.Split(path, ".")...)
	return value
}

func getString(fields map[string]any, path string) string {
	text, _ := getField(fields, path).(string)
	return text
}

func getMap(fields map[string]any, path string) map[string]any {
	nested, _ := getField(fields, path).(map[string]any)
	return nested
}

// computeDigest returns a deterministic hash of parts with length characters, in the alphabet that Kubernetes uses for
// generated names.
func computeDigest(length int, parts ...any) string {
	encoded, _ := json.Marshal(parts) // Marshal cannot fail on API types and decoded JSON.
	return rand.SafeEncodeString(fmt.Sprintf("%x", sha256.Sum256(encoded)))[:length]
}

func getMapList(fields map[string]any, path string) (entries []map[string]any) {
	list, _ := getField(fields, path).([]any)
	for _, item := range list {
		entry, _ := item.(map[string]any)
		entries = append(entries, entry)
	}
	return entries
}
