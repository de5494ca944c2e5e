// Package validation turns a request into the spec and labels to write, and validates them without any I/O.
package validation

import (
	"bytes"
	"maps"
	"reflect"
	"slices"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// Change is the object that a request creates or replaces. Its Spec and Labels are unmasked.
type Change struct {
	model.ObjectRef
	Schema  catalog.Entry
	Request *api.ObjectRequest
	// Stored is the object to replace, or nil for a create.
	Stored *model.Object
	// IsFromCache says that Stored was not read for this change, and so may be out of date.
	IsFromCache bool

	Spec jsonvalue.Map
	// Annotations are set only on a create.
	Annotations jsonvalue.Map
	// Labels is nil to leave the stored labels unchanged.
	Labels jsonvalue.Map
	// LabelsDependOnStored says that Labels is correct only while the stored labels do not change.
	LabelsDependOnStored bool
	// Err lists the field errors. The change is complete even then, so that a preview can show it.
	Err error
}

// Links maps the kind of each link's target to the name that a spec has to refer to.
type Links map[*kind.Kind]string

// NewChange replaces the masks in request with the values in stored, which is nil for a create. It keeps the stored
// fields that a body cannot hold, sets the links, and validates the result.
func NewChange(
	schemas *catalog.Snapshot, ref model.ObjectRef, request *api.ObjectRequest, stored *model.Object, links Links,
) *Change {
	change := &Change{ObjectRef: ref, Schema: schemas.Kinds[ref.Kind], Request: request, Stored: stored}
	storedSpec := change.GetUnmaskedStoredSpec()
	spec, violations := credential.Unmask(request.Fields, storedSpec, credential.Mask)
	fieldErrors := convertViolations(nil, violations)
	change.Spec = spec
	if stored != nil {
		maps.Copy(change.Spec, stored.GetUnmaskedReservedFields())
	}
	change.SetLinks(links)
	// Without a published schema, only the API server can validate the spec.
	if change.Schema.State != catalog.Unpublished {
		fieldErrors = appendAtNewPaths(fieldErrors, change.Schema.ValidateSpec(change.Spec, storedSpec))
	}
	fieldErrors = appendAtNewPaths(fieldErrors, chart.ValidateSecretNames(change.Spec, storedSpec, change.Schema.Schema))
	fieldErrors = append(fieldErrors, change.resolveLabels()...)
	if ref.Kind == kind.Instance && stored == nil {
		if message := advice.ValidateName(ref.Name); message != "" {
			fieldErrors = append(fieldErrors, problem.NewBodyError(advice.NameField, "%s", message))
		}
	}
	change.Err = problem.AggregateFieldErrors(fieldErrors)
	return change
}

// resolveLabels sets Labels to the request's unmasked labels, unless the request leaves the stored ones unchanged.
func (c *Change) resolveLabels() []problem.FieldError {
	if c.Request.Labels == nil {
		return nil
	}
	var storedLabels jsonvalue.Map
	if c.Stored != nil {
		if !c.Request.HasEditedLabels() {
			return nil
		}
		storedLabels = c.Stored.GetUnmaskedLabels()
	}
	labels, violations := credential.Unmask(c.Request.Labels, storedLabels, credential.MaskLabels)
	c.Labels = labels
	c.LabelsDependOnStored = c.Request.LabelsVersion != "" || !reflect.DeepEqual(labels, c.Request.Labels)
	return convertViolations(jsonvalue.Path{"labels"}, violations)
}

func convertViolations(parent jsonvalue.Path, violations []credential.Violation) (fieldErrors []problem.FieldError) {
	for _, violation := range violations {
		fieldErrors = append(fieldErrors, problem.NewBodyError(parent.Join(violation.Path...), "%s", violation.Message))
	}
	return fieldErrors
}

// appendAtNewPaths appends the additional errors whose path has none in existing. A field with an unmatched mask
// would otherwise also be reported for not matching its pattern.
func appendAtNewPaths(existing, additional []problem.FieldError) []problem.FieldError {
	return append(existing, slices.DeleteFunc(additional, func(candidate problem.FieldError) bool {
		return slices.ContainsFunc(existing, func(other problem.FieldError) bool {
			return slices.Equal(candidate.Path, other.Path)
		})
	})...)
}

// GetUnmaskedStoredSpec returns the spec of Stored with its credentials, or nil for a create.
func (c *Change) GetUnmaskedStoredSpec() jsonvalue.Map {
	if c.Stored == nil {
		return nil
	}
	return c.Stored.GetUnmaskedSpec()
}

// SetLinks points the spec at each target. It sets no link that the published CRD lacks.
func (c *Change) SetLinks(links Links) {
	for target, name := range links {
		isSupported := c.Schema.HasLinkTo(target) || c.Schema.State == catalog.Unpublished
		if isSupported && jsonvalue.Get[string](c.Spec, target.Link, "name") != name {
			c.Spec[target.Link] = jsonvalue.Map{"name": name}
		}
	}
}

// IsStoredAs reports whether object already has the spec and labels of the change, whatever its generation.
func (c *Change) IsStoredAs(object *model.Object) bool {
	if object == nil || object.IsDeleting() || c.Err != nil {
		return false
	}
	if c.Request.UID != "" && c.Request.UID != object.UID {
		return false
	}
	spec := jsonvalue.Map{}
	maps.Copy(spec, object.GetUnmaskedReservedFields())
	maps.Copy(spec, c.Spec)
	if c.Schema.State == catalog.Published {
		spec = c.Schema.ApplyDefaults(spec)
	}
	labels := jsonvalue.Map{}
	if c.Stored == nil || c.Labels == nil {
		maps.Copy(labels, object.GetUnmaskedLabels()) // Admission may have added labels to a new object.
	}
	maps.Copy(labels, c.Labels)
	desired := jsonvalue.Encode([]any{spec, labels})
	actual := jsonvalue.Encode([]any{object.GetUnmaskedSpec(), object.GetUnmaskedLabels()})
	return bytes.Equal(desired, actual)
}

// BuildResource returns the resource that the change would leave, without what the API server adds.
func (c *Change) BuildResource() jsonvalue.Map {
	metadata := jsonvalue.Map{"name": c.Name, "namespace": c.Namespace}
	if c.Labels != nil {
		metadata["labels"] = c.Labels
	} else if c.Stored != nil {
		metadata["labels"] = c.Stored.GetUnmaskedLabels()
	}
	if len(c.Annotations) > 0 {
		metadata["annotations"] = c.Annotations
	}
	return c.Kind.BuildManifest(metadata, c.Spec)
}
