package api_test

import (
	"encoding/base64"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
)

var _ = describeOnBothReleases("The cluster report", Label("F1"), func() {
	It("has the connection, and the user as the API server sees them", func() {
		user := cluster.CreateUser("platform")
		member := LaunchBridge(NewServeCommand(WriteKubeconfig(user.BuildKubeconfig(ns.Name))))
		report := member.GetBody("/api/v1/cluster")

		Expect(report).To(HaveFields(Object{
			"context": controlplane.ContextName, "server": "https://" + cluster.GetAddress(), "namespace": ns.Name,
			"user": Object{"name": user.Name, "groups": []string{"platform", "system:authenticated"}},
		}))
		Expect(report.GetString("version")).NotTo(BeEmpty())
		Expect(string(RunProcess(NewCommand(GetBinaryPath(), "version")).Out.Contents())).
			To(ContainSubstring(report.GetString("version")))
		Expect(member.GetBody("/api/v1/connection")).To(Equal(report.Without("user", "kinds", "versions")))
	})

	It("has each kind, and how its CRD differs from the built-in one", func() {
		kinds := startBridgeWithRules().GetBody("/api/v1/cluster").GetList("kinds")
		Expect(kinds).To(HaveLen(len(Kinds)))
		for i, kind := range Kinds {
			Expect(kinds[i]).
				To(HaveFields(Object{"kind": kind.Name, "crd": kind.GetCRDName(), "served": true, "shadowedFields": []any{}}))
		}

		if crdRelease.Name == Current.Name {
			Expect(kinds).To(HaveEach(HaveFields(Object{"definition": "built-in", "differences": []any{}})))
			return
		}
		Expect(kinds).To(HaveEach(HaveAt("definition", "cluster")))
		Expect(kinds[0].GetList("differences")).To(SatisfyAll(
			ContainElements(
				Object{"field": "hostname", "change": "added"}, Object{"field": "domain", "change": "removed"},
				Object{"field": "chart.version", "change": "added"}, Object{"field": "chart.valuesFrom", "change": "removed"}),
			Not(ContainElement(HaveAt("field", HavePrefix("postgresql"))))))
	})
})

var _ = describeOnCurrentCRDs("The connection", Label("F1"), func() {
	It("is returned without a cluster request, and its namespace defaults to default", func() {
		proxiedBridge, proxy := startIdleBridge()
		Expect(proxiedBridge.WithoutOpenAPIValidation().GetBody("/api/v1/connection")).
			To(HaveFields(Object{"server": proxy.BuildConfig().Host, "namespace": "default"}))
		Expect(proxy.ListRequests()).To(BeEmpty())
	})
})

