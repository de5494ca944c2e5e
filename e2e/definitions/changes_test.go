package definitions_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("A running Bridge", Label("D2"), func() {
	var (
		bridge *Bridge
		proxy  *relay.RecordingProxy
	)
	BeforeEach(func() { bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin) })

	buildCreateAttempt := func(body Object) func() *Response {
		return func() *Response { return dryRunCreate(bridge, body) }
	}
	// buildLocalRejectionAttempt returns a function that returns the response body, or nil if Bridge forwarded
	// the request to the API server.
	buildLocalRejectionAttempt := func(body Object) func() Object {
		return func() Object {
			proxy.ClearRequests()
			response := dryRunCreate(bridge, body)
			if len(proxy.ListRequests(postRequests)) == 0 {
				return response.Body
			}
			return nil
		}
	}

	It("accepts, checks and documents a field that is added", Label("V4"), func() {
		Expect(dryRunCreate(bridge, buildMainBody().With("replicas", 3))).To(BeInvalidAt("body.replicas"))
		applySchema(Instance, buildInstanceSchema("replicas",
			Object{"type": "integer", "maximum": 5, "description": "How many."}))

		expectAfterRefresh(buildCreateAttempt(buildMainBody().With("replicas", 3)), HaveAt("replicas", 3))
		Expect(buildLocalRejectionAttempt(buildMainBody().With("replicas", 6))()).To(BeInvalidAt("body.replicas"))
		Expect(getDocumentedSchema(bridge, Instance)).To(HaveAt("properties.replicas",
			Object{"type": "integer", "maximum": 5, "description": "How many."}))
		Expect(getKindReport(bridge, Instance)).To(HaveAt("differences", []Object{{"field": "replicas", "change": "added"}}))
	})

	It("accepts what a loosened field allows", func() {
		body := buildMainBody().With("edition", "jh").Without("postgresql.passwordSecretRef")
		Expect(dryRunCreate(bridge, body)).To(BeInvalidAt("body.edition", "body.postgresql.passwordSecretRef"))
		applySchema(Instance, buildInstanceSchema("edition.enum", []string{"ce", "ee", "jh"}).
			Without(specFieldsPrefix+"postgresql.required"))

		expectAfterRefresh(buildCreateAttempt(body), HaveStatus(201))
		Expect(getKindReport(bridge, Instance)).
			To(SatisfyAll(haveDifference("edition", "changed"), haveDifference("postgresql", "changed")))
	})

	It("rejects what a tightened field forbids, but preserves a stored value", Label("V2", "D3"), func() {
		Expect(bridge.Post(listPath, buildMainBody())).To(HaveStatus(201))
		applySchema(Instance, buildInstanceSchema("domain.maxLength", 8))

		expectAfterRefresh(buildLocalRejectionAttempt(buildMainBody().With("name", "other")), BeInvalidAt("body.domain"))
		client := bridge.WithoutBodyValidation()
		saved := client.Put(mainPath, client.GetBody(mainPath).With("edition", "ce")).ExpectSuccess()
		Expect(saved).To(HaveFields(Object{"domain": "example.com", "edition": "ce"}))
		Expect(client.Put(mainPath, saved.With("domain", "example.org"))).To(BeInvalidAt("body.domain"))
		Expect(bridge.Put(mainPath, saved.With("domain", "a.io"))).To(HaveStatus(200))
	})

	It("validates after a new default", Label("V2"), func() {
		body := buildMainBody().Without("postgresql.host")
		Expect(dryRunCreate(bridge, body)).To(BeInvalidAt("body.postgresql.host"))
		applySchema(Instance, buildInstanceSchema("postgresql.properties.host.default", "postgres"))

		expectAfterRefresh(buildCreateAttempt(body), HaveAt("postgresql.host", "postgres"))
		Expect(getDocumentedSchema(bridge, Instance)).To(HaveAt("properties.postgresql.properties.host.default", "postgres"))
	})

	It("rejects a field that is removed, and never drops it silently meanwhile", Label("V1"), func() {
		before := bridge.Post(listPath, buildMainBody()).ExpectSuccess()
		applySchema(Instance, Current.ReadSchema(Instance).Without(specFieldsPrefix+"domain"))

		Expect(dryRunCreate(bridge, buildMainBody().With("name", "other"))).To(BeInvalidAt("body.domain"))
		Expect(bridge.Put(mainPath, before.With("domain", "example.org"))).To(BeInvalidAt("body.domain"))
		expectAfterRefresh(buildLocalRejectionAttempt(buildMainBody().With("name", "other")), BeInvalidAt("body.domain"))
		Expect(bridge.Put(mainPath, bridge.GetBody(mainPath).With("edition", "ce"))).To(HaveAt("edition", "ce"))
		Expect(getDocumentedSchema(bridge, Instance).GetObject("properties")).NotTo(HaveKey("domain"))
	})

	It("reverts to the built-in CRD when the cluster does", Label("D1"), func() {
		applySchema(Instance, Earlier.ReadSchema(Instance))
		Expect(getKindReport(bridge, Instance)).To(HaveAt("definition", "cluster"))
		installRelease(Current)
		expectAfterRefresh(buildCreateAttempt(buildMainBody()), HaveStatus(201))
		Expect(getKindReport(bridge, Instance)).To(HaveAt("definition", "built-in"))
	})

	It("follows a CRD that is removed and installed again in another release", Label("D6", "A1", "F2"), func() {
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
		stream := bridge.WithoutBodyValidation().OpenWatch(ns.Name)
		stream.WaitForEvent(Orbit, "snapshot")
		dryRunSave := func() *Response { return bridge.Put(mainPath+"/orbit?dryRun=true", Earlier.BuildOrbit()) }

		uninstallCRDs(Orbit)
		expectAfterRefresh(func() Object { return getKindReport(bridge, Orbit) }, HaveAt("served", false))
		Expect(bridge.Get(mainPath + "/orbit")).To(BeProblem(404, "not-served"))
		Expect(bridge.Put(mainPath+"/orbit", Current.BuildOrbit())).
			To(SatisfyAll(BeProblem(501, "not-served"), ContainDetail(Orbit.GetCRDName())))
		Eventually(stream.GetEvents).Should(ContainElement(HaveField("Data",
			HaveFields(Object{"kind": Orbit.Name, "problem.type": "urn:bridge:not-served"}))))

		applySchema(Orbit, Earlier.ReadSchema(Orbit))
		expectAfterRefresh(dryRunSave, HaveStatus(200))
		Expect(bridge.Get(mainPath + "/orbit")).To(BeProblem(404, "not-found"))
		ns.CreateObject(Orbit, "late", Object{"gitlabRef": Object{"name": "main"}})
		Eventually(func() string { return EncodeJSON(stream.GetEvents()) }).Should(ContainSubstring(`"name":"late"`))
	})

	It("informs an open stream of a change, and continues streaming in the new schema", Label("F2"), func() {
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		stream := bridge.WithoutBodyValidation().OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")
		Expect(getKindReport(bridge, Instance)).To(HaveAt("definition", "built-in"))
		seen := len(stream.GetEvents())

		applySchema(Instance, buildInstanceSchema("replicas", Object{"type": "integer", "default": 2}))
		getNewEvents := func() []Event { return stream.GetEvents()[seen:] }
		Eventually(getNewEvents).Should(ContainElement(HaveField("Name", "definitions")))
		Expect(getDocumentedSchema(bridge, Instance).GetObject("properties")).To(HaveKey("replicas"))
		ns.SetField(Instance, "main", "spec.replicas", 7)
		Eventually(func() string { return EncodeJSON(getNewEvents()) }).Should(ContainSubstring(`"replicas":7`))
	})

	It("sends the cluster nothing while idle, and is up to date at the first request after that", func() {
		stream := bridge.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")
		Expect(bridge.Post(listPath, buildMainBody())).To(HaveStatus(201))
		stream.Close()
		Eventually(func() []relay.Request {
			proxy.ClearRequests()
			time.Sleep(500 * time.Millisecond)
			return proxy.ListRequests()
		}).Should(BeEmpty())

		applySchema(Instance, buildInstanceSchema("replicas", Object{"type": "integer"}))
		Consistently(proxy.ListRequests, 7*time.Second).Should(BeEmpty())
		Expect(dryRunCreate(bridge, buildMainBody().With("name", "other").With("replicas", 3))).To(HaveStatus(201))
	})
})
