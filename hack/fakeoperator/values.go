package fakeoperator

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// valuePathsBySpecField maps each spec field of an instance to the path of the chart value that it sets.
var valuePathsBySpecField = map[string]string{
	"domain":                                 "global.hosts.domain",
	"hostname":                               "global.hosts.gitlab.name",
	"edition":                                "global.edition",
	"license.secretRef.name":                 "global.gitlab.license.secret",
	"license.secretRef.key":                  "global.gitlab.license.key",
	"postgresql.host":                        "global.psql.host",
	"postgresql.passwordSecretRef.name":      "global.psql.password.secret",
	"postgresql.passwordSecretRef.key":       "global.psql.password.key",
	"redis.host":                             "global.redis.host",
	"redis.passwordSecretRef.name":           "global.redis.auth.secret",
	"redis.passwordSecretRef.key":            "global.redis.auth.key",
	"objectStorage.connectionSecretRef.name": "global.appConfig.object_store.connection.secret",
	"objectStorage.connectionSecretRef.key":  "global.appConfig.object_store.connection.key",
	"components.webservice.enabled":          "gitlab.webservice.enabled",
	"components.sidekiq.enabled":             "gitlab.sidekiq.enabled",
	"components.gitaly.enabled":              "gitlab.gitaly.enabled",
	"components.gitlabShell.enabled":         "gitlab.gitlab-shell.enabled",
	"components.gitlabExporter.enabled":      "gitlab.gitlab-exporter.enabled",
	"components.kas.enabled":                 "gitlab.kas.enabled",
	"components.toolbox.enabled":             "gitlab.toolbox.enabled",
	"components.toolbox.backups.schedule":    "gitlab.toolbox.backups.cron.schedule",
}

var errInvalidValues = errors.New("it does not hold a YAML mapping")

// buildValues merges the chart values of obj, in ascending precedence: spec fields, chart.valuesFrom, chart.values.
func (s *clusterSnapshot) buildValues(obj *object) (map[string]any, error) {
	values := map[string]any{}
	spec := getMap(obj.Object, "spec")
	setValue := func(path string, value any) {
		// SetNestedField cannot fail, because no path is a prefix of another.
		_ = unstructured.SetNestedField(values, value, strings.Split(path, ".")...)
	}
	if obj.resource == Instances {
		setValue("gitlab.toolbox.enabled", s.release == earlierRelease)
		setValue("gitlab.toolbox.backups.cron.enabled", getField(spec, "components.toolbox.backups") != nil)
		setValue("global.clickhouse.enabled", spec["clickhouse"] != nil)
		for field, path := range valuePathsBySpecField {
			if value := getField(spec, field); value != nil {
				setValue(path, value)
			}
		}
	}
	for _, entry := range getMapList(spec, "chart.valuesFrom") {
		sourceKey := objectKey{getString(entry, "kind"), obj.GetNamespace(), getString(entry, "name")}
		text, err := s.readConfig(sourceKey, cmp.Or(getString(entry, "valuesKey"), "values.yaml"))
		if err != nil && entry["optional"] != true {
			return nil, err
		}
		var referencedValues map[string]any
		if yaml.Unmarshal([]byte(text), &referencedValues) != nil {
			return nil, fmt.Errorf("%s %q: %w", sourceKey.kind, sourceKey.name, errInvalidValues)
		}
		mergeValues(values, referencedValues)
	}
	mergeValues(values, getMap(spec, "chart.values"))
	return values, nil
}

// mergeValues merges source into destination as Helm does: maps recursively, while any other value, including null,
// replaces the existing one.
func mergeValues(destination, source map[string]any) {
	for name, value := range source {
		nested, isMap := value.(map[string]any)
		if !isMap {
			destination[name] = value
			continue
		}
		target, _ := destination[name].(map[string]any)
		if target == nil {
			target = map[string]any{}
		}
		mergeValues(target, nested)
		destination[name] = target
	}
}
