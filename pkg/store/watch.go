package store

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

const (
	// schemaRefreshInterval is the polling interval for the schemas during a Watch.
	// A changed CRD must take effect within 5 seconds (rule D2).
	schemaRefreshInterval = 2 * time.Second
	// namespaceDiscoveryInterval is the polling interval for new namespaces, if the user cannot list cluster-wide.
	namespaceDiscoveryInterval = time.Minute
)

var (
	errNamespacesChanged = errors.New("the set of namespaces that the user may list has changed")
	errRestartWatches    = errors.New("the schemas have changed, or the watch has ended")
)

// Handler receives the events of a watch. Its methods are called concurrently.
type Handler interface {
	// OnSnapshot replaces all objects of a kind.
	OnSnapshot(*kind.Kind, *List)
	OnChange(*model.Object)
	OnDelete(*model.Object)
	// OnProblem marks a kind as stale until its next snapshot.
	OnProblem(*kind.Kind, *problem.Problem)
}

// SchemaHandler is a Handler that is also notified when the schemas change.
type SchemaHandler interface {
	Handler
	OnSchemaChange(digest string)
}

// WatchInstallations sends handler the events of every kind in namespaces until ctx ends. It returns an error only
// after a panic.
func (s *Store) WatchInstallations(ctx context.Context, namespaces []string, handler SchemaHandler) error {
	digest := ""
	if schemas := s.catalog.GetCached(); schemas != nil {
		digest = schemas.Digest
	}
	for {
		// A new schema can change every object's defaults, so all kinds are listed again after a schema change.
		group, groupCtx := parallel.WithContext(ctx)
		group.Go(func() error { return s.WatchKinds(groupCtx, Scope{Namespaces: namespaces}, handler, kind.All...) })
		group.Go(func() error {
			digest = s.waitForSchemaChange(groupCtx, digest)
			return errRestartWatches
		})
		if err := group.Wait(); errors.Is(err, parallel.ErrPanic) {
			return err
		}
		if ctx.Err() != nil {
			return nil
		}
		handler.OnSchemaChange(digest)
	}
}

// WatchKinds sends handler the events of kinds in scope until ctx ends, and does not poll the schemas.
// kinds must include kind.Instance, because the snapshots of add-ons wait for its first list.
func (s *Store) WatchKinds(ctx context.Context, scope Scope, handler Handler, kinds ...*kind.Kind) error {
	timers := &healthTimers{Handler: handler, store: s, timers: map[model.ObjectRef]*time.Timer{}}
	instancesListed := make(chan struct{})
	watchers, ctx := parallel.WithContext(ctx)
	for _, k := range kinds {
		watchers.Go(func() error {
			defer timers.stopTimers(k)
			s.listAndWatch(ctx, k, scope, timers, instancesListed)
			return nil
		})
	}
	return watchers.Wait()
}

// waitForSchemaChange polls the schemas until their digest differs from knownDigest, and returns the new digest.
// If knownDigest is empty and the first poll succeeds, that poll sets it. When ctx ends, it returns knownDigest.
func (s *Store) waitForSchemaChange(ctx context.Context, knownDigest string) string {
	var retryBackoff backoff
	for isFirstPoll := true; ctx.Err() == nil; isFirstPoll = false {
		schemas, err := s.catalog.RefreshSnapshot(ctx)
		if err != nil {
			s.waitBeforeRetry(ctx, err, max(schemaRefreshInterval, retryBackoff.getNextDelay(err)))
			continue
		}
		if isFirstPoll && knownDigest == "" {
			knownDigest = schemas.Digest
		}
		if schemas.Digest != knownDigest {
			return schemas.Digest
		}
		retryBackoff = backoff{}
		kube.SleepWithContext(ctx, schemaRefreshInterval)
	}
	return knownDigest
}

// listAndWatch lists and watches kind k until ctx ends, and lists again with a backoff after each failure.
// For kind.Instance, it closes instancesListed after the first list attempt.
func (s *Store) listAndWatch(
	ctx context.Context, k *kind.Kind, scope Scope, handler Handler, instancesListed chan struct{},
) {
	var retryBackoff backoff
	closeInstancesListed := sync.OnceFunc(func() { close(instancesListed) })
	lastReportedError := ""
	for {
		var list *List
		err := parallel.CatchPanic(func() (err error) {
			list, err = s.ListAllNamespaces(ctx, k, scope)
			return err
		})
		if k == kind.Instance {
			closeInstancesListed()
		}
		<-instancesListed // An add-on's status may quote a password of its instance, which must be recorded first.
		if err == nil {
			handler.OnSnapshot(k, list)
			lastReportedError = ""
			startTime := time.Now()
			err = s.watchCollections(ctx, k, scope, list.versions, handler)
			if time.Since(startTime) > maxRetryDelay {
				retryBackoff = backoff{}
			}
		}
		if ctx.Err() != nil {
			return
		}
		needsOnlyRelist := errors.Is(err, kube.ErrExpired) || errors.Is(err, errNamespacesChanged)
		if !needsOnlyRelist && err.Error() != lastReportedError {
			lastReportedError = err.Error()
			handler.OnProblem(k, problem.FromError(err))
		}
		s.waitBeforeRetry(ctx, err, retryBackoff.getNextDelay(err))
	}
}

// watchCollections watches kind k in each namespace of versions, from its resource version, until one watch fails.
func (s *Store) watchCollections(
	ctx context.Context, k *kind.Kind, scope Scope, versions map[string]string, handler Handler,
) error {
	schemas := s.catalog.GetCached()
	watches, ctx := parallel.WithContext(ctx)
	handleEvent := func(resource jsonvalue.Map, isDeleted bool) {
		if isDeleted {
			handler.OnDelete(s.WithAddonPasswordsRedacted(ctx, s.ConvertResource(k, resource)))
		} else {
			handler.OnChange(s.WithAddonPasswordsRedacted(ctx, s.AddResource(k, resource, schemas)))
		}
	}
	for namespace, resourceVersion := range versions {
		watches.Go(func() error {
			options := scope.buildListOptions(k)
			options.ResourceVersion = resourceVersion
			collection := model.ObjectRef{Kind: k, Namespace: namespace}
			return s.cluster.WatchObjects(ctx, collection.BuildKubeRef(), options, handleEvent)
		})
	}
	if _, isClusterWide := versions[""]; !isClusterWide {
		watches.Go(func() error { return s.pollNamespaces(ctx, k, scope, versions) })
	}
	return watches.Wait()
}

// pollNamespaces returns errNamespacesChanged once the namespaces in which kind k can be listed differ from the keys
// of versions.
func (s *Store) pollNamespaces(ctx context.Context, k *kind.Kind, scope Scope, versions map[string]string) error {
	for kube.SleepWithContext(ctx, namespaceDiscoveryInterval) {
		list, err := s.listScope(ctx, k, scope)
		if err != nil {
			return err
		}
		hasSameKeys := maps.EqualFunc(versions, list.versions, func(string, string) bool { return true })
		if !hasSameKeys {
			return errNamespacesChanged
		}
	}
	return ctx.Err()
}
