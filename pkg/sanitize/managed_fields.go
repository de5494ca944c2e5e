package sanitize

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

// These limits bound a ManagedFieldsEntry, since any user who may write an object chooses its keys and managers.
const (
	maxFieldCount = 20
	maxTextLength = 200
)

// ManagedFieldsEntry is a redacted and truncated item of metadata.managedFields.
type ManagedFieldsEntry struct {
	Manager string
	// Time is zero if the entry has none.
	Time time.Time
	// Fields are paths in spec and metadata. OmittedFieldCount counts those beyond maxFieldCount.
	Fields            []string
	OmittedFieldCount int
}

// DecodeManagedFields parses one item of metadata.managedFields. An entry for the status subresource has no fields.
func (s Sanitizer) DecodeManagedFields(item any) ManagedFieldsEntry {
	if jsonvalue.Get[string](item, "subresource") == "status" {
		return ManagedFieldsEntry{}
	}
	entry := ManagedFieldsEntry{Manager: s.redactAndTruncate(jsonvalue.Get[string](item, "manager"))}
	entry.Time, _ = time.Parse(time.RFC3339, jsonvalue.Get[string](item, "time")) // The time is optional.
	addField := func(path jsonvalue.Path) {
		if isSystemMetadata(path) {
			return
		}
		if len(entry.Fields) == maxFieldCount {
			entry.OmittedFieldCount++
			return
		}
		entry.Fields = append(entry.Fields, s.formatPath(path))
	}
	for _, rootKey := range []string{"spec", "metadata"} {
		if fieldSet := jsonvalue.Get[jsonvalue.Map](item, "fieldsV1", "f:"+rootKey); fieldSet != nil {
			walkFieldSet(jsonvalue.Path{rootKey}, fieldSet, addField)
		}
	}
	return entry
}

// formatPath redacts each key separately first, since a credential may no longer match in the formatted path.
func (s Sanitizer) formatPath(path jsonvalue.Path) string {
	masked := credential.MaskKeys(path)
	for index, key := range masked {
		masked[index] = s.redactor.RedactText(jsonvalue.Get[string](key))
	}
	return s.redactAndTruncate(masked.String())
}

func (s Sanitizer) redactAndTruncate(text string) string {
	redacted := s.redactor.RedactText(text)
	if runes := []rune(redacted); len(runes) > maxTextLength {
		return string(runes[:maxTextLength]) + "…"
	}
	return redacted
}

// walkFieldSet visits the leaves of a FieldsV1 set. A list is a leaf, because the keys of its items ("k:", "v:")
// contain their values.
func walkFieldSet(path jsonvalue.Path, fieldSet jsonvalue.Map, visit func(jsonvalue.Path)) {
	isLeaf := true
	for _, key := range jsonvalue.ListKeys(fieldSet) {
		if name, isField := strings.CutPrefix(key, "f:"); isField {
			isLeaf = false
			walkFieldSet(path.Join(name), jsonvalue.Get[jsonvalue.Map](fieldSet, key), visit)
		}
	}
	if isLeaf {
		visit(path)
	}
}

// isSystemMetadata reports whether path is metadata that the Operator or kubectl writes for its own use.
func isSystemMetadata(path jsonvalue.Path) bool {
	annotations := jsonvalue.Path{"metadata", "annotations"}
	return path.HasPrefix(jsonvalue.Path{"metadata", "finalizers"}) ||
		slices.Equal(path, annotations) ||
		path.HasPrefix(annotations.Join(corev1.LastAppliedConfigAnnotation))
}
