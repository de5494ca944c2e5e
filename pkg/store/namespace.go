package store

import (
	"context"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
)

// NamespaceList is the set of namespaces that a user can select for an instance.
type NamespaceList struct {
	Items []api.Namespace `json:"items"`
	// CanList is false if the user may not list namespaces. Items is then empty.
	CanList bool `json:"canList"`
	// Reserved matches the namespaces that Items omits.
	Reserved api.NamespaceSet `json:"hidden"`
}

// ListNamespaces lists the namespaces that are neither terminating nor reserved. A 403 is not an error (rule N2).
func (s *Store) ListNamespaces(ctx context.Context) (*NamespaceList, error) {
	entries, _, err := s.cluster.ListMetadata(ctx, kube.Ref{Resource: kube.Namespaces}, "")
	if err != nil && !problem.HasType(err, problem.Forbidden) {
		return nil, err
	}
	list := &NamespaceList{CanList: err == nil, Reserved: api.ReservedNamespaces}
	for _, entry := range entries {
		if !entry.IsDeleting && !api.ReservedNamespaces.HasNamespace(entry.Name) {
			list.Items = append(list.Items, api.Namespace{Name: entry.Name})
		}
	}
	return list, nil
}
