package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
)

// The client checks that no preview changes the cluster.
var _ = describeOnCurrentCRDs("A preview", Label("F8"), func() {
	previewDraft := func(b *Bridge, draft Object) Object {
		GinkgoHelper()
		return b.Post(ns.BuildPath("preview"), draft).ExpectSuccess()
	}
	buildNewDraft := func() Object {
		return Object{"gitlab": buildMainBody(), "siphon": crdRelease.BuildSiphon(), "orbit": crdRelease.BuildOrbit()}
	}
	beValidPart := func(kind Kind, action string) types.GomegaMatcher {
		return HaveFields(Object{"kind": kind.Name, "action": action, "problem": nil, "verified": true})
	}
	haveProblem := func(problem types.GomegaMatcher) types.GomegaMatcher { return HaveAt("problem", problem) }

	It("passes a draft that contains its own prerequisites, with its checks and a manifest that equals the saves", func() {
		ns.CreateSecret("postgresql", map[string]string{"password": password})
		result := previewDraft(bridge, buildNewDraft())
		Expect(result.GetList("parts")).
			To(HaveExactElements(beValidPart(Instance, "create"), beValidPart(Siphon, "create"), beValidPart(Orbit, "create")))
		Expect(result.GetList("checks")).To(SatisfyAll(
			ContainElements(beCheck("postgresql", "ok"), beCheck("source", "missing"), beCheck("jwt", "missing")),
			Not(ContainElement(SatisfyAll(HaveAt("code", BeElementOf("link", "operator")), beFailedCheck())))))

		bridge.Post(listPath, buildMainBody()).ExpectSuccess()
		bridge.Put(siphonPath, crdRelease.BuildSiphon()).ExpectSuccess()
		bridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess()
		saved := parseDocuments(bridge.Get(mainPath + "/manifest").Text)
		runKubectl("", "delete", "gitlabcores,siphons,orbits", "--all", "--wait=false")
		runKubectl(result.GetString("manifest"), "apply", "-f", "-")
		Expect(parseDocuments(bridge.Get(mainPath + "/manifest").Text)).To(Equal(saved))
	})

	It("has each part's errors, cross-field rules included, located in that part", func() {
		draft := buildNewDraft().With("gitlab.version.type", "Latest").With("siphon.queue.url", "tcp://nats").
			With("orbit.graph.port", 9000)
		Expect(previewDraft(bridge, draft).GetList("parts")).To(HaveExactElements(
			haveProblem(BeInvalidAt("body.version.version")),
			haveProblem(SatisfyAll(BeInvalidAt("body.queue.url"), HaveAt("errors.0.pointer", "/queue/url"))),
			haveProblem(BeInvalidAt("body.graph.port")),
		))
	})

	It("fails on a prerequisite that the draft does not contain", func() {
		Expect(previewDraft(bridge, buildNewDraft().Without("siphon")).GetList("parts")).
			To(HaveExactElements(beValidPart(Instance, "create"), haveProblem(BeProblem(422, "prerequisite"))))
	})

	It("validates changes against what is stored, and preserves an add-on that is omitted", func() {
		createMainWithAddOns()
		draft := Object{"gitlab": withSpecEdit(bridge.GetBody(mainPath)), "siphon": withSpecEdit(bridge.GetBody(siphonPath))}
		result := previewDraft(bridge, draft)
		Expect(result.GetList("parts")).
			To(HaveExactElements(beValidPart(Instance, "replace"), beValidPart(Siphon, "replace")))
		Expect(parseDocuments(result.GetString("manifest"))).To(HaveExactElements(
			HaveFields(Object{"spec.chart.values.edited": true, "spec.orbitRef.name": "main-orbit"}),
			HaveAt("spec.chart.values.edited", true),
			HaveAt("kind", "Orbit")))

		Expect(previewDraft(bridge, draft.With("gitlab.generation", 9).With("siphon.source.database", "another")).
			GetList("parts")).To(
			HaveExactElements(haveProblem(BeProblem(409, "conflict")), haveProblem(BeInvalidAt("body.source.database"))))
		Expect(previewDraft(bridge, buildNewDraft()).GetList("parts")).
			To(HaveEach(haveProblem(BeProblem(409, "already-exists"))))
	})

	It("removes an add-on that is null, and a Siphon only along with its Orbit", func() {
		createMainWithAddOns()
		draft := Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil}
		Expect(previewDraft(bridge, draft).GetList("parts")).To(ContainElement(haveProblem(BeProblem(409, "in-use"))))

		result := previewDraft(bridge, draft.With("orbit", nil))
		Expect(result.GetList("parts")).
			To(ConsistOf(beValidPart(Instance, "replace"), beValidPart(Siphon, "delete"), beValidPart(Orbit, "delete")))
		Expect(parseDocuments(result.GetString("manifest"))).To(HaveExactElements(HaveAt("spec.orbitRef", nil)))
	})

	It("returns local validation errors and the manifest to a caller without write permission", func() {
		for _, reader := range []*Bridge{
			startBridgeWithRules(buildRulesForAllKinds("get", "list")...), startBridgeWithRules(),
		} {
			result := previewDraft(reader, buildNewDraft().With("siphon.queue.url", "tcp://nats"))
			Expect(result.GetList("parts")).To(SatisfyAll(
				HaveExactElements(haveProblem(BeProblem(403, "forbidden")), haveProblem(BeInvalidAt("body.queue.url")),
					haveProblem(BeProblem(403, "forbidden"))),
				HaveEach(HaveAt("verified", false))))
			Expect(parseDocuments(previewDraft(reader, buildNewDraft()).GetString("manifest"))).To(HaveExactElements(
				HaveAt("spec.orbitRef.name", "main-orbit"), HaveAt("spec.gitlabRef.name", "main"),
				HaveAt("spec.siphonRef.name", "main-siphon")))
		}
	})

	It("gives a user who may only read the manifest of a change", func() {
		createMainWithAddOns()
		result := previewDraft(startBridgeWithRules(buildRulesForAllKinds("get", "list")...),
			Object{"gitlab": withSpecEdit(bridge.GetBody(mainPath))})
		Expect(result.GetList("parts")).To(HaveExactElements(haveProblem(BeProblem(403, "forbidden"))))
		Expect(parseDocuments(result.GetString("manifest"))).
			To(SatisfyAll(HaveLen(3), ContainElement(HaveAt("spec.chart.values.edited", true))))
	})

	It("works for a namespace that does not exist yet", func() {
		result := bridge.Post("/api/v1/namespaces/nowhere/preview", buildNewDraft()).ExpectSuccess()
		Expect(result.GetList("parts")[0]).To(haveProblem(BeProblem(404, "namespace-not-found")))
		Expect(parseDocuments(result.GetString("manifest"))).
			To(SatisfyAll(HaveLen(3), HaveEach(HaveAt("metadata.namespace", "nowhere"))))
	})

	It("lists the masked values that its manifest omits, and repeats no new one", Label("C1", "C2"), func() {
		ns.CreateObject(Instance, "main", Object{}.With("chart.values.password", password))
		result := previewDraft(bridge, Object{"gitlab": bridge.GetBody(mainPath)})
		Expect(result).To(HaveFields(Object{
			"omitted": ConsistOf(HaveSuffix("chart.values.password")), "manifest": Not(ContainSubstring(Mask)),
			"parts.0.problem": nil,
		}))

		Expect(bridge.Post(ns.BuildPath("preview"),
			Object{"gitlab": Object{"name": "new"}.With("chart.values.token", password)})).To(
			SatisfyAll(HaveAt("parts.0.problem", BeInvalidAt("body.chart.values.token")), Not(ContainText(password))))
	})

	It("has each part's own warnings", func() {
		ns.RegisterWebhook(Siphon, func(Object) Admission { return Admission{Warnings: []string{"mind the slot"}} })
		Expect(previewDraft(bridge, buildNewDraft()).GetList("parts")).To(HaveExactElements(
			HaveAt("warnings", []any{}), HaveAt("warnings", []string{"mind the slot"}), HaveAt("warnings", []any{})))
	})

	It("reports an invalid name together with the other errors", func() {
		result := previewDraft(bridge, Object{"gitlab": Object{"name": "Bad Name", "edition": "gold"}})
		Expect(result.GetList("parts")).To(HaveExactElements(haveProblem(BeInvalidAt("body.name", "body.edition"))))
	})

	It("rejects a draft with an invalid structure", func() {
		Expect(bridge.Post(ns.BuildPath("preview"), Object{})).To(BeInvalidAt("body.gitlab"))
		Expect(bridge.Post(ns.BuildPath("preview"), buildNewDraft().With("sifon", Object{}))).To(BeInvalidAt("body.sifon"))
		Expect(previewDraft(bridge, buildNewDraft().With("orbit", "yes")).GetList("parts")[2]).
			To(haveProblem(BeInvalidAt("body")))
	})
})
