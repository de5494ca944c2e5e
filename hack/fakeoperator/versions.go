package fakeoperator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// minorOffsetByChannel is the number of minor releases between each channel and the latest minor release.
var minorOffsetByChannel = map[string]int{"Latest": 0, "Previous": 1, "OldestSupported": 2}

// getDeployedChart returns the chart version that the instance runs, or "". status.version may be a GitLab version or a
// chart version, because another Operator release may have written it.
func (o *object) getDeployedChart() string {
	return cmp.Or(findChartVersion(o.status.Version), o.status.Version)
}

// getPinnedVersion returns the version that the spec sets directly or through versionRef, or "". The caller handles
// spec.version.chartVersion.
func (p *reconcilePass) getPinnedVersion() (string, error) {
	name := p.getSpecString("version.versionRef.name")
	if name == "" {
		return cmp.Or(p.getSpecString("version.version"), p.getSpecString("chart.version")), nil
	}
	value, err := p.readConfig(objectKey{"ConfigMap", p.GetNamespace(), name}, p.getSpecString("version.versionRef.key"))
	if err != nil {
		return "", err
	}
	value = strings.TrimSpace(value)
	if _, err := version.ParseSemantic(value); err != nil {
		return "", fmt.Errorf("the value in ConfigMap %q is not a version", name)
	}
	return value, nil
}

// resolveDesiredChart resolves the pinned version or channel of an instance to a chart version, which may not exist.
func (p *reconcilePass) resolveDesiredChart() (string, error) {
	pinned, err := p.getPinnedVersion()
	switch {
	case err != nil:
		return "", err
	case p.getSpecString("version.chartVersion") != "":
		return p.getSpecString("version.chartVersion"), nil
	case pinned != "" && p.release == latestRelease:
		if findChartVersion(pinned) == "" {
			return "", fmt.Errorf("no chart deploys GitLab %s", pinned)
		}
		return findChartVersion(pinned), nil
	case pinned != "" || p.release == earlierRelease:
		return pinned, nil
	case p.release == middleRelease &&
		p.getSpecString("version.type") == "" &&
		p.getDeployedChart() != "":
		// The real behavior of this release without a version is unknown, so the deployed version is retained.
		return p.getDeployedChart(), nil
	}
	return p.resolveChannel()
}

func (p *reconcilePass) resolveChannel() (string, error) {
	series := p.getSpecString("version.minor")
	if major := getField(p.Object, "spec.version.major"); major != nil {
		series = fmt.Sprint(major)
	} else if series == "" && p.getDeployedChart() != "" {
		series = fmt.Sprint(parseVersion(p.release.formatVersion(p.getDeployedChart())).Major())
	}
	candidates := listLatestPatches(p.release, series)
	if len(candidates) == 0 {
		return "", errors.New("there is no release of " + series)
	}
	return candidates[min(minorOffsetByChannel[p.getSpecString("version.type")], len(candidates)-1)], nil
}

// reportVersion sets the version fields of the status for chartVersion, including the available versions.
func (p *reconcilePass) reportVersion(chartVersion string) {
	p.status.Version = p.release.formatVersion(chartVersion)
	p.status.GitLabVersion = getGitLabVersion(chartVersion)
	p.status.AvailableVersion = ""
	p.status.UpgradeVersions = nil
	if p.release == latestRelease {
		p.status.ChartVersion = chartVersion
	}
	if p.hasBehavior(VersionsUnlisted) {
		return
	}
	p.status.AvailableVersion = p.release.formatVersion(chartVersions[len(chartVersions)-1])
	upgrades := listAvailableVersions(chartVersion)
	if p.release == earlierRelease || len(upgrades) == 0 {
		return
	}
	// The order of upgradeVersions is undocumented. Rotating the list ensures that clients cannot rely on it.
	for _, upgrade := range slices.Concat(upgrades[1:], upgrades[:1]) {
		p.status.UpgradeVersions = append(p.status.UpgradeVersions, p.release.formatVersion(upgrade))
	}
}

func (p *reconcilePass) reportVersionsListed() {
	switch {
	case p.release == earlierRelease:
	case p.hasBehavior(VersionsUnlisted):
		p.setCondition(
			versionsListed,
			false,
			"ListingFailed",
			"The versions cannot be listed: the chart repository did not answer.",
		)
	default:
		p.setCondition(versionsListed, true, "VersionsListed", "The versions to upgrade to are listed.")
	}
}
