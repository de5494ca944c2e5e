package problem

import (
	"fmt"
	"slices"
	"strings"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

const (
	// MaxFieldErrors limits the number of field errors in one problem, and so the cost of formatting their messages.
	MaxFieldErrors = 200
	// maxPathBytes limits the total size of their paths, each of which repeats the keys of all its ancestors.
	maxPathBytes = 256 << 10
)

// The values of FieldError.Source for the parts of a request.
const (
	Body  = "body"
	Path  = "path"
	Query = "query"
)

// FieldError is a validation error for one field.
type FieldError struct {
	// Source is Body, Path, Query, or the slug of a stored object's kind.
	Source  string
	Path    jsonvalue.Path
	Message string
}

// NewBodyError returns an error for a field of the body. A key can itself be a credential, so the path is masked.
func NewBodyError(path jsonvalue.Path, format string, args ...any) FieldError {
	return FieldError{Source: Body, Path: credential.MaskKeys(path), Message: fmt.Sprintf(format, args...)}
}

// NewParameterError returns an error for the parameter name, whose source is Path or Query.
func NewParameterError(source, name, message string) FieldError {
	return FieldError{Source: source, Path: credential.MaskKeys(jsonvalue.Path{name}), Message: message}
}

// LimitFieldErrors truncates errs to MaxFieldErrors and maxPathBytes. It never removes the first error.
func LimitFieldErrors(errs []FieldError) []FieldError {
	pathBytes := 0
	for index, err := range errs {
		if index == MaxFieldErrors || pathBytes > maxPathBytes {
			return errs[:index]
		}
		pathBytes += err.Path.EstimateSize()
	}
	return errs
}

// SortFieldErrors applies LimitFieldErrors, sorts the errors and removes duplicates.
func SortFieldErrors(errs []FieldError) []FieldError {
	errs = LimitFieldErrors(errs)
	compareErrors := func(a, b FieldError) int { return strings.Compare(a.String(), b.String()) }
	slices.SortFunc(errs, compareErrors)
	return slices.CompactFunc(errs, func(a, b FieldError) bool {
		return compareErrors(a, b) == 0 && slices.Equal(a.Path, b.Path)
	})
}

// FormatLocation returns the source and the path in a human-readable form, such as body.a[0].b.
func (f FieldError) FormatLocation() string {
	return jsonvalue.Path{f.Source}.Join(f.Path...).String()
}

func (f FieldError) String() string {
	switch {
	case f.Source != Body:
		return f.FormatLocation() + ": " + f.Message
	case len(f.Path) == 0:
		return f.Message
	default:
		return f.Path.String() + ": " + f.Message
	}
}

// MarshalJSON encodes an item of the errors array of a problem document.
func (f FieldError) MarshalJSON() ([]byte, error) {
	entry := jsonvalue.Map{"location": f.FormatLocation(), "message": f.Message}
	if f.Source != Path && f.Source != Query {
		entry["pointer"] = f.Path.FormatPointer()
	}
	return jsonvalue.Encode(entry), nil
}
