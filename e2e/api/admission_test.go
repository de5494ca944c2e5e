package api_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnCurrentCRDs("A cross-field rule", Label("V3"), func() {
	DescribeTable("of an instance is the API server's, and located in the body", func(text string, locations ...string) {
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		body := parseYAML(text)
		rejected := SatisfyAll(BeInvalidAt(locations...), Not(ContainText("spec.")))

		Expect(proxiedBridge.Post(listPath, body.With("name", "main"))).To(rejected)
		Expect(proxy.ListRequests(relay.MatchMethod(http.MethodPost), relay.MatchPath("/gitlabcores"))).To(HaveLen(1))

		createMain()
		Expect(proxiedBridge.Put(mainPath, body.With("generation", 1))).To(rejected)
	},
		Entry("on an object", `version: {type: Static}`, "body.version"),
		Entry("on a field that is missing", `version: {type: Patch}`, "body.version.minor"),
		Entry("on an item of a list", `certificates: {customCAs: [{secret: a}, {secret: a, configMap: b}]}`,
			"body.certificates.customCAs[1]"),
		Entry("for several rules together",
			`{components: {registry: {enabled: true}}, version: {type: Latest, version: 10.2.0}}`,
			"body.components.registry.storage", "body.components.registry.database", "body.version.version"),
	)

	It("of an Orbit preserves its message, and leaves the instance unconnected", func() {
		createMainAndSiphon()
		Expect(bridge.Put(orbitPath, crdRelease.BuildOrbit().With("graph.port", 9000))).To(SatisfyAll(
			BeInvalidAt("body.graph.port"), HaveAt("errors.0.pointer", "/graph/port"),
			ContainDetail("ClickHouse's native port")))
	})

	It("protects a field that cannot be changed", func() {
		createMainAndSiphon()
		Expect(bridge.Put(siphonPath, bridge.GetBody(siphonPath).With("source.database", "another"))).To(
			SatisfyAll(BeInvalidAt("body.source.database"), ContainDetail("cannot be changed")))
	})
})

var _ = describeOnBothReleases("An invalid label", Label("V3"), func() {
	It("is reported once, although the API server reports it three times", func() {
		once := SatisfyAll(BeProblem(422, "invalid"),
			HaveEvery("errors", "location", HaveExactElements(HavePrefix("body.labels"))))
		Expect(bridge.Post(listPath, buildMainBody().With("labels.tier", "not a value"))).To(once)

		createMain()
		Expect(bridge.Put(mainPath, bridge.GetBody(mainPath).With("labels.tier", "not a value"))).To(once)
	})
})

var _ = describeOnCurrentCRDs("Admission", Label("V3"), func() {
	const reason = "instances need a cost centre"

	DescribeTable("preserves the message and the status of a denial", func(code, status int) {
		createMain()
		ns.RegisterWebhook(Instance, func(Object) Admission { return Admission{Code: int32(code), Message: reason} })
		denied := SatisfyAll(BeProblem(status, "denied"), ContainDetail(reason))

		Expect(bridge.Post(listPath, Object{"name": "new"})).To(denied)
		Expect(bridge.Put(mainPath, withSpecEdit(bridge.GetBody(mainPath)))).To(denied)
		Expect(bridge.Delete(mainPath)).To(denied)
	},
		Entry("a 400, which becomes a 422", 400, 422),
		Entry("a 403", 403, 403),
		Entry("a 409", 409, 409),
		Entry("a 422", 422, 422),
	)

	It("forwards warnings as headers", func() {
		ns.RegisterWebhook(Instance, func(Object) Admission {
			return Admission{Warnings: []string{`the edition "ce" is going away`, "second"}}
		})
		warned := []string{`299 - "the edition \"ce\" is going away"`, `299 - "second"`}

		created := bridge.Post(listPath, buildMainBody())
		Expect(created.Header.Values("Warning")).To(Equal(warned))
		Expect(bridge.Put(mainPath, withSpecEdit(created.ExpectSuccess())).Header.Values("Warning")).To(Equal(warned))
		Expect(bridge.Get(mainPath).Header.Values("Warning")).To(BeEmpty())
		Expect(bridge.Delete(mainPath).Header.Values("Warning")).To(Equal(warned))
	})
})
