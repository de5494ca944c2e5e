package preflight

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
)

// role is an RBAC Role that grants the same verbs on each of its resources.
type role struct {
	name      string
	resources []schema.GroupVersionResource
	verbs     []string
}

var (
	editorRole = role{name: "bridge-editor", resources: kind.MapKinds((*kind.Kind).GetResource), verbs: editorVerbs}
	// diagnosisRole excludes Secrets, since the list verb also returns their values.
	diagnosisRole = role{name: "bridge-diagnosis", verbs: listVerbs, resources: []schema.GroupVersionResource{
		kube.Pods, kube.Events, kube.VolumeClaims, kube.Deployments, kube.StatefulSets, kube.Jobs, kube.CronJobs,
	}}
)

// missingRoles records which of editorRole and diagnosisRole would grant a denied verb.
type missingRoles struct {
	editor, diagnosis bool
}

// addRoles sets Role and OptionalRole to the manifests of the missing roles.
func (r *Report) addRoles(missing missingRoles, user *kube.User) (err error) {
	if missing.editor {
		r.Role, err = editorRole.buildManifest(r.Namespace, user)
		if err != nil {
			return err
		}
	}
	if missing.diagnosis {
		r.OptionalRole, err = diagnosisRole.buildManifest(r.Namespace, user)
	}
	return err
}

// buildManifest returns the Role and, unless user is nil, a RoleBinding. The name of the binding has a digest of the
// user name, so that applying the manifest for one user does not replace the binding of another.
func (r role) buildManifest(namespace string, user *kube.User) (string, error) {
	resourcesByGroup := map[string][]string{}
	for _, resource := range r.resources {
		resourcesByGroup[resource.Group] = append(resourcesByGroup[resource.Group], resource.Resource)
	}
	var rules []jsonvalue.Map
	for _, group := range jsonvalue.ListKeys(resourcesByGroup) {
		rules = append(rules, jsonvalue.Map{
			"apiGroups": []string{group}, "resources": resourcesByGroup[group], "verbs": r.verbs,
		})
	}
	roleYAML, err := jsonvalue.EncodeYAML(jsonvalue.Map{
		"apiVersion": rbacv1.SchemeGroupVersion.String(),
		"kind":       "Role",
		"metadata":   jsonvalue.Map{"name": r.name, "namespace": namespace},
		"rules":      rules,
	})
	if err != nil || user == nil {
		return string(roleYAML), err
	}
	bindingYAML, err := jsonvalue.EncodeYAML(jsonvalue.Map{
		"apiVersion": rbacv1.SchemeGroupVersion.String(),
		"kind":       "RoleBinding",
		"metadata":   jsonvalue.Map{"name": r.name + "-" + jsonvalue.ComputeDigest(user.Name)[:8], "namespace": namespace},
		"roleRef":    jsonvalue.Map{"apiGroup": rbacv1.GroupName, "kind": "Role", "name": r.name},
		"subjects":   []jsonvalue.Map{{"apiGroup": rbacv1.GroupName, "kind": rbacv1.UserKind, "name": user.Name}},
	})
	return string(roleYAML) + "---\n" + string(bindingYAML), err
}
