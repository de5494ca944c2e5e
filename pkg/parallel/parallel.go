// Package parallel runs functions in goroutines whose panics become errors. net/http recovers only the goroutine of
// the handler, so a panic in any other would terminate the server and every running rollout.
package parallel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// ErrPanic is wrapped by the error that a recovered panic becomes.
var ErrPanic = errors.New("internal error")

// CatchPanic calls task and returns its error. If task panics, it logs the stack and returns an ErrPanic.
func CatchPanic(task func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			// value may contain user data, so it is not logged. The error is redacted before it is displayed.
			slog.Error("recovered from a panic", "stack", string(debug.Stack()))
			err = fmt.Errorf("%w: %v", ErrPanic, value)
		}
	}()
	return task()
}

// Group is an errgroup.Group in which a panic is the error of its task. The zero value cancels nothing.
type Group struct {
	cancelingGroup *errgroup.Group
	defaultGroup   errgroup.Group
}

// WithContext returns a Group, and a context that is canceled when a task fails or Wait returns.
func WithContext(ctx context.Context) (*Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	return &Group{cancelingGroup: group}, ctx
}

func (g *Group) getGroup() *errgroup.Group {
	return cmp.Or(g.cancelingGroup, &g.defaultGroup)
}

// Go runs task in a new goroutine. It blocks while the limit of SetLimit is reached.
func (g *Group) Go(task func() error) {
	g.getGroup().Go(func() error { return CatchPanic(task) })
}

// SetLimit bounds the number of tasks that run concurrently.
func (g *Group) SetLimit(limit int) {
	g.getGroup().SetLimit(limit)
}

// Wait returns the first error after all tasks have returned.
func (g *Group) Wait() error {
	return g.getGroup().Wait()
}
