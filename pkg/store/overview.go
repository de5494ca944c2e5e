package store

import (
	"context"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// Overview is a list of instances, each with its add-ons.
type Overview struct {
	// Items are sorted by the key of their instance. They have no schemas.
	Items []*model.Installation
	// IsPartial is true if the instances come from one list for each namespace.
	IsPartial bool
}

// kindList is the result of listing one kind. list is nil if err is set.
type kindList struct {
	kind *kind.Kind
	list *List
	err  error
}

// GetOverview returns the installations in scope. It lists all kinds concurrently, each once.
func (s *Store) GetOverview(ctx context.Context, scope Scope) (*Overview, error) {
	scope.SkipRevalidation = true
	scope.SkipAddonPasswords = true
	scope.withoutSchemas = true
	var instances *List
	lists := make([]kindList, len(kind.All))
	reads, ctx := parallel.WithContext(ctx)
	for index, k := range kind.All {
		reads.Go(func() error {
			list, err := s.ListAllNamespaces(ctx, k, scope)
			lists[index] = kindList{kind: k, list: list, err: err}
			if k == kind.Instance {
				instances = list
				return err
			}
			return problem.IgnoreTypes(err, problem.Forbidden, problem.NotServed)
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}

	objectsByInstance := groupByInstance(lists)
	overview := &Overview{IsPartial: instances.IsPartial}
	for _, instance := range instances.Items {
		installation := s.buildInstallation(instance.ObjectKey, objectsByInstance[instance.ObjectKey], lists)
		overview.Items = append(overview.Items, installation)
	}
	return overview, nil
}

// groupByInstance maps the key of each instance to the instance and its add-ons.
func groupByInstance(lists []kindList) map[kind.ObjectKey][]*model.Object {
	objectsByInstance := map[kind.ObjectKey][]*model.Object{}
	for _, result := range lists {
		if result.err != nil {
			continue
		}
		for _, object := range result.list.Items {
			key := object.GetInstanceKey()
			objectsByInstance[key] = append(objectsByInstance[key], object)
		}
	}
	return objectsByInstance
}

// buildInstallation returns the installation of objects, with an error for each kind that lists does not cover in
// key.Namespace.
func (s *Store) buildInstallation(key kind.ObjectKey, objects []*model.Object, lists []kindList) *model.Installation {
	reads := make([]model.KindRead, len(lists))
	for index, result := range lists {
		read := model.KindRead{Kind: result.kind, Err: result.err}
		if result.err == nil && !result.list.CoversNamespace(key.Namespace) {
			read.Err = problem.New(problem.Forbidden, "you may not list %s in the namespace %q",
				result.kind.Plural, key.Namespace)
		}
		for _, object := range objects {
			if object.Kind == result.kind {
				// object may have been converted before the object whose password it quotes.
				read.Objects = append(read.Objects, s.refreshObject(object))
			}
		}
		reads[index] = read
	}
	return model.NewInstallation(key.Namespace, key.Name, nil, reads...)
}
