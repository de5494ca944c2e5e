package store

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
)

// refetchDivisor limits revalidation: if more than 1/refetchDivisor of the objects have changed, one full list is
// faster than a request for each changed object.
const refetchDivisor = 10

// revalidateCollection lists the metadata of collection, takes the unchanged objects from the cache, and fetches the
// others. Unlike with an informer, the API server authorizes every list and determines what is current (rule I3).
// It returns an empty resource version if the caller should make a full list instead.
func (s *Store) revalidateCollection(ctx context.Context, collection model.ObjectRef) ([]*model.Object, string, error) {
	var schemas *catalog.Snapshot
	var refresh parallel.Group
	refresh.Go(func() (err error) {
		schemas, err = s.catalog.RefreshSnapshot(ctx)
		return err
	})
	entries, resourceVersion, err := s.cluster.ListMetadata(ctx, collection.BuildKubeRef(), "")
	if err != nil {
		return nil, "", err
	}
	_ = refresh.Wait() // After a failure schemas is nil, so every cache lookup misses.

	objects := make([]*model.Object, len(entries))
	var changedIndexes []int
	for index, entry := range entries {
		cached := s.cache.getObject(model.NewObjectRef(collection.Kind, entry.Namespace, entry.Name), schemas)
		if cached != nil && cached.UID == entry.UID && cached.ResourceVersion == entry.ResourceVersion {
			objects[index] = s.refreshObject(cached)
		} else {
			changedIndexes = append(changedIndexes, index)
		}
	}
	if len(changedIndexes) > len(entries)/refetchDivisor {
		return nil, "", nil
	}

	var fetches parallel.Group
	fetches.SetLimit(kube.MaxConcurrentRequests)
	for _, index := range changedIndexes {
		fetches.Go(func() error {
			// A list with a field selector needs only the list permission, which ListMetadata has just confirmed.
			options := metav1.ListOptions{
				FieldSelector:        "metadata.name=" + entries[index].Name,
				ResourceVersion:      resourceVersion,
				ResourceVersionMatch: metav1.ResourceVersionMatchExact,
			}
			ref := model.ObjectRef{Kind: collection.Kind, Namespace: entries[index].Namespace}
			matches, _, err := s.fetchObjects(ctx, ref, options, schemas)
			if len(matches) == 1 {
				objects[index] = matches[0]
			}
			return err
		})
	}
	if err := fetches.Wait(); err != nil || slices.Contains(objects, nil) {
		// resourceVersion may have been compacted. The full list reports any other error again.
		return nil, "", nil
	}
	return objects, resourceVersion, nil
}
