package store

import (
	"context"
	"time"

	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
)

const (
	minRetryDelay = 250 * time.Millisecond
	maxRetryDelay = 15 * time.Second
	// maxOutageRetryDelay applies while the cluster is unreachable. It is short so that recovery is detected quickly,
	// and because the retries add no load to a cluster that they do not reach.
	maxOutageRetryDelay = 2 * time.Second
)

// backoff doubles the delay between retries. Unlike with wait.Backoff, its bounds depend on the latest error.
type backoff struct{ lastDelay time.Duration }

// getNextDelay advances the backoff, and returns the delay before retrying after err.
func (b *backoff) getNextDelay(err error) time.Duration {
	minDelay, maxDelay := minRetryDelay, maxRetryDelay
	switch {
	case problem.HasType(err, problem.Unreachable, problem.Timeout, problem.Unavailable):
		maxDelay = maxOutageRetryDelay
	case problem.HasType(err, problem.Unauthorized, problem.Throttled):
		minDelay = time.Second
	}
	b.lastDelay = min(max(2*b.lastDelay, minDelay), maxDelay)
	return b.lastDelay
}

// waitBeforeRetry blocks for at least delay, or until ctx ends. If err is an authentication error, it also blocks until
// authentication succeeds, which kube.Client detects with one probe that all watches share.
func (s *Store) waitBeforeRetry(ctx context.Context, err error, delay time.Duration) {
	startTime := time.Now()
	if problem.HasType(err, problem.Unauthorized, problem.LoginPending) {
		s.cluster.WaitForLogin(ctx)
	}
	kube.SleepWithContext(ctx, delay-time.Since(startTime))
}
