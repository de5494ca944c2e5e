package api_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnBothReleases("Deleting a Siphon that does not exist", Label("A8"), func() {
	It("is a 404", func() {
		createMain()
		Expect(bridge.Delete(siphonPath)).To(BeProblem(404, "not-found"))
	})
})

var _ = describeOnCurrentCRDs("Deleting an Orbit that does not exist", Label("A8"), func() {
	It("is a 204, with or without an instance", func() {
		Expect(bridge.Delete(orbitPath)).To(HaveStatus(204))

		before := createMain()
		Expect(bridge.Delete(orbitPath)).To(HaveStatus(204))
		Expect(ns.GetObject(Instance, "main")).To(Equal(before))
	})

	It("clears a dangling link", func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With("orbitRef.name", "long-gone"))
		Expect(bridge.Delete(orbitPath)).To(HaveStatus(204))
		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{"spec.orbitRef": nil, "spec.domain": "example.com"}))
	})

	It("preserves a link that does not dangle", func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With("orbitRef.name", "shared"))
		orbit.createObject("shared", "other")
		Expect(bridge.Delete(orbitPath)).To(HaveStatus(204))
		Expect(getConnectedOrbit()).To(Equal("shared"))
	})
})

var _ = describeOnCurrentCRDs("Deleting a Siphon", Label("A9"), func() {
	BeforeEach(createMainAndSiphon)

	DescribeTable("is rejected until the Orbit that refers to it is deleted", func(instance string) {
		ns.CreateObject(Orbit, "follower", crdRelease.BuildOrbitSpec(instance, "main-siphon"))
		inUse := SatisfyAll(BeProblem(409, "in-use"), ContainDetail("follower"))
		Expect(bridge.Delete(siphonPath)).To(inUse)

		ns.StartDeletion(Orbit, "follower")
		Expect(bridge.Delete(siphonPath)).To(inUse)

		ns.RemoveFinalizers(Orbit, "follower")
		Expect(bridge.Delete(siphonPath)).To(HaveStatus(204))
	},
		Entry("for the instance's own Orbit", "main"),
		Entry("for another instance's Orbit", "other"),
	)

	It("succeeds if the instance's Orbit references another Siphon", func() {
		ns.CreateObject(Orbit, "main-orbit", crdRelease.BuildOrbitSpec("main", "another"))
		Expect(bridge.Delete(siphonPath)).To(HaveStatus(204))
		Expect(ns.ListNames(Siphon)).To(BeEmpty())
	})

	It("is a 403 for a caller who may not list Orbits", func() {
		Expect(startBridgeWithRules(Instance.BuildRule(), Siphon.BuildRule()).Delete(siphonPath)).
			To(SatisfyAll(BeProblem(403, "forbidden"), ContainDetail("list", "orbits")))
	})
})

var _ = describeOnCurrentCRDs("A link to something that is deleted", Label("A10"), func() {
	BeforeEach(createMainWithAddOns)

	It("is not reported while all targets exist", func() {
		Expect(bridge.GetBody(siphonPath)).To(HaveNotices())
		Expect(bridge.GetBody(orbitPath)).To(HaveNotices())
	})

	It("does not fail the read of an instance", func() {
		ns.DeleteObject(Orbit, "main-orbit")
		Expect(bridge.GetBody(mainPath)).To(HaveAt("orbitRef", "main-orbit"))
		Expect(bridge.GetBody(listPath)).To(HaveAt("items.0.orbitRef", "main-orbit"))
	})

	It("is reported on an Orbit that references a deleted Siphon", func() {
		ns.DeleteObject(Siphon, "main-siphon")
		Expect(getNoticeMessage(bridge.GetBody(orbitPath), "broken-link")).To(ContainSubstring("main-siphon"))
	})

	It("is reported on both add-ons that reference a deleted instance", func() {
		ns.DeleteObject(Instance, "main")
		Expect(getNoticeMessage(bridge.GetBody(siphonPath), "broken-link")).To(ContainSubstring("main"))
		Expect(getNoticeMessage(bridge.GetBody(orbitPath), "broken-link")).To(ContainSubstring("main"))
	})

	It("is neither reported nor an error for a caller without read permission", func() {
		ns.DeleteObject(Instance, "main")
		Expect(startBridgeWithRules(Siphon.BuildRule("list")).GetBody(siphonPath)).To(HaveNotices())

		ns.DeleteObject(Siphon, "main-siphon")
		Expect(startBridgeWithRules(Orbit.BuildRule("list")).GetBody(orbitPath)).To(HaveNotices())
	})
})
