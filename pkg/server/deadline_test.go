package server_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kubectl-bridge/pkg/server"
)

func TestOnlyAnUnreadBodyClosesTheConnection(t *testing.T) {
	for _, test := range []struct {
		body           string
		readLength     int64
		expectedHeader string
	}{{"", 0, ""}, {"body", 100, ""}, {"body", 0, "close"}, {"body", 2, "close"}} {
		handler := server.WithBodyDeadline(t.Context(), http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.CopyN(io.Discard, r.Body, test.readLength)
		}))
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(test.body)))
		if actual := response.Header().Get("Connection"); actual != test.expectedHeader {
			t.Errorf("%+v: got Connection: %q", test, actual)
		}
	}
}
