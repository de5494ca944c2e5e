package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/hack/controlplane"
)

// Neither user has cluster-wide list permission, so Bridge must list each namespace separately.
const (
	allNamespacesUser   = "bound-everywhere"
	tenNamespacesUser   = "bound-in-few"
	boundNamespaceCount = 10
	readerRole          = "gitlab-reader"
)

// namespaceSeries increases the number of namespaces, each with one instance.
var namespaceSeries = series{
	unit:  "namespaces",
	sizes: []int{20, 200, 2000},
	growInput: func(f *fixture, oldSize, newSize int) {
		if oldSize == 0 {
			f.createReaderRole()
		}
		runConcurrently(oldSize, newSize, writerCount, func(i int) {
			namespace := fmt.Sprintf("team-%d", i)
			f.createNamespace(namespace)
			f.createInstance(namespace, i)
			f.bindReader(namespace, allNamespacesUser)
			if i < boundNamespaceCount {
				f.bindReader(namespace, tenNamespacesUser)
			}
		})
	},
	operations: []operation{
		// The expected count includes the default namespace.
		{"Namespaces", func(_ *fixture, bridge *server, size int) time.Duration {
			return bridge.get("/api/v1/namespaces").assertCount(size + 1).duration
		}},
		{"Create a namespace, as a dry run", func(_ *fixture, bridge *server, _ int) time.Duration {
			body := object{"name": "temporary"}
			return bridge.sendRequest(http.MethodPost, "/api/v1/namespaces?dryRun=true", body, http.StatusCreated).duration
		}},
		newListOperation("List, with a cluster-wide permission", "/api/v1/gitlabs"),
		newRestrictedOperation("List, with a binding in each", allNamespacesUser, listAllInstances),
		newRestrictedOperation("List, with bindings in ten", tenNamespacesUser, listAllInstances),
		{"Stream, with a cluster-wide permission", func(_ *fixture, bridge *server, size int) time.Duration {
			return bridge.readSnapshot().assertCount(size).duration
		}},
		newRestrictedOperation("Stream, with a binding in each", allNamespacesUser, (*server).readSnapshot),
		newRestrictedOperation("Stream, with bindings in ten", tenNamespacesUser, (*server).readSnapshot),
	},
}

func listAllInstances(bridge *server) timedResponse { return bridge.get("/api/v1/gitlabs") }

// newRestrictedOperation measures the first call of list on a new Bridge process that authenticates as user.
func newRestrictedOperation(name, user string, list func(*server) timedResponse) operation {
	return operation{name, func(f *fixture, _ *server, size int) time.Duration {
		if user == tenNamespacesUser {
			size = boundNamespaceCount
		}
		bridge := f.startBridge(must(f.CreateCertificateUser(user, readerRole)))
		defer bridge.stopProcess()
		bridge.get("/api/v1/cluster")
		return list(bridge).assertContains(`"partial":true`).assertCount(size).duration
	}}
}

// createReaderRole creates the ClusterRole readerRole, and allows the group of the same name to list namespaces.
func (f *fixture) createReaderRole() {
	ctx := context.Background()
	rbac := f.Client.RbacV1()
	gitLabResources := []string{instances, siphons, orbits}
	for name, rule := range map[string]rbacv1.PolicyRule{
		readerRole:         controlplane.NewRule(groupVersion.Group, gitLabResources, "get", "list", "watch"),
		"namespace-reader": controlplane.NewRule("", []string{"namespaces"}, "list", "watch"),
	} {
		role := &rbacv1.ClusterRole{Name: name, Rules: []rbacv1.PolicyRule{rule}}
		must(rbac.ClusterRoles().Create(ctx, role, metav1.CreateOptions{}))
	}
	must(rbac.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		Name:     "namespace-reader",
		RoleRef:  rbacv1.RoleRef{Kind: "ClusterRole", Name: "namespace-reader"},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: readerRole}},
	}, metav1.CreateOptions{}))
}

func (f *fixture) bindReader(namespace, user string) {
	must(f.Client.RbacV1().RoleBindings(namespace).Create(context.Background(), &rbacv1.RoleBinding{
		Name:     user,
		RoleRef:  rbacv1.RoleRef{Kind: "ClusterRole", Name: readerRole},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}},
	}, metav1.CreateOptions{}))
}
