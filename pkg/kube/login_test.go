package kube

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"kubectl-bridge/pkg/problem"
)

var errExpiredLogin = problem.New(problem.Unauthorized, "Unauthorized")

func TestWaitersShareOneProbeWithBackoff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var login loginState
		var probeCount atomic.Int32
		var waiters sync.WaitGroup
		login.recordResult(errExpiredLogin)
		for index := range 40 {
			// The contexts expire in sequence, so the probing goroutine is repeatedly replaced by another.
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(index+1)*time.Hour/40)
			defer cancel()
			waiters.Go(func() {
				login.waitForRecovery(ctx, func() {
					probeCount.Add(1)
					login.recordResult(errExpiredLogin)
				})
			})
		}
		waiters.Wait()
		if count := probeCount.Load(); count < 2*60 || count > 3*60+3 {
			t.Errorf("probe count in one hour is %d, expected 2 to 3 per minute", count)
		}
	})
}

func TestWaitForRecoveryReturnsAfterAuthenticatedCall(t *testing.T) {
	for _, c := range []struct {
		callErr     error
		isRecovered bool
	}{
		{nil, true},
		{problem.New(problem.Forbidden, "forbidden"), true},
		{problem.New(problem.Unreachable, "unreachable"), true},
		{errExpiredLogin, false},
		{problem.New(problem.LoginPending, "pending"), false},
		{context.Canceled, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			var login loginState
			var hasReturned atomic.Bool
			login.recordResult(errExpiredLogin)
			go func() {
				login.waitForRecovery(t.Context(), func() {})
				hasReturned.Store(true)
			}()
			synctest.Wait()
			login.recordResult(c.callErr)
			synctest.Wait()
			if hasReturned.Load() != c.isRecovered {
				t.Errorf("after error %v: hasReturned is %t, expected %t", c.callErr, hasReturned.Load(), c.isRecovered)
			}
		})
	}
}
