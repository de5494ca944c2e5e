package definitions_test

import (
	"os"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("The effective CRDs", Label("D1"), func() {
	expectCommittedDocument := func(bridge *Bridge) {
		GinkgoHelper()
		committed := Must(os.ReadFile(GetRepositoryPath("schema", "openapi.json")))
		Expect(bridge.Get("/openapi.json").Text).To(Equal(string(committed)))
	}

	It("are the built-in ones if the cluster serves the same", Label("F1"), func() {
		bridge := cluster.StartBridge(cluster.Admin)
		for _, kind := range Kinds {
			Expect(getKindReport(bridge, kind)).
				To(HaveFields(Object{"served": true, "definition": "built-in", "differences": []any{}}))
		}
		expectCommittedDocument(bridge)
	})

	It("are the built-in ones if it serves none", Label("D6"), func() {
		uninstallCRDs(Kinds...)
		bridge := cluster.StartBridge(cluster.Admin)
		expectAfterRefresh(func() Object {
			return getKindReport(bridge, Instance)
		}, HaveFields(Object{"served": false, "definition": "built-in"}))
		expectCommittedDocument(bridge)
		Expect(dryRunCreate(bridge, buildMainBody().With("edition", "gold"))).To(BeInvalidAt("body.edition"))
		Expect(dryRunCreate(bridge, buildMainBody())).
			To(SatisfyAll(BeProblem(501, "not-served"), ContainDetail(Instance.GetCRDName())))
	})

	It("are the cluster's if they differ, for a caller with no permission on CRDs",
		Label("F1", "V4", Earlier.Name), func() {
			user := cluster.CreateUser()
			cluster.GrantPermissions(user, ns.Name, Instance.BuildRule())
			bridge, proxy := cluster.StartBridgeWithProxy(user)

			Expect(dryRunCreate(bridge, Earlier.BuildInstance().With("name", "main").With("hostname", "Not a host"))).
				To(BeInvalidAt("body.hostname"))
			Expect(dryRunCreate(bridge, buildMainBody())).To(BeInvalidAt("body.domain", "body.version"))
			Expect(proxy.ListRequests(postRequests)).
				To(BeEmpty(), "expected Bridge to reject these bodies without a request to the API server")
			Expect(bridge.Post(listPath, Earlier.BuildInstance().With("name", "main"))).To(HaveStatus(201))

			Expect(getDocumentedSchema(bridge, Instance).GetObject("properties")).
				To(SatisfyAll(HaveKey("hostname"), Not(HaveKey("domain"))))
			Expect(getKindReport(bridge, Instance)).To(SatisfyAll(
				HaveAt("definition", "cluster"),
				haveDifference("hostname", "added"), haveDifference("chart.version", "added"), haveDifference("domain", "removed"),
			))
			Expect(proxy.ListRequests(relay.MatchPath("customresourcedefinitions"))).To(BeEmpty())
		})

	It("are decided kind by kind", func() {
		applySchema(Siphon, Earlier.ReadSchema(Siphon))
		bridge := cluster.StartBridge(cluster.Admin)
		Expect(getKindReport(bridge, Instance)).To(HaveAt("definition", "built-in"))
		Expect(getKindReport(bridge, Siphon)).To(HaveAt("definition", "cluster"))
		Expect(bridge.Post(listPath, buildMainBody())).To(HaveStatus(201))
		Expect(bridge.Put(mainPath+"/siphon", Earlier.BuildSiphon())).To(HaveStatus(200))
	})

	It("are looked up before the first body is validated, however long that takes", Label(Earlier.Name), func() {
		bridge, proxy, _ := cluster.StartBridgeWithInterceptor(OpenAPIRequests, relay.DelayRequest(3*time.Second))
		responses := RunConcurrently(8, func(int) *Response {
			return bridge.WithoutOpenAPIValidation().Post(listPath+"?dryRun=true", Earlier.BuildInstance().With("name", "main"))
		})
		Expect(responses).To(HaveEach(HaveStatus(201)))
		Expect(len(proxy.ListRequests(OpenAPIRequests))).
			To(BeNumerically("<=", 2), "expected concurrent requests to share one schema fetch")
	})

	It("are not guessed while the cluster cannot be reached", Label(Earlier.Name), func() {
		bridge, _, reconnect := cluster.StartBridgeWithInterceptor(relay.MatchAll(), relay.AbortRequest)
		Expect(dryRunCreate(bridge, Earlier.BuildInstance().With("name", "main"))).To(BeProblem(502, "unreachable"))
		reconnect()
		Expect(dryRunCreate(bridge, Earlier.BuildInstance().With("name", "main"))).To(HaveStatus(201))
	})
})
