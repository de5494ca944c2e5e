package lint_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/lint"
)

func formatInstance(spec string) string {
	return formatManifest("GitLabCore", "main", spec)
}

func formatSiphon(spec string) string {
	const password = "passwordSecretRef: {name: a, key: b}"
	return formatManifest("Siphon", "cdc", "gitlabRef: {name: main}, source: {host: db, "+password+"}, "+
		"queue: {url: 'nats://nats'}, sink: {host: ch, database: a, username: a, "+password+"}, "+spec)
}

func formatOrbit(spec string) string {
	return formatManifest("Orbit", "graph", "gitlabRef: {name: main}, "+spec)
}

func TestReleaseIsSelectedByTheManifests(t *testing.T) {
	const separator = "---\n"
	for name, test := range map[string]struct{ text, expectedRelease, expectedFinding string }{
		"no distinguishing field": {formatInstance("edition: ce"), "middle", ""},
		"a channel":               {formatInstance("version: {type: Latest}"), "middle", ""},
		"a chart version":         {formatInstance("version: {version: 10.4.0}"), "middle", ""},
		"a GitLab version":        {formatInstance("version: {version: 19.4.0}"), "latest", ""},
		"a GitLab minor version":  {formatInstance("version: {type: Patch, minor: '19.3'}"), "latest", ""},
		"a GitLab major version":  {formatInstance("version: {type: Latest, major: 19}"), "latest", ""},
		"chartVersion":            {formatInstance("version: {chartVersion: 10.4.0}"), "latest", ""},
		"hostname":                {formatInstance("hostname: a.io"), "earlier", ""},
		"chart.version":           {formatInstance("chart: {version: 10.4.0}"), "earlier", ""},

		"an add-on's version":          {formatSiphon("version: {version: 1.0.0}"), "middle", ""},
		"an add-on's chartVersion":     {formatSiphon("version: {chartVersion: 1.0.0}"), "latest", ""},
		"an add-on's empty version":    {formatSiphon("version: {type: Static}"), "latest", ""},
		"an add-on's chart.version":    {formatSiphon("chart: {version: 1.0.0}"), "earlier", ""},
		"an Orbit with gitlabRef only": {formatOrbit(""), "earlier", ""},

		"a typo in all releases": {formatInstance("editon: ce"), "middle", `The nearest is "edition"`},
		"a typo of chartVersion": {formatInstance("version: {chartVerison: 10.4.0}"), "latest", `is "chartVersion"`},
		"a typo of hostname":     {formatInstance("hostnme: a.io"), "earlier", `The nearest is "hostname"`},
		"a typo in a parent":     {formatInstance("vesrion: {chartVersion: 10.4.0}"), "latest", `is "version"`},
		"a typo in a sibling":    {formatInstance("domian: a.io, version: {version: 19.4.0}"), "latest", `is "domain"`},
		"two errors in a field": {
			formatInstance("components: {registry: {enabled: true}}"), "middle", "registry.storage: is required",
		},
		"an incomplete Orbit": {formatOrbit("datalake: {}"), "middle", "spec.graph: is required"},
		"a GitLab version in chartVersion": {
			formatInstance("version: {chartVersion: 19.4.0}"), "latest", "the field takes the chart's",
		},
		"a GitLab version with a running chart version": {
			strings.Replace(formatInstance("version: {version: 19.4.0}"), "spec:", "status: {version: 10.3.0}, spec:", 1),
			"middle", "the field takes the chart's",
		},

		"an instance with the release of its add-on": {
			formatInstance("domain: a.io") + separator + formatSiphon("version: {chartVersion: 1.0.0}"), "latest", "",
		},
		"an add-on with the release of its instance": {
			formatOrbit("") + separator + formatInstance("domain: a.io"), "middle", "spec.graph: is required",
		},
		"an add-on of another release": {
			formatInstance("hostname: a.io, chart: {version: 10.4.0}") + separator + formatSiphon("version: {version: 1.0.0}"),
			"earlier", "spec.version: is not a known field",
		},
		"add-ons without their instance": {
			formatSiphon("version: {version: 1.0.0}") + separator + formatOrbit(""), "middle", "spec.graph: is required",
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := runValidate(t, lint.Options{Paths: []string{"-"}, Stdin: strings.NewReader(test.text)})
			actual := slices.Collect(maps.Keys(report.FilesByRelease))
			if !slices.Equal(actual, []string{test.expectedRelease}) {
				t.Errorf("releases are %v, expected %s", actual, test.expectedRelease)
			}
			assertFindings(t, report, test.expectedFinding)
		})
	}
}

func TestOnlyRequiredValidatorsAreLoaded(t *testing.T) {
	original := catalog.Releases
	t.Cleanup(func() { catalog.Releases = original })
	for spec, expected := range map[string]string{
		"version: {version: 10.4.0}": "middle GitLabCore",
		"version: {type: Patch}":     "middle GitLabCore",
		"domian: a.io":               "middle GitLabCore",
		"version: {version: 19.4.0}": "latest GitLabCore, middle GitLabCore",
	} {
		loaded := map[string]bool{}
		catalog.Releases = slices.Clone(original)
		for index, release := range original {
			catalog.Releases[index].GetSchema = func(k *kind.Kind) *crd.Schema {
				loaded[release.Name+" "+k.Name] = true
				return release.GetSchema(k)
			}
		}
		runValidate(t, lint.Options{Paths: []string{"-"}, Stdin: strings.NewReader(formatInstance(spec))})
		if actual := strings.Join(slices.Sorted(maps.Keys(loaded)), ", "); actual != expected {
			t.Errorf("%s: loaded %q, expected %q", spec, actual, expected)
		}
	}
}
