package guard_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"kubectl-bridge/pkg/server/guard"
)

// The owner is looked up by the first request, so a socket that is closed after the accept has none.
func TestOwnerIsLookedUpOnceAndOutsideTheAcceptLoop(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	g := guard.Guard{CheckOwner: true}
	for hasEarlierRequest, expected := range map[bool]int{false: http.StatusForbidden, true: http.StatusNoContent} {
		client, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		ctx := g.ConnContext(t.Context(), conn)
		request := httptest.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/", nil)
		if hasEarlierRequest {
			serveRequest(g, request)
		}
		client.Close()
		response := serveRequest(g, request)
		isClosing := response.Header().Get("Connection") == "close"
		if response.Code != expected || isClosing != (expected == http.StatusForbidden) {
			t.Errorf("status is %d with %v, expected %d", response.Code, response.Header(), expected)
		}
	}
}
