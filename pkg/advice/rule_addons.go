package advice

import (
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// checkSiphonPrerequisites warns if the installation has a Siphon but no ClickHouse. The finding is reported for the
// instance, because its spec has to change.
func checkSiphonPrerequisites(e *evaluator) {
	if _, hasSiphon := e.Specs[kind.Siphon]; !hasSiphon {
		return
	}
	enabled := e.getChartValue("global.clickhouse.enabled")
	if !enabled.IsDetermined || enabled.Value == true {
		return
	}
	if !e.isKnownRelease() {
		return
	}
	path := jsonvalue.Path{"clickhouse"}
	if enabled.Path != nil {
		path = enabled.Path
	} else if !e.Schema.DeclaresPath(path) {
		path = chart.ValuesPath.Join("global", "clickhouse")
	}
	e.addFinding(kind.Instance, finding.Finding{
		Code: "no-clickhouse",
		Path: path,
		Message: "The instance has no ClickHouse, so its Siphon will wait and replicate no data. " +
			"Set up ClickHouse on the instance.",
		URL: chart.PrerequisitesURL,
	})
}

// checkOrbitPrerequisites warns if the installation has an Orbit that the instance's edition or version does not
// support. The findings are reported for the instance, because its spec has to change.
func checkOrbitPrerequisites(e *evaluator) {
	if _, hasOrbit := e.Specs[kind.Orbit]; !hasOrbit {
		return
	}
	edition := e.getChartValue("global.edition")
	if edition.IsDetermined && edition.Value == "ce" {
		e.addWarning("orbit-edition", edition.Path, "Orbit does not work with Community Edition. "+
			"Choose Enterprise Edition, with a Premium or Ultimate license, or remove Orbit.")
	}
	gitlabVersion := e.getGitLabVersion()
	minVersion := chart.FirstWithOrbit
	if !isLowerVersion(gitlabVersion, minVersion) {
		return
	}
	path := jsonvalue.Path{"version"}
	if desired := e.findDesiredVersion(); desired != nil {
		path = desired.path
	}
	e.addWarning("orbit-version", path, "Orbit needs GitLab %s (chart %s) or later, and will not work with GitLab %s. "+
		"Upgrade the instance, or remove Orbit until then.",
		formatMinorVersion(minVersion[0], minVersion),
		formatMinorVersion(minVersion[0]-chart.MajorVersionOffset, minVersion),
		formatMinorVersion(gitlabVersion[0], gitlabVersion))
}
