package fakeoperator

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// chartVersions are fictitious versions of the GitLab chart, in ascending order.
var chartVersions = []string{
	"9.10.3", "9.11.2", "10.0.4", "10.1.3", "10.2.0", "10.2.1", "10.2.2", "10.3.0", "10.4.0", "10.4.1", "10.5.0",
}

// majorVersionOffset is GitLab's major version minus the major version of its chart.
const majorVersionOffset = 9

// listLatestPatches returns the chart version of the latest patch of each minor release in series ("", "10" or "10.3"),
// in descending order. series uses the version numbering of operatorRelease.
func listLatestPatches(operatorRelease release, series string) []string {
	var versions []string
	for _, chartVersion := range slices.Backward(chartVersions) {
		if series == "" || strings.HasPrefix(operatorRelease.formatVersion(chartVersion), series+".") {
			versions = append(versions, chartVersion)
		}
	}
	return slices.CompactFunc(versions, isSameMinor)
}

// listAvailableVersions returns the chart versions reachable from deployed in one upgrade, in ascending order: later
// patches, and the next minor release.
func listAvailableVersions(deployed string) []string {
	var versions []string
	nextMinor := ""
	for _, chartVersion := range chartVersions {
		if !isNewer(chartVersion, deployed) {
			continue
		}
		if !isSameMinor(chartVersion, deployed) {
			nextMinor = cmp.Or(nextMinor, chartVersion)
			if !isSameMinor(chartVersion, nextMinor) {
				break
			}
		}
		versions = append(versions, chartVersion)
	}
	return versions
}

// getNextVersion returns the next chart version on the upgrade path from deployed to desired.
func getNextVersion(deployed, desired string) string {
	reachable := listAvailableVersions(deployed)
	if len(reachable) > 0 && isNewer(desired, reachable[len(reachable)-1]) {
		return reachable[len(reachable)-1]
	}
	return desired
}

func getGitLabVersion(chartVersion string) string {
	parsed := parseVersion(chartVersion)
	return fmt.Sprintf("%d.%d.%d", parsed.Major()+majorVersionOffset, parsed.Minor(), parsed.Patch())
}

// findChartVersion returns the chart version that deploys gitLabVersion, or "" if there is none.
func findChartVersion(gitLabVersion string) string {
	for _, chartVersion := range chartVersions {
		if getGitLabVersion(chartVersion) == gitLabVersion {
			return chartVersion
		}
	}
	return ""
}

func isNewer(a, b string) bool { return parseVersion(a).GreaterThan(parseVersion(b)) }

func isSameMinor(a, b string) bool {
	return parseVersion(a).Major() == parseVersion(b).Major() && parseVersion(a).Minor() == parseVersion(b).Minor()
}

// parseVersion returns version 0.0 for invalid text, because a test may write an arbitrary status.
func parseVersion(text string) *version.Version {
	if parsed, err := version.ParseSemantic(text); err == nil {
		return parsed
	}
	return version.MajorMinor(0, 0)
}
