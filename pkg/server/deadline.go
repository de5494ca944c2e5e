package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	// bodyTimeout is how long a client has to send its request body.
	bodyTimeout = 30 * time.Second
	// bodyGracePeriod replaces bodyTimeout once the response is written, or the shutdown has started.
	bodyGracePeriod = time.Second
)

// WithBodyDeadline prevents a stalled request body from blocking the response, or the shutdown that starts when
// serverCtx is canceled. On a keep-alive connection, net/http drains an unread body before it sends the response.
func WithBodyDeadline(serverCtx context.Context, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength == 0 {
			next.ServeHTTP(w, r)
			return
		}
		body := &deadlineBody{ReadCloser: r.Body, writer: w, serverCtx: serverCtx}
		w.Header().Set("Connection", "close")
		wrapped := *r
		wrapped.Body = body
		next.ServeHTTP(w, &wrapped)
		body.limitDrainTime()
	})
}

// deadlineBody starts the deadline at the first read, since a large body may first wait for the memory budget.
type deadlineBody struct {
	io.ReadCloser
	writer    http.ResponseWriter
	serverCtx context.Context

	// stopShutdownHook is set by the first read. It unregisters the callback that shortens the deadline at shutdown.
	stopShutdownHook func() bool
	isComplete       bool
}

func (b *deadlineBody) Read(buffer []byte) (int, error) {
	if b.stopShutdownHook == nil {
		b.setDeadline(time.Now().Add(bodyTimeout))
		b.stopShutdownHook = context.AfterFunc(b.serverCtx, b.shortenDeadline)
	}
	count, err := b.ReadCloser.Read(buffer)
	if errors.Is(err, io.EOF) {
		b.isComplete = true
		b.stopShutdownHook()
		b.setDeadline(time.Time{})
		b.writer.Header().Del("Connection")
	}
	return count, err
}

// limitDrainTime limits how long net/http drains an incomplete body after the response.
func (b *deadlineBody) limitDrainTime() {
	if b.isComplete {
		return
	}
	if b.stopShutdownHook == nil || b.stopShutdownHook() {
		b.shortenDeadline()
	}
}

func (b *deadlineBody) shortenDeadline() {
	b.setDeadline(time.Now().Add(bodyGracePeriod))
}

func (b *deadlineBody) setDeadline(deadline time.Time) {
	// This fails only on a closed connection, on which the read also fails.
	_ = http.NewResponseController(b.writer).SetReadDeadline(deadline)
}
