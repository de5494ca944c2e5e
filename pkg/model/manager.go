package model

import (
	"regexp"
	"slices"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

const kubectlApply = "kubectl apply"

// managingTool is a tool that writes objects from a source, such as a Git repository.
type managingTool struct {
	name string
	// markers are label keys, annotation keys, labels as KEY=VALUE, and field managers as NAME or NAME=OPERATION.
	markers []string
	// effect says what the tool does to an edit that was made with Bridge.
	effect string
}

// managingTools is in order of precedence, since Flux drives Helm, and Argo CD applies as kubectl does.
var managingTools = []managingTool{{
	name:    "Flux",
	markers: []string{"kustomize.toolkit.fluxcd.io/name", "kustomize-controller"},
	effect:  "Its Kustomization will revert a change made here.",
}, {
	name:    "Flux",
	markers: []string{"helm.toolkit.fluxcd.io/name", "helm-controller"},
	effect: "Its HelmRelease reverts a change made here if drift detection is on. " +
		"Otherwise the next upgrade may keep it, undo it or fail.",
}, {
	name: "Argo CD",
	markers: []string{
		"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance",
		"argocd-controller", "argocd-application-controller",
	},
	effect: "With self-heal on, it reverts a change made here. " +
		"Otherwise the application is out of sync until the next sync undoes the change.",
}, {
	name:    "Helm",
	markers: []string{"meta.helm.sh/release-name", "app.kubernetes.io/managed-by=Helm", "helm"},
	effect:  "The next helm upgrade may keep a change made here, undo it, or fail on a conflict.",
}, {
	name:    kubectlApply,
	markers: []string{"kubectl=Apply"},
	effect:  "The next server-side apply may keep a change made here, or fail on a conflict.",
}, {
	name:    kubectlApply,
	markers: []string{"kubectl.kubernetes.io/last-applied-configuration", "kubectl-client-side-apply"},
	effect:  "Applying its file again undoes a change to any field that the file sets.",
}}

// ManagerLabel matches the label keys by which those tools find their objects. A copy with them could be pruned.
var ManagerLabel = regexp.MustCompile(
	`fluxcd\.io/|argoproj\.io/|helm\.sh/|^app\.kubernetes\.io/(managed-by|instance)$`)

// IsSynced reports whether a tool reconciles the object from a source, so that a change has to be made there.
func (i Info) IsSynced() bool {
	return i.ManagedBy != "" && i.ManagedBy != kubectlApply
}

// findManagingTool returns the first tool that has a marker in metadata, or the zero value.
func findManagingTool(metadata jsonvalue.Map) managingTool {
	for _, tool := range managingTools {
		if slices.ContainsFunc(tool.markers, func(marker string) bool { return hasMarker(metadata, marker) }) {
			return tool
		}
	}
	return managingTool{}
}

func hasMarker(metadata jsonvalue.Map, marker string) bool {
	key, expected, _ := strings.Cut(marker, "=")
	isMatch := func(value string) bool { return value != "" && (expected == "" || value == expected) }
	if strings.Contains(key, "/") {
		return isMatch(jsonvalue.Get[string](metadata, "labels", key)) ||
			isMatch(jsonvalue.Get[string](metadata, "annotations", key))
	}
	return slices.ContainsFunc(jsonvalue.Get[[]any](metadata, "managedFields"), func(entry any) bool {
		return jsonvalue.Get[string](entry, "manager") == key &&
			jsonvalue.Get[string](entry, "subresource") == "" &&
			isMatch(jsonvalue.Get[string](entry, "operation"))
	})
}
