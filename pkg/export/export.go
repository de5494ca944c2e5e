// Package export converts an instance and its add-ons to a manifest, or to a draft of a new instance.
// Both omit masked values.
package export

import (
	"context"
	"fmt"
	"strings"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// applyHeader is the first line of an exported manifest. A client-side apply would drop each null value.
const applyHeader = "# kubectl apply --server-side -f FILE\n"

// Exporter exports the instances of one cluster.
type Exporter struct {
	store *store.Store
}

// New returns an Exporter.
func New(objects *store.Store) *Exporter {
	return &Exporter{store: objects}
}

// Manifest is an installation as a YAML stream.
type Manifest struct {
	YAML string
	// Omitted has the masked values that YAML omits.
	Omitted []problem.FieldError
}

// ListOmittedLocations returns the location of each omitted value in a draft.
func (m Manifest) ListOmittedLocations() []string {
	locations := make([]string, len(m.Omitted))
	for index, fieldError := range m.Omitted {
		locations[index] = fieldError.FormatLocation()
	}
	return locations
}

// ExportManifest returns an instance and its add-ons as YAML for kubectl apply (F7).
// Unless omitMasked is set, it fails if they have masked values.
func (e *Exporter) ExportManifest(ctx context.Context, namespace, name string, omitMasked bool) (string, error) {
	installation, err := e.store.GetReadableInstallation(ctx, namespace, name)
	if err != nil {
		return "", err
	}
	manifest, err := BuildManifest(installation)
	if err != nil {
		return "", err
	}
	if len(manifest.Omitted) > 0 && !omitMasked {
		rejection := problem.New(problem.MaskedValues,
			"the manifest would omit masked values, and applying it would delete them: %s. "+
				"Move them to Secrets first, or set omitHidden=true",
			strings.Join(manifest.ListOmittedLocations(), ", "))
		rejection.Errors = manifest.Omitted
		return "", rejection
	}
	return applyHeader + manifest.YAML, nil
}

// BuildManifest encodes installation without its masked values. YAML comments name what is omitted.
func BuildManifest(installation *model.Installation) (Manifest, error) {
	var manifest Manifest
	var documents []string
	for _, object := range installation.ListAll() {
		visible, maskedPaths := credential.OmitMasks(object.BuildManifest())
		document, err := jsonvalue.EncodeYAML(visible)
		if err != nil {
			return Manifest{}, err
		}
		fieldErrors, comments := describeOmittedValues(object.Kind, maskedPaths)
		manifest.Omitted = append(manifest.Omitted, fieldErrors...)
		documents = append(documents, comments+string(document))
	}
	manifest.YAML = strings.Join(documents, "---\n")
	for _, message := range installation.DescribeForbiddenAddons() {
		manifest.YAML = "# " + message + "\n" + manifest.YAML
	}
	return manifest, nil
}

// describeOmittedValues returns the paths of an object's masked values as field errors and as YAML comments.
func describeOmittedValues(objectKind *kind.Kind, paths []jsonvalue.Path) ([]problem.FieldError, string) {
	fieldErrors := make([]problem.FieldError, len(paths))
	for index, path := range paths {
		// A path in a request body has no leading "spec" or "metadata".
		fieldErrors[index] = problem.FieldError{Source: objectKind.Slug, Path: path[1:], Message: "is a masked value"}
	}
	fieldErrors = problem.LimitFieldErrors(fieldErrors)
	var comments strings.Builder
	for _, fieldError := range fieldErrors {
		fmt.Fprintf(&comments, "# A masked value is omitted at %q. Applying this deletes it.\n", fieldError.Path.String())
	}
	if remainingCount := len(paths) - len(fieldErrors); remainingCount > 0 {
		fmt.Fprintf(&comments, "# %d more masked values are omitted.\n", remainingCount)
	}
	return fieldErrors, comments.String()
}
