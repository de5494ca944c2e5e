package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// haveParts matches a result, or a problem, by each part's name and state, in order.
func haveParts(parts ...string) types.GomegaMatcher {
	return WithTransform(func(response *Response) (found []string) {
		for _, part := range response.Body.GetList("parts") {
			found = append(found, part.GetString("name")+" "+part.GetString("state"))
		}
		return found
	}, HaveExactElements(parts))
}

func getApplyPath() string { return ns.BuildPath("apply") }

func buildFullDraft() Object {
	return Object{"gitlab": buildMainBody(), "siphon": crdRelease.BuildSiphon(), "orbit": crdRelease.BuildOrbit()}
}

func buildEditedDraft() Object {
	GinkgoHelper()
	return Object{
		"gitlab": withSpecEdit(bridge.GetBody(mainPath)), "siphon": withSpecEdit(bridge.GetBody(siphonPath)),
		"orbit": withSpecEdit(bridge.GetBody(orbitPath)),
	}
}

// The client asserts that no error response except partly-done modifies the cluster.
var _ = describeOnBothReleases("Applying a draft", Label("P1"), func() {
	It("creates, changes and removes an instance's parts, and responds with each as it is stored", func() {
		Expect(bridge.Post(getApplyPath()+"?dryRun=true", buildFullDraft())).
			To(haveParts("main done", "main-siphon done", "main-orbit done"))
		created := bridge.Post(getApplyPath(), buildFullDraft())
		Expect(created).To(SatisfyAll(HaveStatus(200), haveParts("main done", "main-siphon done", "main-orbit done")))
		Expect(created).To(HaveFields(Object{
			"parts.0.item": bridge.GetBody(mainPath), "parts.1.item": bridge.GetBody(siphonPath),
			"parts.2.item":              bridge.GetBody(orbitPath),
			"parts.2.item.info.notices": BeEmpty(),
		}))

		changed := bridge.Post(getApplyPath(), buildEditedDraft().With("gitlab", bridge.GetBody(mainPath)))
		Expect(changed).To(haveParts("main unchanged", "main-siphon done", "main-orbit done"))
		Expect(ns.GetObject(Orbit, "main-orbit")).To(HaveAt("spec.chart.values.edited", true))

		removed := bridge.Post(getApplyPath(),
			Object{"gitlab": withSpecEdit(bridge.GetBody(mainPath)), "siphon": nil, "orbit": nil})
		Expect(removed).To(haveParts("main done", "main-orbit done", "main-siphon done"))
		Expect(append(ns.ListNames(Siphon), ns.ListNames(Orbit)...)).To(BeEmpty())
		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{"spec.orbitRef": nil, "spec.chart.values.edited": true}))
	})
})

