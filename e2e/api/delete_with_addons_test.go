package api_test

import (
	"net/http"
	"path"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnCurrentCRDs("Deleting an instance with its add-ons", Label("P4"), func() {
	var withAddons string
	BeforeEach(func() {
		createMainWithAddOns()
		withAddons = mainPath + "?withAddons=true"
	})
	listRemaining := func() []string {
		return slices.Concat(ns.ListNames(Instance), ns.ListNames(Siphon), ns.ListNames(Orbit))
	}

	It("removes every Orbit, then every Siphon, then the instance, and no other instance's add-on", func() {
		siphon.createObject("feed", "main")
		orbit.createObject("spare", "main")
		siphon.createObject("theirs", "other")
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		Expect(proxiedBridge.Delete(withAddons + "&dryRun=true")).To(HaveStatus(204))
		Expect(proxiedBridge.Delete(withAddons)).To(HaveStatus(204))

		var order []string
		for _, request := range proxy.ListRequests(relay.IsWrite, relay.MatchMethod(http.MethodDelete)) {
			order = append(order, path.Base(path.Dir(request.Path)))
		}
		Expect(order).To(HaveExactElements("orbits", "orbits", "siphons", "siphons", "gitlabcores"))
		Expect(listRemaining()).To(ConsistOf("theirs"))
		Expect(proxiedBridge.Delete(withAddons)).To(BeProblem(404, "not-found"))
	})

	It("reports the objects with finalizers and the untouched ones, and continues on a retry", func() {
		ns.AddFinalizer(Orbit, "main-orbit")
		ns.AddFinalizer(Instance, "main")
		Expect(bridge.Delete(withAddons)).To(SatisfyAll(
			BeProblem(409, "partly-done"), haveParts("main-orbit deleting", "main-siphon untouched", "main untouched"),
			ContainDetail(`still holds the Orbit "main-orbit"`,
				`Not touched yet: the Siphon "main-siphon" and the instance "main"`)))
		Expect(ns.GetObject(Siphon, "main-siphon")).To(HaveAt("metadata.deletionTimestamp", nil))

		ns.RemoveFinalizers(Orbit, "main-orbit")
		Expect(bridge.Delete(withAddons)).To(SatisfyAll(HaveStatus(202), haveParts("main-siphon done", "main deleting")))
	})

	It("waits for a finalizer that is removed promptly", func() {
		ns.AddFinalizer(Orbit, "main-orbit")
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.InterceptOnce(instanceWrite, relay.RunBefore(func() { ns.RemoveFinalizers(Orbit, "main-orbit") }))
		Expect(proxiedBridge.Delete(withAddons)).To(HaveStatus(204))
		Expect(listRemaining()).To(BeEmpty())
	})

	It("modifies nothing if any of it would be rejected", Label("U6", "A9"), func() {
		Expect(bridge.Delete(withAddons + "&uid=another")).To(BeProblem(409, "replaced"))
		Expect(startBridgeWithRules(Instance.BuildRule("get", "patch"), Siphon.BuildRule(), Orbit.BuildRule()).
			Delete(withAddons)).To(BeProblem(403, "forbidden"))
		Expect(startBridgeWithRules(Instance.BuildRule(), Orbit.BuildRule()).Delete(withAddons)).
			To(BeProblem(403, "forbidden"))
		ns.CreateObject(Orbit, "theirs", crdRelease.BuildOrbitSpec("other", "main-siphon"))
		Expect(bridge.Delete(withAddons)).To(SatisfyAll(BeProblem(409, "in-use"), ContainDetail("theirs")))
	})

	It("removes the add-ons of an instance that is deleted", Label("G6"), func() {
		ns.DeleteObject(Instance, "main")
		Expect(bridge.Delete(withAddons)).To(HaveStatus(204))
		Expect(listRemaining()).To(BeEmpty())
	})
})
