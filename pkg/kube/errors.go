package kube

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/problem"
)

// ErrPatchTestFailed is joined to a 422 without causes, which is the API server's response to a failed "test"
// operation in a JSON patch. The response does not identify the operation, so the caller has to read the object.
var ErrPatchTestFailed = errors.New("a test operation of the JSON patch failed")

// RejectedError reports that validation or admission rejected an object.
// The field paths in Causes are relative to the resource, not to Bridge's request body.
type RejectedError struct {
	*problem.Problem
	Causes []metav1.StatusCause
}

// Unwrap returns the problem, for callers that do not need Causes.
func (e *RejectedError) Unwrap() error { return e.Problem }

const strictDecodingPrefix = "strict decoding error: "

var (
	admissionDenialPattern = regexp.MustCompile(
		`admission webhook "[^"]*" denied the request|ValidatingAdmissionPolicy '.*?' denied request`)
	unknownFieldPattern = regexp.MustCompile(`unknown field ("(?:[^"\\]|\\.)*")`)
	tooLargePattern     = regexp.MustCompile(`request is too large|code = ResourceExhausted|message larger than max`)

	problemTypeByStatus = map[int]problem.Type{
		http.StatusUnauthorized:       problem.Unauthorized,
		http.StatusForbidden:          problem.Forbidden,
		http.StatusNotFound:           problem.NotFound,
		http.StatusConflict:           problem.Conflict,
		http.StatusTooManyRequests:    problem.Throttled,
		http.StatusServiceUnavailable: problem.Unavailable,
	}
)

// convertStatusError converts an error status of the API server to a problem with redacted messages.
func (c *Client) convertStatusError(call *apiCall, err *apierrors.StatusError) error {
	status := err.Status()
	code := int(status.Code)
	details := cmp.Or(status.Details, &metav1.StatusDetails{})
	causes := details.Causes[:min(len(details.Causes), problem.MaxFieldErrors)]
	for index, cause := range causes {
		causes[index].Message = call.redactor.RedactText(cause.Message)
	}
	result := &problem.Problem{
		Status:     code,
		Message:    call.redactor.RedactText(status.Message),
		RetryAfter: call.recorder.retryAfter,
	}

	mappedType, isMapped := problemTypeByStatus[code]
	isBadRequest := code == http.StatusBadRequest
	isUnprocessable := code == http.StatusUnprocessableEntity
	// client-go synthesizes a Status for a response whose body is not one.
	isSynthesized := apierrors.IsUnexpectedServerError(err)
	switch {
	case (isBadRequest || isUnprocessable) && strings.Contains(status.Message, strictDecodingPrefix):
		// The message contains the whole object, including annotations, so only the field names at its end are used.
		return &RejectedError{
			Problem: problem.New(problem.Invalid, "the API server rejected an unknown field"),
			Causes:  parseUnknownFields(status.Message),
		}
	case admissionDenialPattern.MatchString(status.Message):
		result.Type = problem.Denied
		if isBadRequest {
			result.Status = http.StatusUnprocessableEntity
		}
		return &RejectedError{Problem: result, Causes: causes}
	case code == http.StatusNotFound && (isSynthesized || details.Name == ""):
		// The 404 for a resource that is not served is plain text, and names no object.
		return problem.New(problem.NotServed,
			"the cluster does not serve %s in %s. Install the CRD %s, which comes with its operator",
			call.Resource.Resource, call.Resource.GroupVersion(), call.Resource.GroupResource())
	case code == http.StatusNotFound && details.Kind == "namespaces":
		return problem.New(problem.NamespaceNotFound, "the namespace %q does not exist. Create it first", details.Name)
	case status.Reason == metav1.StatusReasonAlreadyExists:
		result.Type = problem.AlreadyExists
		return result
	case isMapped:
		result.Type = mappedType
		return result
	case isUnprocessable && len(causes) == 0:
		result.Type = problem.Invalid
		return errors.Join(ErrPatchTestFailed, result)
	case isUnprocessable, isBadRequest && !isSynthesized:
		result.Type = problem.Invalid
		result.Status = problem.Invalid.Status
		return &RejectedError{Problem: result, Causes: causes}
	case code == http.StatusRequestEntityTooLarge, tooLargePattern.MatchString(status.Message):
		return problem.New(problem.TooLarge, "the object is too large for the cluster to store. %s",
			problem.LargeValuesHint)
	}
	return c.convertUnexpectedStatus(call, code, result.Message)
}

// convertUnexpectedStatus returns the error for a status code that has no specific problem type.
func (c *Client) convertUnexpectedStatus(call *apiCall, code int, redactedMessage string) error {
	problemType := problem.ClusterError
	if code == http.StatusGatewayTimeout {
		problemType = problem.Timeout
	}
	result := problem.New(problemType, "%s responded with %d: %s.",
		c.Target.Server, code, strings.TrimSuffix(redactedMessage, "."))
	result.RetryAfter = call.recorder.retryAfter
	result.MayHaveWritten = call.isWrite && code >= http.StatusInternalServerError
	if code == http.StatusGone {
		return errors.Join(ErrExpired, result)
	}
	return result
}

// parseUnknownFields returns a cause for each field that message lists after its last strictDecodingPrefix.
func parseUnknownFields(message string) []metav1.StatusCause {
	fieldList := message[strings.LastIndex(message, strictDecodingPrefix):]
	var causes []metav1.StatusCause
	for _, match := range unknownFieldPattern.FindAllStringSubmatch(fieldList, problem.MaxFieldErrors) {
		if name, err := strconv.Unquote(match[1]); err == nil {
			causes = append(causes, metav1.StatusCause{Type: crd.UnknownField, Field: name})
		}
	}
	return causes
}
