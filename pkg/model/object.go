// Package model holds instances and add-ons as immutable objects whose credentials are masked.
package model

import (
	"bytes"
	"slices"
	"strings"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// Object is an instance or an add-on. Only the methods in unmasked.go return credentials.
// It is immutable, and holds its spec and status as JSON, which takes an eighth of the memory of decoded values.
type Object struct {
	ObjectRef
	UID        string
	Generation int64
	Info       Info

	ResourceVersion string
	HasFinalizers   bool
	// HasMaskedKey says that a key in the spec is itself a credential.
	HasMaskedKey bool

	labels jsonvalue.Map
	// metadata has the annotations, finalizers and owner references that an export needs.
	metadata jsonvalue.Map
	// fields is the part of the spec that a body holds. reserved is the rest: the links, and
	// any field that is named like one of the envelope's. Without a spec, reserved is nil.
	fields   []byte
	reserved jsonvalue.Map

	// passwords are all that the status may quote: the object's own, and those of the history.
	passwords []string
	history   *PasswordList
	// MayQuoteAddons is true of an instance whose status must not be served before its add-ons have been read.
	MayQuoteAddons bool

	body body
}

// NewObject is the only way from a resource to an Object, and so the one function that masks its credentials.
// lookup, which may be nil, supplies further passwords to redact from the status.
func NewObject(objectKind *kind.Kind, resource jsonvalue.Map, lookup PasswordLookup) *Object {
	metadata := jsonvalue.Get[jsonvalue.Map](resource, "metadata")
	getString := func(key string) string { return jsonvalue.Get[string](metadata, key) }
	fields, reserved := SplitSpec(resource["spec"])
	tool := findManagingTool(metadata)
	object := &Object{
		ObjectRef:       NewObjectRef(objectKind, getString("namespace"), getString("name")),
		UID:             getString("uid"),
		Generation:      jsonvalue.Get[int64](metadata, "generation"),
		ResourceVersion: getString("resourceVersion"),
		HasFinalizers:   len(jsonvalue.Get[[]any](metadata, "finalizers")) > 0,
		Info: Info{
			CreatedAt:     getString("creationTimestamp"),
			DeletingSince: getString("deletionTimestamp"),
			ManagedBy:     tool.name,
			ManagedEffect: tool.effect,
		},
		labels:   jsonvalue.Get[jsonvalue.Map](metadata, "labels"),
		metadata: selectExportedMetadata(metadata),
		fields:   jsonvalue.Encode(fields),
		reserved: reserved,
	}

	maskedFields, fieldMatches := credential.Mask(fields)
	maskedReserved, reservedMatches := credential.Mask(reserved)
	maskedMetadata, labelMatches := credential.MaskLabels(jsonvalue.Map{"labels": object.labels})
	matches := slices.Concat(fieldMatches, reservedMatches, labelMatches)
	// The path of a match has the mask in place of a key that is a credential, and then resolves to nothing.
	object.HasMaskedKey = slices.ContainsFunc(fieldMatches, func(match credential.Match) bool {
		return match.Path.Resolve(fields) == nil
	})

	var ownPasswords []string
	annotationMatches := findAnnotationCredentials(jsonvalue.Get[jsonvalue.Map](metadata, "annotations"))
	for _, match := range append(annotationMatches, matches...) {
		ownPasswords = append(ownPasswords, match.Secrets...)
	}
	if lookup != nil {
		object.history = lookup(object.GetInstanceKey())
	}
	object.passwords = object.history.MergePasswords(ownPasswords)

	object.body.envelope = object.encodeEnvelope(jsonvalue.Get[jsonvalue.Map](maskedMetadata, "labels"), maskedReserved)
	object.body.fields = object.fields
	if len(matches) > 0 {
		object.body.fields = jsonvalue.Encode(maskedFields)
		object.Info.Notices = Notices{buildMaskedValuesNotice(object, matches)}
	}
	object.setStatus(maskedFields, resource["status"])
	return object
}

// SplitSpec separates the fields that a body holds from the reserved ones. reserved is nil only if spec is.
func SplitSpec(spec any) (fields, reserved jsonvalue.Map) {
	if spec == nil {
		return jsonvalue.Map{}, nil
	}
	members, isObject := spec.(jsonvalue.Map)
	if !isObject {
		// A read must not fail on, or drop, a stored value of an unexpected type.
		return jsonvalue.Map{"spec": spec}, jsonvalue.Map{}
	}
	fields = jsonvalue.Map{}
	reserved = jsonvalue.Map{}
	for key, value := range members {
		if crd.IsReserved(key) {
			reserved[key] = value
		} else {
			fields[key] = value
		}
	}
	return fields, reserved
}

// GetLinkTo returns the name of the object of the kind target that this one links to, or "".
func (o *Object) GetLinkTo(target *kind.Kind) string {
	return jsonvalue.Get[string](o.reserved, target.Link, "name")
}

// GetInstanceKey returns the key of the object if it is an instance, and otherwise that of its instance.
func (o *Object) GetInstanceKey() kind.ObjectKey {
	if o.Kind == kind.Instance {
		return o.ObjectKey
	}
	return kind.ObjectKey{Namespace: o.Namespace, Name: o.GetLinkTo(kind.Instance)}
}

// IsDeleting reports whether a deletion is waiting on a finalizer.
func (o *Object) IsDeleting() bool {
	return o.Info.DeletingSince != ""
}

// GetSpec returns the whole spec, links included, with its credentials masked.
func (o *Object) GetSpec() jsonvalue.Map {
	masked, _ := credential.Mask(o.GetUnmaskedSpec())
	return masked
}

// GetLabels returns the labels with their credentials masked.
func (o *Object) GetLabels() jsonvalue.Map {
	masked, _ := credential.MaskLabels(o.labels)
	return masked
}

// EstimateSize returns the approximate memory use of the object, in bytes.
func (o *Object) EstimateSize() int {
	const overhead = 1536
	size := overhead + cap(o.fields) + 2*cap(o.body.envelope) + cap(o.body.status)
	for _, annotation := range jsonvalue.Get[jsonvalue.Map](o.metadata, "annotations") {
		size += len(jsonvalue.Get[string](annotation))
	}
	if len(o.passwords) > 0 {
		size += cap(o.body.fields) + len(strings.Join(o.passwords, ""))
	}
	return size
}

// WithSharedSpec returns a copy that uses the encoded spec of other if the two are equal, and otherwise o.
func (o *Object) WithSharedSpec(other *Object) *Object {
	if !bytes.Equal(o.fields, other.fields) {
		return o
	}
	shared := *o
	shared.fields = other.fields
	shared.body.fields = other.body.fields
	return &shared
}

// WithServerState returns a copy with what a replace keeps of stored: its uid, info, finalizers and annotations.
func (o *Object) WithServerState(stored *Object) *Object {
	merged := *o
	merged.UID = stored.UID
	merged.Info = stored.Info
	merged.HasFinalizers = stored.HasFinalizers
	merged.metadata = stored.metadata
	merged.passwords = stored.passwords
	return &merged
}

// HasSpec reports whether the resource has a spec, even an empty one.
func (o *Object) HasSpec() bool {
	return o.reserved != nil
}