var _ = describeOnCurrentCRDs("The permissions", Label("F4"), func() {
	// listGrantedPermissions returns the permissions that are true, as "gitlabs.get".
	listGrantedPermissions := func(b *Bridge, namespace *Namespace) []string {
		var granted []string
		permissions := b.GetBody(namespace.BuildPath("permissions"))
		for resource := range permissions {
			for verb, allowed := range permissions.GetObject(resource) {
				if allowed == true {
					granted = append(granted, resource+"."+verb)
				}
			}
		}
		return granted
	}

	It("are all granted for an admin", func() {
		Expect(listGrantedPermissions(bridge, ns)).To(HaveLen(3*6 + 2 + 1 + 2))
	})

	It("are the caller's current permissions in that namespace", func() {
		user := cluster.CreateUser()
		revoke := cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("get", "patch"),
			Siphon.BuildRule("list", "create"), Orbit.BuildRule("watch", "delete", "update"),
			BuildCoreRule("secrets", "list"), BuildCoreRule("events", "list"))
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "create"))
		member := cluster.StartBridge(user)

		Expect(listGrantedPermissions(member, ns)).
			To(ConsistOf("gitlabs.get", "gitlabs.patch", "siphons.list", "siphons.create",
				"orbits.watch", "orbits.delete", "secrets.list", "events.list", "namespaces.create"))
		Expect(listGrantedPermissions(member, cluster.CreateNamespace())).To(ConsistOf("namespaces.create"))
		revoke()
		Expect(listGrantedPermissions(member, ns)).To(ConsistOf("namespaces.create"))
	})

	It("are reviewed by resource name for an instance and its add-ons", func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance())
		ns.CreateObject(Siphon, "feed", crdRelease.BuildSiphonSpec("main"))
		onInstance := Instance.BuildRule()
		onSiphon := Siphon.BuildRule("delete")
		onInstance.ResourceNames, onSiphon.ResourceNames = []string{"main"}, []string{"feed"}
		member := startBridgeWithRules(onInstance, onSiphon, Siphon.BuildRule("list"))

		Expect(listGrantedPermissions(member, ns)).To(ConsistOf("siphons.list"))
		Expect(member.GetBody(ns.BuildPath("permissions?name=main"))).To(HaveFields(Object{
			"gitlabs.get": true, "gitlabs.patch": true, "gitlabs.delete": true, "gitlabs.list": false, "gitlabs.create": false,
			"siphons.delete": true, "siphons.patch": false,
		}))
		Expect(member.GetBody(ns.BuildPath("permissions?name=other"))).
			To(HaveFields(Object{"gitlabs.patch": false, "siphons.delete": false}))
	})

	It("do not count a permission on namespaces that holds only within one", func() {
		Expect(listGrantedPermissions(startBridgeWithRules(Instance.BuildRule("get"),
			BuildCoreRule("namespaces", "list", "create")), ns)).To(ConsistOf("gitlabs.get"))
	})
})

var _ = describeOnCurrentCRDs("Secrets", Label("F6"), func() {
	BeforeEach(func() {
		ns.CreateSecret("tls", nil)
		// kubectl apply copies the values into an annotation.
		runKubectl(encodeYAML(Object{
			"apiVersion": "v1", "kind": "Secret", "metadata": Object{"name": "db"},
			"stringData": Object{"user": "root", "password": password, "blank": ""},
		}), "apply", "--validate=false", "-f", "-")
	})

	It("are listed by name, and one has its keys' names, and nothing more", func() {
		Expect(bridge.Get(ns.BuildPath("secrets")).Text).To(MatchJSON(`{"items": [{"name": "db"}, {"name": "tls"}]}`))
		Expect(bridge.Get(ns.BuildPath("secrets/db")).Text).
			To(MatchJSON(`{"name": "db", "keys": ["blank", "password", "user"]}`))
		Expect(bridge.Get(ns.BuildPath("secrets/tls")).Text).To(MatchJSON(`{"name": "tls", "keys": []}`))
		Expect(bridge.Get(ns.BuildPath("secrets/none"))).To(BeProblem(404, "not-found"))
		Expect(bridge.GetOutput()).NotTo(SatisfyAny(ContainSubstring(password),
			ContainSubstring(base64.StdEncoding.EncodeToString([]byte(password)))))
	})

	It("are fetched for every request, with the caller's permissions", func() {
		user := cluster.CreateUser()
		revoke := cluster.GrantPermissions(user, ns.Name, BuildCoreRule("secrets", "get", "list"))
		member := cluster.StartBridge(user)
		member.GetBody(ns.BuildPath("secrets"))
		member.GetBody(ns.BuildPath("secrets/db"))
		runKubectl("", "patch", "secret", "db", "--type=merge", "-p", `{"data": {"user": null}}`)
		Expect(member.GetBody(ns.BuildPath("secrets/db"))).To(HaveAt("keys", []string{"blank", "password"}))

		revoke()
		Expect(member.Get(ns.BuildPath("secrets"))).To(BeProblem(403, "forbidden"))
		Expect(member.Get(ns.BuildPath("secrets/db"))).To(BeProblem(403, "forbidden"))
	})
})
