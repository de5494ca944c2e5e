package checks

import (
	"context"
	"slices"
	"sync"
	"time"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// namespaceCacheTTL is how long the namespaces that contain instances are cached for a user without cluster-wide
// list permission. The form requests checks after each edit, and a search sends one request for each namespace.
const namespaceCacheTTL = time.Minute

// claimFinder finds the addresses and databases that the user's instances and add-ons use.
// It lists the objects on every call, so that the API server authorizes each response (I3).
type claimFinder struct {
	store *store.Store

	mu                 sync.Mutex
	namespaces         []string
	namespacesCachedAt time.Time
	// claimCache has the claims of the objects that were last listed, since parsing a spec costs more than listing it.
	claimCache map[*kind.Kind]map[revision][]advice.Claim
}

// revision identifies one version of a spec.
type revision struct {
	uid        string
	generation int64
}

func newClaimFinder(objects *store.Store) *claimFinder {
	return &claimFinder{store: objects, claimCache: map[*kind.Kind]map[revision][]advice.Claim{}}
}

// findClaims returns the claims of all objects of kinds that the user may list, in namespace and in any other.
func (f *claimFinder) findClaims(ctx context.Context, namespace string, kinds []*kind.Kind) (advice.Claims, error) {
	lists := make([][]*model.Object, len(kinds))
	group, ctx := parallel.WithContext(ctx)
	for index, objectKind := range kinds {
		group.Go(func() (err error) {
			lists[index], err = f.listObjects(ctx, objectKind, namespace)
			return ignoreReportableError(err)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	allClaims := advice.Claims{}
	for index, objectKind := range kinds {
		updatedCache := make(map[revision][]advice.Claim, len(lists[index]))
		for _, object := range lists[index] {
			owner := advice.Owner{ObjectKey: object.GetInstanceKey()}
			key := revision{uid: object.UID, generation: object.Generation}
			claims, isCached := f.claimCache[objectKind][key]
			if !isCached {
				claims = advice.ListClaims(objectKind, owner, object.GetSpec())
			}
			updatedCache[key] = claims
			allClaims.AddOwner(owner, claims)
		}
		f.claimCache[objectKind] = updatedCache
	}
	return allClaims, nil
}

// listObjects lists objectKind in all accessible namespaces. It always includes namespace, which a user without
// cluster-wide permissions cannot always discover.
func (f *claimFinder) listObjects(
	ctx context.Context, objectKind *kind.Kind, namespace string,
) ([]*model.Object, error) {
	listNamespaces := func(namespaces ...string) (*store.List, error) {
		return f.store.ListAllNamespaces(ctx, objectKind, store.Scope{Namespaces: namespaces, SkipAddonPasswords: true})
	}
	if namespaces, isFresh := f.getCachedNamespaces(); isFresh {
		list, err := listNamespaces(append(slices.Clip(namespaces), namespace)...)
		return getItems(list), err
	}
	list, err := listNamespaces()
	if problem.IgnoreTypes(err, problem.Forbidden) != nil {
		return getItems(list), err
	}
	if err == nil && !list.IsPartial {
		return list.Items, nil
	}
	if objectKind == kind.Instance {
		f.cacheNamespaces(getItems(list))
	}
	if err == nil && list.CoversNamespace(namespace) {
		return list.Items, nil
	}
	namespaceList, err := listNamespaces(namespace)
	return slices.Concat(getItems(list), getItems(namespaceList)), err
}

func getItems(list *store.List) []*model.Object {
	if list == nil {
		return nil
	}
	return list.Items
}

func (f *claimFinder) getCachedNamespaces() (namespaces []string, isFresh bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.namespaces, time.Since(f.namespacesCachedAt) < namespaceCacheTTL
}

func (f *claimFinder) cacheNamespaces(instances []*model.Object) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.namespacesCachedAt = time.Now()
	f.namespaces = nil
	for _, instance := range instances {
		f.namespaces = append(f.namespaces, instance.Namespace)
	}
}
