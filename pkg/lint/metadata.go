package lint

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/validation"
)

// validateMetadata validates the values in metadata. It sets Name and Namespace only if they are valid, because
// messages about other objects quote them, and an invalid one could be a credential.
func (o *object) validateMetadata(metadata jsonvalue.Map) {
	o.validateName(metadata["name"])
	o.validateNamespace(jsonvalue.Get[string](metadata, "namespace"))

	// kubectl accepts a label whose value is null.
	labels := maps.Clone(jsonvalue.Get[jsonvalue.Map](metadata, "labels"))
	maps.DeleteFunc(labels, func(_ string, value any) bool { return value == nil })
	o.addFieldErrors(jsonvalue.Path{"metadata"}, problem.SortFieldErrors(validation.ValidateLabels(labels)))

	for _, key := range jsonvalue.ListKeys(metadata) {
		if key == "name" || key == "namespace" {
			continue
		}
		if key == "labels" && labels != nil {
			continue
		}
		o.validateMetadataField(key, metadata[key])
	}
	o.checkAnnotationCredentials(jsonvalue.Get[jsonvalue.Map](metadata, "annotations"))
}

func (o *object) validateName(value any) {
	path := jsonvalue.Path{"metadata", "name"}
	if value == nil || value == "" {
		o.addError(path, "is required")
		return
	}
	name, isString := value.(string)
	if !isString {
		return // manifest.ValidateMetadata reports the wrong type.
	}
	if !api.IsValidName(name) {
		o.addError(path, api.NameRule)
		return
	}
	o.Name = name
	if o.kind != kind.Instance {
		return
	}
	if reason := advice.ValidateName(name); reason != "" {
		o.addError(path, "%s", reason)
	}
}

func (o *object) validateNamespace(namespace string) {
	if namespace != "" && !api.IsValidNamespace(namespace) {
		o.addError(jsonvalue.Path{"metadata", "namespace"}, api.NamespaceRule)
		return
	}
	o.Namespace = namespace
}

// validateMetadataField validates a field that Bridge's API does not accept, with the API server's own functions.
func (o *object) validateMetadataField(key string, value any) {
	path := jsonvalue.Path{"metadata", key}
	var objectMeta metav1.ObjectMeta
	if err := json.Unmarshal(jsonvalue.Encode(jsonvalue.Map{key: value}), &objectMeta); err != nil {
		o.addError(path, "has a value of the wrong type. If it is intended as a string, put it in quotes")
		return
	}
	fieldPath := field.NewPath(key)
	fieldErrors := slices.Concat(
		apivalidation.ValidateAnnotations(objectMeta.Annotations, fieldPath),
		apivalidation.ValidateFinalizers(objectMeta.Finalizers, fieldPath),
		apivalidation.ValidateOwnerReferences(objectMeta.OwnerReferences, fieldPath),
	)
	if len(fieldErrors) == 0 {
		return
	}
	detail := cmp.Or(fieldErrors[0].Detail, fieldErrors[0].Field+" is required")
	o.addError(path, "is not valid: %s", credential.Redactor{}.RedactText(detail))
}

// checkAnnotationCredentials adds warnings and not errors, because Bridge's API does not validate annotations, and the
// arbitrary keys that tools use cause false positives.
func (o *object) checkAnnotationCredentials(annotations jsonvalue.Map) {
	_, matches := credential.Mask(annotations)
	for _, match := range matches[:min(len(matches), problem.MaxFieldErrors)] {
		o.addWarning("credential", jsonvalue.Path{"metadata", "annotations"}.Join(match.Path...),
			"This annotation looks like a credential. If it is one, remove it and rotate it.")
	}
}

// checkDuplicateName warns if index already has an object with the same kind, key and directory.
func (o *object) checkDuplicateName(index objectIndex) {
	duplicate := index.findDuplicate(o)
	if duplicate == nil {
		return
	}
	o.addWarning("duplicate", jsonvalue.Path{"metadata", "name"},
		"This %s is also in %s. If both are applied, the later one replaces the other.",
		o.kind.Noun, duplicate.document.file)
}
