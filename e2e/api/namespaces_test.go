package api_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
)

const namespacesPath = "/api/v1/namespaces"

var (
	hiddenPrefixes = []string{"kube-", "openshift-"}
	hiddenNames    = []string{
		"cert-manager", "clickhouse-operator-system", "cnpg-system", "envoy-gateway-system",
		"ingress-nginx", "nats", "openshift", "seaweedfs-system", "traefik",
	}
)

var _ = describeOnCurrentCRDs("The list of namespaces", nil, func() {
	haveHiddenRules := HaveAt("hidden", Object{"prefixes": hiddenPrefixes, "names": hiddenNames})

	It("is sorted by name, without hidden and terminating namespaces", Label("N1"), func() {
		for _, name := range append([]string{"openshift-console", "nats-2", "kube", "my-kube-system"}, hiddenNames...) {
			cluster.CreateNamedNamespace(name)
		}
		cluster.CreateNamespace().StartTermination()

		Expect(bridge.GetBody(namespacesPath)).To(SatisfyAll(haveHiddenRules, HaveFields(Object{
			"canList": true,
			"items": []Object{
				{"name": "default"}, {"name": "kube"}, {"name": "my-kube-system"}, {"name": "nats-2"}, {"name": ns.Name},
			},
		})))
	})

	It("is empty, with the same rules, for a caller who may not list them", Label("N2"), func() {
		Expect(startBridgeWithRules().GetBody(namespacesPath)).
			To(SatisfyAll(haveHiddenRules, HaveFields(Object{"items": []any{}, "canList": false})))
	})

	It("is a 401 for a user who is not logged in", Label("N2"), func() {
		Expect(startUnauthenticatedBridge().Get(namespacesPath)).To(BeProblem(401, "unauthorized"))
	})
})

var _ = describeOnCurrentCRDs("Creating a namespace", Label("N3"), func() {
	startBridgeAsCreator := func() *Bridge {
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "create"))
		return cluster.StartBridge(user)
	}

	It("needs only the permission to create, and adds no label", func(ctx context.Context) {
		name := ns.Name + "-new"
		Expect(startBridgeAsCreator().Post(namespacesPath, Object{"name": name})).
			To(SatisfyAll(HaveStatus(201), HaveField("Body", Object{"name": name})))
		cluster.AdoptNamespace(name)

		created := Must(cluster.Client.CoreV1().Namespaces().Get(ctx, name, metav1.GetOptions{}))
		Expect(created.Labels).To(Equal(map[string]string{corev1.LabelMetadataName: name}))
	})

	It("distinguishes an existing namespace from a terminating one, with only that permission", func() {
		creator := startBridgeAsCreator()
		Expect(creator.Post(namespacesPath, Object{"name": ns.Name})).To(BeProblem(409, "already-exists"))

		ns.StartTermination()
		Expect(creator.Post(namespacesPath, Object{"name": ns.Name})).To(BeInvalidAt("body.name"))
	})

	It("is a 403 without it", func() {
		Expect(startBridgeWithRules().Post(namespacesPath, Object{"name": ns.Name + "-new"})).To(BeProblem(403, "forbidden"))
	})

	It("rejects a name that is hidden, taken or not", func() {
		for _, name := range append([]string{"kube-system", "kube-new", "openshift-new"}, hiddenNames...) {
			Expect(bridge.Post(namespacesPath, Object{"name": name})).To(BeInvalidAt("body.name"), name)
		}
	})

	It("rejects a name that is not a DNS label", func() {
		for _, name := range []any{"", "Team", "a.b", "-a", "a_b", "é", strings.Repeat("a", 64), 7, nil} {
			Expect(bridge.Post(namespacesPath, Object{"name": name})).To(BeInvalidAt("body.name"), "%v", name)
		}
		Expect(bridge.Post(namespacesPath, Object{})).To(BeInvalidAt("body.name"))
	})

	It("does not support labels or deletion", func() {
		Expect(bridge.Post(namespacesPath, Object{"name": ns.Name + "-new", "labels": Object{"a": "b"}})).
			To(BeInvalidAt("body.labels"))
		Expect(bridge.Delete(ns.BuildPath())).To(HaveStatus(BeElementOf(int64(404), int64(405))))
	})
})
