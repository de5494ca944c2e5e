// Package kind is the table of the resources that Bridge manages. It replaces API discovery: routes, permissions,
// the order of writes and the OpenAPI document are derived from it. Code that reads the spec fields of one specific
// kind, such as the rules in pkg/advice, refers to that kind directly, and must be extended for a new kind.
package kind

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of all the kinds.
var GroupVersion = schema.GroupVersion{Group: "apps.gitlab.com", Version: "v2alpha1"}

// Kind describes one resource.
type Kind struct {
	// Name and Plural are the names in the CRD, and Noun is the term used in messages.
	Name, Plural, Noun string
	// Slug identifies the kind in URL paths, drafts and operation IDs, and is the suffix of a new add-on's name.
	Slug string
	// Schema is the name of the kind's schema in the OpenAPI document.
	Schema string
	// Link is the spec field by which other objects refer to one of this kind.
	Link string

	// MaxNameLength is the maximum length of a name that the Operator accepts for an add-on.
	MaxNameLength int
	// Prerequisite is the kind of add-on that this one references. It must be created before,
	// and deleted after, this one.
	Prerequisite *Kind
	// LinkedFromInstance is true if GitLab uses the add-on only while the instance's spec references it in Link.
	LinkedFromInstance bool
}

// The kinds, which are compared by pointer.
var (
	Instance = &Kind{
		Name: "GitLabCore", Plural: "gitlabcores", Noun: "instance", Slug: "gitlab", Schema: "GitLab", Link: "gitlabRef",
	}
	Siphon = &Kind{
		Name: "Siphon", Plural: "siphons", Noun: "Siphon", Slug: "siphon", Schema: "Siphon", Link: "siphonRef",
		MaxNameLength: 31,
	}
	Orbit = &Kind{
		Name: "Orbit", Plural: "orbits", Noun: "Orbit", Slug: "orbit", Schema: "Orbit", Link: "orbitRef",
		MaxNameLength: 44, Prerequisite: Siphon, LinkedFromInstance: true,
	}

	// All and Addons are in the order of creation: a kind can depend only on those that precede it.
	All    = []*Kind{Instance, Siphon, Orbit}
	Addons = All[1:]
)

// GetResource returns the kind's API group, version and resource.
func (k *Kind) GetResource() schema.GroupVersionResource {
	return GroupVersion.WithResource(k.Plural)
}

// GetCRDName returns the name of the kind's CustomResourceDefinition.
func (k *Kind) GetCRDName() string {
	return k.GetResource().GroupResource().String()
}

// BuildManifest returns an object of this kind.
func (k *Kind) BuildManifest(metadata, spec map[string]any) map[string]any {
	return map[string]any{"apiVersion": GroupVersion.String(), "kind": k.Name, "metadata": metadata, "spec": spec}
}

// DeriveName returns the name for a new add-on of this kind that belongs to the instance instanceName.
func (k *Kind) DeriveName(instanceName string) string {
	return instanceName + "-" + k.Slug
}

// ListLinkTargets returns the kinds that an add-on of this kind refers to.
func (k *Kind) ListLinkTargets() []*Kind {
	return slices.DeleteFunc(slices.Clone(All), func(other *Kind) bool {
		return other != Instance && other != k.Prerequisite
	})
}

// ListDependents returns the kinds whose Prerequisite is k.
func (k *Kind) ListDependents() []*Kind {
	return slices.DeleteFunc(slices.Clone(Addons), func(other *Kind) bool { return other.Prerequisite != k })
}

// MapKinds returns one property of every kind, such as its name.
func MapKinds[T any](getProperty func(*Kind) T) []T {
	properties := make([]T, len(All))
	for index, k := range All {
		properties[index] = getProperty(k)
	}
	return properties
}
