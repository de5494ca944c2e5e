package store

import (
	"context"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
)

// ManagedFields maps each object to the entries of its metadata.managedFields. They are not redacted.
type ManagedFields map[model.ObjectRef][]any

// GetWithManagedFields reads an instance and its add-ons as GetInstallation does, and also their managed fields.
// It bypasses the cache: managed fields are as large as the spec, so a model.Object omits them.
func (s *Store) GetWithManagedFields(
	ctx context.Context, namespace, name string,
) (*model.Installation, ManagedFields, error) {
	instanceKey := kind.ObjectKey{Namespace: namespace, Name: name}
	var mu sync.Mutex
	managedFields := ManagedFields{}
	readObjects := func(ctx context.Context, ref model.ObjectRef) (objects []*model.Object, err error) {
		schemas := s.catalog.GetCached()
		err = s.visitResources(ctx, ref, func(resource jsonvalue.Map) {
			object := s.AddResource(ref.Kind, resource, schemas)
			objects = append(objects, object)
			if object.GetInstanceKey() == instanceKey {
				mu.Lock()
				defer mu.Unlock()
				managedFields[object.ObjectRef] = jsonvalue.Get[[]any](resource, "metadata", "managedFields")
			}
		})
		return objects, err
	}
	installation, err := s.readInstallation(ctx, namespace, name, kind.All, readObjects)
	return installation, managedFields, err
}

// visitResources passes visit the resource that ref identifies or, if ref.Name is empty, each one in the collection.
// The resources include their managed fields.
func (s *Store) visitResources(ctx context.Context, ref model.ObjectRef, visit func(jsonvalue.Map)) error {
	if ref.Name == "" {
		_, err := s.cluster.ListWithManagedFields(ctx, ref.BuildKubeRef(), metav1.ListOptions{}, visit)
		return err
	}
	resource, err := s.getResource(ctx, ref)
	if err != nil {
		return err
	}
	visit(resource)
	return nil
}
