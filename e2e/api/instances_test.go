package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnBothReleases("An instance", nil, func() {
	It("is created, listed, read, replaced and deleted", Label("G1"), func() {
		created := bridge.Post(listPath, buildMainBody())
		Expect(created).
			To(SatisfyAll(HaveStatus(201),
				HaveFields(Object{"name": "main", "namespace": ns.Name, crdRelease.DomainPath: "example.com"})))
		Expect(created.Header.Get("Location")).To(Equal(mainPath))
		Expect(ns.GetObject(Instance, "main")).
			To(HaveFields(Object{"spec." + crdRelease.VersionPath: "10.2.0", "spec.name": nil}))

		Expect(bridge.Get(mainPath)).To(SatisfyAll(HaveStatus(200), HaveField("Body", created.Body)))
		Expect(bridge.Get(listPath)).To(SatisfyAll(HaveStatus(200), HaveAt("items", []Object{created.Body})))

		replaced := bridge.Put(mainPath, created.Body.With(crdRelease.DomainPath, "example.org"))
		Expect(replaced).
			To(SatisfyAll(HaveStatus(200), HaveFields(Object{crdRelease.DomainPath: "example.org", "generation": 2})))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec."+crdRelease.DomainPath, "example.org"))

		Expect(bridge.Delete(mainPath)).To(SatisfyAll(HaveStatus(204), HaveField("Text", "")))
		Expect(ns.GetObject(Instance, "main")).To(BeNil())
		Expect(bridge.Get(mainPath)).To(BeProblem(404, "not-found"))
		Expect(bridge.Delete(mainPath)).To(BeProblem(404, "not-found"))
	})

	It("is independent of an instance of the same name in another namespace", Label("G1"), func() {
		other := cluster.CreateNamespace()
		sameNameInstance := other.CreateObject(Instance, "main", crdRelease.BuildInstance())
		bridge.GetBody(other.BuildPath("gitlabs/main"))

		Expect(bridge.GetBody(listPath)).To(HaveAt("items", []any{}))
		Expect(bridge.Get(mainPath)).To(BeProblem(404, "not-found"))
		bridge.Put(mainPath, withSpecEdit(bridge.Post(listPath, buildMainBody()).ExpectSuccess())).ExpectSuccess()
		bridge.Delete(mainPath).ExpectSuccess()
		Expect(other.GetObject(Instance, "main")).To(Equal(sameNameInstance))
	})

	It("needs no more than the six ordinary verbs, and is written by one field manager", Label("G1"), func() {
		owner := startBridgeWithRules(Instance.BuildRule())
		owner.Put(mainPath, withSpecEdit(owner.Post(listPath, buildMainBody()).ExpectSuccess())).ExpectSuccess()

		Expect(ns.GetObject(Instance, "main").GetFieldValues("metadata.managedFields", "manager")).
			To(HaveEach("kubectl-bridge"))
		owner.Delete(mainPath).ExpectSuccess()
	})

	It("has an empty list of upgrade versions if the Operator wrote none", Label("G3"), func() {
		none := HaveAt("status.upgradeVersions", []any{})
		Expect(bridge.Post(listPath, buildMainBody())).To(none)
		Expect(bridge.GetBody(mainPath)).To(none)

		ns.SetStatus(Instance, "main", Object{"phase": "Running"})
		Expect(bridge.GetBody(mainPath)).To(SatisfyAll(none, HaveAt("status.phase", "Running")))
		Expect(bridge.GetBody(listPath).GetList("items")).To(HaveExactElements(none))
	})

	It("is not created in a namespace that is missing", Label("G4"), func() {
		Expect(bridge.Post("/api/v1/namespaces/nowhere/gitlabs", buildMainBody())).
			To(SatisfyAll(BeProblem(404, "namespace-not-found"), ContainDetail("nowhere")))
	})

	It("is not created over another", Label("G4"), func() {
		createMain()
		Expect(bridge.Post(listPath, withSpecEdit(buildMainBody()))).To(BeProblem(409, "already-exists"))
	})

	It("may be created in a hidden namespace", Label("G4"), func() {
		hidden := cluster.CreateNamedNamespace("kube-" + ns.Name)
		Expect(bridge.Post(hidden.BuildPath("gitlabs"), buildMainBody())).To(HaveStatus(201))
		Expect(hidden.ListNames(Instance)).To(ConsistOf("main"))
	})

	It("removes the fields that a replace omits", Label("G5"), func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With("edition", "ce").
			With("chart.values", Object{"kept": 1, "dropped": 2}))
		bridge.Put(mainPath, bridge.GetBody(mainPath).Without("postgresql", "edition", "chart.values.dropped")).
			ExpectSuccess()
		Expect(ns.GetObject(Instance, "main").GetObject("spec")).To(HaveFields(Object{
			"postgresql": nil, "edition": "ee", "chart.values": Object{"kept": 1}, crdRelease.DomainPath: "example.com",
		}))

		bridge.Put(mainPath, Object{"generation": 2}).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", Object{"edition": "ee"}))
	})

	It("preserves annotations, finalizers, owners and status through a replace", Label("G5"), func() {
		createMain()
		ns.SetStatus(Instance, "main", Object{"phase": "Running"})
		before := ns.SetField(Instance, "main", "metadata", Object{
			"annotations":     Object{"example.com/note": "kept"},
			"finalizers":      []string{"example.com/hold"},
			"ownerReferences": []Object{{"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": "1234"}},
		})

		bridge.Put(mainPath, withSpecEdit(crdRelease.BuildInstance()).With("generation", 1)).ExpectSuccess()
		after := ns.GetObject(Instance, "main")
		Expect(after).To(HaveAt("spec.chart.values.edited", true))
		for _, path := range []string{"metadata.annotations", "metadata.finalizers", "metadata.ownerReferences", "status"} {
			Expect(after).To(HaveAt(path, before.GetValue(path)))
		}
	})

	DescribeTable("has its labels", Label("G5"), func(given Object, stored any) {
		bridge.Post(listPath, buildMainBody().With("labels", Object{"tier": "prod", "example.com/team": "a"})).ExpectSuccess()
		Expect(bridge.Put(mainPath, given.With("generation", 1))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("metadata.labels", stored))
	},
		Entry("preserved by a replace without labels", Object{}, Object{"tier": "prod", "example.com/team": "a"}),
		Entry("replaced by one with labels", Object{"labels": Object{"tier": "test"}}, Object{"tier": "test"}),
		Entry("cleared by one with an empty set", Object{"labels": Object{}}, nil),
	)

	It("does not delete its Siphon, which can still be read and deleted", Label("G6"), func() {
		createMainAndSiphon()
		before := ns.GetObject(Siphon, "main-siphon")
		bridge.Delete(mainPath).ExpectSuccess()

		Expect(ns.GetObject(Siphon, "main-siphon")).To(Equal(before))
		Expect(bridge.GetBody(siphonPath)).To(HaveAt("name", "main-siphon"))
		Expect(bridge.Delete(siphonPath)).To(HaveStatus(204))
		Expect(ns.ListNames(Siphon)).To(BeEmpty())
	})
})

