package kube

import (
	"context"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const (
	// maxThrottleDelay is the maximum total delay of a read that receives 429 responses.
	// kubectl makes ten retries, usually one second apart.
	maxThrottleDelay = 10 * time.Second
	// cacheInitRetryDelay is the retry delay while the API server initializes the watch cache of a kind, on first use
	// and after a CRD change. It responds with 429 during that time, regardless of load.
	cacheInitRetryDelay = 100 * time.Millisecond
)

// retryThrottled runs send, and retries it after each 429 unless c.isWrite. It returns the 429 if the next delay
// would exceed maxThrottleDelay in total, or the deadline of ctx.
func (c *apiCall) retryThrottled(ctx context.Context, send func(context.Context) error) error {
	var totalDelay time.Duration
	for {
		err := send(ctx)
		if c.isWrite || !apierrors.IsTooManyRequests(err) {
			return err
		}
		delay := getThrottleDelay(err, c.recorder.retryAfter)
		totalDelay += delay
		if totalDelay > maxThrottleDelay {
			return err
		}
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= delay {
			return err
		}
		if !SleepWithContext(ctx, delay) {
			return err
		}
	}
}

// getThrottleDelay returns the retry delay for the 429 in err. retryAfter is the value of its Retry-After header.
func getThrottleDelay(err error, retryAfter string) time.Duration {
	if strings.Contains(err.Error(), "storage is (re)initializing") {
		return cacheInitRetryDelay
	}
	seconds, _ := strconv.ParseInt(retryAfter, 10, 32) // If the header is not a number, the delay is one second.
	return time.Duration(max(seconds, 1)) * time.Second
}

// SleepWithContext blocks for duration and returns true, or returns false as soon as ctx ends.
func SleepWithContext(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
