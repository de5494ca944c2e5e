package api

import (
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// ObjectRequest is the flat body of an instance or an add-on, split into its envelope and the fields of its spec.
type ObjectRequest struct {
	// ObjectRef has the kind and the namespace. Its name is the instance's, also for an add-on, and is empty if invalid.
	model.ObjectRef
	UID string
	// Generation is 0 if the body has none, which asks for a create.
	Generation int64
	// Labels is nil if the body has none.
	Labels        jsonvalue.Map
	LabelsVersion string
	Fields        jsonvalue.Map
	// Restored is set if the request creates a deleted add-on again.
	Restored RestoredMetadata

	// Err lists the errors of the envelope. The other fields still hold all that could be read, for a preview.
	Err error
	// IsUnreadable says that the body is not a flat object, so that Fields has no meaning.
	IsUnreadable bool
}

// ParseObjectRequest validates the envelope of body against the kind, namespace and instance name in the URL.
// urlRef has no name where the body supplies it. Errors are in the result's Err.
func ParseObjectRequest(urlRef model.ObjectRef, body any) *ObjectRequest {
	reader := newFieldReader(body)
	request := &ObjectRequest{ObjectRef: urlRef, Labels: reader.readMap("labels")}
	request.Fields, _ = model.SplitSpec(reader.fields)
	request.LabelsVersion = reader.readString("labelsVersion")

	// A create ignores the uid and the generation, so their errors are dropped where the URL has no name.
	preconditionReader := reader
	if urlRef.Name == "" && urlRef.Kind == kind.Instance {
		preconditionReader = newFieldReader(body)
	}
	request.UID = preconditionReader.readString("uid")
	request.Generation = readGeneration(preconditionReader)
	if request.Generation < 0 {
		preconditionReader.addError("must not be negative", "generation")
	}

	request.Err = checkIsFlatObject(body)
	if request.Err != nil {
		request.IsUnreadable = true
		return request
	}
	if urlRef.Kind == kind.Instance {
		request.Name = readName(reader, urlRef.Name)
	}
	namespace := reader.readString("namespace")
	if namespace != "" && namespace != urlRef.Namespace {
		reader.addError("differs from the namespace in the path. Leave it out, or make the two agree", "namespace")
	}
	validateLabelSyntax(reader, request.Labels)
	request.Err = reader.buildError()
	return request
}

// HasEditedLabels reports whether the body has labels that differ from those that LabelsVersion was computed from.
func (r *ObjectRequest) HasEditedLabels() bool {
	return r.Labels != nil && r.LabelsVersion != jsonvalue.ComputeDigest(r.Labels)
}

// checkIsFlatObject rejects a body that is no object, or that is a Kubernetes manifest.
func checkIsFlatObject(body any) error {
	fields, isObject := body.(jsonvalue.Map)
	if !isObject {
		return errNotAnObject
	}
	hasType := fields["apiVersion"] != nil || fields["kind"] != nil
	markerCount := 0
	for _, hasMarker := range []bool{hasType, fields["spec"] != nil, fields["metadata"] != nil} {
		if hasMarker {
			markerCount++
		}
	}
	// One marker alone can be a field of a spec.
	if markerCount > 1 {
		return problem.NewInvalid(problem.NewBodyError(nil, "this is a manifest, and %s", crd.FlatBodyHint))
	}
	return nil
}

func readGeneration(reader fieldReader) int64 {
	return readField[int64](reader, "generation", "must be an integer, as it was read")
}

// readName returns the field "name", or "" if it is invalid. If urlName is set, the field may be absent or equal to it.
func readName(reader fieldReader, urlName string) string {
	name, isString := reader.fields["name"].(string)
	switch {
	case !isString && reader.fields["name"] != nil:
		reader.addError(mustBeQuotedString, "name")
	case urlName != "" && (name == "" || name == urlName):
		return urlName
	case urlName != "":
		reader.addError("differs from the name in the path, and an instance cannot be renamed. "+
			"Leave it out, or make the two agree", "name")
	case name == "":
		reader.addError("is required", "name")
	case !IsValidName(name):
		reader.addError(NameRule, "name")
	default:
		return name
	}
	return ""
}