var _ = describeOnCurrentCRDs("A draft that is rejected writes nothing", Label("P2"), func() {
	It("for field errors, which are located relative to the draft's root, in all parts together", func() {
		Expect(bridge.Post(getApplyPath(), buildFullDraft().With("siphon.queue.url", "tcp://nats").
			With("orbit.graph.port", 9000))).To(SatisfyAll(
			BeInvalidAt("body.siphon.queue.url", "body.orbit.graph.port"), HaveAt("errors.1.pointer", "/orbit/graph/port"),
			haveParts("main untouched", "main-siphon failed", "main-orbit failed")))
	})

	It("for a name that is too long for an add-on", func() {
		Expect(bridge.Post(getApplyPath(), buildFullDraft().With("gitlab.name", "a-name-of-over-24-characters"))).
			To(BeInvalidAt("body.gitlab.name"))
	})

	It("for admission's denial of its last write, which is the link", func() {
		ns.RegisterWebhook(Instance, func(instance Object) Admission {
			if instance.GetValue("spec.orbitRef") != nil {
				return Admission{Code: 403, Message: "no graphs here"}
			}
			return Admission{}
		})
		denied := SatisfyAll(BeProblem(403, "denied"), ContainDetail("no graphs here"))
		Expect(bridge.Post(getApplyPath(), buildFullDraft())).To(denied)
		createMain()
		Expect(bridge.Post(getApplyPath(), buildFullDraft())).To(denied)
	})

	It("for a permission that only a later write needs", func() {
		for _, limited := range []*Bridge{
			startBridgeWithRules(Instance.BuildRule(), Siphon.BuildRule(), Orbit.BuildRule("list")),
			startBridgeWithRules(Instance.BuildRule("get", "create"), Siphon.BuildRule(), Orbit.BuildRule()),
		} {
			Expect(limited.Post(getApplyPath(), buildFullDraft())).To(BeProblem(403, "forbidden"))
		}
	})

	It("for another client's change to any part", Label("U2"), func() {
		createMainWithAddOns()
		draft := buildEditedDraft()
		ns.SetField(Orbit, "main-orbit", "spec.graph.ssl", true)
		Expect(bridge.Post(getApplyPath(), draft)).To(SatisfyAll(BeProblem(409, "conflict"), ContainDetail("main-orbit")))
	})

	It("for an add-on to delete that is one of several", Label("U6"), func() {
		createMainAndSiphon()
		draft := Object{"gitlab": withSpecEdit(bridge.GetBody(mainPath)), "siphon": nil}
		siphon.createObject("second", "main")
		Expect(bridge.Post(getApplyPath(), draft)).To(SatisfyAll(BeInvalidAt("body.siphon"), ContainDetail("uids.siphon")))
	})

	It("not even the namespace, which is created only on request", Label("N3"), func() {
		path := "/api/v1/namespaces/" + ns.Name + "-new/apply"
		Expect(bridge.Post(path, buildFullDraft())).To(BeProblem(404, "namespace-not-found"))
		Expect(bridge.Post(path+"?createNamespace=true", buildFullDraft().With("orbit.typo", 1))).
			To(BeInvalidAt("body.orbit.typo"))
		Expect(bridge.Post("/api/v1/namespaces/kube-mine/apply?createNamespace=true", buildFullDraft())).
			To(BeInvalidAt("path.namespace"))
		Expect(bridge.Post(path+"?createNamespace=true&dryRun=true", buildFullDraft())).To(HaveStatus(200))

		Expect(bridge.Post(path+"?createNamespace=true", buildFullDraft())).To(HaveStatus(200))
		Expect(cluster.AdoptNamespace(ns.Name + "-new").ListNames(Orbit)).To(ConsistOf("main-orbit"))
	})
})

