package api_test

import (
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// buildRemovalDraft returns a draft that deletes both add-ons, with their current state as the precondition.
func buildRemovalDraft() Object {
	GinkgoHelper()
	draft := Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil, "orbit": nil}
	for _, addon := range []addOn{siphon, orbit} {
		body := bridge.GetBody(addon.getPath())
		draft = draft.With("uids."+addon.segment, body.GetValue("uid")).With("preconditions."+addon.segment,
			Object{"generation": body.GetValue("generation"), "labelsVersion": body.GetValue("labelsVersion")})
	}
	return draft
}

var _ = describeOnCurrentCRDs("A draft that deletes add-ons with preconditions", Label("P5"), func() {
	BeforeEach(createMainWithAddOns)

	DescribeTable("is a 409 that deletes nothing after an edit", func(kind Kind, name, path string) {
		draft := buildRemovalDraft()
		ns.SetField(kind, name, path, "edited")
		Expect(bridge.Post(getApplyPath(), draft)).To(SatisfyAll(BeProblem(409, "conflict"), ContainDetail(name)))
		Expect(ns.ListNames(Orbit)).To(HaveLen(1))
	},
		Entry("of the Siphon's spec", Siphon, "main-siphon", "spec.sink.database"),
		Entry("of the Orbit's spec", Orbit, "main-orbit", "spec.graph.database"),
		Entry("of a label", Siphon, "main-siphon", "metadata.labels.tier"),
	)

	It("preserves an edit that is made between its read and its delete", func() {
		dismiss := ns.RegisterWebhook(Instance, func(instance Object) Admission {
			if instance.GetValue("spec.orbitRef") == nil && len(ns.ListNames(Orbit)) == 0 {
				ns.SetField(Siphon, "main-siphon", "spec.sink.database", "edited")
			}
			return Admission{}
		})
		defer dismiss()
		Expect(bridge.Post(getApplyPath(), buildRemovalDraft())).To(SatisfyAll(
			BeProblem(409, "partly-done"), haveParts("main unchanged", "main-orbit done", "main-siphon failed")))
		Expect(ns.GetObject(Siphon, "main-siphon")).To(HaveAt("spec.sink.database", "edited"))
	})

	It("deletes despite continuous status writes", Label("U5"), func() {
		highLatencyBridge, _ := cluster.StartBridgeWithRelay(cluster.Admin, highLatency)
		ns.AddFinalizer(Siphon, "main-siphon")
		draft := buildRemovalDraft()
		stop := RunContinuously(func(round int) {
			ns.SetStatus(Siphon, "main-siphon", Object{"streamName": strconv.Itoa(round)})
		})
		defer stop()
		Expect(highLatencyBridge.Post(getApplyPath(), draft)).To(
			haveParts("main unchanged", "main-orbit done", "main-siphon deleting"))
	})

	It("can be sent again while a finalizer holds an add-on", Label("P3"), func() {
		ns.AddFinalizer(Orbit, "main-orbit")
		draft := buildRemovalDraft().Without("siphon", "uids.siphon", "preconditions.siphon")
		Expect(bridge.Post(getApplyPath(), draft)).To(haveParts("main unchanged", "main-orbit deleting"))
		Expect(bridge.Post(getApplyPath(), draft)).To(haveParts("main unchanged", "main-orbit deleting"))
	})

	It("rejects a precondition that would have no effect", func() {
		draft := buildRemovalDraft().Without("siphon", "uids").With("preconditions.orbit.generatoin", 1)
		Expect(bridge.Post(getApplyPath(), draft)).To(
			BeInvalidAt("body.preconditions.siphon", "body.preconditions.orbit.generatoin"))
	})
})

