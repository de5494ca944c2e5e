package kube

import (
	"cmp"
	"context"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

func TestRetryThrottled(t *testing.T) {
	throttled := apierrors.NewTooManyRequests("slow down", 0)
	initializing := apierrors.NewTooManyRequests("storage is (re)initializing", 0)
	unavailable := apierrors.NewServiceUnavailable("down")
	for name, testCase := range map[string]struct {
		err        error
		retryAfter string
		isWrite    bool
		// timeout is one minute if it is zero.
		timeout      time.Duration
		failureCount int

		expectedRetries int
		expectedDelay   time.Duration
	}{
		"read": {
			err: throttled, retryAfter: "2", failureCount: 2, expectedRetries: 2, expectedDelay: 4 * time.Second,
		},
		"no Retry-After": {err: throttled, failureCount: 1, expectedRetries: 1, expectedDelay: time.Second},
		"cache initialization": {
			err: initializing, retryAfter: "1", failureCount: 10, expectedRetries: 10, expectedDelay: time.Second,
		},
		"persistent throttling": {
			err: throttled, retryAfter: "1", failureCount: 99, expectedRetries: 10, expectedDelay: 10 * time.Second,
		},
		"long Retry-After": {err: throttled, retryAfter: "30", failureCount: 1},
		"short timeout":    {err: throttled, retryAfter: "5", timeout: 3 * time.Second, failureCount: 1},
		"write":            {err: throttled, retryAfter: "1", isWrite: true, failureCount: 1},
		"status 503":       {err: unavailable, retryAfter: "1", failureCount: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), cmp.Or(testCase.timeout, time.Minute))
			defer cancel()
			call := &apiCall{isWrite: testCase.isWrite}
			call.recorder.retryAfter = testCase.retryAfter
			attemptCount := 0
			startTime := time.Now()
			err := call.retryThrottled(ctx, func(context.Context) error {
				attemptCount++
				if attemptCount <= testCase.failureCount {
					return testCase.err
				}
				return nil
			})
			if retryCount := attemptCount - 1; retryCount != testCase.expectedRetries {
				t.Errorf("%s: retry count is %d, expected %d", name, retryCount, testCase.expectedRetries)
			}
			if delay := time.Since(startTime); delay != testCase.expectedDelay {
				t.Errorf("%s: total delay is %s, expected %s", name, delay, testCase.expectedDelay)
			}
			expectsSuccess := testCase.expectedRetries >= testCase.failureCount
			if (err == nil) != expectsSuccess {
				t.Errorf("%s: error is %v, expected success to be %t", name, err, expectsSuccess)
			}
		})
	}
}
