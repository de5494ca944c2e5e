package model

import (
	"maps"

	"kubectl-bridge/pkg/jsonvalue"
)

// GetUnmaskedSpec returns a copy of the whole spec, credentials included. It is only for building a write.
func (o *Object) GetUnmaskedSpec() jsonvalue.Map {
	decoded, _ := jsonvalue.Decode(o.fields) // newObject encoded it.
	spec := jsonvalue.Get[jsonvalue.Map](decoded)
	maps.Copy(spec, o.reserved)
	return spec
}

// GetUnmaskedLabels returns the labels, credentials included. The caller must not modify them.
func (o *Object) GetUnmaskedLabels() jsonvalue.Map {
	return o.labels
}

// GetUnmaskedReservedFields returns the spec fields that a body cannot hold, or nil if the object has no spec.
// The caller must not modify them.
func (o *Object) GetUnmaskedReservedFields() jsonvalue.Map {
	return o.reserved
}

// ListPasswords returns every known password that text about the object may quote.
func (o *Object) ListPasswords() []string {
	return o.passwords
}
