// Package apply writes instances, add-ons and namespaces. Every error and warning that it returns is redacted.
package apply

import (
	"context"
	"slices"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// Applier writes to one cluster. It is safe for concurrent use.
type Applier struct {
	client  *kube.Client
	catalog *catalog.Catalog
	store   *store.Store
}

// New returns an Applier that reads through objectStore, and updates its cache.
func New(client *kube.Client, schemas *catalog.Catalog, objectStore *store.Store) *Applier {
	return &Applier{client: client, catalog: schemas, store: objectStore}
}

func (a *Applier) newPlan(installation *model.Installation) *Plan {
	return &Plan{Current: installation, Desired: installation, applier: a, redactor: installation.BuildRedactor()}
}

// readPlan reads readKinds of an instance, and returns a plan without steps. If a write of changedKinds may have to
// patch the instance's link, the permission for that is checked in the same round trip.
func (a *Applier) readPlan(
	ctx context.Context, namespace, name string, changedKinds, readKinds []*kind.Kind,
) (*Plan, error) {
	var authorization parallel.Group
	if slices.ContainsFunc(changedKinds, func(k *kind.Kind) bool { return k.LinkedFromInstance }) {
		authorization.Go(func() error {
			return a.client.AuthorizeWrite(ctx, model.NewObjectRef(kind.Instance, namespace, name).BuildKubeRef(), false)
		})
	}
	installation, err := a.store.GetInstallation(ctx, namespace, name, readKinds...)
	authorizationErr := authorization.Wait()
	if err != nil {
		return nil, err
	}
	if err := problem.IgnoreTypes(authorizationErr, problem.Forbidden); err != nil {
		return nil, err
	}
	plan := a.newPlan(installation)
	plan.linkForbiddenErr = authorizationErr
	return plan, nil
}

// preferForbidden returns the cluster's 401 or 403 if the user may not write ref at all, and otherwise rejection.
// The authorization request is sent only here, so that a successful save needs none.
func (a *Applier) preferForbidden(ctx context.Context, ref model.ObjectRef, isCreate bool, rejection error) error {
	if problem.IsClusterFailure(rejection) || problem.HasType(rejection, problem.Forbidden) {
		return rejection
	}
	err := a.client.AuthorizeWrite(ctx, ref.BuildKubeRef(), isCreate)
	if problem.HasType(err, problem.Unauthorized, problem.Forbidden) {
		return err
	}
	return rejection
}
