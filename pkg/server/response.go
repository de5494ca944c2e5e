package server

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode"

	utilnet "k8s.io/apimachinery/pkg/util/net"

	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/openapi"
)

// The response bodies that writeResponse does not pass to the JSON encoder.
type (
	yamlResponse []byte
	// streamedResponse means that the handler has already written the response.
	streamedResponse struct{}
	// acceptedResponse is a result with status 202, because a finalizer delays a deletion.
	acceptedResponse struct{ apply.Result }
	// objectList is a JSON object with extraFields and then "items". The items are already encoded.
	objectList struct {
		extraFields jsonvalue.Map
		items       []*model.Object
	}
)

// writeResponse returns the status code that it sent. It ignores write errors, which mean that the client is gone.
func writeResponse(w http.ResponseWriter, statusCode int, body any) int {
	switch body := body.(type) {
	case streamedResponse:
	case nil:
		w.WriteHeader(statusCode)
	case acceptedResponse:
		return writeResponse(w, http.StatusAccepted, body.Result)
	case yamlResponse:
		writeBytes(w, statusCode, openapi.YAML, body)
	case *model.Object:
		writeBytes(w, statusCode, openapi.JSON, append(body.AppendJSON(nil), '\n'))
	case objectList:
		w.Header().Set("Content-Type", openapi.JSON)
		w.WriteHeader(statusCode)
		_ = body.writeJSON(w, "\n")
	default:
		writeBytes(w, statusCode, openapi.JSON, append(jsonvalue.Encode(body), '\n'))
	}
	return statusCode
}

func writeBytes(w http.ResponseWriter, statusCode int, mediaType string, body []byte) {
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(statusCode)
	_, _ = w.Write(body)
}

// writeJSON writes the list as one line of JSON and then trailer, without buffering the whole list.
func (l objectList) writeJSON(w io.Writer, trailer string) error {
	const bufferSize = 64 << 10
	out := bufio.NewWriterSize(w, bufferSize)
	// A bufio.Writer returns its first error from Flush.
	_, _ = out.WriteString(strings.TrimSuffix(string(jsonvalue.Encode(l.extraFields)), "}"))
	if len(l.extraFields) > 0 {
		_ = out.WriteByte(',')
	}
	_, _ = out.WriteString(`"items":[`)
	for index, item := range l.items {
		if index > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.Write(item.AppendJSON(out.AvailableBuffer()))
	}
	_, _ = out.WriteString("]}" + trailer)
	return out.Flush()
}

// addWarningHeaders adds a Warning header for each of warnings, in the API server's format.
func (r *request) addWarningHeaders(warnings []string) {
	const persistentWarningCode = 299
	for _, warning := range warnings {
		singleLine := strings.Map(func(char rune) rune {
			if unicode.IsControl(char) {
				return ' '
			}
			return char
		}, warning)
		if value, err := utilnet.NewWarningHeader(persistentWarningCode, "-", singleLine); err == nil {
			r.writer.Header().Add("Warning", value)
		}
	}
}

// addAmbiguityWarnings adds at most maxWarningCount headers, since clients limit the size of response headers.
func (r *request) addAmbiguityWarnings() {
	const maxWarningCount = 5
	for _, ambiguity := range r.ambiguities[:min(len(r.ambiguities), maxWarningCount)] {
		r.addWarningHeaders([]string{fmt.Sprintf("line %d: %s", ambiguity.Position.Line, ambiguity.Message)})
	}
}
