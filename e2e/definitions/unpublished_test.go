package definitions_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = DescribeTableSubtree(
	"A cluster that does not publish its CRDs",
	Label("D5", Earlier.Name),
	func(openAPIAction relay.Action) {
		var (
			bridge *Bridge
			client Client
		)
		valid := Earlier.BuildInstance().With("name", "main")

		BeforeEach(func() {
			bridge, _, _ = cluster.StartBridgeWithInterceptor(OpenAPIRequests, openAPIAction)
			client = bridge.WithoutBodyValidation()
		})

		It("is the only validator of a spec, and its errors name the fields", Label("F1"), func() {
			Expect(getKindReport(bridge, Instance)).To(HaveFields(Object{"served": true, "definition": "unpublished"}))
			Expect(client.Post(listPath, valid.With("hostname", "Not a host").Without("postgresql.host"))).
				To(BeInvalidAt("body.hostname", "body.postgresql.host"))
			Expect(client.Post(listPath, valid.With("domain", "example.com").With("postgresql.prot", 1))).
				To(BeInvalidAt("body.domain", "body.postgresql.prot"))

			created := client.Post(listPath, valid).ExpectSuccess()
			Expect(client.Put(mainPath, created.With("chart.version", "ten"))).To(BeInvalidAt("body.chart.version"))
			Expect(client.Put(mainPath, created.With("domain", "example.com"))).To(BeInvalidAt("body.domain"))
			Expect(client.Put(mainPath, created.With("hostname", "example.org"))).To(HaveAt("hostname", "example.org"))
		})

		It("accepts add-ons, with the link fields that its CRDs declare", Label("D4"), func() {
			instance := ns.CreateObject(Instance, "main", Earlier.BuildInstance())
			Expect(client.Put(mainPath+"/siphon", Earlier.BuildSiphon().With("queue.url", "http://nats"))).
				To(BeInvalidAt("body.queue.url"))
			Expect(client.Put(mainPath+"/siphon", Earlier.BuildSiphon())).To(HaveStatus(200))
			Expect(client.Put(mainPath+"/orbit", Earlier.BuildOrbit())).To(HaveStatus(200))
			Expect(ns.GetObject(Orbit, "main-orbit")).To(HaveAt("spec", Earlier.BuildOrbit().With("gitlabRef.name", "main")))
			Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", instance.GetValue("spec")))
		})
	},
	Entry("by a 404", RespondNotFound),
	Entry("by a 403", relay.RespondWithStatus(http.StatusForbidden, metav1.StatusReasonForbidden, "no discovery")),
	Entry(
		"by a 503",
		relay.RespondWithStatus(http.StatusServiceUnavailable, metav1.StatusReasonServiceUnavailable, "not yet"),
	),
	Entry("by a document without them", relay.Action(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(`{"openapi": "3.0.0", "paths": {}}`))
	})),
	Entry("by a page that is not a document", relay.Action(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		_, _ = w.Write([]byte("<html>Welcome to the gateway</html>"))
	})),
)

var _ = Describe("Unpublished CRDs", Label("D5"), func() {
	var (
		bridge  *Bridge
		proxy   *relay.RecordingProxy
		publish func()
	)
	BeforeEach(func() { bridge, proxy, publish = cluster.StartBridgeWithInterceptor(OpenAPIRequests, RespondNotFound) })

	It("rely on the resource's 404 to detect a kind that is not served", func() {
		uninstallCRDs(Orbit)
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		expectAfterRefresh(func() Object { return getKindReport(bridge, Orbit) }, HaveAt("served", false))
		Expect(bridge.Get(mainPath + "/orbit")).To(BeProblem(404, "not-served"))
		Expect(bridge.Get(mainPath + "/siphon")).To(BeProblem(404, "not-found"))
	})

	It("do not turn off the links or the rule on credentials", Label("C1", "A6"), func() {
		Expect(bridge.Post(listPath, buildMainBody().With("chart.values.password", "hunter2"))).
			To(BeInvalidAt("body.chart.values.password"))
		Expect(bridge.Post(listPath, buildMainBody())).To(HaveStatus(201))
		Expect(bridge.Put(mainPath+"/siphon", Current.BuildSiphon())).To(HaveStatus(200))
		Expect(bridge.Put(mainPath+"/orbit", Current.BuildOrbit())).To(HaveAt("siphonRef", "main-siphon"))
		Expect(bridge.GetBody(mainPath)).To(HaveAt("orbitRef", "main-orbit"))
	})

	It("are used once they are published", Label("D2"), func() {
		Expect(getKindReport(bridge, Instance)).To(HaveAt("definition", "unpublished"))
		publish()
		expectAfterRefresh(func() Object { return getKindReport(bridge, Instance) }, HaveAt("definition", "built-in"))
		proxy.ClearRequests()
		Expect(dryRunCreate(bridge, buildMainBody().With("edition", "gold"))).To(BeInvalidAt("body.edition"))
		Expect(proxy.ListRequests(postRequests)).To(BeEmpty())
	})
})
