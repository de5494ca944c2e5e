package manifest

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

var (
	topLevelFields = []string{"apiVersion", "kind", "metadata", "spec", "status"}
	// metadataFields omits the first key of SwaggerDoc, "", which documents the type itself.
	metadataFields = jsonvalue.ListKeys(metav1.ObjectMeta{}.SwaggerDoc())[1:]
)

// ValidateMetadata checks apiVersion, and the top-level and metadata fields whose wrong name or type would cause data
// to be dropped silently. It returns at most problem.MaxFieldErrors errors, with paths relative to manifest.
func ValidateMetadata(manifest jsonvalue.Map) []problem.FieldError {
	var fieldErrors []problem.FieldError
	addError := func(path jsonvalue.Path, format string, args ...any) {
		if len(fieldErrors) < problem.MaxFieldErrors {
			fieldErrors = append(fieldErrors, problem.NewBodyError(path, format, args...))
		}
	}
	if manifest["apiVersion"] != nil && jsonvalue.Get[string](manifest, "apiVersion") != kind.GroupVersion.String() {
		addError(jsonvalue.Path{"apiVersion"},
			"must be %s. Bridge supports no other version, including v1beta1", kind.GroupVersion)
	}
	for _, key := range jsonvalue.ListKeys(manifest) {
		requiresMap := key == "spec" || key == "metadata"
		if !slices.Contains(topLevelFields, key) {
			addError(jsonvalue.Path{key}, "is not part of a manifest. Indent it to put it under spec")
		} else if requiresMap && !isNullOrType[jsonvalue.Map](manifest[key]) {
			addError(jsonvalue.Path{key}, "must be a map of fields")
		}
	}
	metadata := jsonvalue.Get[jsonvalue.Map](manifest, "metadata")
	for _, key := range jsonvalue.ListKeys(metadata) {
		requiresString := key == "name" || key == "namespace"
		if !slices.Contains(metadataFields, key) {
			addError(jsonvalue.Path{"metadata", key},
				"is not a known field. The nearest is %q", crd.FindNearestName(key, metadataFields))
		} else if requiresString && !isNullOrType[string](metadata[key]) {
			addError(jsonvalue.Path{"metadata", key}, "must be a string: put it in quotes")
		}
	}
	return fieldErrors
}

func isNullOrType[T any](value any) bool {
	_, hasType := value.(T)
	return hasType || value == nil
}
