// Package server is the HTTP layer: routing, request decoding, responses, event streams and static files.
package server

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/mux"

	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/export"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/preflight"
	"kubectl-bridge/pkg/preview"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/server/guard"
	"kubectl-bridge/pkg/status"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

// Server serves the API for one cluster.
type Server struct {
	Catalog   *catalog.Catalog
	Store     *store.Store
	Applier   *apply.Applier
	Checker   *checks.Checker
	Diagnoser *diagnosis.Diagnoser
	Exporter  *export.Exporter
	Preflight *preflight.Checker
	Previewer *preview.Previewer
	Status    *status.Reporter
	Upgrades  *upgrade.Service
	Rollouts  *rollout.Runner
	// Shutdown is closed to end the event streams, which would otherwise block a graceful shutdown.
	Shutdown <-chan struct{}
}

// BuildHandler routes each of openapi.Operations to its handler, and all paths outside the API to the web UI.
func (s *Server) BuildHandler() http.Handler {
	// Cleaning a path would send a redirect, and decoding it would let %2F in a name change the route.
	router := mux.NewRouter().SkipClean(true).UseEncodedPath()
	handlers := s.buildHandlers()
	budget := decode.NewBudget()
	routes := map[string]methodRouter{}
	for _, operation := range openapi.Operations {
		if handlers[operation.ID] == nil {
			panic("there is no handler for the operation " + operation.ID)
		}
		if routes[operation.Path] == nil {
			routes[operation.Path] = methodRouter{}
			router.Handle(operation.Path, routes[operation.Path])
		}
		route := endpoint{operation: operation, handler: handlers[operation.ID], budget: budget}
		routes[operation.Path][operation.Method] = route.ServeHTTP
	}
	router.Handle("/openapi.json", newReadOnlyRouter(s.newOpenAPIHandler(openapi.JSON)))
	router.Handle("/openapi.yaml", newReadOnlyRouter(s.newOpenAPIHandler(openapi.YAML)))
	isAPIRequest := func(r *http.Request, _ *mux.RouteMatch) bool { return guard.IsAPIRequest(r) }
	router.MatcherFunc(isAPIRequest).HandlerFunc(rejectUnknownPath)
	router.NotFoundHandler = newReadOnlyRouter(serveStaticFile)
	return router
}

// methodRouter has the handlers of one path, by HTTP method.
type methodRouter map[string]http.HandlerFunc

func newReadOnlyRouter(handler http.HandlerFunc) methodRouter {
	return methodRouter{http.MethodGet: handler, http.MethodHead: handler}
}

func (m methodRouter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if handler := m[r.Method]; handler != nil {
		handler(w, r)
		return
	}
	allowedMethods := strings.Join(jsonvalue.ListKeys(m), ", ")
	w.Header().Set("Allow", allowedMethods)
	problem.New(problem.MethodNotAllowed, "this path allows only the methods %s", allowedMethods).Write(w)
}

func rejectUnknownPath(w http.ResponseWriter, _ *http.Request) {
	problem.New(problem.UnknownPath, "no operation has this path. /docs lists the operations").Write(w)
}

// endpoint serves one operation: it decodes the request, runs the handler and writes the response.
type endpoint struct {
	operation openapi.Operation
	handler   handler
	budget    decode.Budget
}

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	startTime := time.Now()
	stopDisconnectLog := context.AfterFunc(r.Context(), func() {
		slog.Debug("the client disconnected", "method", r.Method, "path", r.URL.Path)
	})
	defer stopDisconnectLog()
	var statusCode int
	body, err := e.runHandler(w, r)
	if err != nil {
		statusCode = e.writeError(r.Context(), w, err)
	} else {
		statusCode = writeResponse(w, e.operation.GetSuccessStatus(), body)
	}
	slog.Debug("request", "method", r.Method, "path", r.URL.Path, "status", statusCode, "duration", time.Since(startTime))
}

// runHandler returns a panic in the decoder or the handler as an error.
func (e endpoint) runHandler(w http.ResponseWriter, r *http.Request) (body any, err error) {
	decoded := &request{writer: w}
	defer decoded.releaseBudget()
	err = parallel.CatchPanic(func() (err error) {
		if err := decoded.decodeFrom(r, e.operation, e.budget); err != nil {
			return err
		}
		body, err = e.handler(r.Context(), decoded)
		return err
	})
	return body, err
}

// writeError writes err as a problem document, and returns its status code.
func (e endpoint) writeError(ctx context.Context, w http.ResponseWriter, err error) int {
	failure := problem.FromError(err)
	if e.operation.IsWrite() {
		failure = failure.WithWriteOutcome()
	}
	if failure.Type == problem.Internal && ctx.Err() == nil {
		slog.Error("a request failed", "operation", e.operation.ID, "error", failure.Error())
	}
	failure.Write(w)
	return failure.Status
}
