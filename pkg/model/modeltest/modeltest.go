// Package modeltest builds objects and installations for tests.
package modeltest

import (
	"testing"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
)

// BuildSchemas returns the built-in schemas as if the cluster published them.
func BuildSchemas() *catalog.Snapshot {
	schemas := &catalog.Snapshot{Kinds: map[*kind.Kind]catalog.Entry{}}
	for k, schema := range catalog.LoadBuiltIn() {
		schemas.Kinds[k] = catalog.Entry{Schema: schema, State: catalog.Published}
	}
	return schemas
}

// BuildObject returns an object as the API server would store it, at generation 1 and with its name for a uid.
func BuildObject(t *testing.T, k *kind.Kind, name, spec string) *model.Object {
	t.Helper()
	metadata := jsonvalue.Map{"namespace": "team", "name": name, "uid": name, "generation": int64(1)}
	return model.NewObject(
		k,
		k.BuildManifest(metadata, catalog.LoadBuiltIn()[k].ApplyDefaults(jsonvaluetest.ParseMap(t, spec))),
		nil,
	)
}

// BuildInstallation returns the installation of the instance team/main, with the objects in it.
func BuildInstallation(objects ...*model.Object) *model.Installation {
	notFound := model.NewObjectRef(kind.Instance, "team", "main").NewNotFoundError()
	installation := model.NewInstallation(
		"team",
		"main",
		BuildSchemas(),
		model.KindRead{Kind: kind.Instance, Err: notFound},
	)
	for _, object := range objects {
		installation = installation.WithObject(object)
	}
	return installation
}
