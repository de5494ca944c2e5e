package api_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnBothReleases("Protecting an instance against lost updates", nil, func() {
	It("serves the generation and the uid", Label("U1"), func() {
		uid := createMain().GetValue("metadata.uid")
		ns.SetField(Instance, "main", "spec.edition", "ce")

		identified := HaveFields(Object{"uid": uid, "generation": 2})
		Expect(bridge.GetBody(mainPath)).To(identified)
		Expect(bridge.GetBody(listPath).GetList("items")).To(HaveExactElements(identified))
	})

	It("ignores both on a POST", Label("U1"), func() {
		created := bridge.Post(listPath, buildMainBody().With("generation", 7).With("uid", "of-another")).ExpectSuccess()
		Expect(created).
			To(HaveFields(Object{"generation": 1, "uid": ns.GetObject(Instance, "main").GetValue("metadata.uid")}))
		Expect(created).NotTo(HaveAt("uid", "of-another"))
	})

	It("rejects a replace of another generation", Label("U2"), func() {
		createMain()
		read := withSpecEdit(bridge.GetBody(mainPath))
		Expect(bridge.Put(mainPath, read.With("generation", 2))).To(BeProblem(409, "conflict"))

		bridge.GetBody(mainPath)
		ns.SetField(Instance, "main", "spec.edition", "ce")
		Expect(bridge.Put(mainPath, read)).To(BeProblem(409, "conflict"))
		Expect(bridge.Put(mainPath, read.Without("uid"))).To(BeProblem(409, "conflict"))
		Expect(bridge.Put(mainPath, read.With("generation", 2))).To(HaveAt("generation", 3))
	})

	It("rejects a replace of one that was deleted and recreated", Label("U2"), func() {
		createMain()
		read := withSpecEdit(bridge.GetBody(mainPath))
		ns.DeleteObject(Instance, "main")
		createMain()

		Expect(bridge.Put(mainPath, read)).To(BeProblem(409, "replaced"))
	})

	It("checks only the generation if the body has no uid", Label("U2"), func() {
		createMain()
		read := withSpecEdit(bridge.GetBody(mainPath))
		ns.DeleteObject(Instance, "main")
		createMain()

		Expect(bridge.Put(mainPath, read.Without("uid"))).To(HaveAt("generation", 2))
	})

	It("never creates by a PUT", Label("U3"), func() {
		Expect(bridge.Put(mainPath, crdRelease.BuildInstance())).To(BeProblem(404, "not-found"))

		createMain()
		read := bridge.GetBody(mainPath)
		ns.DeleteObject(Instance, "main")
		Expect(bridge.Put(mainPath, read)).To(BeProblem(404, "not-found"))
	})

	DescribeTable("requires a generation", Label("U1", "U3"), func(envelope Object) {
		createMain()
		Expect(bridge.Put(mainPath, envelope.With(crdRelease.DomainPath, "example.org"))).
			To(SatisfyAll(BeProblem(428, "generation-required"), ContainDetail("generation")))
	},
		Entry("when it is omitted", Object{}),
		Entry("when it is 0", Object{"generation": 0}),
		Entry("when it is null", Object{"generation": nil}),
	)

	It("deletes only the object whose uid is given", Label("U6"), func() {
		former := createMain().GetString("metadata.uid")
		ns.DeleteObject(Instance, "main")
		uid := createMain().GetString("metadata.uid")

		Expect(bridge.Delete(mainPath + "?uid=" + former)).To(BeProblem(409, "replaced"))
		Expect(bridge.Delete(mainPath + "?uid=" + uid)).To(HaveStatus(204))
		Expect(ns.ListNames(Instance)).To(BeEmpty())
	})
})

