package openapi

import (
	"mime"
	"net/http"
	"slices"
)

// The media types of requests and responses.
const (
	JSON   = "application/json"
	YAML   = "application/yaml"
	Stream = "text/event-stream"
)

// AnyYAML names the schema of YAML text, which may contain any number of documents.
const AnyYAML = "Text"

// Operation describes one API operation. Both the router and the OpenAPI document are built from it.
type Operation struct {
	ID, Method, Path string
	Tag, Summary     string
	Description      string

	// Query names the query parameters.
	Query []string
	// Body names the schema of the request, if there is one. Accepts, if set, is its only media type.
	Body    string
	Accepts string

	// Status is the success status, if it is not 200.
	Status int
	// Response names the schema of the response, if there is one. ResponseType is its media type, if that is not JSON.
	Response     string
	ResponseType string

	// Accepted names the schema of a 202, for an operation that can return while a finalizer is pending.
	Accepted string

	// Errors are the error statuses that are specific to the operation.
	Errors []int
	// Local means that a cluster failure never determines the response status: the operation either sends no request to
	// the cluster, or is a stream that reports such failures as events.
	Local bool
}

// GetSuccessStatus returns the status of a successful response.
func (o Operation) GetSuccessStatus() int {
	if o.Status == 0 {
		return http.StatusOK
	}
	return o.Status
}

// ListBodyTypes returns the media types that the request body may have.
func (o Operation) ListBodyTypes() []string {
	if o.Accepts != "" {
		return []string{o.Accepts}
	}
	return []string{JSON, YAML}
}

// ParseMediaType returns the media type of a Content-Type header, and maps YAML's legacy types to YAML.
func ParseMediaType(contentType string) string {
	mediaType, _, _ := mime.ParseMediaType(contentType) // An invalid header gives "", which no operation accepts.
	if slices.Contains([]string{"application/x-yaml", "text/yaml", "text/x-yaml"}, mediaType) {
		return YAML
	}
	return mediaType
}

// listErrorStatuses returns o.Errors and the statuses implied by o.Body and o.Local, sorted and unique.
func (o Operation) listErrorStatuses() []int {
	statuses := append([]int{
		http.StatusForbidden, http.StatusPreconditionFailed,
		http.StatusUnprocessableEntity, http.StatusInternalServerError,
	}, o.Errors...)
	if o.Body != "" {
		statuses = append(statuses,
			http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnsupportedMediaType)
	}
	if !o.Local {
		statuses = append(statuses, http.StatusUnauthorized, http.StatusTooManyRequests,
			http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout)
	}
	slices.Sort(statuses)
	return slices.Compact(statuses)
}

// IsWrite reports whether the operation modifies the cluster, which is the case if it has the dryRun parameter.
func (o Operation) IsWrite() bool {
	return slices.Contains(o.Query, "dryRun")
}
