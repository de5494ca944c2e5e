package advice

import (
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
)

// checkExtraEnv warns of each extraEnv that is a list, and of each variable in one whose value is a map.
func checkExtraEnv(e *evaluator) {
	for _, parentPath := range listExtraEnvParents(chart.ValuesPath.Resolve(e.spec)) {
		path := chart.ValuesPath.Join(parentPath...).Join("extraEnv")
		extraEnv := path.Resolve(e.spec)
		if len(jsonvalue.Get[[]any](extraEnv)) > 0 {
			e.addWarning("extra-env", path, "extraEnv must be a map of names to strings: a list does not set the "+
				"intended variables. Write NAME: value, and put a Secret in extraEnvFrom, "+
				"as NAME: {secretKeyRef: {name: NAME, key: KEY}}.")
		}
		variables := jsonvalue.Get[jsonvalue.Map](extraEnv)
		for _, name := range jsonvalue.ListKeys(variables) {
			if jsonvalue.Get[jsonvalue.Map](variables, name) == nil || !path.IsReportable() {
				continue
			}
			e.addWarning("extra-env", path.Join(name), "extraEnv takes only strings, so the variable will hold the "+
				"string \"map[…]\" and not a Secret's value. Move it to extraEnvFrom, "+
				"as %.100s: {secretKeyRef: {name: NAME, key: KEY}}.", name)
		}
	}
}

// listExtraEnvParents returns the paths in chartValues under which GitLab's own charts read extraEnv. It omits
// third-party charts, whose extraEnv has a different schema.
func listExtraEnvParents(chartValues any) []jsonvalue.Path {
	paths := []jsonvalue.Path{{"global"}, {"registry"}}
	subcharts := jsonvalue.Get[jsonvalue.Map](chartValues, "gitlab")
	for _, subchart := range jsonvalue.ListKeys(subcharts) {
		paths = append(paths, jsonvalue.Path{"gitlab", subchart})
	}
	for index := range jsonvalue.Get[[]any](subcharts, "sidekiq", "pods") {
		paths = append(paths, jsonvalue.Path{"gitlab", "sidekiq", "pods", index})
	}
	deployments := jsonvalue.Get[jsonvalue.Map](subcharts, "webservice", "deployments")
	for _, deployment := range jsonvalue.ListKeys(deployments) {
		paths = append(paths, jsonvalue.Path{"gitlab", "webservice", "deployments", deployment})
	}
	return paths
}