var _ = describeOnCurrentCRDs("Sending a draft again", Label("P3"), func() {
	DescribeTable(
		"completes a create",
		func(write relay.Matcher, fault relay.Action, cause string, states, retryStates []string) {
			proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
			proxy.InterceptOnce(relay.MatchAll(relay.IsWrite, write), fault)
			Expect(proxiedBridge.Post(getApplyPath(), buildFullDraft())).
				To(SatisfyAll(HaveAt("type", "urn:bridge:"+cause), haveParts(states...)))
			Expect(proxiedBridge.Post(getApplyPath(), buildFullDraft())).
				To(SatisfyAll(HaveStatus(200), haveParts(retryStates...)))
			Expect(getConnectedOrbit()).To(Equal("main-orbit"))

			proxy.ClearRequests()
			Expect(proxiedBridge.Post(getApplyPath(), buildFullDraft())).
				To(haveParts("main unchanged", "main-siphon unchanged", "main-orbit unchanged"))
			Expect(proxy.ListRequests(relay.IsWrite)).To(BeEmpty())
		},
		Entry(
			"whose first response was lost",
			relay.MatchPath("/gitlabcores"),
			relay.Action(relay.AbortResponse),
			"unreachable",
			[]string{"main failed", "main-siphon untouched", "main-orbit untouched"},
			[]string{"main unchanged", "main-siphon done", "main-orbit done"},
		),
		Entry("that was rejected halfway", relay.MatchPath("/siphons"), forbiddenResponse, "partly-done",
			[]string{"main done", "main-siphon failed", "main-orbit untouched"},
			[]string{"main unchanged", "main-siphon done", "main-orbit done"}),
		Entry("that lacks only the link", instanceWrite, relay.Action(relay.AbortRequest), "partly-done",
			[]string{"main done", "main-siphon done", "main-orbit failed"},
			[]string{"main unchanged", "main-siphon unchanged", "main-orbit done"}),
	)

	It("completes a replace with a mask and a label, while PUT preserves its 409", Label("C3", "U2"), func() {
		createMainWithAddOns()
		ns.SetField(Instance, "main", "spec.chart.values.password", password)
		draft := buildEditedDraft().With("gitlab.labels.tier", "prod")
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.InterceptOnce(orbitWrite, forbiddenResponse)
		Expect(proxiedBridge.Post(getApplyPath(), draft)).To(SatisfyAll(BeProblem(403, "partly-done"),
			ContainDetail(`"main" was saved and the Siphon "main-siphon" was saved`, `saving the Orbit "main-orbit" failed`,
				"changes are frozen")))

		Expect(proxiedBridge.Post(getApplyPath(), draft)).
			To(haveParts("main unchanged", "main-siphon unchanged", "main-orbit done"))
		Expect(ns.GetObject(Instance, "main")).
			To(HaveFields(Object{"spec.chart.values.password": password, "metadata.labels.tier": "prod"}))
		Expect(proxiedBridge.Put(mainPath, draft.GetObject("gitlab"))).To(BeProblem(409, "conflict"))
	})

	It("completes concurrent replaces, of which one was rejected and one got no response", Label("P1"), func() {
		createMainWithAddOns()
		draft := buildEditedDraft()
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.InterceptOnce(relay.MatchAll(relay.IsWrite, instanceWrite), forbiddenResponse)
		proxy.InterceptOnce(orbitWrite, relay.AbortResponse)
		Expect(proxiedBridge.Post(getApplyPath(), draft)).
			To(SatisfyAll(BeProblem(502, "partly-done"), HaveAt("mayHaveWritten", true),
				haveParts("main failed", "main-siphon done", "main-orbit failed")))
		Expect(proxiedBridge.Post(getApplyPath(), draft)).
			To(haveParts("main done", "main-siphon unchanged", "main-orbit unchanged"))
	})

	It("does not adopt an existing instance of the same name", func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With("edition", "ce"))
		Expect(bridge.Post(getApplyPath(), buildFullDraft())).To(BeProblem(409, "already-exists"))
	})

	It("deletes no other add-on than the one that was read, and reports that it remains", Label("U6"), func() {
		createMainAndSiphon()
		siphon.createObject("second", "main")
		draft := Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil}.
			With("uids.siphon", ns.GetObject(Siphon, "main-siphon").GetValue("metadata.uid"))
		bridge.Post(getApplyPath(), draft).ExpectSuccess()
		Expect(bridge.Post(getApplyPath(), draft).ExpectSuccess()).
			To(HaveAt("parts.1.warnings.0", ContainSubstring(`"second" stays`)))
		Expect(ns.ListNames(Siphon)).To(ConsistOf("second"))
	})

	It("completes a removal that had to wait for a finalizer", Label("A9"), func() {
		createMainWithAddOns()
		ns.AddFinalizer(Orbit, "main-orbit")
		draft := Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil, "orbit": nil}
		Expect(bridge.Post(getApplyPath(), draft)).To(SatisfyAll(
			BeProblem(409, "partly-done"), haveParts("main unchanged", "main-orbit deleting", "main-siphon untouched")))
		ns.RemoveFinalizers(Orbit, "main-orbit")
		Expect(bridge.Post(getApplyPath(), draft)).To(haveParts("main unchanged", "main-orbit unchanged", "main-siphon done"))
	})
})
