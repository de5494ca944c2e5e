package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnBothReleases("Labels", Label("U7"), func() {
	var read Object
	addLabelConcurrently := func() { ns.SetField(Instance, "main", "metadata.labels.team", "theirs") }
	haveLabels := func(labels Object) types.GomegaMatcher { return HaveAt("metadata.labels", labels) }

	BeforeEach(func() {
		read = bridge.Post(listPath, buildMainBody().With("labels.tier", "prod")).ExpectSuccess()
	})

	It("have a version that follows them and nothing else", func() {
		version := read.GetString("labelsVersion")
		Expect(version).NotTo(BeEmpty())

		ns.SetStatus(Instance, "main", Object{"phase": "Running"})
		ns.SetField(Instance, "main", "spec.edition", "ce")
		Expect(bridge.GetBody(mainPath)).To(HaveAt("labelsVersion", version))

		addLabelConcurrently()
		Expect(bridge.GetBody(mainPath)).To(HaveFields(Object{"labelsVersion": Not(Equal(version)), "generation": 2}))
	})

	It("are not modified by a replace that did not edit them", func() {
		addLabelConcurrently()
		Expect(bridge.Put(mainPath, withSpecEdit(read))).To(HaveAt("labels.team", "theirs"))
		Expect(ns.GetObject(Instance, "main")).To(haveLabels(Object{"tier": "prod", "team": "theirs"}))
	})

	It("are edited, without incrementing the generation, if no other client has edited them", func() {
		Expect(bridge.Put(mainPath, read.With("labels", Object{"zone": "b"}))).To(HaveAt("generation", 1))
		Expect(ns.GetObject(Instance, "main")).To(haveLabels(Object{"zone": "b"}))
	})

	It("are a conflict if both sides edited them", func() {
		addLabelConcurrently()
		Expect(bridge.Put(mainPath, withSpecEdit(read).With("labels.tier", "test"))).To(BeProblem(409, "conflict"))
	})

	It("are a conflict if another client edits them immediately before the write", func() {
		ns.SetField(Instance, "main", "metadata.labels", nil)
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		unlabelled := proxiedBridge.GetBody(mainPath)
		proxy.InterceptOnce(relay.IsWrite, relay.RunBefore(addLabelConcurrently))

		Expect(proxiedBridge.WithoutSnapshotCheck().Put(mainPath, unlabelled.With("labels.tier", "test"))).
			To(BeProblem(409, "conflict"))
		Expect(ns.GetObject(Instance, "main")).To(haveLabels(Object{"team": "theirs"}))
	})

	It("are replaced unconditionally by a body without their version", func() {
		addLabelConcurrently()
		bridge.Put(mainPath, read.Without("labelsVersion")).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(haveLabels(Object{"tier": "prod"}))
	})

	It("are protected on an add-on too", func() {
		created := bridge.Put(siphonPath, crdRelease.BuildSiphon().With("labels.tier", "prod")).ExpectSuccess()
		ns.SetField(Siphon, "main-siphon", "metadata.labels.team", "theirs")

		Expect(bridge.Put(siphonPath, created.With("labels.tier", "test"))).To(BeProblem(409, "conflict"))
		Expect(bridge.Put(siphonPath, withSpecEdit(created))).To(HaveAt("labels", Object{"tier": "prod", "team": "theirs"}))
	})
})
