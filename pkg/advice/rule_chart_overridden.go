package advice

import (
	"reflect"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// checkOverriddenFields warns of each spec field that has no effect because chart.values sets a different value.
func checkOverriddenFields(e *evaluator) {
	// A null in chart.values can override several fields. It is reported only for the first.
	reportedPointers := map[string]bool{}
	for _, typedField := range chart.TypedFields {
		fieldValue := typedField.GetValue(e.spec)
		if fieldValue == nil {
			continue
		}
		override := chart.GetInlineValue(e.spec, typedField.Value)
		if !override.IsDetermined || reflect.DeepEqual(override.Value, fieldValue) {
			continue
		}
		pointer := override.Path.FormatPointer()
		fieldPath := chart.ParsePath(typedField.Field)
		if reportedPointers[pointer] || !e.isSetByUser(fieldPath) {
			continue
		}
		reportedPointers[pointer] = true
		e.addWarning("overridden", fieldPath, "This field has no effect, because the chart value %s overrides it. "+
			"To keep the current configuration, set this field to that value. To use this field, remove that value.",
			override.Path[len(chart.ValuesPath):])
	}
}

// isSetByUser reports whether the instance's field at path has a value that did not come from the CRD's default.
// If SpecsAreDefaulted is true, a value that equals the default counts as the default.
func (e *evaluator) isSetByUser(path jsonvalue.Path) bool {
	value := path.Resolve(e.Specs[kind.Instance])
	if value == nil {
		return false
	}
	if !e.SpecsAreDefaulted {
		return true
	}
	schema := jsonvalue.Get[any](e.Schema.GetRawSchema(), "properties", "spec")
	for _, key := range path {
		schema = jsonvalue.Get[any](schema, "properties", jsonvalue.Get[string](key))
	}
	return !reflect.DeepEqual(value, jsonvalue.Get[any](schema, "default"))
}
