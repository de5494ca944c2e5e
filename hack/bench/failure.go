package main

import (
	"fmt"

	"golang.org/x/sync/errgroup"
)

// failure is the panic value that aborts a measurement. Unwinding the stack runs the deferred calls that stop the
// servers, and the rows need no error handling.
type failure struct{ error }

func failOnError(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	failOnError(err)
	return value
}

func assertTrue(condition bool, format string, args ...any) {
	if !condition {
		failOnError(fmt.Errorf(format, args...))
	}
}

// catchFailure calls action and returns the error of a failure panic. Other panics propagate.
func catchFailure(action func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	action()
	return nil
}

// runConcurrently calls action for each index from start to end-1, with at most limit concurrent calls.
func runConcurrently(start, end, limit int, action func(i int)) {
	var group errgroup.Group
	group.SetLimit(limit)
	for i := start; i < end; i++ {
		group.Go(func() error { return catchFailure(func() { action(i) }) })
	}
	failOnError(group.Wait())
}
