package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

// selectExportedMetadata returns what a manifest needs beside its name and labels, so that applying it removes nothing.
// Finalizers and owner references count only if kubectl set them: an apply does not remove the others, and they are
// meaningless in another cluster.
func selectExportedMetadata(metadata jsonvalue.Map) jsonvalue.Map {
	var exported jsonvalue.Map // Most objects have none, and a nil map takes no memory.
	setField := func(field string, value any) {
		if exported == nil {
			exported = jsonvalue.Map{}
		}
		exported[field] = value
	}
	annotations := maps.Clone(jsonvalue.Get[jsonvalue.Map](metadata, "annotations"))
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	if len(annotations) > 0 {
		setField("annotations", annotations)
	}
	for _, field := range []string{"finalizers", "ownerReferences"} {
		items := slices.DeleteFunc(slices.Clone(jsonvalue.Get[[]any](metadata, field)), func(item any) bool {
			return !isSetByKubectl(metadata, field, item)
		})
		if len(items) > 0 {
			setField(field, items)
		}
	}
	return exported
}

// isSetByKubectl reports whether a kubectl field manager owns item in the list metadata[field].
func isSetByKubectl(metadata jsonvalue.Map, field string, item any) bool {
	itemKey := fmt.Sprintf("v:%q", item)
	if uid := jsonvalue.Get[string](item, "uid"); uid != "" {
		itemKey = fmt.Sprintf(`k:{"uid":%q}`, uid)
	}
	return slices.ContainsFunc(jsonvalue.Get[[]any](metadata, "managedFields"), func(entry any) bool {
		isOwner := jsonvalue.Get[any](entry, "fieldsV1", "f:metadata", "f:"+field, itemKey) != nil
		return isOwner && strings.HasPrefix(jsonvalue.Get[string](entry, "manager"), "kubectl")
	})
}

// findAnnotationCredentials also searches the copies of the object that kubectl and similar tools store in annotations,
// since admission and the Operator may quote those.
func findAnnotationCredentials(annotations jsonvalue.Map) (allMatches []credential.Match) {
	for key, annotation := range annotations {
		fields := parseCopiedSpec(annotation)
		if fields == nil {
			fields = jsonvalue.Map{key: annotation}
		}
		_, matches := credential.Mask(fields)
		allMatches = append(allMatches, matches...)
	}
	return allMatches
}

// parseCopiedSpec returns the spec in an annotation that holds a copy of the object, or nil.
func parseCopiedSpec(annotation any) jsonvalue.Map {
	text := jsonvalue.Get[string](annotation)
	if !strings.HasPrefix(text, "{") {
		return nil
	}
	copied, _ := jsonvalue.Decode([]byte(text)) // If it is not JSON, it is not a copy.
	return jsonvalue.Get[jsonvalue.Map](copied, "spec")
}

// getRestorableAnnotations returns the annotations with their credentials masked, and without copies of the object.
func (o *Object) getRestorableAnnotations() jsonvalue.Map {
	annotations := maps.Clone(jsonvalue.Get[jsonvalue.Map](o.metadata, "annotations"))
	maps.DeleteFunc(annotations, func(_ string, annotation any) bool { return parseCopiedSpec(annotation) != nil })
	if len(annotations) == 0 {
		return nil
	}
	masked, _ := credential.MaskWithSecrets(annotations, o.passwords)
	return masked
}

// BuildManifest returns the object without what the API server sets, and with its credentials masked.
func (o *Object) BuildManifest() jsonvalue.Map {
	metadata := jsonvalue.Map{"name": o.Name, "namespace": o.Namespace}
	maps.Copy(metadata, o.metadata)
	if annotations := jsonvalue.Get[jsonvalue.Map](metadata, "annotations"); annotations != nil {
		metadata["annotations"], _ = credential.MaskWithSecrets(annotations, o.passwords)
	}
	if len(o.labels) > 0 {
		metadata["labels"] = o.GetLabels()
	}
	manifest := o.Kind.BuildManifest(metadata, o.GetSpec())
	if !o.HasSpec() {
		delete(manifest, "spec") // An empty spec would be given the defaults.
	}
	return manifest
}
