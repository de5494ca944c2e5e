package definitions_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// permissiveSchema is a CRD schema that accepts any spec and any status.
var permissiveSchema = Object{"type": "object", "properties": Object{"spec": FreeFormSchema, "status": FreeFormSchema}}

var _ = Describe("A stored value that Bridge does not expect", Label("D3"), func() {
	var client Client
	BeforeEach(func() { client = cluster.StartBridge(cluster.Admin).WithoutBodyValidation() })

	// readAllViews returns the instance "main" from a read, a list, a list of all namespaces and a stream.
	readAllViews := func() []Object {
		GinkgoHelper()
		for _, part := range []string{"/checks", "/events", "/manifest"} {
			Expect(client.Get(mainPath + part)).To(HaveStatus(200))
		}
		return []Object{
			client.GetBody(mainPath),
			client.GetBody(listPath).GetObject("items.0"),
			client.GetBody("/api/v1/gitlabs?namespace=" + ns.Name).GetObject("items.0"),
			client.OpenWatch(ns.Name).WaitForEvent(Instance, "snapshot").Data.GetObject("items.0"),
		}
	}

	It("is served and preserved if it has another type, or a required one is missing", Label("V2"), func() {
		mistypedSpec := Object{
			"domain": 7, "edition": []any{true}, "version": "10.2.0", "postgresql": Object{}, "networking": "on",
			"chart": Object{"values": "none"}}
		applySchema(Instance, permissiveSchema)
		ns.CreateObject(Instance, "main", mistypedSpec)
		installRelease(Current)

		Expect(readAllViews()).To(HaveEach(HaveFields(mistypedSpec)))
		// The API server does not ratchet a mistyped value that a cross-field rule evaluates.
		editSpec := func(spec Object) Object {
			return spec.Without("version", "networking").With("upgrade.skipBatchedMigrationCheck", true)
		}
		Expect(client.Put(mainPath, editSpec(client.GetBody(mainPath)))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", editSpec(mistypedSpec)))
	})

	It("is served and preserved if it is newer than the schemas that Bridge has cached", func() {
		Expect(client.Post(listPath, buildMainBody())).To(HaveStatus(201))
		applySchema(Instance, buildInstanceSchema("future", FreeFormSchema))
		ns.SetField(Instance, "main", "spec.future", Object{"big": int64(1<<63 - 1)})

		Expect(client.Put(mainPath, client.GetBody(mainPath).With("edition", "ce"))).To(HaveStatus(200))
		Expect(readAllViews()).To(HaveEach(HaveAt("future.big", int64(1<<63-1))))
	})

	DescribeTable("is served from the status", func(status Object) {
		applySchema(Instance, permissiveSchema)
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		ns.SetStatus(Instance, "main", status)
		Expect(readAllViews()).To(HaveEach(HaveAt("status", HaveFields(status))))
	},
		Entry("with other types", Object{
			"phase": 3, "conditions": "fine", "upgradeVersions": Object{"next": "10.3.0"}, "extra": []any{nil},
		}),
		Entry("with malformed conditions",
			Object{"conditions": []any{"Ready", nil, Object{"observedGeneration": "1", "message": 5}},
				"upgradeVersions": []any{10.3}}),
	)

	It("causes no error if spec and status are both absent", func() {
		ns.CreateObject(Instance, "main", nil)
		Expect(readAllViews()).
			To(HaveEach(HaveFields(Object{"name": "main", "status.upgradeVersions": []any{}, "info.reconciled": "never"})))
		Expect(client.Put(mainPath, client.GetBody(mainPath).With("domain", "example.com"))).
			To(HaveAt("domain", "example.com"))
	})

	It("in one add-on does not prevent another from being found", Label("A1"), func() {
		applySchema(Siphon, permissiveSchema)
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		ns.CreateObject(Siphon, "a-bare", nil)
		ns.CreateObject(Siphon, "b-odd", Object{"gitlabRef": Object{"name": 7}})
		ns.CreateObject(Siphon, "c-list", Object{"gitlabRef": []any{"main"}})
		ns.CreateObject(Siphon, "d-real", Object{"gitlabRef": Object{"name": "main"}, "queue": "nats", "surprise": 1.5})

		Expect(client.GetBody(mainPath + "/siphon")).
			To(HaveFields(Object{"name": "d-real", "queue": "nats", "surprise": 1.5}))
		Expect(client.Get(mainPath + "/checks")).To(HaveStatus(200))
		Expect(client.OpenWatch(ns.Name).WaitForEvent(Siphon, "snapshot").Data).To(HaveAt("items", HaveLen(4)))
	})
})

var _ = Describe("A CRD without a field", Label("D4"), func() {
	It("for the links of an Orbit gets none written", Label("A5", "A6", Earlier.Name), func() {
		bridge := cluster.StartBridge(cluster.Admin)
		instance := ns.CreateObject(Instance, "main", Earlier.BuildInstance())
		Expect(bridge.Put(mainPath+"/orbit", Earlier.BuildOrbit())).To(BeProblem(422, "prerequisite"))
		ns.CreateObject(Siphon, "main-siphon", Earlier.BuildSiphonSpec("main"))

		Expect(bridge.Put(mainPath+"/orbit", Earlier.BuildOrbit())).To(HaveStatus(200))
		Expect(ns.GetObject(Orbit, "main-orbit")).To(HaveAt("spec", Earlier.BuildOrbit().With("gitlabRef.name", "main")))
		read := bridge.GetBody(mainPath + "/orbit")
		Expect(read).To(SatisfyAll(HaveAt("siphonRef", nil), HaveNotices()))
		Expect(bridge.GetBody(mainPath + "/checks").GetList("items")).
			NotTo(ContainElement(HaveFields(Object{"code": "link", "state": Not(Equal("ok"))})))
		Expect(bridge.Put(mainPath+"/orbit", read.With("chart.version", "1.1.0"))).To(HaveAt("chart.version", "1.1.0"))
		Expect(bridge.Delete(mainPath + "/orbit")).To(HaveStatus(204))
		Expect(ns.GetObject(Instance, "main")).To(Equal(instance))
	})

	It("for one link still gets the other", func() {
		applySchema(Instance, Earlier.ReadSchema(Instance))
		bridge := cluster.StartBridge(cluster.Admin)
		instance := ns.CreateObject(Instance, "main", Earlier.BuildInstance())
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))

		Expect(bridge.Put(mainPath+"/orbit", Current.BuildOrbit())).
			To(SatisfyAll(HaveAt("siphonRef", "main-siphon"), HaveNotices()))
		Expect(ns.GetObject(Instance, "main")).To(Equal(instance))
	})

	It("for a spec field named like the envelope leaves it untouched, and reports it", Label("F1"), func() {
		shadowed := Object{"name": "inner", "labels": Object{"on": "pods"}, "generation": 99, "status": "wanted"}
		applySchema(Instance, buildInstanceSchema("name", Object{"type": "string"}).
			With(specFieldsPrefix+"labels", FreeFormSchema).
			With(specFieldsPrefix+"generation", Object{"type": "integer"}).
			With(specFieldsPrefix+"status", Object{"type": "string"}))
		bridge := cluster.StartBridge(cluster.Admin)
		ns.CreateObject(Instance, "main", shadowed.With("edition", "ee"))

		read := bridge.GetBody(mainPath)
		Expect(read).To(HaveFields(Object{"name": "main", "generation": 1, "labels.on": nil}))
		Expect(bridge.Put(mainPath, read.With("edition", "ce").With("labels.tier", "prod"))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{"spec": shadowed.With("edition", "ce"),
			"metadata.labels": Object{"tier": "prod"}}))
		Expect(bridge.Post(listPath, Object{"name": "other", "labels": Object{"tier": "prod"}})).To(HaveStatus(201))
		Expect(ns.GetObject(Instance, "other")).To(HaveAt("spec", Object{"edition": "ee"}))
		Expect(getKindReport(bridge, Instance)).
			To(HaveAt("shadowedFields", ConsistOf("name", "labels", "generation", "status")))
	})
})
