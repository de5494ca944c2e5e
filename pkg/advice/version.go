package advice

import (
	"fmt"
	"slices"

	utilversion "k8s.io/apimachinery/pkg/util/version"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
)

// versionFields are the spec fields that hold a version or a prefix of one, in any Operator release.
// A valid spec sets at most one.
var versionFields = []string{
	"version.version", "chart.version", "version.chartVersion", "version.minor", "version.major",
}

// knownVersionKeys are the keys of spec.version in the known Operator releases. In a release that declares any other
// key, it is unknown whether the fields hold chart versions or GitLab versions.
var knownVersionKeys = []string{"type", "version", "versionRef", "chartVersion", "minor", "major"}

// A major version up to maxChartMajor is assumed to be a chart version, and one from minGitLabMajor to maxGitLabMajor
// a GitLab version, unless it is within maxMajorDistance of the running version.
const (
	maxChartMajor    = 13
	minGitLabMajor   = 16
	maxGitLabMajor   = 22
	maxMajorDistance = 3
)

// desiredVersion is the version that a spec requests.
type desiredVersion struct {
	// path is the one of versionFields that is set.
	path jsonvalue.Path
	// components has the major version and, if given, the minor and patch versions.
	components []uint
	// isChartVersion is true if the field takes a chart version, and false if it takes a GitLab version.
	isChartVersion bool
	// runningVersion is the version in the instance's status, in the same numbering as the field.
	runningVersion string
}

// findDesiredVersion returns nil if the spec has no version, or if the Operator release is unknown.
func (e *evaluator) findDesiredVersion() *desiredVersion {
	for _, field := range versionFields {
		path := chart.ParsePath(field)
		components := parseVersion(path.Resolve(e.spec))
		if components == nil {
			continue
		}
		if !e.isKnownRelease() {
			return nil
		}
		if field == "version.chartVersion" {
			return &desiredVersion{path: path, components: components, isChartVersion: true, runningVersion: e.Running.Chart}
		}
		return &desiredVersion{
			path:           path,
			components:     components,
			isChartVersion: version.DetectScheme(e.Schema).Numbering == "chart",
			runningVersion: e.Running.Running,
		}
	}
	return nil
}

// hasWrongNumbering reports whether a field for chart versions appears to hold a GitLab version, or the reverse.
func (v *desiredVersion) hasWrongNumbering() bool {
	major := v.components[0]
	running := parseVersion(v.runningVersion)
	if running != nil && max(major, running[0])-min(major, running[0]) <= maxMajorDistance {
		return false
	}
	if v.isChartVersion {
		return major >= minGitLabMajor && major <= maxGitLabMajor
	}
	return major <= maxChartMajor
}

// isKnownRelease reports whether the instance's schema is that of an Operator release whose behavior is known.
func (e *evaluator) isKnownRelease() bool {
	if e.SchemaIsGuessed {
		return false
	}
	specSchema := jsonvalue.Get[jsonvalue.Map](e.Schema.GetRawSchema(), "properties", "spec")
	for key := range jsonvalue.Get[jsonvalue.Map](specSchema, "properties", "version", "properties") {
		if !slices.Contains(knownVersionKeys, key) {
			return false
		}
	}
	return true
}

// getGitLabVersion returns the known components of the GitLab version that the instance will run, or nil.
func (e *evaluator) getGitLabVersion() []uint {
	desired := e.findDesiredVersion()
	switch {
	case desired == nil:
		return parseVersion(e.Running.GitLab)
	case desired.hasWrongNumbering():
		return nil
	case !desired.isChartVersion:
		return desired.components
	case desired.components[0] > maxChartMajor:
		return nil
	}
	// A chart has the minor version of its GitLab release, but its own patch version.
	components := slices.Clone(desired.components[:min(2, len(desired.components))])
	components[0] += chart.MajorVersionOffset
	return components
}

// parseVersion returns the components of a value such as 10, "10.3" or "10.3.1", and nil for any other value.
func parseVersion(value any) []uint {
	if major, isInteger := value.(int64); isInteger && major > 0 {
		return []uint{uint(major)}
	}
	parsed, err := utilversion.ParseGeneric(jsonvalue.Get[string](value))
	if err != nil {
		return nil
	}
	return parsed.Components()
}

// isLowerVersion reports whether a is lower than b in the components that both have.
func isLowerVersion(a, b []uint) bool {
	commonLength := min(len(a), len(b))
	return slices.Compare(a[:commonLength], b[:commonLength]) < 0
}

// formatMinorVersion returns major, followed by the minor version in components if there is one. It omits the patch
// version, which can differ between GitLab and its chart.
func formatMinorVersion(major uint, components []uint) string {
	if len(components) == 1 {
		return fmt.Sprint(major)
	}
	return fmt.Sprintf("%d.%d", major, components[1])
}
