package kube

import (
	"context"
	"errors"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"

	"kubectl-bridge/pkg/jsonvalue"
)

const (
	// watchDuration is the timeoutSeconds of each watch request. It is short because the API server authorizes a watch
	// only at its start, and because a stalled connection is detectable only as a watch that does not end on time.
	watchDuration = 30 * time.Second
	// watchGracePeriod is how long after watchDuration the client waits for the API server to close the watch.
	watchGracePeriod = 15 * time.Second
	// watchStallTimeout is the maximum time between the opening of one watch request and that of the next.
	// A stalled connection must be reported within one minute (rule F2).
	watchStallTimeout = 50 * time.Second
	// minReopenInterval prevents a busy loop if the API server closes each watch immediately.
	minReopenInterval = 500 * time.Millisecond
	// maxOpeningWatches limits the watch requests that are being opened concurrently. A user without cluster-wide
	// permissions needs one for each namespace and kind, and thousands at once would be throttled.
	maxOpeningWatches = 16
)

// ErrExpired reports that a watch cannot resume from its resource version, so the collection must be listed again.
var ErrExpired = errors.New("the resource version is too old")

// WatchFunc receives an object that was added, modified or, if isDeleted is true, deleted.
type WatchFunc func(object jsonvalue.Map, isDeleted bool)

// WatchObjects calls handleEvent for each change to a collection after options.ResourceVersion, until it fails or ctx
// ends.
func (c *Client) WatchObjects(ctx context.Context, ref Ref, options metav1.ListOptions, handleEvent WatchFunc) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// A stalled connection can block a watch while it waits for c.openingWatches, while it connects, or while it reads.
	// One timer covers all three, so that their timeouts do not add up.
	stallTimer := time.AfterFunc(watchStallTimeout, func() { cancel(c.newTimeoutProblem(watchStallTimeout)) })
	defer stallTimer.Stop()
	options.AllowWatchBookmarks = true
	options.TimeoutSeconds = new(int64(watchDuration.Seconds()))
	for {
		startTime := time.Now()
		err := c.runWatchRequest(ctx, ref, &options, func() { stallTimer.Reset(watchStallTimeout) }, handleEvent)
		if err == nil {
			SleepWithContext(ctx, minReopenInterval-time.Since(startTime))
		}
		if cause := context.Cause(ctx); cause != nil {
			return cause
		}
		if err != nil {
			return err
		}
	}
}

// runWatchRequest reads one watch request to its end, and advances options.ResourceVersion with each event.
func (c *Client) runWatchRequest(
	ctx context.Context, ref Ref, options *metav1.ListOptions, onOpen func(), handleEvent WatchFunc,
) error {
	if err := c.openingWatches.Acquire(ctx, 1); err != nil {
		return err
	}
	releaseSemaphore := sync.OnceFunc(func() { c.openingWatches.Release(1) })
	defer releaseSemaphore()
	call := &apiCall{Ref: ref, timeout: watchDuration + watchGracePeriod}
	return c.executeCall(ctx, call, func(ctx context.Context) error {
		watcher, err := call.getDynamicResource().Watch(ctx, *options)
		releaseSemaphore()
		if err != nil {
			return err
		}
		onOpen()
		defer watcher.Stop()
		for event := range watcher.ResultChan() {
			object, isObject := event.Object.(*unstructured.Unstructured)
			if event.Type == watch.Error || !isObject {
				err := apierrors.FromObject(event.Object)
				if apierrors.HasStatusCause(err, "ClientWatchDecoding") {
					break // The connection was interrupted. The next watch request reports the cause if it persists.
				}
				return err
			}
			if event.Type != watch.Bookmark {
				handleEvent(object.Object, event.Type == watch.Deleted)
			}
			options.ResourceVersion = object.GetResourceVersion()
		}
		return ctx.Err()
	})
}
