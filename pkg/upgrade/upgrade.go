// Package upgrade decides whether an instance may be upgraded: in a plan for many instances, and before each write.
package upgrade

import (
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/store"
)

// Service builds upgrade plans and starts single upgrades. It is safe for concurrent use.
type Service struct {
	client  *kube.Client
	catalog *catalog.Catalog
	store   *store.Store
	applier *apply.Applier
}

// New returns a Service that reads through objects and writes through applier.
func New(client *kube.Client, schemas *catalog.Catalog, objects *store.Store, applier *apply.Applier) *Service {
	return &Service{client: client, catalog: schemas, store: objects, applier: applier}
}
