package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnCurrentCRDs("The start of a draft", Label("F9"), func() {
	parseDraft := func(text string) *Response {
		GinkgoHelper()
		return bridge.Post("/api/v1/yaml/draft?name=main&namespace="+ns.Name, NewYAMLBody(text))
	}

	It("is read from Bridge's own export with nothing omitted", func() {
		createMainWithAddOns()
		draft := parseDraft(bridge.Get(mainPath + "/manifest").Text).ExpectSuccess()
		Expect(draft).To(HaveFields(Object{"name": "main", "namespace": ns.Name, "notes": BeEmpty()}))
		Expect(bridge.Post(getApplyPath(), draft.GetObject("parts").With("gitlab.name", "main"))).To(
			haveParts("main unchanged", "main-siphon unchanged", "main-orbit unchanged"))
	})

	It("is read from a Helm values file", func() {
		Expect(parseDraft("global: {a: 9007199254740993}")).
			To(HaveFields(Object{"values.global.a": 9007199254740993, "parts": BeEmpty()}))
	})

	It("names what it omits of a manifest, and rejects what it would misread", func() {
		Expect(parseDraft("{kind: Siphon, metadata: {name: feed, namespace: elsewhere}, spec: {gitlabRef: {name: other}}}")).
			To(HaveAt("notes",
				HaveExactElements(ContainSubstring("name is not used"), ContainSubstring("namespace"),
					ContainSubstring("gitlabRef"))))
		Expect(parseDraft("{apiVersion: apps.gitlab.com/v1beta1, kind: GitLabCore}")).
			To(SatisfyAll(HaveStatus(422), ContainDetail("v1beta1")))
		Expect(parseDraft("{kind: GitLabCore, metadata: {lables: {a: b}}}")).
			To(SatisfyAll(HaveStatus(422), ContainDetail("lables", `"labels"`)))
	})

	It("is copied from an instance, without its links, masked values and a managing tool's labels", Label("C2"), func() {
		createMainWithAddOns()
		ns.SetField(Instance, "main", "spec.chart.values", Object{"password": password, "kept": 1})
		ns.SetField(Instance, "main", "metadata.labels", Object{"tier": "prod", "kustomize.toolkit.fluxcd.io/name": "apps"})
		copied := bridge.Get(mainPath + "/duplicate")
		Expect(copied).To(SatisfyAll(Not(ContainText(password)), HaveFields(Object{
			"parts.gitlab.chart.values": Object{"kept": 1}, "parts.gitlab.labels": Object{"tier": "prod"},
			"parts.gitlab.orbitRef": nil, "parts.orbit.gitlabRef": nil,
			"notes": ConsistOf(ContainSubstring("chart.values.password")),
		})))
		Expect(bridge.Post(getApplyPath(), copied.Body.GetObject("parts").With("gitlab.name", "copy"))).To(HaveStatus(200))

		Expect(startBridgeWithRules(Instance.BuildRule(), Orbit.BuildRule()).Get(mainPath + "/duplicate")).
			To(HaveFields(Object{
				"parts.siphon": nil, "notes": ContainElement(ContainSubstring("may not list siphons")),
				"source": Not(Equal(copied.Body["source"])),
			}))
	})
})
