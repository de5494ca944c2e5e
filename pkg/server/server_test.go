package server_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"kubectl-bridge/pkg/server"
)

// None of these requests reaches a service, so the Server has none.
func TestRequestsThatNeedNoCluster(t *testing.T) {
	const instance = "/api/v1/namespaces/team/gitlabs/main"
	handler := new(server.Server).BuildHandler()
	for _, test := range []struct {
		method, path, mediaType, body string
		expectedStatus                int
		expectedText                  string
	}{
		{"GET", "/api/v2", "", "", 404, "unknown-path"},
		{"PATCH", instance, "", "", 405, "DELETE, GET, PUT"},
		{"PUT", instance, "text/plain", "{}", 415, "application/json"},
		{"PUT", instance, "application/json", "{", 400, "line 1"},
		{"GET", "/api/v1/namespaces/a%2Fb/gitlabs", "", "", 422, "path.namespace"},
		{"DELETE", instance + "?dryrun=true", "", "", 422, "query.dryrun"},
		{"DELETE", instance + "?withAddons=1", "", "", 422, "true or false"},
		{"DELETE", instance + "?uid=", "", "", 422, "must not be empty"},
		{"POST", "/api/v1/yaml/parse", "application/yaml", "a: on", 200, `"documents":[{"a":true}]}`},
		{"POST", "/api/v1/yaml/parse", "text/yaml; charset=utf-8", "a: 1", 200, `"documents":[{"a":1}]}`},
		{"POST", "/api/v1/yaml/parse", "application/x-yaml", "a: 1", 200, `"documents":[{"a":1}]}`},
		{"GET", "/api/v1/gitlabs?limit=1", "", "", 422, "This operation takes namespace"},
		{"GET", instance + "?watch=true", "", "", 422, "This operation takes none"},
		{"GET", "/instances/team/main", "", "", 200, "<html"},
		{"GET", "/assets/missing.js", "", "", 404, "unknown-path"},
	} {
		request := httptest.NewRequest(test.method, test.path, strings.NewReader(test.body))
		request.Header.Set("Content-Type", test.mediaType)
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, request)
		if response.Code != test.expectedStatus || !strings.Contains(response.Body.String(), test.expectedText) {
			t.Errorf("%s %s: got %d %s, expected %d with %q",
				test.method, test.path, response.Code, response.Body, test.expectedStatus, test.expectedText)
		}
	}
}