var _ = describeOnCurrentCRDs("An instance", nil, func() {
	It("has the upgrade versions exactly as the Operator wrote them", Label("G3"), func() {
		versions := []string{"10.3.0", "10.2.1", "not a version", "10.10.0-rc.1+build"}
		createMain()
		ns.SetStatus(Instance, "main", Object{"upgradeVersions": versions})

		Expect(bridge.GetBody(mainPath)).To(HaveAt("status.upgradeVersions", versions))
		Expect(bridge.GetBody(listPath)).To(HaveAt("items.0.status.upgradeVersions", versions))
		Expect(bridge.GetBody("/api/v1/gitlabs")).To(HaveAt("items.0.status.upgradeVersions", versions))
	})

	It("stays connected to its Orbit through a replace", Label("G5"), func() {
		createMainWithAddOns()
		bridge.Put(mainPath, withSpecEdit(bridge.GetBody(mainPath)).Without("orbitRef")).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef.name", "main-orbit"))
	})

	It("does not cascade its deletion to add-ons, which have no owner references", Label("G6"), func() {
		createMain()
		bridge.Put(siphonPath, crdRelease.BuildSiphon()).ExpectSuccess()
		bridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess()
		bridge.Delete(mainPath).ExpectSuccess()

		for _, a := range []addOn{orbit, siphon} {
			Expect(ns.GetObject(a.Kind, a.getName())).
				To(HaveFields(Object{"metadata.name": a.getName(), "metadata.ownerReferences": nil}))
			Expect(bridge.GetBody(a.getPath())).To(HaveAt("name", a.getName()))
			Expect(bridge.Delete(a.getPath())).To(HaveStatus(204))
			Expect(ns.ListNames(a.Kind)).To(BeEmpty())
		}
	})
})
