package advice_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("Advice about other instances", Label("F10"), func() {
	var production *Namespace
	var copied Object

	// buildRelocatedCopy returns the copy with new instance hosts and unchanged add-ons.
	buildRelocatedCopy := func() Object {
		return copied.With("gitlab.domain", "staging.example.com").With("gitlab.postgresql.host", "staging-db.example.com").
			With("gitlab.clickhouse.url", "http://staging-clickhouse.example.com:8123")
	}

	BeforeEach(func() {
		production = createPrerequisites(cluster.CreateNamespace())
		bridge.Post(production.BuildPath("apply"), buildCompleteDraft()).ExpectSuccess()
		copied = bridge.GetBody(production.BuildPath("gitlabs/main/duplicate")).GetObject("parts").With("gitlab.name", "copy")
	})

	It("names the one that has the same domain or database", func() {
		Expect(previewFindings(copied.Without("orbit"))).To(ConsistOf(
			matchFinding("shared-domain", "/domain", `"main"`, production.Name),
			matchFinding("shared-database", "/postgresql/host", "PostgreSQL", production.Name),
			matchFinding("shared-database", "/clickhouse/url", "ClickHouse")))
	})

	It("reports that the add-ons of a copy still use the databases of the original", func() {
		Expect(previewFindings(buildRelocatedCopy())).To(ConsistOf(
			SatisfyAll(HaveAt("kind", "Siphon"), matchFinding("foreign-database", "/source/host", production.Name)),
			SatisfyAll(HaveAt("kind", "Siphon"), matchFinding("foreign-database", "/sink/host")),
			SatisfyAll(HaveAt("kind", "Orbit"), matchFinding("foreign-database", "/graph/host", "the Orbit of"))))

		bridge.Post(ns.BuildPath("apply"), buildRelocatedCopy()).ExpectSuccess()
		Expect(getStoredFindings(bridge, "copy")).To(HaveLen(3))
		Expect(filterFindings(bridge.GetBody(production.BuildPath("gitlabs/main/checks")).GetList("items"))).
			NotTo(ContainElement(HaveAt("kind", "Siphon")))
	})

	It("is absent after all hosts change, for another database on the same server, and if valuesFrom may override",
		func() {
			Expect(previewFindings(buildRelocatedCopy().With("siphon.source.host", "staging-db.example.com").
				With("siphon.sink.host", "staging-clickhouse.example.com").With("orbit.graph.database", "staging"))).To(BeEmpty())
			instance := copied.Without("siphon", "orbit")
			Expect(previewFindings(withValues(instance.Without("gitlab.clickhouse"),
				`global: {psql: {database: staging}, hosts: {hostSuffix: s}}`))).
				To(BeEmpty())
			Expect(previewFindings(withValuesFrom(instance))).To(BeEmpty())
		})

	It("distinguishes Services of the same name in two namespaces, and resolves their qualified names", func() {
		production.SetField(Instance, "main", "spec.postgresql.host", "postgresql")
		instance := buildRelocatedCopy().Without("siphon", "orbit")
		Expect(previewFindings(instance.With("gitlab.postgresql.host", "postgresql"))).To(BeEmpty())
		Expect(previewFindings(instance.With("gitlab.postgresql.host", "postgresql."+production.Name+".svc.cluster.local"))).
			To(ConsistOf(matchFinding("shared-database", "/postgresql/host")))
	})

	It("covers only what the user may list at that moment, and does not search all namespaces each time",
		Label("I3"), func() {
			user := cluster.CreateUser()
			cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "list"))
			cluster.GrantPermissions(user, ns.Name, Instance.BuildRule())
			revoke := cluster.GrantPermissions(user, production.Name, Instance.BuildRule("list"))
			limited, proxy := cluster.StartBridgeWithProxy(user)
			ns.CreateObject(Instance, "copy", copied.GetObject("gitlab").Without("name"))
			Expect(getStoredFindings(limited, "copy")).To(ContainElement(HaveAt("code", "shared-domain")))

			proxy.ClearRequests()
			Expect(getStoredFindings(limited, "copy")).To(ContainElement(HaveAt("code", "shared-domain")))
			Expect(proxy.ListRequests(relay.MatchPath("/kube-system/"))).To(BeEmpty())

			revoke()
			Expect(limited.Get(ns.BuildPath("gitlabs/copy/checks"))).NotTo(ContainText(production.Name))
		})
})
