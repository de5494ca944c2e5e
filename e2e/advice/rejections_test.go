package advice_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = Describe("An instance's name", Label("G7"), func() {
	buildNamedDraft := func(name string) Object { return buildInstanceDraft().With("gitlab.name", name) }

	DescribeTable("that can never deploy is rejected on a create, and stays editable if it is stored",
		func(name, expectedMessage string) {
			Expect(bridge.Post(ns.BuildPath("gitlabs"), buildNamedDraft(name).GetObject("gitlab"))).
				To(SatisfyAll(BeInvalidAt("body.name"), ContainDetail(expectedMessage)))
			Expect(bridge.Post(ns.BuildPath("apply"), buildNamedDraft(name))).To(BeInvalidAt("body.gitlab.name"))
			Expect(bridge.Post(ns.BuildPath("preview"), buildNamedDraft(name))).
				To(HaveAt("parts.0.problem", BeInvalidAt("body.name")))

			ns.CreateObject(Instance, name, buildInstanceDraft().GetObject("gitlab").Without("name"))
			path := ns.BuildPath("gitlabs", name)
			Expect(bridge.Put(path, bridge.GetBody(path).With("edition", "ce"))).To(HaveStatus(200))
			Expect(bridge.Post(ns.BuildPath("apply"), Object{"gitlab": bridge.GetBody(path).With("edition", "ee")})).
				To(HaveStatus(200))
		},
		Entry("with a dot", "gitlab.example", "dot"),
		Entry("over 53 characters", strings.Repeat("x", 54), "53"),
	)

	DescribeTable("that may fail to deploy has a finding until it is saved", func(name, expectedMessage string) {
		Expect(previewFindings(buildNamedDraft(name))).To(ContainElement(matchFinding("name", "/name", expectedMessage)))
		bridge.Post(ns.BuildPath("apply"), buildNamedDraft(name)).ExpectSuccess()
		Expect(getStoredFindings(bridge, name)).To(BeEmpty())
		Expect(previewFindings(Object{"gitlab": bridge.GetBody(ns.BuildPath("gitlabs", name))})).To(BeEmpty())
	},
		Entry("by a first digit", "1st", "digit"),
		Entry("by over 31 characters", strings.Repeat("x", 32), "self-signed"),
		Entry("by over 42 characters", strings.Repeat("x", 53), "checks an upgrade"),
	)

	It("has no finding at 31 characters, nor at 42 if the certificate is not self-signed", func() {
		Expect(previewFindings(buildNamedDraft(strings.Repeat("x", 31)))).NotTo(ContainElement(HaveAt("code", "name")))
		Expect(previewFindings(withValues(buildNamedDraft(strings.Repeat("x", 42)),
			`global: {ingress: {tls: {secretName: own}}}`))).
			NotTo(ContainElement(HaveAt("code", "name")))
	})
})

var _ = Describe("Cross-field rules, if no dry run is possible", Label("V6"), func() {
	noMinor := buildInstanceDraft().With("gitlab.version", Object{"type": "Patch"})
	buildNewNamespacePath := func(operation string) string { return "/api/v1/namespaces/" + ns.Name + "-new/" + operation }

	It("are field errors in a new namespace, with the API server's messages", func() {
		fromServer := bridge.Post(ns.BuildPath("preview"), noMinor).ExpectSuccess().GetObject("parts.0")
		Expect(fromServer).To(HaveFields(Object{"verified": true, "problem": BeInvalidAt("body.version.minor")}))
		Expect(bridge.Post(buildNewNamespacePath("preview"), noMinor)).
			To(HaveFields(Object{"parts.0.verified": false, "parts.0.problem": fromServer.GetValue("problem")}))
	})

	It("prevent a rejected draft from creating its namespace", Label("P2"), func() {
		Expect(bridge.Post(buildNewNamespacePath("apply?createNamespace=true"), noMinor)).
			To(BeInvalidAt("body.gitlab.version.minor"))
		Expect(bridge.Post(buildNewNamespacePath("apply?createNamespace=true"),
			buildCompleteDraft().With("siphon.sink.port", 8123))).
			To(BeInvalidAt("body.siphon.sink.port"))
		overflow := buildInstanceDraft().With("gitlab.edition", "pro").
			With("gitlab.version", Object{"type": "Latest", "major": 3_000_000_000})
		Expect(bridge.Post(buildNewNamespacePath("apply?createNamespace=true"), overflow)).
			To(BeInvalidAt("body.gitlab.edition", "body.gitlab.version.major"))
		Expect(bridge.Get("/api/v1/namespaces")).NotTo(ContainText(ns.Name + "-new"))
	})

	It("are reported with the other field errors, and add none about a field that is missing", func() {
		draft := noMinor.With("gitlab.edition", "gold").With("gitlab.components.registry", Object{})
		Expect(bridge.Post(ns.BuildPath("preview"), draft)).
			To(HaveAt("parts.0.problem", BeInvalidAt("body.version.minor", "body.edition", "body.components.registry.enabled")))
	})

	It("are checked against what is stored for a user who may not write", func() {
		bridge.Post(ns.BuildPath("apply"), buildCompleteDraft()).ExpectSuccess()
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("get"), Siphon.BuildRule("list"), Orbit.BuildRule("list"))
		main := ns.BuildPath("gitlabs/main")
		draft := Object{"gitlab": bridge.GetBody(main), "siphon": bridge.GetBody(main+"/siphon").
			With("source.database", "another")}
		Expect(cluster.StartBridge(user).Post(ns.BuildPath("preview"), draft)).To(HaveFields(Object{
			"parts.0.problem": BeProblem(403, "forbidden"), "parts.1.problem": BeInvalidAt("body.source.database"),
		}))
	})
})