var _ = describeOnCurrentCRDs("A draft that restores add-ons", Label("P5"), func() {
	annotations := Object{"example.com/owner": "data team"}
	restore := Object{"siphon": Object{"name": "cdc", "annotations": annotations}, "orbit": Object{"name": "graph"}}

	It("creates them with their names and annotations, links them, and can be sent again", func() {
		draft := buildFullDraft().With("restore", restore).With("siphon.labels.tier", "prod")
		Expect(bridge.Post(getApplyPath(), draft)).To(haveParts("main done", "cdc done", "graph done"))
		Expect(ns.GetObject(Siphon, "cdc")).To(
			HaveFields(Object{"metadata.annotations": annotations, "metadata.labels.tier": "prod"}))
		Expect(ns.GetObject(Orbit, "graph")).To(HaveAt("spec.siphonRef.name", "cdc"))
		Expect(getConnectedOrbit()).To(Equal("graph"))
		Expect(bridge.Post(getApplyPath(), draft)).To(haveParts("main unchanged", "cdc unchanged", "graph unchanged"))
	})

	It("works if the derived name would be too long", func() {
		draft := buildFullDraft().With("restore", restore).With("gitlab.name", "a-name-of-over-24-characters")
		Expect(bridge.Post(getApplyPath(), draft)).To(HaveStatus(200))
	})

	It("neither takes the name of another instance's add-on nor adopts an existing add-on", func() {
		draft := buildFullDraft().Without("orbit").With("restore.siphon.name", "cdc")
		siphon.createObject("cdc", "other")
		Expect(bridge.Post(getApplyPath(), draft)).To(BeProblem(409, "name-taken"))
		createMainAndSiphon()
		Expect(bridge.Post(getApplyPath(), draft)).To(BeProblem(409, "already-exists"))
	})

	It("leaves a create without the option its derived name", Label("A3"), func() {
		Expect(bridge.Post(getApplyPath(), buildFullDraft().With("siphon.name", "cdc"))).To(
			haveParts("main done", "main-siphon done", "main-orbit done"))
	})

	It("rejects invalid metadata, a credential and a mask", Label("C1"), func() {
		draft := buildFullDraft().Without("orbit").With("restore", Object{"orbit": Object{"name": "graph"}, "siphon": Object{
			"name":        "Bad Name",
			"annotations": Object{"a b": "c", "dsn": "postgres://app:" + password + "@db", "m": Mask},
		}})
		Expect(bridge.Post(getApplyPath(), draft)).To(SatisfyAll(Not(ContainText(password)), BeInvalidAt(
			"body.restore.orbit", "body.restore.siphon.name", "body.restore.siphon.annotations.a b",
			"body.restore.siphon.annotations.dsn", "body.restore.siphon.annotations.m")))
	})

	It("can take the annotations from a read, which masks their credentials", Label("C2"), func() {
		createMainAndSiphon()
		ns.SetField(Siphon, "main-siphon", "spec.chart.values.password", password)
		ns.SetField(Siphon, "main-siphon", "metadata.annotations", Object{
			"owner": "data", "note": "it is " + password, "copy": `{"spec": {"pass": "x"}}`,
		})
		Expect(bridge.GetBody(siphonPath)).To(HaveAt("info.annotations", Object{"owner": "data", "note": Mask}))
	})
})

var _ = describeOnCurrentCRDs("A preview names the masked values that a save removes", Label("F8", "C3"), func() {
	one, two := Object{"name": "one", "password": Mask}, Object{"name": "two", "password": Mask}
	BeforeEach(func() {
		createMainAndSiphon()
		ns.SetField(Instance, "main", "spec.chart.values", Object{"db": Object{"password": password}, "users": []any{
			one.With("password", "F1rstHorseBattery"), two.With("password", "Sec0ndHorseBattery"),
		}})
	})

	DescribeTable("in the instance", func(path string, value any, expected ...string) {
		response := bridge.Post(ns.BuildPath("preview"), Object{"gitlab": bridge.GetBody(mainPath).With(path, value)})
		Expect(response.ExpectSuccess()).
			To(HaveFields(Object{"parts.0.problem": nil, "parts.0.removedHidden": ConsistOf(expected)}))
	},
		Entry("none for another edit", "domain", "example.org"),
		Entry("none for a reordered list", "chart.values.users", []any{two, one}),
		Entry("a list item", "chart.values.users", []any{two}, "/chart/values/users/0/password"),
		Entry("one replaced by a reference", "chart.values.db.password", Object{"secret": "db", "key": "password"},
			"/chart/values/db/password"),
		Entry("all for other values", "chart.values", Object{"a": 1},
			"/chart/values/db/password", "/chart/values/users/0/password", "/chart/values/users/1/password"),
	)

	It("in an add-on that is deleted", func() {
		ns.SetField(Siphon, "main-siphon", "spec.queue.url", "nats://"+password+"@nats.example.com")
		response := bridge.Post(ns.BuildPath("preview"), Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil})
		Expect(response).To(SatisfyAll(HaveAt("parts.1.removedHidden", ConsistOf("/queue/url")), Not(ContainText(password))))
	})
})
