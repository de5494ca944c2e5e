package openapi

import (
	"net/http"
	"slices"

	"kubectl-bridge/pkg/kind"
)

const (
	namespacePath = "/api/v1/namespaces/{namespace}"
	instancePath  = namespacePath + "/gitlabs/{name}"
)

// Operations lists every operation of the API.
var Operations = slices.Concat(
	instanceOperations, buildAddonOperations(), rolloutOperations, namespaceOperations, auxiliaryOperations,
)

var instanceOperations = []Operation{
	{
		ID: "list-gitlabs-all-namespaces", Method: http.MethodGet, Path: "/api/v1/gitlabs", Tag: "Instances",
		Summary: "List instances in all namespaces",
		Description: "Covers every namespace in which the user may list instances. Without the permission to list across " +
			"the cluster, Bridge lists each namespace separately and sets `partial: true`.",
		Query: []string{"namespace", "labelSelector"}, Response: "GitLabOverview", Errors: []int{501},
	}, {
		ID: "list-gitlabs", Method: http.MethodGet, Path: namespacePath + "/gitlabs", Tag: "Instances",
		Summary: "List the instances of a namespace",
		Query:   []string{"labelSelector"}, Response: "GitLabList", Errors: []int{501},
	}, {
		ID: "create-gitlab", Method: http.MethodPost, Path: namespacePath + "/gitlabs", Tag: "Instances",
		Summary:     "Create an instance",
		Description: "The body needs `name`. The namespace must exist.",
		Query:       []string{"dryRun"}, Body: "GitLab",
		Status: http.StatusCreated, Response: "GitLab", Errors: []int{404, 409, 501},
	}, {
		ID: "get-gitlab", Method: http.MethodGet, Path: instancePath, Tag: "Instances",
		Summary:  "Read an instance",
		Response: "GitLab", Errors: []int{404, 501},
	}, {
		ID: "update-gitlab", Method: http.MethodPut, Path: instancePath, Tag: "Instances",
		Summary: "Replace an instance",
		Description: "Send the edited body of a GET response. The body needs the `generation` that was read, and each " +
			"field that it omits is cleared.",
		Query: []string{"dryRun"}, Body: "GitLab", Response: "GitLab", Errors: []int{404, 409, 428, 501},
	}, {
		ID: "delete-gitlab", Method: http.MethodDelete, Path: instancePath, Tag: "Instances",
		Summary: "Delete an instance",
		Description: "Its add-ons remain, unless `withAddons` is set. Then they are deleted first, and the response is a " +
			"409 while a finalizer blocks the remaining deletions, or a 202 if a finalizer is pending on the " +
			"last object.",
		Query:  []string{"dryRun", "uid", "withAddons"},
		Status: http.StatusNoContent, Accepted: "Result", Errors: []int{404, 409, 501},
	}, {
		ID: "upgrade-gitlab", Method: http.MethodPost, Path: instancePath + "/upgrade", Tag: "Instances",
		Summary: "Upgrade an instance",
		Description: "Sets the version and nothing else. It is a 409 if someone else has changed the version, or an " +
			"upgrade is in progress.",
		Query: []string{"dryRun"}, Body: "Upgrade", Response: "GitLab", Errors: []int{404, 409, 501},
	}, {
		ID: "apply", Method: http.MethodPost, Path: namespacePath + "/apply", Tag: "Instances",
		Summary: "Save an instance and its add-ons together",
		Description: "Dry-runs every write first, so a rejected draft writes nothing. If a write fails after that, send " +
			"the same draft again.",
		Query: []string{"dryRun", "createNamespace"}, Body: "Draft",
		Response: "Result", Errors: []int{404, 409, 501},
	},
}

