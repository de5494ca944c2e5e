package api

import (
	"slices"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

// Namespace is the body of a namespace.
type Namespace struct {
	Name string `json:"name"`
}

// NamespaceSet is a set of namespaces, given by prefixes and exact names.
type NamespaceSet struct {
	Prefixes []string `json:"prefixes"`
	Names    []string `json:"names"`
}

// ReservedNamespaces are the cluster's own and those of GitLab's dependencies. Bridge neither lists nor creates them.
var ReservedNamespaces = NamespaceSet{
	Prefixes: []string{"kube-", "openshift-"},
	Names: []string{
		"cert-manager", "clickhouse-operator-system", "cnpg-system", "envoy-gateway-system",
		"ingress-nginx", "nats", "openshift", "seaweedfs-system", "traefik",
	},
}

// HasNamespace reports whether name is one of the names, or starts with one of the prefixes.
func (s NamespaceSet) HasNamespace(name string) bool {
	return slices.Contains(s.Names, name) ||
		slices.ContainsFunc(s.Prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// ParseNamespaceRequest parses the body of a request to create a namespace.
func ParseNamespaceRequest(body any) (Namespace, error) {
	if _, isObject := body.(jsonvalue.Map); !isObject {
		return Namespace{}, errNotAnObject
	}
	reader := newFieldReader(body)
	namespace := Namespace{Name: readField[string](reader, "name", mustBeQuotedString)}
	message := namespace.ValidateName()
	if message != "" && reader.buildError() == nil {
		reader.addError(message, "name")
	}
	reader.rejectUnknownFields("name")
	return namespace, reader.buildError()
}

// ValidateName returns why Bridge does not create a namespace of this name, or "" if it does.
func (n Namespace) ValidateName() string {
	switch {
	case n.Name == "":
		return "is required"
	case !IsValidNamespace(n.Name):
		return NamespaceRule
	case ReservedNamespaces.HasNamespace(n.Name):
		return "is reserved for the cluster, or for a dependency of GitLab. Choose another name"
	}
	return ""
}
