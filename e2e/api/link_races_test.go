package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnCurrentCRDs("Two clients with interleaved writes", Label("A11"), func() {
	var delayedClient Client
	// runBeforeWrite runs other after delayedClient has read, immediately before its request that matches write.
	var runBeforeWrite func(write relay.Matcher, other func())
	BeforeEach(func() {
		createMainAndSiphon()
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		delayedClient = proxiedBridge.WithoutSnapshotCheck()
		runBeforeWrite = func(write relay.Matcher, other func()) {
			proxy.InterceptOnce(write, relay.RunBefore(func() {
				defer GinkgoRecover()
				other()
			}))
		}
	})
	createOrbit := func() { bridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess() }

	It("get a notice when a Siphon is deleted during the creation of an Orbit", func() {
		runBeforeWrite(orbitWrite, func() { Expect(bridge.Delete(siphonPath)).To(HaveStatus(204)) })
		Expect(delayedClient.Put(orbitPath, crdRelease.BuildOrbit())).
			To(SatisfyAll(HaveStatus(200), HaveNotices("broken-link")))
	})

	It("get a warning when an Orbit is created during the deletion of a Siphon", func() {
		runBeforeWrite(relay.MatchAll(relay.IsWrite, relay.MatchPath("/siphons")), createOrbit)
		response := delayedClient.Delete(siphonPath)
		Expect(response).To(HaveStatus(204))
		Expect(response.Header.Get("Warning")).
			To(SatisfyAll(ContainSubstring("main-orbit"), ContainSubstring("deleted Siphon")))
	})

	It("preserve the link to a new Orbit that the deletion of a missing one would clear", func() {
		ns.SetField(Instance, "main", "spec.orbitRef.name", "main-orbit")
		runBeforeWrite(instanceWrite, createOrbit)
		Expect(delayedClient.Delete(orbitPath)).To(HaveStatus(204))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef.name", "main-orbit"))
	})

	It("preserve the link to a new Orbit that was cleared while it was being created", func() {
		ns.SetField(Instance, "main", "spec.orbitRef.name", "main-orbit")
		runBeforeWrite(orbitWrite, func() { Expect(bridge.Delete(orbitPath)).To(HaveStatus(204)) })
		Expect(delayedClient.Put(orbitPath, crdRelease.BuildOrbit())).To(SatisfyAll(HaveStatus(200), HaveNotices()))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef.name", "main-orbit"))
	})

	It("leave no link to a new Orbit that is deleted immediately", func() {
		runBeforeWrite(instanceWrite, func() { Expect(bridge.Delete(orbitPath)).To(HaveStatus(204)) })
		Expect(delayedClient.Put(orbitPath, crdRelease.BuildOrbit())).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef", nil))
	})

	It("get advice that works when the instance is deleted under a new Orbit", func() {
		runBeforeWrite(orbitWrite, func() { Expect(bridge.Delete(mainPath)).To(HaveStatus(204)) })
		response := delayedClient.Put(orbitPath, crdRelease.BuildOrbit())
		Expect(response).To(SatisfyAll(HaveStatus(200), HaveNotices("broken-link")))
		Expect(response.Header.Get("Warning")).To(ContainSubstring("left over. Delete it"))
		Expect(bridge.Delete(orbitPath)).To(HaveStatus(204))
	})
})
