package catalog

import (
	"sync"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/schema"
)

// State is whether the cluster serves a kind and publishes its schema.
type State int

const (
	// Unpublished means that the kind may be served, but its schema cannot be read.
	// The last known schema is still used to format errors, but only the API server validates.
	Unpublished State = iota
	// NotServed means that the CRD is not installed. The built-in schema is used.
	NotServed
	// Published means that the schema in use is the cluster's, or equal to it.
	Published
)

// Entry is the schema in use for one kind, and its State.
type Entry struct {
	*crd.Schema
	State State
}

// IsBuiltIn reports whether the schema is the one that Bridge was built with.
func (e Entry) IsBuiltIn() bool {
	return e.Schema == LoadBuiltIn()[e.Kind]
}

// Snapshot is an immutable set of schemas. The catalog returns the same pointer until a schema or a State changes.
type Snapshot struct {
	Kinds map[*kind.Kind]Entry
	// Digest changes when a schema changes, and when a kind starts or stops being served.
	Digest string
	// BuildDocument returns the OpenAPI document for these schemas, as JSON.
	BuildDocument func() ([]byte, error)

	source *kube.OpenAPI
}

func newSnapshot(kinds map[*kind.Kind]Entry, source *kube.OpenAPI) *Snapshot {
	definitions := crd.Set{}
	digestInput := jsonvalue.Map{}
	isAllBuiltIn := true
	for k, entry := range kinds {
		definitions[k] = entry.Schema
		digestInput[k.Name] = []any{entry.GetRawSchema(), entry.State == NotServed}
		isAllBuiltIn = isAllBuiltIn && entry.IsBuiltIn()
	}
	buildDocument := func() ([]byte, error) {
		if isAllBuiltIn {
			return schema.OpenAPI, nil
		}
		document, err := openapi.BuildDocument(definitions)
		return jsonvalue.Encode(document), err
	}
	return &Snapshot{
		Kinds:         kinds,
		Digest:        jsonvalue.ComputeDigest(digestInput),
		BuildDocument: sync.OnceValues(buildDocument),
		source:        source,
	}
}

// IsPublished reports whether the cluster published the kind's schema. It is false for a nil snapshot.
func (s *Snapshot) IsPublished(k *kind.Kind) bool {
	return s != nil && s.Kinds[k].State == Published
}
