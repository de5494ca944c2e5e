package server_test

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/preflight"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/sanitize"
	"kubectl-bridge/pkg/server"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

// Without a cluster client and a catalog, each goroutine that uses one panics.
// An unrecovered panic ends the test binary.
func TestPanicInAGoroutineFailsOnlyItsRequest(t *testing.T) {
	service := store.New(nil, nil)
	upgrades := upgrade.New(nil, nil, service, apply.New(nil, nil, service))
	handler := (&server.Server{
		Store: service, Applier: apply.New(nil, nil, service),
		Checker:   checks.New(sanitize.Reader{}, service, kubectl.Formatter{}),
		Diagnoser: diagnosis.New(sanitize.Reader{}, service, kubectl.Formatter{}),
		Preflight: preflight.New(preflight.Config{Store: service}),
		Upgrades:  upgrades,
		Rollouts:  rollout.NewRunner(service, upgrades),
	}).BuildHandler()
	const (
		instance = "/api/v1/namespaces/team/gitlabs/main"
		item     = `"namespace": "team", "name": "main"`
	)
	for _, test := range []struct {
		method, path, body string
		expectedStatus     int
		expectedText       string
	}{
		{"GET", "/api/v1/gitlabs?namespace=a&namespace=b", "", 500, "urn:bridge:internal"},
		{"GET", "/api/v1/namespaces/team/permissions", "", 500, "urn:bridge:internal"},
		{"GET", instance + "/checks", "", 500, "urn:bridge:internal"},
		{"GET", instance + "/workloads", "", 500, "urn:bridge:internal"},
		{"GET", instance + "/events", "", 500, "urn:bridge:internal"},
		{"DELETE", instance + "/orbit", "", 500, "urn:bridge:internal"},
		{"POST", "/api/v1/rollout/plan", `{"to": "patch", "instances": [{` + item + `}]}`, 500, "urn:bridge:internal"},
		{"POST", "/api/v1/rollout", `{"items": [{` + item + `, "action": "done"}]}`, 200, `"ok":false`},
		{"GET", "/api/v1/watch", "", 200, ""},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		request := httptest.NewRequestWithContext(ctx, test.method, test.path, strings.NewReader(test.body))
		request.Header.Set("Content-Type", "application/json")
		response := httptest.NewRecorder()
		handler.ServeHTTP(streamRecorder{response}, request)
		isExpected := response.Code == test.expectedStatus && strings.Contains(response.Body.String(), test.expectedText)
		if ctx.Err() != nil || !isExpected {
			t.Errorf("%s %s: got %d %s (%v), expected %d with %q",
				test.method, test.path, response.Code, response.Body, ctx.Err(), test.expectedStatus, test.expectedText)
		}
		cancel()
	}
}

// streamRecorder accepts the write deadlines that an event stream sets.
type streamRecorder struct{ *httptest.ResponseRecorder }

func (streamRecorder) SetWriteDeadline(time.Time) error { return nil }
