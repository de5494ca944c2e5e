package store

import (
	"context"
	"slices"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// unredactableMessage replaces a status message when the passwords that it may contain are unknown.
const unredactableMessage = "The message is omitted: it may quote an add-on's password, " +
	"and listing the add-ons failed."

// redactAddonPasswords replaces each instance in objects whose status may quote an add-on's password with a redacted
// copy. It lists the add-ons only if there is such an instance, so a healthy instance costs no request.
func (s *Store) redactAddonPasswords(ctx context.Context, objects []*model.Object) {
	var scope Scope
	for _, object := range objects {
		if object.MayQuoteAddons {
			scope.Namespaces = append(scope.Namespaces, object.Namespace)
		}
	}
	scope.Namespaces = slices.Compact(scope.Namespaces)
	if len(scope.Namespaces) == 0 {
		return
	}
	scope.TryClusterWide = len(scope.Namespaces) > 1
	scope.SkipRevalidation = true
	var lists parallel.Group
	for _, k := range kind.Addons {
		lists.Go(func() error {
			_, err := s.ListAllNamespaces(ctx, k, scope) // Reading an object records its passwords.
			return problem.IgnoreTypes(err, problem.Forbidden, problem.NotServed)
		})
	}
	err := lists.Wait()
	for index, object := range objects {
		switch {
		case !object.MayQuoteAddons:
		case err == nil:
			objects[index] = s.refreshObject(object)
		default:
			objects[index] = object.WithStatusMessage(unredactableMessage)
		}
	}
}

// WithAddonPasswordsRedacted is redactAddonPasswords for one object.
func (s *Store) WithAddonPasswordsRedacted(ctx context.Context, object *model.Object) *model.Object {
	objects := []*model.Object{object}
	s.redactAddonPasswords(ctx, objects)
	return objects[0]
}
