// Package store reads instances, add-ons and namespaces from the cluster, with single requests, lists and watches.
// It caches the objects that it has read, and records their passwords, so every model.Object that it returns is masked.
// Rule numbers refer to docs/rules.md.
package store

import (
	"context"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// Store reads from one cluster. It is safe for concurrent use.
type Store struct {
	cluster   *kube.Client
	catalog   *catalog.Catalog
	cache     *objectCache
	passwords *passwordHistory
}

// New returns a Store with an empty cache. It sends no request.
func New(client *kube.Client, schemas *catalog.Catalog) *Store {
	return &Store{
		cluster:   client,
		catalog:   schemas,
		cache:     newObjectCache(cacheLimitBytes),
		passwords: newPasswordHistory(),
	}
}

// GetObject reads the object that ref identifies from the API server, and caches it.
func (s *Store) GetObject(ctx context.Context, ref model.ObjectRef) (*model.Object, error) {
	schemas := s.catalog.GetCached()
	resource, err := s.getResource(ctx, ref)
	if err != nil {
		return nil, err
	}
	return s.AddResource(ref.Kind, resource, schemas), nil
}

// getResource reads the unmasked resource that ref identifies.
func (s *Store) getResource(ctx context.Context, ref model.ObjectRef) (jsonvalue.Map, error) {
	resource, err := s.cluster.GetObject(ctx, ref.BuildKubeRef())
	if problem.HasType(err, problem.NotFound) {
		return nil, ref.NewNotFoundError()
	}
	return resource, err
}

// AddResource converts resource and caches it. schemas is the snapshot that was current before resource was requested.
func (s *Store) AddResource(k *kind.Kind, resource jsonvalue.Map, schemas *catalog.Snapshot) *model.Object {
	return s.cache.addObject(s.ConvertResource(k, resource), schemas)
}

// ConvertResource masks resource and records its passwords, without caching it.
func (s *Store) ConvertResource(k *kind.Kind, resource jsonvalue.Map) *model.Object {
	object := model.NewObject(k, resource, s.passwords.getPasswords)
	if passwords := object.ListPasswords(); len(passwords) > 0 {
		return object.RefreshInfo(s.passwords.recordPasswords(object.GetInstanceKey(), passwords))
	}
	return object
}

// refreshObject returns object with its health re-evaluated, and with every password recorded so far redacted.
func (s *Store) refreshObject(object *model.Object) *model.Object {
	return object.RefreshInfo(s.passwords.getPasswords(object.GetInstanceKey()))
}

// GetCached returns the cached object for ref, which may be stale. It returns nil if none was read under schemas.
func (s *Store) GetCached(ref model.ObjectRef, schemas *catalog.Snapshot) *model.Object {
	return s.cache.getObject(ref, schemas)
}
