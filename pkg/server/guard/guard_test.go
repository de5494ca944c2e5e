package guard_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"kubectl-bridge/pkg/server/guard"
)

func TestGuard(t *testing.T) {
	const local, foreign = "127.0.0.1:8090", "urn:bridge:foreign-request"
	g := guard.Guard{Cluster: "abc", AcceptHosts: []string{"bridge.test", "localhost:9000"}}
	for _, c := range []struct{ name, host, path, headers, expected string }{
		{"curl", local, "/api/v1", "", ""},
		{"IPv6 loopback", "[::1]:8090", "/api/v1", "", ""},
		{"the web UI", local, "/api/v1", "Sec-Fetch-Site same-origin Origin http://127.0.0.1:8090", ""},
		{"a link from another site to the web UI", local, "/", "Sec-Fetch-Site cross-site", ""},
		{"another host", "other.test", "/", "", foreign},
		{"a subdomain of an accepted host", "a.bridge.test", "/", "", foreign},
		{"another site", local, "/api/v1", "Sec-Fetch-Site cross-site", foreign},
		{"another origin", local, "/api", "Origin http://other.test", foreign},
		{"another referrer", local, "/api/v1", "Referer http://127.0.0.1:3000/", foreign},
		{"an opaque origin", local, "/api/v1", "Origin null", foreign},
		{"TLS without a forwarder", local, "/api/v1", "Origin https://127.0.0.1:8090", foreign},
		{"a forwarder that preserves Host", "Bridge.test", "/api/v1", "Origin https://bridge.test", ""},
		{
			"a forwarder that rewrites Host", local, "/api/v1",
			"Sec-Fetch-Site same-origin Origin https://bridge.test:8443", "",
		},
		{"a forwarder that drops the port", "bridge.test", "/api/v1", "Referer http://bridge.test:8000/new", ""},
		{"a forwarder on another local port", "localhost:8090", "/api/v1", "Origin http://localhost:9000", ""},
		{"a local port that is not listed", local, "/api/v1", "Origin http://localhost:9001", foreign},
		{"another port of an accepted host", "bridge.test:8000", "/api/v1", "Origin http://bridge.test:3000", foreign},
		{"the default port of an accepted host", "bridge.test:8000", "/api/v1", "Origin http://bridge.test", foreign},
		{
			"an accepted host that calls the port directly", local, "/api/v1",
			"Sec-Fetch-Site cross-site Origin https://bridge.test", foreign,
		},
		{"the same cluster", local, "/api/v1", "Bridge-Cluster abc", ""},
		{"another cluster", local, "/api/v1", "Bridge-Cluster xyz", "urn:bridge:other-cluster"},
	} {
		t.Run(c.name, func(t *testing.T) {
			request := httptest.NewRequest(http.MethodGet, "http://"+c.host+c.path, nil)
			for pair := range slices.Chunk(strings.Fields(c.headers), 2) {
				request.Header.Add(pair[0], pair[1])
			}
			response := serveRequest(g, request)
			isAccepted := response.Code == http.StatusNoContent
			if isAccepted != (c.expected == "") || !strings.Contains(response.Body.String(), c.expected) {
				t.Errorf("response is %d %s, expected problem type %q", response.Code, response.Body, c.expected)
			}
			header := response.Header()
			if header.Get(guard.ClusterHeader) != "abc" || header.Get("X-Frame-Options") != "DENY" {
				t.Errorf("headers are %v, expected %s and X-Frame-Options", header, guard.ClusterHeader)
			}
		})
	}
}

func TestConnectionWithoutKnownOwnerIsRejected(t *testing.T) {
	request := httptest.NewRequest(http.MethodGet, "http://localhost/", nil)
	response := serveRequest(guard.Guard{CheckOwner: true}, request)
	if !strings.Contains(response.Body.String(), "urn:bridge:other-user") {
		t.Errorf("response is %d %s, expected an other-user problem", response.Code, response.Body)
	}
}

func TestIsLoopback(t *testing.T) {
	for host, expected := range map[string]bool{
		"127.0.0.1": true, "127.8.8.8": true, "::1": true, "localhost": true, "LOCALHOST.": true,
		"": false, "0.0.0.0": false, "::": false, "192.0.2.1": false, "localhost.example.test": false,
	} {
		if guard.IsLoopback(host) != expected {
			t.Errorf("IsLoopback(%q) is not %t", host, expected)
		}
	}
}

func serveRequest(g guard.Guard, request *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	next := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	g.WrapHandler(next).ServeHTTP(response, request)
	return response
}
