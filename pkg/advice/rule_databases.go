package advice

import (
	"slices"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
)

// requiredDatabases are the databases without which the chart fails to render.
var requiredDatabases = []struct {
	code, displayName, specField string
	// chartKeys are alternatives: a value for any one of them configures the database.
	chartKeys []string
}{
	{
		code: "no-postgresql", displayName: "PostgreSQL", specField: "postgresql",
		chartKeys: []string{"global.psql.host", "global.psql.main.host"},
	},
	{
		code: "no-redis", displayName: "Redis or Valkey", specField: "redis",
		chartKeys: []string{"global.redis.host", "global.redis.redisYmlOverride"},
	},
}

// checkDatabases warns of each required database for which neither a spec field nor a chart value sets a host.
func checkDatabases(e *evaluator) {
	if !e.isKnownRelease() {
		return
	}
	if isLowerVersion(e.getGitLabVersion(), chart.FirstWithoutDatabases) {
		return
	}
	for _, database := range requiredDatabases {
		if slices.ContainsFunc(database.chartKeys, e.mayHaveChartValue) {
			continue
		}
		// If the field is set but has no host, validation or checkOverriddenFields reports it.
		path := jsonvalue.Path{database.specField}
		if !e.Schema.DeclaresPath(path) || path.Resolve(e.spec) != nil {
			continue
		}
		e.addWarning(database.code, path, "There is no %s, and the chart does not bundle one, so GitLab will not be "+
			"deployed. Set its host in this field, or in the chart value %s.", database.displayName, database.chartKeys[0])
	}
}

// mayHaveChartValue reports whether dottedKey has a non-empty value, or could get one from chart.valuesFrom.
func (e *evaluator) mayHaveChartValue(dottedKey string) bool {
	setting := e.getChartValue(dottedKey)
	if !setting.IsDetermined {
		return true
	}
	return setting.Value != nil && setting.Value != ""
}
