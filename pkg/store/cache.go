package store

import (
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/model"
)

const (
	// cacheLimitBytes is the capacity of the cache: about 20,000 objects with 3 kB of values each.
	cacheLimitBytes = 128 << 20
	// largeListThreshold is the object count above which a repeated list is revalidated. For a shorter list,
	// the second round trip after a change costs more than the bytes saved.
	largeListThreshold = 100
)

// objectCache is an LRU cache of objects, limited by their estimated size in bytes. A read serves a cached object only
// if the API server has just listed its resource version (rule I3). A write that is based on a cached object has its
// uid and generation as preconditions.
type objectCache struct {
	mu          sync.Mutex
	objects     *simplelru.LRU[model.ObjectRef, cacheEntry]
	size, limit int
	// largeLists has the model.ObjectRef of each collection whose last list exceeded largeListThreshold.
	largeLists sync.Map
}

// cacheEntry is an object, and the schema snapshot that was current before it was requested.
type cacheEntry struct {
	object  *model.Object
	schemas *catalog.Snapshot
}

func newObjectCache(limit int) *objectCache {
	c := &objectCache{limit: limit}
	onEvict := func(_ model.ObjectRef, evicted cacheEntry) { c.size -= evicted.object.EstimateSize() }
	c.objects, _ = simplelru.NewLRU(math.MaxInt, onEvict) // It fails only for a size below 1.
	return c
}

// getObject returns the cached object for ref if it was read under schemas, and otherwise nil.
// A new default in a CRD changes an object's spec, but neither its resource version nor its generation.
func (c *objectCache) getObject(ref model.ObjectRef, schemas *catalog.Snapshot) *model.Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.objects.Get(ref)
	if !ok || entry.schemas != schemas || !schemas.IsPublished(ref.Kind) {
		return nil
	}
	return entry.object
}

// addObject caches object, and returns the copy that the caller should use.
func (c *objectCache) addObject(object *model.Object, schemas *catalog.Snapshot) *model.Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Each watch converts the same list separately. Sharing the spec avoids one copy of it for each watch.
	if cached, ok := c.objects.Peek(object.ObjectRef); ok {
		object = object.WithSharedSpec(cached.object)
	}
	c.objects.Remove(object.ObjectRef)
	c.objects.Add(object.ObjectRef, cacheEntry{object: object, schemas: schemas})
	c.size += object.EstimateSize()
	for c.size > c.limit {
		c.objects.RemoveOldest()
	}
	return object
}
