package store

import (
	"context"
	"runtime"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
)

// ListInstances returns the instances in namespace that match labelSelector, sorted by name.
func (s *Store) ListInstances(ctx context.Context, namespace, labelSelector string) ([]*model.Object, error) {
	collection := model.ObjectRef{Kind: kind.Instance, Namespace: namespace}
	objects, _, err := s.listSelected(ctx, collection, Scope{LabelSelector: labelSelector})
	if err != nil {
		return nil, err
	}
	s.redactAddonPasswords(ctx, objects)
	return objects, nil
}

// listSelected returns the objects of collection that scope selects, sorted by key, and the list's resource version.
func (s *Store) listSelected(
	ctx context.Context, collection model.ObjectRef, scope Scope,
) ([]*model.Object, string, error) {
	options := scope.buildListOptions(collection.Kind)
	hasSelector := options.LabelSelector != "" || options.FieldSelector != ""
	if !hasSelector && !scope.SkipRevalidation {
		return s.ListCollection(ctx, collection)
	}
	// The length of a filtered list is not that of the collection, so cache.largeLists is neither read nor written.
	var schemas *catalog.Snapshot
	if !scope.withoutSchemas {
		schemas = s.catalog.GetCached()
	}
	objects, resourceVersion, err := s.fetchObjects(ctx, collection, options, schemas)
	slices.SortFunc(objects, compareObjectKeys)
	return objects, resourceVersion, err
}

// ListCollection returns all objects of collection, sorted by key, and the list's resource version.
// If the previous list had more than largeListThreshold objects, it fetches only those that have changed.
func (s *Store) ListCollection(
	ctx context.Context, collection model.ObjectRef,
) (objects []*model.Object, resourceVersion string, err error) {
	if _, wasLarge := s.cache.largeLists.Load(collection); wasLarge {
		objects, resourceVersion, err = s.revalidateCollection(ctx, collection)
		if err != nil {
			return nil, "", err
		}
	}
	if resourceVersion == "" {
		objects, resourceVersion, err = s.fetchObjects(ctx, collection, metav1.ListOptions{}, s.catalog.GetCached())
		if err != nil {
			return nil, "", err
		}
	}
	if len(objects) > largeListThreshold {
		s.cache.largeLists.Store(collection, true)
	} else {
		s.cache.largeLists.Delete(collection)
	}
	slices.SortFunc(objects, compareObjectKeys)
	return objects, resourceVersion, nil
}

// fetchObjects lists complete objects, and converts them concurrently with reading the response. They are not sorted.
func (s *Store) fetchObjects(
	ctx context.Context, collection model.ObjectRef, options metav1.ListOptions, schemas *catalog.Snapshot,
) ([]*model.Object, string, error) {
	var mu sync.Mutex
	var objects []*model.Object
	var converters parallel.Group
	converters.SetLimit(runtime.GOMAXPROCS(0))
	resourceVersion, listErr := s.cluster.ListObjects(
		ctx,
		collection.BuildKubeRef(),
		options,
		func(resource jsonvalue.Map) {
			converters.Go(func() error {
				object := s.AddResource(collection.Kind, resource, schemas)
				mu.Lock()
				defer mu.Unlock()
				objects = append(objects, object)
				return nil
			})
		},
	)
	if err := converters.Wait(); err != nil {
		return nil, "", err
	}
	return objects, resourceVersion, listErr
}

func compareObjectKeys(a, b *model.Object) int {
	return kind.CompareKeys(a.ObjectKey, b.ObjectKey)
}