var _ = describeAddOns("Protecting an add-on against lost updates", nil, func(a addOn) {
	BeforeEach(func() { a.createPrerequisites("main") })

	DescribeTable("creates it, once", Label("U1", "U4"), func(withoutGeneration func(Object) Object) {
		body := withoutGeneration(a.buildBody())
		created := bridge.Put(a.getPath(), body)
		identified := HaveFields(Object{"generation": 1, "uid": ns.GetObject(a.Kind, a.getName()).GetString("metadata.uid")})
		Expect(created).To(SatisfyAll(HaveStatus(200), identified))
		Expect(bridge.GetBody(a.getPath())).To(identified)

		Expect(bridge.Put(a.getPath(), withSpecEdit(body))).To(BeProblem(409, "already-exists"))
	},
		Entry("without a generation", func(body Object) Object { return body }),
		Entry("with the generation 0", func(body Object) Object { return body.With("generation", 0) }),
		Entry("with the generation null", func(body Object) Object { return body.With("generation", nil) }),
	)

	It("does not create one beside one of another name", Label("U4"), func() {
		a.createObject("by-hand", "main")
		Expect(bridge.Put(a.getPath(), a.buildBody())).To(BeProblem(409, "already-exists"))
	})

	It("replaces it when given its generation, and clears what is omitted", Label("U4"), func() {
		created := bridge.Put(a.getPath(), a.buildBody().With("chart.values.old", true)).ExpectSuccess()
		Expect(bridge.Put(a.getPath(), withSpecEdit(created).Without("chart.values.old"))).
			To(SatisfyAll(HaveStatus(200), HaveAt("generation", 2)))
		Expect(ns.GetObject(a.Kind, a.getName())).
			To(HaveFields(Object{"spec.chart.values": Object{"edited": true}, "spec.gitlabRef.name": "main"}))
	})

	It("does not restore one that is deleted", Label("U4"), func() {
		read := bridge.Put(a.getPath(), a.buildBody()).ExpectSuccess()
		ns.DeleteObject(a.Kind, a.getName())
		Expect(bridge.Put(a.getPath(), read)).To(BeProblem(409, "replaced"))
	})

	It("rejects a replace of another generation or uid", Label("U2"), func() {
		read := withSpecEdit(bridge.Put(a.getPath(), a.buildBody()).ExpectSuccess())
		ns.SetField(a.Kind, a.getName(), "spec.chart.values.theirs", true)
		Expect(bridge.Put(a.getPath(), read)).To(BeProblem(409, "conflict"))

		ns.DeleteObject(a.Kind, a.getName())
		a.createObject(a.getName(), "main")
		Expect(bridge.Put(a.getPath(), read)).To(BeProblem(409, "replaced"))
	})

	It("deletes only the object whose uid is given", Label("U6"), func() {
		former := bridge.Put(a.getPath(), a.buildBody()).ExpectSuccess().GetString("uid")
		ns.DeleteObject(a.Kind, a.getName())
		uid := a.createObject(a.getName(), "main").GetString("metadata.uid")

		Expect(bridge.Delete(a.getPath() + "?uid=" + former)).To(BeProblem(409, "replaced"))
		Expect(bridge.Delete(a.getPath() + "?uid=" + uid)).To(HaveStatus(204))
		Expect(ns.ListNames(a.Kind)).To(BeEmpty())
	})

	It("does not delete one that is recreated immediately before the delete", Label("U6"), func() {
		uid := a.createObject(a.getName(), "main").GetString("metadata.uid")
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.InterceptOnce(relay.MatchMethod(http.MethodDelete), relay.RunBefore(func() {
			ns.DeleteObject(a.Kind, a.getName())
			a.createObject(a.getName(), "main")
		}))

		Expect(proxiedBridge.WithoutSnapshotCheck().Delete(a.getPath() + "?uid=" + uid)).To(BeProblem(409, "replaced"))
		Expect(ns.ListNames(a.Kind)).To(ConsistOf(a.getName()))
	})
})

var _ = describeOnCurrentCRDs("A second Orbit", Label("U4"), func() {
	It("is a conflict even if the first references a deleted Siphon", func() {
		createMainWithAddOns()
		ns.DeleteObject(Siphon, "main-siphon")
		Expect(bridge.Put(orbitPath, crdRelease.BuildOrbit())).To(BeProblem(409, "already-exists"))
	})
})
