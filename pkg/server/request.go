package server

import (
	"bytes"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/gorilla/mux"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/problem"
)

// request is the decoded and validated input of a handler.
type request struct {
	parameters
	body any
	// ambiguities are the unquoted scalars in a YAML body that may be parsed as an unintended type or value.
	ambiguities []finding.Finding

	// writer is for response headers and event streams. Other response bodies are the handler's return value.
	writer http.ResponseWriter
	// releaseFuncs return the body's reservations to the memory budget.
	releaseFuncs []func()
}

// decodeFrom validates httpRequest and sets the fields of r. The caller must call releaseBudget,
// even after an error.
func (r *request) decodeFrom(httpRequest *http.Request, operation openapi.Operation, budget decode.Budget) error {
	if operation.Body != "" {
		if err := r.decodeBody(httpRequest, operation, budget); err != nil {
			return err
		}
	}
	pathErrors := r.parsePath(mux.Vars(httpRequest))
	queryErrors := r.parseQuery(operation, httpRequest.URL.RawQuery)
	return problem.AggregateFieldErrors(append(pathErrors, queryErrors...))
}

func (r *request) decodeBody(httpRequest *http.Request, operation openapi.Operation, budget decode.Budget) error {
	mediaType := openapi.ParseMediaType(httpRequest.Header.Get("Content-Type"))
	if !slices.Contains(operation.ListBodyTypes(), mediaType) {
		return problem.New(problem.UnsupportedMedia, "send the body with Content-Type: %s",
			strings.Join(operation.ListBodyTypes(), " or "))
	}
	body, err := r.readBody(httpRequest, budget)
	if err != nil {
		return err
	}
	if err := r.addReservation(budget.ReserveNodes(httpRequest.Context(), mediaType, body)); err != nil {
		return err
	}
	parse := decode.ParseBody
	if operation.Body == openapi.AnyYAML {
		parse = decode.ParseAll
	}
	document, err := parse(mediaType, body)
	r.body = document.Value
	r.ambiguities = document.Ambiguities
	if operation.IsWrite() {
		r.addAmbiguityWarnings()
	}
	return err
}

// readBody reads at most decode.MaxBytes, after it has reserved them in budget.
func (r *request) readBody(httpRequest *http.Request, budget decode.Budget) ([]byte, error) {
	if httpRequest.ContentLength > decode.MaxBytes {
		return nil, decode.ErrTooLarge
	}
	if err := r.addReservation(budget.ReserveBytes(httpRequest.Context(), httpRequest.ContentLength)); err != nil {
		return nil, err
	}
	body := bytes.NewBuffer(make([]byte, 0, max(httpRequest.ContentLength, 0)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(r.writer, httpRequest.Body, decode.MaxBytes))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, decode.ErrTooLarge
	}
	if err != nil {
		return nil, problem.New(problem.Malformed, "the request body is incomplete. Send it again")
	}
	return body.Bytes(), nil
}

func (r *request) addReservation(release func(), err error) error {
	if err != nil {
		return err
	}
	r.releaseFuncs = append(r.releaseFuncs, release)
	return nil
}

func (r *request) releaseBudget() {
	for _, release := range r.releaseFuncs {
		release()
	}
	r.releaseFuncs = nil
}
