package preflight

import (
	"context"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/parallel"
)

// permission is a resource, and the verbs that Bridge uses on it.
type permission struct {
	// key is the key of the resource in Permissions.
	key      string
	resource schema.GroupVersionResource
	verbs    []string
	// impact describes what does not work without an optional permission. It is empty for a required one.
	impact string
}

var (
	editorVerbs = []string{"get", "list", "watch", "create", "patch", "delete"}
	// singleObjectVerbs are the verbs whose requests name one object.
	singleObjectVerbs = []string{"get", "patch", "delete"}
	listVerbs         = []string{"list"}
)

// uiPermissions are those that the web UI requests in advance.
var uiPermissions = append(
	kind.MapKinds(func(objectKind *kind.Kind) permission {
		return permission{key: objectKind.Slug + "s", resource: objectKind.GetResource(), verbs: editorVerbs}
	}),
	permission{
		key: "secrets", resource: kube.Secrets, verbs: []string{"get", "list"},
		impact: "Secrets cannot be selected or checked",
	},
	permission{key: "events", resource: kube.Events, verbs: listVerbs, impact: "the web UI shows no events"},
	permission{
		key: "namespaces", resource: kube.Namespaces, verbs: []string{"list", "create"},
		impact: "namespaces cannot be selected or created",
	},
)

const diagnosisImpact = "Bridge cannot diagnose an unavailable instance"

// allPermissions adds those that the web UI does not need in advance, since each response lists what was forbidden.
var allPermissions = slices.Concat(uiPermissions, []permission{
	{key: "deployments", resource: kube.Deployments, verbs: listVerbs, impact: diagnosisImpact},
	{key: "statefulsets", resource: kube.StatefulSets, verbs: listVerbs, impact: diagnosisImpact},
	{key: "jobs", resource: kube.Jobs, verbs: listVerbs, impact: diagnosisImpact},
	{key: "pods", resource: kube.Pods, verbs: listVerbs, impact: diagnosisImpact},
	{key: "cronjobs", resource: kube.CronJobs, verbs: listVerbs, impact: "an upgrade cannot show the last backup"},
	{key: "claims", resource: kube.VolumeClaims, verbs: listVerbs, impact: "a deletion cannot list the retained volumes"},
})

// Permissions records, by resource key and verb, whether the user is authorized (F4).
type Permissions map[string]map[string]bool

// GetPermissions reviews uiPermissions in namespace. If instanceName is set, it reviews singleObjectVerbs by name for
// that instance and its add-ons, as a Role with resourceNames requires.
func (c *Checker) GetPermissions(ctx context.Context, namespace, instanceName string) (Permissions, error) {
	objectNames := map[schema.GroupVersionResource]string{}
	if instanceName != "" {
		installation, err := c.config.Store.GetInstallation(ctx, namespace, instanceName, kind.Addons...)
		if err != nil {
			return nil, err
		}
		objectNames[kind.Instance.GetResource()] = instanceName
		for _, addon := range installation.ListPreferred() {
			objectNames[addon.Kind.GetResource()] = addon.Name
		}
	}
	return c.reviewPermissions(ctx, namespace, uiPermissions, objectNames)
}

// reviewPermissions sends one access review for each verb, since a rules review is incomplete with some authorizers.
func (c *Checker) reviewPermissions(
	ctx context.Context, namespace string, requested []permission, objectNames map[schema.GroupVersionResource]string,
) (Permissions, error) {
	var mu sync.Mutex
	permissions := Permissions{}
	group, ctx := parallel.WithContext(ctx)
	for _, entry := range requested {
		allowedVerbs := map[string]bool{}
		permissions[entry.key] = allowedVerbs
		for _, verb := range entry.verbs {
			ref := kube.Ref{Resource: entry.resource}
			if entry.resource != kube.Namespaces {
				ref.Namespace = namespace
			}
			if slices.Contains(singleObjectVerbs, verb) {
				ref.Name = objectNames[entry.resource]
			}
			group.Go(func() error {
				isAllowed, err := c.config.Client.IsAllowed(ctx, verb, ref)
				mu.Lock()
				defer mu.Unlock()
				allowedVerbs[verb] = isAllowed
				return err
			})
		}
	}
	return permissions, group.Wait()
}

// checkPermissions returns a finding for each of allPermissions, except for kinds that are not served, and the roles
// that would grant the denied verbs.
func checkPermissions(kinds []KindReport, permissions Permissions) ([]finding.Finding, missingRoles) {
	var findings []finding.Finding
	var missing missingRoles
	for _, entry := range allPermissions {
		crdName := entry.resource.GroupResource().String()
		if slices.ContainsFunc(kinds, func(report KindReport) bool { return report.CRD == crdName && !report.Served }) {
			continue
		}
		item := entry.buildFinding(permissions[entry.key])
		findings = append(findings, item)
		if item.Result == finding.Failure {
			missing.editor = true
		}
		if item.Result == finding.Warning && slices.Contains(diagnosisRole.resources, entry.resource) {
			missing.diagnosis = true
		}
	}
	return findings, missing
}

func (p permission) buildFinding(allowedVerbs map[string]bool) finding.Finding {
	base := finding.Finding{Code: AreaPermissions}
	resource := p.resource.Resource
	deniedVerbs := slices.DeleteFunc(slices.Clone(p.verbs), func(verb string) bool { return allowedVerbs[verb] })
	if len(deniedVerbs) == 0 {
		return base.WithResult(finding.OK, "%s: %s", resource, strings.Join(p.verbs, ", "))
	}
	denied := strings.Join(deniedVerbs, ", ")
	if p.impact != "" {
		return base.WithResult(finding.Warning, "%s: you may not %s (%s)", resource, denied, p.impact)
	}
	base.Remediation = "Ask an administrator to apply the Role below."
	return base.WithResult(finding.Failure, "%s: you may not %s", resource, denied)
}
