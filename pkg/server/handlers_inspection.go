package server

import (
	"context"

	"kubectl-bridge/pkg/api"
)

func (s *Server) getConnection(context.Context, *request) (any, error) {
	return s.Preflight.GetConnection(), nil
}

func (s *Server) getCluster(ctx context.Context, _ *request) (any, error) {
	return s.Preflight.DescribeCluster(ctx)
}

func (s *Server) getPermissions(ctx context.Context, req *request) (any, error) {
	return s.Preflight.GetPermissions(ctx, req.namespace, req.name)
}

func (s *Server) listSecrets(ctx context.Context, req *request) (any, error) {
	return wrapItems(s.Checker.ListSecrets(ctx, req.namespace))
}

func (s *Server) getSecret(ctx context.Context, req *request) (any, error) {
	return s.Checker.GetSecret(ctx, req.namespace, req.name)
}

func (s *Server) listEvents(ctx context.Context, req *request) (any, error) {
	return wrapItems(s.Diagnoser.ListEvents(ctx, req.namespace, req.name))
}

func (s *Server) listChecks(ctx context.Context, req *request) (any, error) {
	return wrapItems(s.Checker.CheckInstance(ctx, req.namespace, req.name))
}

func (s *Server) listWorkloads(ctx context.Context, req *request) (any, error) {
	return s.Diagnoser.DiagnoseInstance(ctx, req.namespace, req.name)
}

func (s *Server) listChanges(ctx context.Context, req *request) (any, error) {
	return s.Status.ListChanges(ctx, req.namespace, req.name)
}

func (s *Server) getRetainedResources(ctx context.Context, req *request) (any, error) {
	return s.Diagnoser.ListRetainedResources(ctx, req.namespace, req.name)
}

func (s *Server) getDuplicate(ctx context.Context, req *request) (any, error) {
	return s.Exporter.DuplicateInstance(ctx, req.namespace, req.name)
}

func (s *Server) getManifest(ctx context.Context, req *request) (any, error) {
	manifest, err := s.Exporter.ExportManifest(ctx, req.namespace, req.name, req.omitMasked)
	return yamlResponse(manifest), err
}

func (s *Server) previewDraft(ctx context.Context, req *request) (any, error) {
	draft, err := api.ParseApplyRequest(req.namespace, req.body)
	if err != nil {
		return nil, err
	}
	preview, err := s.Previewer.PreviewDraft(ctx, draft)
	if err != nil {
		return nil, err
	}
	for _, ambiguity := range req.ambiguities {
		preview.AddYAMLWarning(ambiguity.Path, ambiguity.Message)
	}
	return preview, nil
}
