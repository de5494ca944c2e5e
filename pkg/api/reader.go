// Package api parses the bodies of API requests into typed requests, and validates the fields that are not a spec's.
package api

import (
	"slices"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

const mustBeQuotedString = "must be a string: put it in quotes"

var errNotAnObject = problem.NewInvalid(problem.NewBodyError(nil, "the body must be an object"))

// fieldReader reads one object of a body. It shares its list of field errors with the readers of nested objects.
type fieldReader struct {
	fields jsonvalue.Map
	path   jsonvalue.Path
	errors *[]problem.FieldError
}

// newFieldReader reads the top level of a body. A body that is not an object has no fields.
func newFieldReader(body any) fieldReader {
	return fieldReader{fields: jsonvalue.Get[jsonvalue.Map](body), errors: new([]problem.FieldError)}
}

// newChild returns the reader of value, which is at relativePath below this reader's object.
func (r fieldReader) newChild(value any, relativePath ...any) fieldReader {
	return fieldReader{fields: jsonvalue.Get[jsonvalue.Map](value), path: r.path.Join(relativePath...), errors: r.errors}
}

// addError records a field error at relativePath, unless the list is full.
func (r fieldReader) addError(message string, relativePath ...any) {
	if !r.isFull() {
		*r.errors = append(*r.errors, problem.NewBodyError(r.path.Join(relativePath...), "%s", message))
	}
}

func (r fieldReader) isFull() bool {
	return len(*r.errors) >= problem.MaxFieldErrors
}

// buildError returns the 422 with all field errors so far, or nil.
func (r fieldReader) buildError() error {
	return problem.AggregateFieldErrors(*r.errors)
}

// rejectUnknownFields adds an error for each field other than known and "$schema".
func (r fieldReader) rejectUnknownFields(known ...string) {
	message := "is not a known field. This object has only " + strings.Join(known, ", ")
	for _, key := range jsonvalue.ListKeys(r.fields) {
		if key != "$schema" && !slices.Contains(known, key) {
			r.addError(message, key)
		}
	}
}

func (r fieldReader) readString(key string) string {
	return readField[string](r, key, "must be a string")
}

func (r fieldReader) readBool(key string) bool {
	return readField[bool](r, key, "must be true or false")
}

func (r fieldReader) readMap(key string) jsonvalue.Map {
	return readField[jsonvalue.Map](r, key, "must be an object")
}

// readField returns an optional field, in which null counts as absent. Another type than T adds typeMessage.
func readField[T any](r fieldReader, key, typeMessage string) T {
	value, hasType := r.fields[key].(T)
	if !hasType && r.fields[key] != nil {
		r.addError(typeMessage, key)
	}
	return value
}
