// Package catalog caches the schema of each kind: the cluster's if it publishes one, and otherwise the built-in one.
// It loads them only on demand, so an idle Bridge sends no request.
package catalog

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/schema"
)

const (
	// maxAge is the age at which a snapshot expires. A changed CRD must take effect within 5 seconds (rule D2).
	maxAge = 4 * time.Second
	// refreshAge is the age at which a background refresh starts, so that frequent requests never wait for one.
	refreshAge = 3 * time.Second
	// documentTimeout limits the refresh in GetDocument, which must also succeed while the cluster is unreachable.
	documentTimeout = 2 * time.Second
)

// Catalog caches one cluster's schemas. It is safe for concurrent use.
type Catalog struct {
	cluster   *kube.Client
	cached    atomic.Pointer[cacheEntry]
	refreshes singleflight.Group
}

type cacheEntry struct {
	snapshot *Snapshot
	loadedAt time.Time
}

func (c *cacheEntry) getAge() time.Duration {
	// Round(0) selects the wall clock, which unlike the monotonic clock advances while the system is suspended.
	return max(time.Since(c.loadedAt), time.Since(c.loadedAt.Round(0)))
}

// New returns an empty catalog.
func New(client *kube.Client) *Catalog {
	c := &Catalog{cluster: client}
	c.cached.Store(new(cacheEntry))
	return c
}

// GetCurrent returns a snapshot for validation, and first refreshes it if it is older than maxAge.
func (c *Catalog) GetCurrent(ctx context.Context) (*Snapshot, error) {
	if c.cached.Load().getAge() < maxAge {
		return c.GetCached(), nil
	}
	return c.RefreshSnapshot(ctx)
}

// GetCached returns the last snapshot, which may be nil, without blocking. If that is older than refreshAge, it starts
// a background refresh, so that a write that follows a read does not wait for the schemas.
func (c *Catalog) GetCached() *Snapshot {
	entry := c.cached.Load()
	if entry.getAge() >= refreshAge {
		c.refreshes.DoChan("", c.refreshSnapshot)
	}
	return entry.snapshot
}

// RefreshSnapshot loads the schemas now, or joins a refresh that is in progress.
func (c *Catalog) RefreshSnapshot(ctx context.Context) (*Snapshot, error) {
	select {
	case result := <-c.refreshes.DoChan("", c.refreshSnapshot):
		return result.Val.(*Snapshot), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// refreshSnapshot loads and caches a snapshot. Concurrent callers share it, so it uses none of their contexts:
// only the client's timeout limits it.
func (c *Catalog) refreshSnapshot() (any, error) {
	startTime := time.Now()
	var snapshot *Snapshot
	// DoChan would re-panic in a new goroutine, where no caller can recover.
	err := parallel.CatchPanic(func() (err error) {
		snapshot, err = loadSnapshot(context.Background(), c.cluster, c.cached.Load().snapshot)
		return err
	})
	if err == nil {
		c.cached.Store(&cacheEntry{snapshot: snapshot, loadedAt: startTime})
	}
	return snapshot, err
}

// GetDocument returns the OpenAPI document for the current schemas or, if the refresh fails, for the cached ones.
func (c *Catalog) GetDocument(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, documentTimeout)
	defer cancel()
	// A watch reports only the schema changes after its start, so a form built from a cached document could stay stale.
	_, _ = c.RefreshSnapshot(ctx) // A failure leaves the cache unchanged.
	if snapshot := c.cached.Load().snapshot; snapshot != nil {
		return snapshot.BuildDocument()
	}
	return schema.OpenAPI, nil
}
