package advice

import (
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
)

func TestEvaluate(t *testing.T) {
	const databases = "postgresql: {host: db}, redis: {host: redis}, "
	formatValues := func(values string) string { return databases + "chart: {values: {" + values + "}}" }
	for name, test := range map[string]struct {
		installation Installation
		spec         string
		addon        *kind.Kind
		// expected has the code and the path of each finding.
		expected string
	}{
		"valid spec":                {spec: databases},
		"no databases":              {expected: "no-postgresql postgresql, no-redis redis"},
		"bundled databases":         {spec: "version: {version: 9.0.0}"},
		"databases from valuesFrom": {spec: "chart: {valuesFrom: [{}]}"},
		"unpublished schema":        {installation: Installation{SchemaIsGuessed: true}},
		"new name with a leading digit": {
			installation: Installation{Name: "1a", IsNew: true}, spec: databases, expected: "name name",
		},
		"stored name with a leading digit": {installation: Installation{Name: "1a"}, spec: databases},
		"edit during an upgrade": {
			installation: Installation{EditedWhileUpgradingTo: "10.4.0"}, spec: databases, expected: "upgrading ",
		},
		"GitLab version as chart version": {
			spec: databases + "version: {version: 19.4.0}", expected: "numbering version.version",
		},
		"downgrade": {
			installation: Installation{Running: version.Info{Running: "10.4.0"}},
			spec:         databases + "version: {version: 10.3.0}",
			expected:     "downgrade version.version",
		},
		"Siphon without ClickHouse": {spec: databases, addon: kind.Siphon, expected: "no-clickhouse clickhouse"},
		"Orbit on an unsupported instance": {
			spec:     databases + "edition: ce, version: {version: 10.3.0}",
			addon:    kind.Orbit,
			expected: "orbit-edition edition, orbit-version version.version",
		},
		"forced-off value": {
			spec: formatValues("gitlab-runner: {install: true}"), expected: "forced-off chart.values.gitlab-runner.install",
		},
		"pinned image": {
			spec: formatValues("global: {gitlabVersion: 19.1.0}"), expected: "pinned-image chart.values.global.gitlabVersion",
		},
		"misspelled key": {spec: formatValues("globl: {}"), expected: "misspelled chart.values.globl"},
		"list in extraEnv": {
			spec: formatValues("global: {extraEnv: [a]}"), expected: "extra-env chart.values.global.extraEnv",
		},
		"map in extraEnv": {
			spec: formatValues("registry: {extraEnv: {A: {}, B: b}}"), expected: "extra-env chart.values.registry.extraEnv.A",
		},
	} {
		t.Run(name, func(t *testing.T) {
			installation := test.installation
			installation.Schema = catalog.LoadBuiltIn()[kind.Instance]
			installation.Specs = map[*kind.Kind]jsonvalue.Map{kind.Instance: jsonvaluetest.ParseMap(t, test.spec)}
			if test.addon != nil {
				installation.Specs[test.addon] = jsonvalue.Map{}
			}
			var summaries []string
			for _, warning := range EvaluateRules(installation) {
				summaries = append(summaries, warning.Code+" "+warning.Path.String())
				if warning.Result != finding.Warning || warning.Object.Kind != kind.Instance {
					t.Errorf("got %+v, expected a warning for the instance", warning)
				}
			}
			if actual := strings.Join(summaries, ", "); actual != test.expected {
				t.Errorf("findings are %q, expected %q", actual, test.expected)
			}
		})
	}
}

// Every stored spec must be readable, so no rule may panic or misformat its message on a value of an unexpected type.
func TestEvaluateAcceptsValuesOfAnyType(t *testing.T) {
	fields := []string{"chart.values.global.psql.port", "chart.values.gitlab.sidekiq.pods", "chart.valuesFrom"}
	fields = append(fields, versionFields...)
	for _, typedField := range chart.TypedFields {
		fields = append(fields, typedField.Field, "chart.values."+typedField.Value)
	}
	for _, field := range fields {
		for _, yamlValue := range []string{"null", "[{}]", "{a: []}", "-1", "1.5", "true", `""`, "1.2.3.4"} {
			spec := buildSpec(t, field, yamlValue)
			claims := Claims{}
			claims.AddOwner(Owner{Name: "other"}, ListClaims(kind.Instance, Owner{}, spec))
			findings := EvaluateRules(Installation{
				Specs:   map[*kind.Kind]jsonvalue.Map{kind.Instance: spec, kind.Siphon: spec, kind.Orbit: spec},
				Claims:  claims,
				Schema:  catalog.LoadBuiltIn()[kind.Instance],
				Running: version.Info{Running: "10.2.0"},
			})
			for _, warning := range findings {
				if strings.Contains(warning.Message, "%!") {
					t.Errorf("%s: %s: message %q has a formatting error", field, yamlValue, warning.Message)
				}
			}
		}
	}
}

// buildSpec returns a spec in which only dottedField is set.
func buildSpec(t *testing.T, dottedField, yamlValue string) jsonvalue.Map {
	t.Helper()
	var value any
	if err := yaml.Unmarshal([]byte(yamlValue), &value); err != nil {
		t.Fatal(err)
	}
	for _, key := range slices.Backward(strings.Split(dottedField, ".")) {
		value = jsonvalue.Map{key: value}
	}
	return value.(jsonvalue.Map)
}
