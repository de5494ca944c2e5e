package version

import (
	"cmp"
	"fmt"
	"slices"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/jsonvalue"
)

// Info describes the version of an instance: the running one, the requested one, and the available upgrades.
type Info struct {
	// Running and Requested use the numbering of the CRD. Requested is set only if the spec has an exact version.
	Running   string `json:"running,omitempty"`
	Requested string `json:"requested,omitempty"`
	// Source describes the source of the version if Requested is empty. An upgrade replaces it only with the pin option.
	Source string `json:"follows,omitempty"`
	// Chart and GitLab are the running version in both numberings.
	Chart  string `json:"chart,omitempty"`
	GitLab string `json:"gitlab,omitempty"`
	// Available are the versions that the instance can be upgraded to, in ascending order.
	Available []string `json:"upgrades"`
	// ListError is the Operator's message if it cannot list the available versions.
	ListError string `json:"unlisted,omitempty"`
	// Digest changes when spec.version or spec.chart.version does.
	Digest string `json:"digest"`

	// PinnedImages are the images that an upgrade does not change.
	PinnedImages []chart.PinnedImage `json:"-"`
	// IsUnchangedSinceUpgrade is true if an upgrade to Running has completed, and the spec has not changed since.
	IsUnchangedSinceUpgrade bool `json:"-"`
	// RequestedChart is spec.version.chartVersion.
	RequestedChart string `json:"-"`
}

// ParseInfo returns the Info of an instance at generation. It supports every release of the Operator.
func ParseInfo(spec jsonvalue.Map, status any, generation int64) *Info {
	versionSpec := jsonvalue.Get[jsonvalue.Map](spec, "version")
	legacyVersion := jsonvalue.Get[string](spec, "chart", "version")
	conditions := condition.ParseConditions(status).SelectCurrent(generation)
	info := &Info{
		Running:                 jsonvalue.Get[string](status, "version"),
		Requested:               cmp.Or(jsonvalue.Get[string](versionSpec, "version"), legacyVersion),
		Chart:                   jsonvalue.Get[string](status, "chartVersion"),
		GitLab:                  jsonvalue.Get[string](status, "gitlabVersion"),
		Digest:                  jsonvalue.ComputeDigest([]any{versionSpec, legacyVersion}),
		PinnedImages:            chart.FindPinnedImages(spec),
		IsUnchangedSinceUpgrade: conditions[condition.TypeProgressing].Reason == condition.ReasonUpgradeComplete,
		RequestedChart:          jsonvalue.Get[string](versionSpec, "chartVersion"),
	}
	// status.version is the chart's version, except in the releases that have status.chartVersion.
	if info.Chart == "" {
		info.Chart = info.Running
	} else {
		info.GitLab = info.Running
	}
	if info.Requested == "" {
		info.Source = describeSource(versionSpec)
	}
	info.Available = listAvailable(status, info.Running)
	if listed := conditions[condition.TypeUpgradeVersionsListed]; listed.IsFalse() {
		info.ListError = cmp.Or(listed.Message, listed.Reason)
	}
	return info
}

// listAvailable returns the valid versions in status.upgradeVersions that are higher than running, sorted and unique.
func listAvailable(status any, running string) []string {
	var available []string
	for _, item := range jsonvalue.Get[[]any](status, "upgradeVersions") {
		candidate := jsonvalue.Get[string](item)
		if !IsValid(candidate) {
			continue
		}
		if !IsValid(running) || Compare(candidate, running) > 0 {
			available = append(available, candidate)
		}
	}
	slices.SortFunc(available, Compare)
	return slices.Compact(available)
}

// describeSource returns a noun phrase for the source of the version, for a versionSpec without an exact version.
func describeSource(versionSpec jsonvalue.Map) string {
	configMap := jsonvalue.Get[string](versionSpec, "versionRef", "name")
	chartVersion := jsonvalue.Get[string](versionSpec, "chartVersion")
	channel := jsonvalue.Get[string](versionSpec, "type")
	minor := jsonvalue.Get[string](versionSpec, "minor")
	switch {
	case configMap != "":
		return "the ConfigMap " + configMap
	case chartVersion != "":
		return "the chart version " + chartVersion
	case channel == "", channel == "Static":
		return "the Operator's default version"
	case minor != "":
		return fmt.Sprintf("the %s channel of %s", channel, minor)
	default:
		return "the " + channel + " channel"
	}
}
