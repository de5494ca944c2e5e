package kube

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"kubectl-bridge/pkg/problem"
)

// loginProbeBackoff spaces the probes after an authentication failure, since each one may run an exec plugin.
var loginProbeBackoff = wait.Backoff{Duration: time.Second, Factor: 4, Cap: 20 * time.Second, Steps: math.MaxInt}

// WaitForLogin blocks until authentication no longer fails or ctx ends. Background work calls it instead of retrying.
// All waiting goroutines share one probe, and any other call that ends without an authentication error releases them.
func (c *Client) WaitForLogin(ctx context.Context) {
	c.login.waitForRecovery(ctx, func() {
		call := new(apiCall)
		// Any authenticated user may read /api. executeCall records the result in c.login.
		_ = c.executeCall(ctx, call, func(ctx context.Context) error {
			return call.restClient.Get().AbsPath("api").Do(ctx).Error()
		})
	})
}

// loginState tracks whether the last call failed to authenticate.
type loginState struct {
	mu sync.Mutex
	// failure is nil while authentication succeeds.
	failure *loginFailure
}

// loginFailure lasts from a call that fails to authenticate until a call with any other result.
type loginFailure struct {
	// recovered is closed when the failure ends.
	recovered chan struct{}
	// backoff holds one value. The goroutine that receives it makes the next probe, and then sends it back.
	backoff chan wait.Backoff
}

// recordResult starts or ends a loginFailure according to the error of a call. It ignores a canceled call.
func (l *loginState) recordResult(err error) {
	isLoginError := problem.HasType(err, problem.Unauthorized, problem.LoginPending)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case isLoginError && l.failure == nil:
		l.failure = &loginFailure{recovered: make(chan struct{}), backoff: make(chan wait.Backoff, 1)}
		l.failure.backoff <- loginProbeBackoff
	case !isLoginError && l.failure != nil && !errors.Is(err, context.Canceled):
		close(l.failure.recovered)
		l.failure = nil
	}
}

// waitForRecovery blocks until the current failure or ctx ends. Only one waiting goroutine at a time calls probe.
func (l *loginState) waitForRecovery(ctx context.Context, probe func()) {
	l.mu.Lock()
	failure := l.failure
	l.mu.Unlock()
	for failure != nil && ctx.Err() == nil {
		select {
		case <-failure.recovered:
			return
		case <-ctx.Done():
		case backoff := <-failure.backoff:
			select {
			case <-failure.recovered:
				return
			case <-ctx.Done():
			case <-time.After(backoff.Duration):
				probe()
				backoff.Step()
			}
			failure.backoff <- backoff
		}
	}
}