func buildAddonOperations() (operations []Operation) {
	for _, k := range kind.Addons {
		path := instancePath + "/" + k.Slug
		saveDescription := "Without a `generation` this creates, and with one it replaces."
		deleteDescription := ""
		if k.Prerequisite != nil {
			saveDescription += " It needs a " + k.Prerequisite.Noun + "."
		}
		if k.LinkedFromInstance {
			saveDescription += " The instance is connected to it."
			deleteDescription = "Disconnects the instance too. Succeeds if there is none. "
		}
		for _, dependent := range k.ListDependents() {
			deleteDescription += "Rejected while the " + dependent.Noun + " refers to it. "
		}
		operations = append(operations, Operation{
			ID: "get-" + k.Slug, Method: http.MethodGet, Path: path, Tag: "Add-ons",
			Summary:  "Read an instance's " + k.Noun,
			Response: k.Schema, Errors: []int{404},
		}, Operation{
			ID: "put-" + k.Slug, Method: http.MethodPut, Path: path, Tag: "Add-ons",
			Summary: "Create or replace an instance's " + k.Noun, Description: saveDescription,
			Query: []string{"dryRun"}, Body: k.Schema, Response: k.Schema, Errors: []int{404, 409, 501},
		}, Operation{
			ID: "delete-" + k.Slug, Method: http.MethodDelete, Path: path, Tag: "Add-ons",
			Summary:     "Delete an instance's " + k.Noun,
			Description: deleteDescription + "Its data in PostgreSQL, NATS and ClickHouse is retained.",
			Query:       []string{"dryRun", "uid"}, Status: http.StatusNoContent, Errors: []int{404, 409},
		})
	}
	return operations
}

var rolloutOperations = []Operation{
	{
		ID: "plan-rollout", Method: http.MethodPost, Path: "/api/v1/rollout/plan", Tag: "Rollouts",
		Summary:     "Plan the upgrade of several instances",
		Description: "Writes nothing. The targets come from each instance's `info.version.upgrades`.",
		Body:        "PlanRequest", Response: "Plan", Errors: []int{501},
	}, {
		ID: "run-rollout", Method: http.MethodPost, Path: "/api/v1/rollout", Tag: "Rollouts",
		Summary: "Upgrade instances in batches",
		Description: "Server-sent events, each with one line of JSON. `progress` is a RolloutProgress. `problem` has a " +
			"problem while the cluster is unreachable or the login fails, and is empty after recovery. `end` is " +
			"a RolloutEnd, and comes last. Each item is re-evaluated just before it starts. No further upgrade " +
			"starts after a failure, including one from an earlier run, or after the client disconnects.",
		Body: "Rollout", Response: "RolloutEvent", ResponseType: Stream, Local: true,
	},
}

var namespaceOperations = []Operation{
	{
		ID: "list-namespaces", Method: http.MethodGet, Path: "/api/v1/namespaces", Tag: "Namespaces",
		Summary:     "List namespaces",
		Description: "Omits terminating namespaces, system namespaces, and those of GitLab's dependencies.",
		Response:    "NamespaceList",
	}, {
		ID: "create-namespace", Method: http.MethodPost, Path: "/api/v1/namespaces", Tag: "Namespaces",
		Summary: "Create a namespace",
		Query:   []string{"dryRun"}, Body: "Namespace",
		Status: http.StatusCreated, Response: "Namespace", Errors: []int{409},
	},
}

