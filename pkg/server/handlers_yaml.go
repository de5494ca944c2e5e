package server

import (
	"cmp"
	"context"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/manifest"
)

func parseYAML(_ context.Context, req *request) (any, error) {
	return jsonvalue.Map{"documents": req.body, "advice": convertAmbiguities(req.ambiguities)}, nil
}

func parseDraft(_ context.Context, req *request) (any, error) {
	type response struct {
		*manifest.Draft
		Ambiguities []ambiguityJSON `json:"advice"`
	}
	draft, err := manifest.ParseDraft(jsonvalue.Get[[]any](req.body), cmp.Or(req.namespaces...), req.name)
	return response{Draft: draft, Ambiguities: convertAmbiguities(req.ambiguities)}, err
}

func formatYAML(_ context.Context, req *request) (any, error) {
	encoded, err := jsonvalue.EncodeYAML(req.body)
	return yamlResponse(encoded), err
}
