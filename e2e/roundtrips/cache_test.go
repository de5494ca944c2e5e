package roundtrips_test

import (
	"io"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// addDefault gives instances a new field, which changes every body and no resource version.
func addDefault() {
	GinkgoHelper()
	DeferCleanup(cluster.ApplySchema, Instance, Current.ReadSchema(Instance))
	cluster.ApplySchema(Instance, Current.ReadSchema(Instance).
		With("properties.spec.properties.replicas", Object{"type": "integer", "default": 2}))
}

var _ = Describe("An instance that Bridge has served", func() {
	const password = "spec.chart.values.password"
	var read Object
	BeforeEach(func() {
		ns.SetField(Instance, "main", password, "the-first-one")
		read = bridge.GetBody(mainPath)
	})

	It("is not the base of a save once it has changed", Label("U2", "C3"), func() {
		ns.SetField(Instance, "main", "spec", Object{"orbitRef": Object{"name": "new"}}.
			With("chart.values.password", "the-second-one"))
		Expect(bridge.Put(mainPath, read.With("edition", "ce"))).To(BeProblem(409, "conflict"))
		Expect(bridge.Put(mainPath, read.With("edition", "ce").With("generation", 3))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{password: "the-second-one", "spec.orbitRef.name": "new"}))
	})

	// An API server never changes a spec within one generation, so the proxy returns the object from before the restore.
	It("does not restore a password from before a restore of etcd", Label("C3"), func() {
		beforeRestore := ns.GetObject(Instance, "main").With(password, "the-stale-one").
			With("metadata.resourceVersion", "999999")
		proxy.InterceptOnce(
			relay.MatchPath("/gitlabcores/main"),
			func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
				w.Header().Set("Content-Type", "application/json")
				_, _ = io.WriteString(w, EncodeJSON(beforeRestore))
			},
		)
		read = bridge.GetBody(mainPath)
		Expect(bridge.Put(mainPath, read.With("edition", "ce"))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{password: "the-first-one", "spec.edition": "ce"}))
	})

	It("is saved with its masked values in one round trip", Label("C3"), func() {
		Expect(recordRequests(func() {
			bridge.WithoutSnapshotCheck().Put(mainPath, read.With("edition", "ce")).ExpectSuccess()
		})).To(ConsistOf("PATCH main"))
	})

	It("is not the basis for a rejection", Label("U2"), func() {
		ns.SetField(Instance, "main", "spec.edition", "ce")
		Expect(bridge.Put(mainPath, read.With("edition", "gold"))).To(BeProblem(409, "conflict"))
		ns.DeleteObject(Instance, "main")
		Expect(bridge.Put(mainPath, read.With("edition", "gold"))).To(BeProblem(404, "not-found"))
		Expect(bridge.Put(mainPath, read)).To(BeProblem(404, "not-found"))
		Expect(bridge.Get(mainPath)).To(BeProblem(404, "not-found"))
	})

	It("supplies no cached value to a recreated instance of the same name and generation", Label("U2", "C3"), func() {
		ns.DeleteObject(Instance, "main")
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		ns.SetField(Instance, "main", password, "the-second-one")
		Expect(bridge.Put(mainPath, read.Without("uid").With("edition", "ce"))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt(password, "the-second-one"))
		Expect(bridge.Put(mainPath, read.With("generation", 3))).To(BeProblem(409, "replaced"))
	})

	It("does not restore labels that have changed since", Label("U7"), func() {
		ns.SetField(Instance, "main", "metadata.labels", Object{"tier": "prod"})
		Expect(bridge.Put(mainPath, read.Without("labelsVersion").With("labels", Object{}))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("metadata.labels", nil))
	})

	It("is read and saved with a new default", Label("D2"), func() {
		addDefault()
		Expect(bridge.Put(mainPath, bridge.GetBody(mainPath).With("edition", "ce"))).To(HaveAt("replicas", 2))
	})

	It("does not restore a masked field that was removed from the CRD", Label("D2", "C3"), func() {
		DeferCleanup(cluster.ApplySchema, Instance, Current.ReadSchema(Instance))
		cluster.ApplySchema(Instance, Current.ReadSchema(Instance).Without("properties.spec.properties.chart"))
		Expect(bridge.Put(mainPath, read)).To(BeProblem(422, "invalid"))
		Expect(bridge.Put(mainPath, read.Without("chart").With("edition", "ce"))).
			To(HaveFields(Object{"edition": "ce", "chart": nil}))
	})

	It("is neither read, saved nor validated after the permission is revoked", Label("I3"), func() {
		user := cluster.CreateUser()
		revoke := cluster.GrantPermissions(user, ns.Name, Instance.BuildRule())
		startBridgeAsUser(user)
		bridge.GetBody(mainPath)
		revoke()
		for _, response := range []*Response{
			bridge.Put(mainPath, read), bridge.Put(mainPath, read.With("edition", "gold")),
			bridge.Put(mainPath, read.Without("generation")), bridge.Get(mainPath),
		} {
			Expect(response).To(BeProblem(403, "forbidden"))
		}
	})
})

var _ = DescribeTableSubtree("A large list that Bridge has served", func(getPath func() string) {
	var path string
	BeforeEach(func() {
		createInstances(largeListSize)
		path = getPath()
	})
	// expectFresh compares the list with that of a Bridge whose cache is empty.
	expectFresh := func() Object {
		GinkgoHelper()
		list := bridge.GetBody(path)
		Expect(list).To(Equal(cluster.StartBridge(cluster.Admin).GetBody(path)))
		return list
	}
	warmCache := func() {
		GinkgoHelper()
		bridge.GetBody(path)
		Expect(recordRequests(func() { bridge.GetBody(path) })).To(ConsistOf("GET gitlabcores metadata"))
	}

	It("reflects every type of change immediately", Label("G2", "D2"), func() {
		warmCache()
		ns.SetField(Instance, "main", "spec.edition", "ce")
		ns.SetStatus(Instance, "other-001", Object{"phase": "Failed"})
		ns.SetField(Instance, "other-002", "metadata.labels.tier", "prod")
		ns.StartDeletion(Instance, "other-003")
		ns.DeleteObject(Instance, "other-004")
		ns.DeleteObject(Instance, "other-005")
		ns.CreateObject(Instance, "other-005", Object{"domain": "again.example.com"})
		Expect(expectFresh()).To(HaveEvery("items", "domain", ContainElement("again.example.com")))

		warmCache()
		addDefault()
		Expect(expectFresh().GetList("items")).To(HaveEach(HaveAt("replicas", 2)))
	})

	It("is a 403 once the permission is revoked, and needs no verb but list", Label("I3"), func() {
		user := cluster.CreateUser()
		revoke := cluster.GrantPermissions(user, "", Instance.BuildRule("list"))
		startBridgeAsUser(user)
		warmCache()
		ns.SetField(Instance, "main", "spec.edition", "ce")
		Expect(bridge.GetBody(path)).To(HaveAt("items.0.edition", "ce"))
		Expect(bridge.Get(mainPath)).To(BeProblem(403, "forbidden"))
		revoke()
		Expect(bridge.Get(path)).To(BeProblem(403, "forbidden"))
	})
},
	Entry("of one namespace", func() string { return listPath }),
	Entry("of all namespaces", func() string { return "/api/v1/gitlabs" }),
)
