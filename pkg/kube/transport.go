package kube

import (
	"errors"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"

	"kubectl-bridge/pkg/parallel"
)

// stage is the progress of a request. It distinguishes an authentication failure from a connection failure,
// and shows whether a write was sent.
type stage = int32

const (
	stageAuthenticating stage = iota
	stageConnecting
	stageSent
	// stageReceiving lasts from the first response byte until RoundTrip returns.
	// After a 401, that includes a run of the exec plugin.
	stageReceiving
	stageComplete
)

var errNoResponse = errors.New("no response")

// recordingTransport is the transport of one call. It records the stage and the response headers, which client-go
// does not expose. It withholds transport errors and Retry-After from client-go, which would retry even a write.
type recordingTransport struct {
	next       http.RoundTripper
	stage      atomic.Int32
	header     http.Header
	retryAfter string
	err        error
}

func (r *recordingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	trace := &httptrace.ClientTrace{
		GetConn:              func(string) { r.stage.Store(stageConnecting) },
		GotConn:              func(httptrace.GotConnInfo) { r.stage.Store(stageSent) },
		GotFirstResponseByte: func() { r.stage.Store(stageReceiving) },
	}
	response, err := r.next.RoundTrip(request.WithContext(httptrace.WithClientTrace(request.Context(), trace)))
	r.err = err
	if err != nil {
		return nil, errNoResponse
	}
	r.stage.Store(stageComplete)
	r.header = response.Header
	r.retryAfter = response.Header.Get("Retry-After")
	response.Header.Del("Retry-After")
	return response, nil
}

// cancelableTransport returns when the request's context ends, even while an exec plugin is running.
// client-go runs the plugin without a deadline.
type cancelableTransport struct{ next http.RoundTripper }

func (c cancelableTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	type result struct {
		response *http.Response
		err      error
	}
	done := make(chan result)
	go func() {
		var response *http.Response
		err := parallel.CatchPanic(func() (err error) {
			response, err = c.next.RoundTrip(request) //nolint:bodyclose // The receiver of done closes it.
			return err
		})
		select {
		case done <- result{response, err}:
		case <-request.Context().Done():
			if err == nil {
				_ = response.Body.Close()
			}
		}
	}()
	select {
	case result := <-done:
		return result.response, result.err
	case <-request.Context().Done():
		return nil, request.Context().Err()
	}
}