var auxiliaryOperations = []Operation{
	{
		ID: "get-connection", Method: http.MethodGet, Path: "/api/v1/connection", Tag: "Cluster",
		Summary:     "Identify the cluster that Bridge serves",
		Description: "Responds from the kubeconfig, so it works while the cluster is down.",
		Response:    "Connection", Local: true,
	}, {
		ID: "get-cluster", Method: http.MethodGet, Path: "/api/v1/cluster", Tag: "Cluster",
		Summary:  "Describe the cluster, the user and the CRDs",
		Response: "Cluster",
	}, {
		ID: "watch", Method: http.MethodGet, Path: "/api/v1/watch", Tag: "Cluster",
		Summary: "Watch instances and add-ons",
		Description: "Server-sent events, each with one line of JSON. `snapshot` replaces the client's objects of a kind. " +
			"`changed` and `deleted` carry one item. `problem` marks a kind stale until its next snapshot. " +
			"`definitions` reports that this document has changed.",
		Query: []string{"namespace"}, Response: "StreamEvent", ResponseType: Stream, Local: true,
	}, {
		ID: "get-permissions", Method: http.MethodGet, Path: namespacePath + "/permissions", Tag: "Cluster",
		Summary: "Get the user's permissions in a namespace",
		Description: "With `name`, `get`, `patch` and `delete` are for that instance and its add-ons, as a Role with " +
			"`resourceNames` needs.",
		Query: []string{"name"}, Response: "Permissions",
	}, {
		ID: "list-secrets", Method: http.MethodGet, Path: namespacePath + "/secrets", Tag: "Secrets",
		Summary:  "List the names of Secrets",
		Response: "SecretList",
	}, {
		ID: "get-secret", Method: http.MethodGet, Path: namespacePath + "/secrets/{name}", Tag: "Secrets",
		Summary:  "List the key names of a Secret",
		Response: "Secret", Errors: []int{404},
	}, {
		ID: "list-events", Method: http.MethodGet, Path: instancePath + "/events", Tag: "Inspection",
		Summary:  "List the events of an instance and its add-ons, newest first",
		Response: "EventList", Errors: []int{404, 501},
	}, {
		ID: "list-checks", Method: http.MethodGet, Path: instancePath + "/checks", Tag: "Inspection",
		Summary:     "Check the dependencies of an instance and its add-ons",
		Description: "Checks are advisory and never block a save, since a Secret may be created later.",
		Response:    "CheckList", Errors: []int{404, 501},
	}, {
		ID: "list-workloads", Method: http.MethodGet, Path: instancePath + "/workloads", Tag: "Inspection",
		Summary:     "List the workloads of an instance and its add-ons, with the cause of each failure",
		Description: "Failing workloads come first. No log, environment or termination message is served.",
		Response:    "WorkloadList", Errors: []int{404, 501},
	}, {
		ID: "list-changes", Method: http.MethodGet, Path: instancePath + "/changes", Tag: "Inspection",
		Summary:     "List the field managers of an instance and its add-ons, newest first",
		Description: "Comes from the managed fields. No value is served.",
		Response:    "ChangeList", Errors: []int{404, 501},
	}, {
		ID: "get-retained", Method: http.MethodGet, Path: instancePath + "/retained", Tag: "Inspection",
		Summary:  "List the volume claims and generated Secrets that remain after an instance is deleted",
		Response: "Retained",
	}, {
		ID: "get-manifest", Method: http.MethodGet, Path: instancePath + "/manifest", Tag: "Inspection",
		Summary: "Export an instance and its add-ons for kubectl apply",
		Description: "Rejected if there are masked values, which applying the export would delete, unless `omitHidden` is " +
			"set.",
		Query: []string{"omitHidden"}, Response: AnyYAML, ResponseType: YAML, Errors: []int{404, 409, 501},
	}, {
		ID: "get-duplicate", Method: http.MethodGet, Path: instancePath + "/duplicate", Tag: "Inspection",
		Summary:  "Copy the settings of an instance and its add-ons for a new draft",
		Response: "DraftStart", Errors: []int{404, 501},
	}, {
		ID: "preview", Method: http.MethodPost, Path: namespacePath + "/preview", Tag: "Inspection",
		Summary:     "Validate a draft without writing it",
		Description: "Validates each part as its save would, as if the parts before it had been saved.",
		Body:        "Draft", Response: "Preview", Errors: []int{501},
	}, {
		ID: "parse-yaml", Method: http.MethodPost, Path: "/api/v1/yaml/parse", Tag: "YAML",
		Summary: "Parse YAML as kubectl does",
		Body:    AnyYAML, Accepts: YAML, Response: "Documents", Local: true,
	}, {
		ID: "read-draft", Method: http.MethodPost, Path: "/api/v1/yaml/draft", Tag: "YAML",
		Summary: "Parse manifests, or a Helm values file, into the parts of a draft",
		Query:   []string{"namespace", "name"}, Body: AnyYAML, Accepts: YAML, Response: "DraftStart", Local: true,
	}, {
		ID: "format-yaml", Method: http.MethodPost, Path: "/api/v1/yaml/format", Tag: "YAML",
		Summary: "Format a value as YAML that kubectl parses to the same value",
		Body:    "Value", Accepts: JSON, Response: AnyYAML, ResponseType: YAML, Local: true,
	},
}
