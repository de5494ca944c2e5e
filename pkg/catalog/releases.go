package catalog

import (
	"sync"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/schema"
)

// LoadBuiltIn returns the schemas that `make schema` generated from crds/middle.
var LoadBuiltIn = sync.OnceValue(func() crd.Set { return requireValid(crd.DecodeSet(schema.Definitions)) })

// Release is one release of the Operator's CRDs. It loads each schema on first use.
type Release struct {
	// Name is the name of the release's directory in crds/.
	Name string
	// GetRawSchema returns the JSON of a kind's schema, which is several times cheaper to load than its validator.
	GetRawSchema func(*kind.Kind) jsonvalue.Map
	GetSchema    func(*kind.Kind) *crd.Schema
}

// Releases are the built-in releases. For a manifest that is valid in several, the first is preferred.
var Releases = []Release{
	newRelease("middle", schema.Definitions),
	newRelease("latest", schema.LatestDefinitions),
	newRelease("earlier", schema.EarlierDefinitions),
}

func newRelease(name string, definitions []byte) Release {
	decode := sync.OnceValue(func() any { return requireValid(jsonvalue.Decode(definitions)) })
	getRawSchema := func(k *kind.Kind) jsonvalue.Map { return jsonvalue.Get[jsonvalue.Map](decode(), k.Name) }
	loaders := map[*kind.Kind]func() *crd.Schema{}
	for _, k := range kind.All {
		loaders[k] = sync.OnceValue(func() *crd.Schema { return requireValid(crd.New(k, getRawSchema(k))) })
	}
	getSchema := func(k *kind.Kind) *crd.Schema { return loaders[k]() }
	return Release{Name: name, GetRawSchema: getRawSchema, GetSchema: getSchema}
}

func requireValid[T any](value T, err error) T {
	if err != nil {
		panic(err) // Unreachable: `make schema` has already converted the embedded schemas.
	}
	return value
}
