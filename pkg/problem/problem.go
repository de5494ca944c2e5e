// Package problem defines the errors that are returned to clients, as RFC 9457 problem documents.
package problem

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

// MediaType is the content type of a problem document.
const MediaType = "application/problem+json"

// LargeValuesHint is appended to the error for a body or an object that is too large.
const LargeValuesHint = "Move large chart values to a ConfigMap with the label " +
	"operator.gitlab.com/config-source=true, and name it in chart.valuesFrom"

// maxErrorsInDetail is the number of field errors that Error includes. The errors array has all of them.
const maxErrorsInDetail = 5

// Problem is an error whose message states the cause and the remediation. It must not be modified once returned.
type Problem struct {
	Type   Type
	Status int
	// Message is the detail field. If it is empty, the detail is built from Errors.
	Message string
	Errors  []FieldError
	// RetryAfter is the Retry-After header of the API server's response.
	RetryAfter string
	// MayHaveWritten is true if a write request was sent and no response was received.
	MayHaveWritten bool
	// Parts has the result for each object, if the request writes several.
	Parts any
}

// New returns a problem with the default status of problemType.
func New(problemType Type, format string, args ...any) *Problem {
	return &Problem{Type: problemType, Status: problemType.Status, Message: fmt.Sprintf(format, args...)}
}

// NewInvalid returns a problem with status 422 that lists fieldErrors.
func NewInvalid(fieldErrors ...FieldError) *Problem {
	return &Problem{Type: Invalid, Status: Invalid.Status, Errors: SortFieldErrors(fieldErrors)}
}

// AggregateFieldErrors returns NewInvalid(fieldErrors...), or nil if fieldErrors is empty.
func AggregateFieldErrors(fieldErrors []FieldError) error {
	if len(fieldErrors) == 0 {
		return nil
	}
	return NewInvalid(fieldErrors...)
}

// FromError returns the problem that err wraps, or nil if err is nil. Any other error is a bug, and becomes Internal.
func FromError(err error) *Problem {
	if err == nil {
		return nil
	}
	if p, isProblem := errors.AsType[*Problem](err); isProblem {
		return p
	}
	return New(Internal, "Bridge failed unexpectedly: %s", credential.Redactor{}.RedactText(err.Error()))
}

// HasType reports whether err is a problem of one of the types.
func HasType(err error, types ...Type) bool {
	p, isProblem := errors.AsType[*Problem](err)
	return isProblem && slices.Contains(types, p.Type)
}

// IgnoreTypes returns nil if err is a problem of one of the types, and otherwise err.
func IgnoreTypes(err error, types ...Type) error {
	if HasType(err, types...) {
		return nil
	}
	return err
}

// WithStatus returns a copy of p with the given HTTP status.
func (p *Problem) WithStatus(status int) *Problem {
	clone := *p
	clone.Status = status
	return &clone
}

// IsOutage reports whether the connection or the login failed, so that any other request would fail too.
func IsOutage(err error) bool {
	return HasType(err, Unauthorized, Unavailable, Unreachable, Timeout, LoginPending, OtherCluster)
}

// IsClusterFailure reports whether err is an outage, throttling or a server error, and so is not caused by the
// content of the request.
func IsClusterFailure(err error) bool {
	return IsOutage(err) || HasType(err, Throttled, ClusterError)
}

// WithWriteOutcome returns a copy of p for a failed write. If the cluster failed, its Message also states whether the
// change was made.
func (p *Problem) WithWriteOutcome() *Problem {
	clone := *p
	if p.MayHaveWritten {
		clone.Message += " The change may have been made: read the object before you send it again."
	} else if HasType(p, Unreachable, ClusterError, Timeout, LoginPending) {
		clone.Message += " The change was not made."
	}
	return &clone
}

// Error returns the detail field of the problem document.
func (p *Problem) Error() string {
	if p.Message != "" {
		return p.Message
	}
	var messages []string
	for _, fieldError := range p.Errors[:min(len(p.Errors), maxErrorsInDetail)] {
		messages = append(messages, fieldError.String())
	}
	if omittedCount := len(p.Errors) - len(messages); omittedCount > 0 {
		messages = append(messages, fmt.Sprintf("and %d more", omittedCount))
	}
	return strings.Join(messages, "; ")
}

// MarshalJSON encodes the problem document.
func (p *Problem) MarshalJSON() ([]byte, error) {
	return jsonvalue.Encode(struct {
		Type           string       `json:"type"`
		Title          string       `json:"title"`
		Status         int          `json:"status"`
		Detail         string       `json:"detail"`
		Errors         []FieldError `json:"errors,omitempty"`
		Outage         bool         `json:"outage,omitzero"`
		MayHaveWritten bool         `json:"mayHaveWritten,omitzero"`
		Parts          any          `json:"parts,omitempty"`
	}{
		Type:           p.Type.FormatURN(),
		Title:          http.StatusText(p.Status),
		Status:         p.Status,
		Detail:         p.Error(),
		Errors:         p.Errors,
		Outage:         IsOutage(p),
		MayHaveWritten: p.MayHaveWritten,
		Parts:          p.Parts,
	}), nil
}

// Write sends the problem as the HTTP response.
func (p *Problem) Write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", MediaType)
	if p.RetryAfter != "" {
		w.Header().Set("Retry-After", p.RetryAfter)
	}
	w.WriteHeader(p.Status)
	_, _ = w.Write(append(jsonvalue.Encode(p), '\n')) // The write fails only if the client has disconnected.
}
