package store

import (
	"context"
	"slices"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// List has the objects of one kind that the user may list.
type List struct {
	Items []*model.Object
	// IsPartial is true if Items comes from one list for each namespace, and not from a cluster-wide list.
	IsPartial bool

	// versions maps each listed namespace to the resource version of its list. A cluster-wide list has the key "".
	versions map[string]string
}

// CoversNamespace reports whether namespace was listed, so that an object absent from Items does not exist there.
func (l *List) CoversNamespace(namespace string) bool {
	_, isListed := l.versions[namespace]
	return isListed || !l.IsPartial
}

// ListAllNamespaces lists kind k in scope.Namespaces or, if that is empty, in every namespace that permits it.
func (s *Store) ListAllNamespaces(ctx context.Context, k *kind.Kind, scope Scope) (*List, error) {
	list, err := s.listScope(ctx, k, scope)
	if err != nil {
		return nil, err
	}
	if !scope.SkipAddonPasswords {
		s.redactAddonPasswords(ctx, list.Items)
	}
	return list, nil
}

// listScope makes a cluster-wide list if scope allows one, and falls back on a list for each namespace after a 403.
func (s *Store) listScope(ctx context.Context, k *kind.Kind, scope Scope) (*List, error) {
	if len(scope.Namespaces) > 0 && !scope.TryClusterWide {
		return s.listPerNamespace(ctx, k, scope, scope.Namespaces, nil)
	}
	items, resourceVersion, clusterWideErr := s.listSelected(ctx, model.ObjectRef{Kind: k}, scope)
	if clusterWideErr == nil {
		return &List{Items: items, versions: map[string]string{"": resourceVersion}}, nil
	}
	if !problem.HasType(clusterWideErr, problem.Forbidden) {
		return nil, clusterWideErr
	}
	if len(scope.Namespaces) > 0 {
		return s.listPerNamespace(ctx, k, scope, scope.Namespaces, nil)
	}
	namespaces, err := s.discoverNamespaces(ctx)
	if err != nil {
		return nil, err
	}
	return s.listPerNamespace(ctx, k, scope, namespaces, clusterWideErr)
}

// discoverNamespaces returns all namespaces or, if the user may not list them, the kubeconfig's default namespace.
func (s *Store) discoverNamespaces(ctx context.Context) ([]string, error) {
	entries, _, err := s.cluster.ListMetadata(ctx, kube.Ref{Resource: kube.Namespaces}, "")
	if problem.HasType(err, problem.Forbidden) {
		return []string{s.cluster.Target.Namespace}, nil
	}
	if err != nil {
		return nil, err
	}
	namespaces := make([]string, len(entries))
	for index, entry := range entries {
		namespaces[index] = entry.Name
	}
	return namespaces, nil
}

// listPerNamespace lists kind k in each of namespaces, and skips those that respond with 403.
// If all do, it returns forbiddenErr or, if that is nil, the 403 of the first namespace.
func (s *Store) listPerNamespace(
	ctx context.Context, k *kind.Kind, scope Scope, namespaces []string, forbiddenErr error,
) (*List, error) {
	namespaces = slices.Compact(slices.Sorted(slices.Values(namespaces)))
	type listResult struct {
		items           []*model.Object
		resourceVersion string
		err             error
	}
	results := make([]listResult, len(namespaces))
	lists, ctx := parallel.WithContext(ctx)
	lists.SetLimit(kube.MaxConcurrentRequests)
	for index, namespace := range namespaces {
		lists.Go(func() error {
			items, resourceVersion, err := s.listSelected(ctx, model.ObjectRef{Kind: k, Namespace: namespace}, scope)
			results[index] = listResult{items: items, resourceVersion: resourceVersion, err: err}
			return problem.IgnoreTypes(err, problem.Forbidden)
		})
	}
	if err := lists.Wait(); err != nil {
		return nil, err
	}

	list := &List{IsPartial: true, versions: map[string]string{}}
	for index, result := range results {
		if result.err == nil {
			list.Items = append(list.Items, result.items...)
			list.versions[namespaces[index]] = result.resourceVersion
		} else if forbiddenErr == nil {
			forbiddenErr = result.err
		}
	}
	if len(list.versions) == 0 {
		return nil, forbiddenErr
	}
	return list, nil
}
