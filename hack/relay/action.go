package relay

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Action handles a request that a RecordingProxy rule matched. upstream forwards to the API server.
type Action func(w http.ResponseWriter, r *http.Request, upstream http.Handler)

func forwardRequest(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
	upstream.ServeHTTP(w, r)
}

// RespondWithStatus rejects the request with a metav1.Status response, as the API server would.
func RespondWithStatus(code int, reason metav1.StatusReason, message string) Action {
	status := metav1.Status{
		APIVersion: "v1", Kind: "Status",
		Status: metav1.StatusFailure, Code: int32(code), Reason: reason, Message: message,
	}
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(status) // The client may have disconnected.
	}
}

// WithHeader adds a header, such as Retry-After, to the action's response.
func (a Action) WithHeader(name, value string) Action {
	return func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
		w.Header().Add(name, value)
		a(w, r, upstream)
	}
}

// RunBefore calls callback and then forwards the request, so that a test can act between two requests without a race
// condition.
func RunBefore(callback func()) Action {
	return func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
		callback()
		upstream.ServeHTTP(w, r)
	}
}

// DelayRequest forwards the request after delay, unless the client cancels it first.
func DelayRequest(delay time.Duration) Action {
	return func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
		select {
		case <-time.After(delay):
			upstream.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}
}

// BlockRequest blocks until the client cancels the request, without forwarding it or responding.
func BlockRequest(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	<-r.Context().Done()
}

// AbortRequest aborts the request before it reaches the API server.
func AbortRequest(http.ResponseWriter, *http.Request, http.Handler) {
	panic(http.ErrAbortHandler)
}

// AbortResponse forwards the request to the API server, then aborts without sending the response.
func AbortResponse(_ http.ResponseWriter, r *http.Request, upstream http.Handler) {
	upstream.ServeHTTP(httptest.NewRecorder(), r)
	panic(http.ErrAbortHandler)
}

// NewBarrier blocks requests until count of them have arrived, which proves that they are sent concurrently.
func NewBarrier(count int) Action {
	var arrived atomic.Int64
	complete := make(chan struct{})
	return func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
		if arrived.Add(1) == int64(count) {
			close(complete)
		}
		select {
		case <-complete:
			upstream.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}
}
