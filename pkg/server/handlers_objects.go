package server

import (
	"context"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/store"
)

func (s *Server) listInstancesInAllNamespaces(ctx context.Context, req *request) (any, error) {
	scope := store.Scope{Namespaces: req.namespaces, LabelSelector: req.labelSelector}
	list, err := s.Store.ListAllNamespaces(ctx, kind.Instance, scope)
	if err != nil {
		return nil, err
	}
	return objectList{extraFields: jsonvalue.Map{"partial": list.IsPartial}, items: list.Items}, nil
}

func (s *Server) listInstances(ctx context.Context, req *request) (any, error) {
	instances, err := s.Store.ListInstances(ctx, req.namespace, req.labelSelector)
	return objectList{items: instances}, err
}

func (s *Server) getInstance(ctx context.Context, req *request) (any, error) {
	return s.Store.GetInstance(ctx, req.namespace, req.name)
}

func (s *Server) createInstance(ctx context.Context, req *request) (any, error) {
	result, err := s.Applier.CreateInstance(ctx, req.parseObjectRequest(kind.Instance), req.dryRun)
	if err == nil {
		req.writer.Header().Set("Location", "/api/v1/namespaces/"+req.namespace+"/gitlabs/"+result.GetItem().Name)
	}
	return req.buildSaveResponse(result, err)
}

func (s *Server) replaceInstance(ctx context.Context, req *request) (any, error) {
	return req.buildSaveResponse(s.Applier.ReplaceInstance(ctx, req.parseObjectRequest(kind.Instance), req.dryRun))
}

func (s *Server) deleteInstance(ctx context.Context, req *request) (any, error) {
	if !req.withAddons {
		return req.buildDeleteResponse(s.Applier.DeleteInstance(ctx, req.namespace, req.name, req.uid, req.dryRun))
	}
	result, err := s.Applier.DeleteWithAddons(ctx, req.namespace, req.name, req.uid, req.dryRun)
	req.addWarningHeaders(result.ListWarnings())
	if slices.ContainsFunc(result.Parts, func(part *apply.Part) bool { return part.State == apply.Deleting }) {
		return acceptedResponse{result}, err
	}
	return nil, err
}

func (s *Server) applyDraft(ctx context.Context, req *request) (any, error) {
	draft, err := api.ParseApplyRequest(req.namespace, req.body)
	if err != nil {
		return nil, err
	}
	result, err := s.Applier.ApplyDraft(
		ctx,
		draft,
		apply.Options{DryRun: req.dryRun, CreateNamespace: req.createNamespace},
	)
	req.addWarningHeaders(result.ListWarnings())
	return result, err
}

func (s *Server) listNamespaces(ctx context.Context, _ *request) (any, error) {
	return s.Store.ListNamespaces(ctx)
}

func (s *Server) createNamespace(ctx context.Context, req *request) (any, error) {
	namespace, err := api.ParseNamespaceRequest(req.body)
	if err != nil {
		return nil, err
	}
	warnings, err := s.Applier.CreateNamespace(ctx, namespace, req.dryRun)
	req.addWarningHeaders(warnings)
	return namespace, err
}

// addonHandlers has the handlers for one kind of add-on. The name in each request is that of the instance.
type addonHandlers struct {
	server *Server
	kind   *kind.Kind
}

func (h addonHandlers) getAddon(ctx context.Context, req *request) (any, error) {
	return h.server.Store.GetAddon(ctx, h.kind, req.namespace, req.name)
}

func (h addonHandlers) saveAddon(ctx context.Context, req *request) (any, error) {
	return req.buildSaveResponse(h.server.Applier.SaveAddon(ctx, req.parseObjectRequest(h.kind), req.dryRun))
}

func (h addonHandlers) deleteAddon(ctx context.Context, req *request) (any, error) {
	return req.buildDeleteResponse(h.server.Applier.DeleteAddon(ctx, h.kind, req.namespace, req.name, req.uid, req.dryRun))
}

func (r *request) parseObjectRequest(objectKind *kind.Kind) *api.ObjectRequest {
	return api.ParseObjectRequest(model.NewObjectRef(objectKind, r.namespace, r.name), r.body)
}

// buildSaveResponse adds the warnings of result as headers, and returns the saved object.
func (r *request) buildSaveResponse(result apply.Result, err error) (any, error) {
	r.addWarningHeaders(result.ListWarnings())
	return result.GetItem(), err
}

// buildDeleteResponse adds the warnings of result as headers, and returns no body.
func (r *request) buildDeleteResponse(result apply.Result, err error) (any, error) {
	r.addWarningHeaders(result.ListWarnings())
	return nil, err
}
