package problem

import "net/http"

// Type is a category of errors that clients can handle separately. Its Name is part of the API.
type Type struct {
	Name string
	// Status is the default HTTP status. Problem.Status differs if the API server responded with another.
	Status int
}

// FormatURN returns the value of the type field of a problem document.
func (t Type) FormatURN() string {
	return "urn:bridge:" + t.Name
}

// The problem types, which docs/api.md describes.
var (
	Malformed          = Type{"malformed", http.StatusBadRequest}
	Unauthorized       = Type{"unauthorized", http.StatusUnauthorized}
	Forbidden          = Type{"forbidden", http.StatusForbidden}
	ForeignRequest     = Type{"foreign-request", http.StatusForbidden}
	OtherUser          = Type{"other-user", http.StatusForbidden}
	NotFound           = Type{"not-found", http.StatusNotFound}
	NamespaceNotFound  = Type{"namespace-not-found", http.StatusNotFound}
	UnknownPath        = Type{"unknown-path", http.StatusNotFound}
	MethodNotAllowed   = Type{"method-not-allowed", http.StatusMethodNotAllowed}
	AlreadyExists      = Type{"already-exists", http.StatusConflict}
	Conflict           = Type{"conflict", http.StatusConflict}
	Replaced           = Type{"replaced", http.StatusConflict}
	NameTaken          = Type{"name-taken", http.StatusConflict}
	BeingDeleted       = Type{"being-deleted", http.StatusConflict}
	InUse              = Type{"in-use", http.StatusConflict}
	MaskedValues       = Type{"hidden-values", http.StatusConflict}
	OtherCluster       = Type{"other-cluster", http.StatusPreconditionFailed}
	TooLarge           = Type{"too-large", http.StatusRequestEntityTooLarge}
	UnsupportedMedia   = Type{"unsupported-media-type", http.StatusUnsupportedMediaType}
	Invalid            = Type{"invalid", http.StatusUnprocessableEntity}
	Prerequisite       = Type{"prerequisite", http.StatusUnprocessableEntity}
	Denied             = Type{"denied", http.StatusUnprocessableEntity}
	GenerationRequired = Type{"generation-required", http.StatusPreconditionRequired}
	Throttled          = Type{"throttled", http.StatusTooManyRequests}
	Internal           = Type{"internal", http.StatusInternalServerError}
	NotServed          = Type{"not-served", http.StatusNotImplemented}
	Unreachable        = Type{"unreachable", http.StatusBadGateway}
	ClusterError       = Type{"cluster-error", http.StatusBadGateway}
	PartlyDone         = Type{"partly-done", http.StatusBadGateway}
	Unavailable        = Type{"unavailable", http.StatusServiceUnavailable}
	Timeout            = Type{"timeout", http.StatusGatewayTimeout}
	LoginPending       = Type{"login-pending", http.StatusGatewayTimeout}
)
