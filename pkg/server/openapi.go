package server

import (
	"context"
	"net/http"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/openapi"
	"kubectl-bridge/pkg/problem"
)

// newOpenAPIHandler returns a handler that serves the OpenAPI document for the current schemas as mediaType.
func (s *Server) newOpenAPIHandler(mediaType string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		document, err := s.encodeOpenAPIDocument(r.Context(), mediaType)
		if err != nil {
			problem.FromError(err).Write(w)
			return
		}
		w.Header().Set("Content-Type", mediaType)
		_, _ = w.Write(document)
	}
}

func (s *Server) encodeOpenAPIDocument(ctx context.Context, mediaType string) ([]byte, error) {
	document, err := s.Catalog.GetDocument(ctx)
	if err != nil || mediaType != openapi.YAML {
		return document, err
	}
	decoded, err := jsonvalue.Decode(document)
	if err != nil {
		return nil, err
	}
	return jsonvalue.EncodeYAML(decoded)
}
