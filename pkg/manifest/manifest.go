// Package manifest parses Kubernetes manifests, or a Helm values file, into the parts of a draft.
package manifest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

// Draft is the initial content of a draft, imported from manifests or copied from an instance.
type Draft struct {
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	// Parts maps a kind's Slug to the spec fields and the labels of that object.
	Parts jsonvalue.Map `json:"parts"`
	// Values is set, and Parts is empty, if the input is a Helm values file.
	Values jsonvalue.Map `json:"values,omitzero"`
	// Notes has a message for each document or field of the input that was omitted.
	Notes []string `json:"notes"`
	// Source is a digest of the objects from which a duplicate was copied.
	Source string `json:"source,omitempty"`
}

// ParseDraft converts decoded YAML documents, which are manifests or one Helm values file, to a Draft.
// namespace and name identify the instance, unless documents has an instance manifest that sets them.
func ParseDraft(documents []any, namespace, name string) (*Draft, error) {
	var manifests []jsonvalue.Map
	for _, document := range documents {
		for _, manifest := range ExpandLists(document) {
			manifests = append(manifests, manifest)
		}
	}
	hasNonMap := slices.ContainsFunc(manifests, func(manifest jsonvalue.Map) bool { return manifest == nil })
	if len(manifests) == 0 || hasNonMap {
		return nil, newInvalidError("expected a manifest or a Helm values file")
	}
	draft := &Draft{Parts: jsonvalue.Map{}}
	if len(documents) == 1 && !hasManifestField(documents[0]) {
		draft.Values = jsonvalue.Get[jsonvalue.Map](documents[0])
		draft.addNote("This was read as a Helm values file. " +
			"It is now the chart values, and the rest of the draft is unchanged.")
		return draft, nil
	}
	// The instance is added before the add-ons, which need its name.
	slices.SortStableFunc(manifests, func(a, b jsonvalue.Map) int { return findKindIndex(a) - findKindIndex(b) })
	for _, manifest := range manifests {
		kindIndex := findKindIndex(manifest)
		if kindIndex < 0 {
			draft.addNote("A document of kind %.63q was skipped.", jsonvalue.Get[string](manifest, "kind"))
			continue
		}
		instanceKey := kind.ObjectKey{Namespace: cmp.Or(draft.Namespace, namespace), Name: cmp.Or(draft.Name, name)}
		if err := draft.addPart(kind.All[kindIndex], manifest, instanceKey); err != nil {
			return nil, err
		}
	}
	if len(draft.Parts) == 0 {
		kindNames := kind.MapKinds(func(k *kind.Kind) string { return k.Name })
		return nil, newInvalidError("expected one of the kinds %v of %s", kindNames, kind.GroupVersion)
	}
	return draft, nil
}

func hasManifestField(document any) bool {
	return slices.ContainsFunc([]string{"apiVersion", "kind", "metadata", "spec"}, func(key string) bool {
		return jsonvalue.Get[any](document, key) != nil
	})
}

// findKindIndex returns the index of the manifest's kind in kind.All, or -1.
func findKindIndex(manifest jsonvalue.Map) int {
	name := jsonvalue.Get[string](manifest, "kind")
	return slices.IndexFunc(kind.All, func(k *kind.Kind) bool { return k.Name == name })
}

// addPart converts a manifest of kind k to a part of the draft for the instance instanceKey.
func (d *Draft) addPart(k *kind.Kind, manifest jsonvalue.Map, instanceKey kind.ObjectKey) error {
	if d.Parts[k.Slug] != nil {
		return newInvalidError("there is more than one %s, and a draft can have only one", k.Name)
	}
	if err := validatePart(k, manifest); err != nil {
		return err
	}
	metadata := jsonvalue.Get[jsonvalue.Map](manifest, "metadata")
	part := jsonvalue.Map{}
	maps.Copy(part, jsonvalue.Get[jsonvalue.Map](manifest, "spec"))

	// noteIgnoredField adds a note if a field that the draft omits has another value than the implied one.
	noteIgnoredField := func(field string, actual any, implied, reason string) {
		if actual != nil && actual != any(implied) {
			d.addNote("The %s's %s is not used: %s.", k.Noun, field, reason)
		}
	}
	if k == kind.Instance {
		d.Name = jsonvalue.Get[string](metadata, "name")
		d.Namespace = jsonvalue.Get[string](metadata, "namespace")
	} else {
		noteIgnoredField("name", metadata["name"], k.DeriveName(instanceKey.Name),
			"a new add-on is named after its instance, and an existing one keeps its name")
		noteIgnoredField("namespace", metadata["namespace"], instanceKey.Namespace,
			"an add-on is created in the namespace of its instance")
	}
	for _, targetKind := range kind.All {
		impliedName := instanceKey.Name
		if targetKind != kind.Instance {
			impliedName = targetKind.DeriveName(cmp.Or(d.Name, instanceKey.Name))
		}
		noteIgnoredField(targetKind.Link, jsonvalue.Get[any](part, targetKind.Link, "name"), impliedName,
			"Bridge links the parts of a draft to each other")
		delete(part, targetKind.Link)
	}
	for _, field := range []string{"annotations", "finalizers", "ownerReferences", "generateName"} {
		noteIgnoredField("metadata."+field, metadata[field], "", "Bridge does not edit that field")
	}
	// Labels of the wrong type are copied too, so that validating the draft reports them.
	labels := metadata["labels"]
	if len(jsonvalue.Get[jsonvalue.Map](labels)) > 0 || !isNullOrType[jsonvalue.Map](labels) {
		part["labels"] = labels
	}
	d.Parts[k.Slug] = part
	return nil
}

// validatePart returns the first error that prevents converting a manifest of kind k to a part.
func validatePart(k *kind.Kind, manifest jsonvalue.Map) error {
	if fieldErrors := ValidateMetadata(manifest); len(fieldErrors) > 0 {
		return newInvalidError("the %s's %s %s", k.Name, fieldErrors[0].Path, fieldErrors[0].Message)
	}
	for _, key := range jsonvalue.ListKeys(jsonvalue.Get[jsonvalue.Map](manifest, "spec")) {
		if crd.IsEnvelopeField(key) {
			return newInvalidError("Bridge cannot set spec.%s. If it belongs under metadata, move it there", key)
		}
	}
	return nil
}

// addNote appends a redacted message to Notes, up to problem.MaxFieldErrors.
func (d *Draft) addNote(format string, args ...any) {
	if len(d.Notes) < problem.MaxFieldErrors {
		d.Notes = append(d.Notes, credential.Redactor{}.RedactText(fmt.Sprintf(format, args...)))
	}
}

func newInvalidError(format string, args ...any) error {
	message := credential.Redactor{}.RedactText(fmt.Sprintf(format, args...))
	return problem.NewInvalid(problem.NewBodyError(nil, "%s", message))
}
