package store

import (
	"context"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// GetInstance reads an instance, with the passwords of its add-ons redacted from its status.
func (s *Store) GetInstance(ctx context.Context, namespace, name string) (*model.Object, error) {
	instance, err := s.GetObject(ctx, model.NewObjectRef(kind.Instance, namespace, name))
	if err != nil {
		return nil, err
	}
	return s.WithAddonPasswordsRedacted(ctx, instance), nil
}

// GetAddon reads the add-on of kind k whose spec.gitlabRef names instance. Of several, it returns the preferred
// one (rule A2).
func (s *Store) GetAddon(ctx context.Context, k *kind.Kind, namespace, instance string) (*model.Object, error) {
	installation, err := s.GetInstallation(ctx, namespace, instance, append(k.ListLinkTargets(), k)...)
	if err != nil {
		return nil, err
	}
	if addon := installation.GetObject(k); addon != nil {
		return installation.WithNotices(addon), nil
	}
	return nil, installation.NewMissingAddonError(k)
}

// GetInstallation concurrently reads the objects of kinds that belong to the instance namespace/name.
func (s *Store) GetInstallation(
	ctx context.Context, namespace, name string, kinds ...*kind.Kind,
) (*model.Installation, error) {
	return s.readInstallation(ctx, namespace, name, kinds, s.readObjects)
}

// readObjects returns the object that ref identifies or, if ref.Name is empty, all objects of the collection.
func (s *Store) readObjects(ctx context.Context, ref model.ObjectRef) ([]*model.Object, error) {
	if ref.Name == "" {
		objects, _, err := s.ListCollection(ctx, ref)
		return objects, err
	}
	object, err := s.GetObject(ctx, ref)
	if err != nil {
		return nil, err
	}
	return []*model.Object{object}, nil
}

// readInstallation calls readObjects concurrently for each of kinds: with the instance's reference for kind.Instance,
// and with the collection in namespace for an add-on kind.
func (s *Store) readInstallation(
	ctx context.Context, namespace, name string, kinds []*kind.Kind,
	readObjects func(context.Context, model.ObjectRef) ([]*model.Object, error),
) (*model.Installation, error) {
	var schemas *catalog.Snapshot
	results := make([]model.KindRead, len(kinds))
	reads, ctx := parallel.WithContext(ctx)
	reads.Go(func() (err error) {
		schemas, err = s.catalog.GetCurrent(ctx)
		return err
	})
	for index, k := range kinds {
		reads.Go(func() error {
			ref := model.ObjectRef{Kind: k, Namespace: namespace}
			if k == kind.Instance {
				ref.Name = name
			}
			objects, err := readObjects(ctx, ref)
			results[index] = model.KindRead{Kind: k, Objects: objects, Err: err}
			return problem.IgnoreTypes(err, problem.Forbidden, problem.NotFound, problem.NotServed)
		})
	}
	err := reads.Wait()
	for _, result := range results {
		for index, object := range result.Objects {
			// object may have been converted before the object whose password it quotes.
			result.Objects[index] = s.refreshObject(object)
		}
	}
	return model.NewInstallation(namespace, name, schemas, results...), err
}
