package version

import (
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
)

// Scheme describes how one release of the Operator represents versions.
type Scheme struct {
	// Numbering is "chart" or "gitlab": the numbering of the versions in the spec and the status.
	Numbering string `json:"numbers"`
	// ListsAvailable is true if the Operator writes status.upgradeVersions.
	ListsAvailable bool `json:"offered"`

	// usesLegacyField is true if the version is at spec.chart.version, and not at spec.version.version.
	usesLegacyField bool
}

// DetectScheme returns the Scheme of the release that has this schema for instances.
func DetectScheme(schema *crd.Schema) Scheme {
	statusProperties := jsonvalue.Get[jsonvalue.Map](schema.GetRawSchema(), "properties", "status", "properties")
	scheme := Scheme{
		Numbering:       "chart",
		ListsAvailable:  statusProperties["upgradeVersions"] != nil,
		usesLegacyField: !schema.DeclaresPath(jsonvalue.Path{"version"}),
	}
	if schema.DeclaresPath(jsonvalue.Path{"version", "chartVersion"}) {
		scheme.Numbering = "gitlab"
	}
	return scheme
}

// PinVersion sets the exact version target in spec, and removes every other source of the version.
// It modifies spec in place.
func (s Scheme) PinVersion(spec jsonvalue.Map, target string) {
	parentField := "version"
	if s.usesLegacyField {
		parentField = "chart"
	}
	parent := jsonvalue.Get[jsonvalue.Map](spec, parentField)
	if parent == nil {
		parent = jsonvalue.Map{}
	}
	if !s.usesLegacyField {
		for _, sourceField := range []string{"versionRef", "chartVersion", "minor", "major"} {
			delete(parent, sourceField)
		}
		parent["type"] = "Static"
	}
	parent["version"] = target
	spec[parentField] = parent
}
