package parallel_test

import (
	"errors"
	"strings"
	"testing"

	"kubectl-bridge/pkg/parallel"
)

func TestPanicIsTheGroupsErrorAndCancelsTheOtherTasks(t *testing.T) {
	group, ctx := parallel.WithContext(t.Context())
	group.Go(func() error {
		<-ctx.Done()
		return ctx.Err()
	})
	group.Go(func() error { panic("index 3 of 2") })
	if err := group.Wait(); !errors.Is(err, parallel.ErrPanic) || !strings.Contains(err.Error(), "index 3 of 2") {
		t.Errorf("got %v, expected the panic", err)
	}
}

func TestZeroGroupReturnsAnErrorUnchanged(t *testing.T) {
	var group parallel.Group
	group.Go(func() error { return errors.ErrUnsupported })
	if err := group.Wait(); !errors.Is(err, errors.ErrUnsupported) || errors.Is(err, parallel.ErrPanic) {
		t.Errorf("got %v, expected %v", err, errors.ErrUnsupported)
	}
}
