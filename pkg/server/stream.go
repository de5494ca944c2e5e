package server

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

const (
	// heartbeatInterval is the time between comment lines, by which a client detects a lost connection.
	heartbeatInterval = 10 * time.Second
	// writeTimeout is how long a write may block before the client is disconnected.
	// No events are queued meanwhile, so a slow client uses no extra memory.
	writeTimeout = 10 * time.Second
)

func (s *Server) watchObjects(ctx context.Context, req *request) (any, error) {
	return s.serveEvents(ctx, req, func(ctx context.Context, events *eventWriter) error {
		return s.Store.WatchInstallations(ctx, req.namespaces, events)
	})
}

// serveEvents serves server-sent events until produce returns. The context of produce is canceled when the
// client disconnects or Shutdown is closed.
func (s *Server) serveEvents(
	ctx context.Context, req *request, produce func(context.Context, *eventWriter) error,
) (any, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	req.writer.Header().Set("Content-Type", openapi.Stream)
	events := &eventWriter{writer: req.writer, controller: http.NewResponseController(req.writer), disconnect: cancel}
	events.writeHeartbeat()

	var producer parallel.Group
	producer.Go(func() error {
		defer cancel()
		return produce(ctx, events)
	})
	heartbeats := time.Tick(heartbeatInterval)
	for ctx.Err() == nil {
		select {
		case <-heartbeats:
			events.writeHeartbeat()
		case <-s.Shutdown:
			cancel()
		case <-ctx.Done():
		}
	}
	_ = producer.Wait() // The status code has been sent, so a panic is only logged, and ends the stream.
	return streamedResponse{}, nil
}

// eventWriter is a store.SchemaHandler that writes server-sent events.
type eventWriter struct {
	mu         sync.Mutex
	writer     http.ResponseWriter
	controller *http.ResponseController
	disconnect context.CancelFunc
}

func (e *eventWriter) OnSnapshot(k *kind.Kind, list *store.List) {
	e.writeMessage("event: snapshot\ndata: ", func() error {
		fields := jsonvalue.Map{"kind": k.Name, "partial": list.IsPartial}
		return objectList{extraFields: fields, items: list.Items}.writeJSON(e, "\n\n")
	})
}

func (e *eventWriter) OnChange(object *model.Object) { e.writeObjectEvent("changed", object) }
func (e *eventWriter) OnDelete(object *model.Object) { e.writeObjectEvent("deleted", object) }

func (e *eventWriter) OnProblem(k *kind.Kind, p *problem.Problem) {
	e.writeEvent("problem", jsonvalue.Encode(jsonvalue.Map{"kind": k.Name, "problem": p}))
}

func (e *eventWriter) OnSchemaChange(digest string) {
	e.writeEvent("definitions", jsonvalue.Encode(jsonvalue.Map{"digest": digest}))
}

func (e *eventWriter) writeObjectEvent(name string, object *model.Object) {
	e.writeEvent(name, append(object.AppendJSON(fmt.Appendf(nil, `{"kind":%q,"item":`, object.Kind.Name)), '}'))
}

func (e *eventWriter) writeEvent(name string, data []byte) {
	e.writeMessage(fmt.Sprintf("event: %s\ndata: %s\n\n", name, data), nil)
}

func (e *eventWriter) writeHeartbeat() {
	e.writeMessage(":\n\n", nil)
}

// writeMessage writes prefix, calls writeBody if it is not nil, and flushes, without interleaving other messages.
func (e *eventWriter) writeMessage(prefix string, writeBody func() error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	_, err := e.Write([]byte(prefix))
	if err == nil && writeBody != nil {
		err = writeBody()
	}
	if err != nil || e.controller.Flush() != nil {
		e.disconnect()
	}
}

// Write resets the deadline on each call, so that a large snapshot does not time out while it makes progress.
func (e *eventWriter) Write(data []byte) (int, error) {
	if err := e.controller.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return 0, err
	}
	return e.writer.Write(data)
}
