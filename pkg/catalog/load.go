package catalog

import (
	"context"
	"log/slog"
	"maps"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// loadSnapshot fetches the schemas from the cluster. It returns previous, which may be nil at first, if nothing
// has changed.
func loadSnapshot(ctx context.Context, client *kube.Client, previous *Snapshot) (*Snapshot, error) {
	if previous == nil {
		previous = &Snapshot{}
	}
	source, err := client.GetOpenAPI(ctx, kind.GroupVersion, previous.source)
	isUnpublished := problem.HasType(err,
		problem.NotServed, problem.NotFound, problem.Forbidden, problem.Unavailable, problem.ClusterError)
	if isUnpublished {
		source = nil
	} else if err != nil {
		return nil, err
	}

	entries := make([]Entry, len(kind.All))
	var probes parallel.Group
	for index, k := range kind.All {
		previousEntry := previous.Kinds[k]
		if source == previous.source && previousEntry.State == Published {
			entries[index] = previousEntry
			continue
		}
		if published := findPublishedSchema(source, k, previousEntry.Schema); published != nil {
			entries[index] = Entry{published, Published}
			continue
		}
		probes.Go(func() (err error) {
			entries[index], err = probeKind(ctx, client, k, previousEntry.Schema)
			return err
		})
	}
	if err := probes.Wait(); err != nil {
		return nil, err
	}

	kinds := map[*kind.Kind]Entry{}
	for _, entry := range entries {
		kinds[entry.Kind] = entry
	}
	if source == previous.source && maps.Equal(kinds, previous.Kinds) {
		return previous, nil
	}
	return newSnapshot(kinds, source), nil
}

// findPublishedSchema returns the schema of kind k in source, or nil if it is absent or cannot be converted.
// It returns the built-in schema or previousSchema if either is equivalent, so that snapshots compare equal.
func findPublishedSchema(source *kube.OpenAPI, k *kind.Kind, previousSchema *crd.Schema) *crd.Schema {
	if source == nil {
		return nil
	}
	resource := crd.FindSchemaInOpenAPI(source.Document, k)
	if resource == nil {
		return nil
	}
	served, err := crd.New(k, resource)
	if err != nil {
		slog.Debug("cannot convert the published schema, so only the API server validates this kind",
			"kind", k.Name, "error", err)
		return nil
	}
	builtIn := LoadBuiltIn()[k]
	switch {
	case served.IsEquivalentTo(builtIn):
		return builtIn
	case previousSchema != nil && served.IsEquivalentTo(previousSchema):
		return previousSchema
	default:
		return served.WithExamplesFrom(builtIn)
	}
}

// probeKind returns the entry for a kind k that has no published schema. It lists the resource, because only a 404
// from the resource itself shows that the kind is not served.
func probeKind(ctx context.Context, client *kube.Client, k *kind.Kind, previousSchema *crd.Schema) (Entry, error) {
	err := client.ProbeResource(ctx, kube.Ref{Resource: k.GetResource(), Namespace: client.Target.Namespace})
	switch {
	case problem.HasType(err, problem.NotServed):
		return Entry{LoadBuiltIn()[k], NotServed}, nil
	case err != nil && !problem.HasType(err, problem.Forbidden, problem.ClusterError):
		return Entry{}, err
	case previousSchema != nil:
		return Entry{previousSchema, Unpublished}, nil
	default:
		return Entry{LoadBuiltIn()[k], Unpublished}, nil
	}
}
