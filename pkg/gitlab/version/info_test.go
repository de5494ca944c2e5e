package version_test

import (
	"slices"
	"testing"

	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
)

func TestAvailableVersionsAreFilteredAndSorted(t *testing.T) {
	status := jsonvaluetest.ParseMap(t,
		`version: 10.2.0, upgradeVersions: [10.10.0, 10.9.0, invalid, 10.9.0-rc.1, 10.2.0, 10.9.0, 9.0.0]`)
	expected := []string{"10.9.0-rc.1", "10.9.0", "10.10.0"}
	if actual := version.ParseInfo(nil, status, 1).Available; !slices.Equal(actual, expected) {
		t.Errorf("Available is %v, expected %v", actual, expected)
	}
}

func TestParseInfoReadsRequestedVersionOrSource(t *testing.T) {
	for spec, expected := range map[string]struct{ requested, source string }{
		`version: {version: 10.2.0}`:              {requested: "10.2.0"},
		`chart: {version: 9.1.0}`:                 {requested: "9.1.0"},
		`version: {type: Static}`:                 {source: "the Operator's default version"},
		`version: {versionRef: {name: versions}}`: {source: "the ConfigMap versions"},
		`version: {chartVersion: 10.2.0}`:         {source: "the chart version 10.2.0"},
		`version: {type: Latest}`:                 {source: "the Latest channel"},
		`version: {type: Patch, minor: "19.2"}`:   {source: "the Patch channel of 19.2"},
	} {
		info := version.ParseInfo(jsonvaluetest.ParseMap(t, spec), nil, 1)
		if info.Requested != expected.requested || info.Source != expected.source {
			t.Errorf("%s: Requested is %q and Source is %q, expected %+v", spec, info.Requested, info.Source, expected)
		}
	}
}

func TestParseInfoReadsBothNumberings(t *testing.T) {
	for _, status := range []string{`version: 10.2.0, gitlabVersion: 19.2.0`, `version: 19.2.0, chartVersion: 10.2.0`} {
		info := version.ParseInfo(nil, jsonvaluetest.ParseMap(t, status), 1)
		if info.Chart != "10.2.0" || info.GitLab != "19.2.0" {
			t.Errorf("%s: Chart is %q and GitLab is %q, expected 10.2.0 and 19.2.0", status, info.Chart, info.GitLab)
		}
	}
}

func TestInternalFieldsAreNotEncoded(t *testing.T) {
	info := version.Info{Available: []string{"10.3.0"}, IsUnchangedSinceUpgrade: true, RequestedChart: "10.2.0"}
	const expected = `{"upgrades":["10.3.0"],"digest":""}`
	if actual := string(jsonvalue.Encode(info)); actual != expected {
		t.Errorf("JSON is %s, expected %s", actual, expected)
	}
}
