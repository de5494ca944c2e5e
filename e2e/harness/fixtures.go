package harness

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Group is the API group of the three kinds.
const Group = "apps.gitlab.com"

// Mask is the placeholder that Bridge serves instead of a credential.
const Mask = "<hidden-by-bridge>"

// Kind is one of the three resources.
type Kind struct {
	// Name is the Kubernetes kind, Schema the name in the OpenAPI document, and Plural the resource name.
	Name, Schema, Plural string
}

// The three kinds, individually and as the list Kinds.
var (
	Instance = Kind{Name: "GitLabCore", Schema: "GitLab", Plural: "gitlabcores"}
	Siphon   = Kind{Name: "Siphon", Schema: "Siphon", Plural: "siphons"}
	Orbit    = Kind{Name: "Orbit", Schema: "Orbit", Plural: "orbits"}
	Kinds    = []Kind{Instance, Siphon, Orbit}
)

// GetResource returns the kind's GroupVersionResource.
func (k Kind) GetResource() schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: Group, Version: "v2alpha1", Resource: k.Plural}
}

// GetCRDName returns the name of the kind's CustomResourceDefinition.
func (k Kind) GetCRDName() string {
	return k.Plural + "." + Group
}

// CRDRelease is a release of the CRDs, and builds bodies that are valid under it.
type CRDRelease struct {
	Name string
	// DomainPath and VersionPath are the paths of the spec fields whose names differ between releases.
	DomainPath, VersionPath string
	// InstanceVersion is the version that BuildInstance sets at VersionPath.
	InstanceVersion string

	directory string
	orbit     Object
	// addOnsInheritVersion is true if an add-on without a version uses the version of its instance.
	addOnsInheritVersion bool
}

// Current is the release in crds/middle, Earlier a previously published release, and Latest a release that uses
// GitLab version numbers instead of chart version numbers.
var (
	Current = CRDRelease{
		Name: "current", DomainPath: "domain", VersionPath: "version.version", InstanceVersion: "10.2.0",
		directory: "crds/middle", orbit: Object{
			"datalake": Object{"username": "reader", "passwordSecretRef": BuildSecretRef("datalake", "password")},
			"graph": Object{
				"host": "clickhouse.example.com", "database": "orbit", "username": "writer",
				"passwordSecretRef": BuildSecretRef("graph", "password"),
			},
			"jwtSecretRef": BuildSecretRef("jwt", "key"),
		}}
	Earlier = CRDRelease{
		Name: "earlier", DomainPath: "hostname", VersionPath: "chart.version", InstanceVersion: "10.2.0",
		directory: "crds/earlier",
	}
	Latest = CRDRelease{
		Name: "latest", DomainPath: "domain", VersionPath: "version.version", InstanceVersion: "19.2.0",
		directory: "crds/latest", orbit: Current.orbit, addOnsInheritVersion: true,
	}
)

// GetDirectory returns the directory that contains the release's CRDs.
func (s CRDRelease) GetDirectory() string {
	return GetRepositoryPath(s.directory)
}

// BuildInstance returns a valid instance spec. With a name added, it is a valid request body.
func (s CRDRelease) BuildInstance() Object {
	return Object{"postgresql": Object{
		"host": "db.example.com", "passwordSecretRef": BuildSecretRef("postgresql", "password"),
	}}.
		With(s.DomainPath, "example.com").
		With(s.VersionPath, s.InstanceVersion)
}

// BuildSiphon returns a valid request body for a Siphon.
func (s CRDRelease) BuildSiphon() Object {
	return s.buildAddOn(Object{
		"source": Object{"host": "db.example.com", "passwordSecretRef": BuildSecretRef("source", "password")},
		"queue":  Object{"url": "nats://nats.example.com:4222"},
		"sink": Object{
			"host": "clickhouse.example.com", "database": "main", "username": "siphon",
			"passwordSecretRef": BuildSecretRef("sink", "password"),
		},
	})
}

// BuildOrbit returns a valid request body for an Orbit.
func (s CRDRelease) BuildOrbit() Object {
	return s.buildAddOn(s.orbit)
}

func (s CRDRelease) buildAddOn(body Object) Object {
	if s.addOnsInheritVersion {
		return toObject(body)
	}
	return body.With(s.VersionPath, "1.0.0")
}

// BuildSiphonSpec returns a Siphon spec that references instance, for Namespace.CreateObject.
func (s CRDRelease) BuildSiphonSpec(instance string) Object {
	return s.BuildSiphon().With("gitlabRef.name", instance)
}

// BuildOrbitSpec returns an Orbit spec that references instance and siphon, for Namespace.CreateObject.
func (s CRDRelease) BuildOrbitSpec(instance, siphon string) Object {
	return s.BuildOrbit().With("gitlabRef.name", instance).With("siphonRef.name", siphon)
}

// BuildSecretRef returns a reference to key in the Secret name.
func BuildSecretRef(name, key string) Object {
	return Object{"name": name, "key": key}
}

// BuildCondition returns an entry of status.conditions with the status "True" and observedGeneration.
func BuildCondition(kind, message string, observedGeneration int64) Object {
	return Object{
		"type": kind, "status": "True", "reason": "Tested", "message": message,
		"lastTransitionTime": "2026-01-01T00:00:00Z", "observedGeneration": observedGeneration,
	}
}
