package server

import (
	"context"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// handler performs one operation. It returns the response body, in a type that writeResponse accepts.
type handler func(context.Context, *request) (any, error)

// buildHandlers returns the handler of each of openapi.Operations, by ID.
func (s *Server) buildHandlers() map[string]handler {
	handlers := map[string]handler{
		"list-gitlabs-all-namespaces": s.listInstancesInAllNamespaces,
		"list-gitlabs":                s.listInstances,
		"get-gitlab":                  s.getInstance,
		"create-gitlab":               s.createInstance,
		"update-gitlab":               s.replaceInstance,
		"delete-gitlab":               s.deleteInstance,
		"upgrade-gitlab":              s.upgradeInstance,
		"apply":                       s.applyDraft,
		"list-namespaces":             s.listNamespaces,
		"create-namespace":            s.createNamespace,

		"watch":        s.watchObjects,
		"plan-rollout": s.planRollout,
		"run-rollout":  s.runRollout,

		"get-connection":  s.getConnection,
		"get-cluster":     s.getCluster,
		"get-permissions": s.getPermissions,
		"list-secrets":    s.listSecrets,
		"get-secret":      s.getSecret,
		"list-events":     s.listEvents,
		"list-checks":     s.listChecks,
		"list-workloads":  s.listWorkloads,
		"list-changes":    s.listChanges,
		"get-retained":    s.getRetainedResources,
		"get-manifest":    s.getManifest,
		"get-duplicate":   s.getDuplicate,
		"preview":         s.previewDraft,

		"parse-yaml":  parseYAML,
		"read-draft":  parseDraft,
		"format-yaml": formatYAML,
	}
	for _, addonKind := range kind.Addons {
		addon := addonHandlers{server: s, kind: addonKind}
		handlers["get-"+addonKind.Slug] = addon.getAddon
		handlers["put-"+addonKind.Slug] = addon.saveAddon
		handlers["delete-"+addonKind.Slug] = addon.deleteAddon
	}
	return handlers
}

// wrapItems returns the response body {"items": list}, and err.
func wrapItems(list any, err error) (any, error) {
	return jsonvalue.Map{"items": list}, err
}
