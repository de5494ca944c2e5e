package api_test

import (
	"context"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var (
	instanceWrite     = relay.MatchAll(relay.IsWrite, relay.MatchPath("/gitlabcores/"))
	orbitWrite        = relay.MatchAll(relay.IsWrite, relay.MatchPath("/orbits"))
	forbiddenResponse = relay.RespondWithStatus(403, metav1.StatusReasonForbidden, "changes are frozen")
)

// getConnectedOrbit returns the Orbit that the instance "main" is connected to, or "".
func getConnectedOrbit() string {
	GinkgoHelper()
	return ns.GetObject(Instance, "main").GetString("spec.orbitRef.name")
}

var _ = describeOnCurrentCRDs("An Orbit's Siphon", Label("A5"), func() {
	haveSiphonRef := func(name string) types.GomegaMatcher { return HaveAt("siphonRef", name) }

	It("must exist, and not be being deleted", func() {
		createMain()
		siphon.createObject("of-another", "other")
		Expect(bridge.Put(orbitPath, crdRelease.BuildOrbit())).
			To(SatisfyAll(BeProblem(422, "prerequisite"), ContainDetail("Siphon")))

		siphon.createObject("leaving", "main")
		ns.StartDeletion(Siphon, "leaving")
		Expect(bridge.Put(orbitPath, crdRelease.BuildOrbit())).To(BeProblem(422, "prerequisite"))
	})

	It("is needed for a replace too", func() {
		createMainWithAddOns()
		read := bridge.GetBody(orbitPath)
		ns.DeleteObject(Siphon, "main-siphon")
		Expect(bridge.Put(orbitPath, withSpecEdit(read))).To(BeProblem(422, "prerequisite"))
	})

	It("is the instance's, regardless of its name and of the body", func() {
		createMain()
		siphon.createObject("by-hand", "main")
		Expect(bridge.Put(orbitPath, crdRelease.BuildOrbit().With("siphonRef", "wished-for"))).To(haveSiphonRef("by-hand"))
		Expect(ns.GetObject(Orbit, "main-orbit")).To(HaveAt("spec.siphonRef.name", "by-hand"))
	})

	DescribeTable("after a save, if it was another than the instance's first", func(prepare func(), expected string) {
		createMainWithAddOns()
		siphon.createObject("second", "main")
		ns.SetField(Orbit, "main-orbit", "spec.siphonRef.name", "second")
		prepare()
		Expect(bridge.Put(orbitPath, withSpecEdit(bridge.GetBody(orbitPath)))).To(haveSiphonRef(expected))
	},
		Entry("is unchanged if that Siphon exists", func() {}, "second"),
		Entry("changes if that Siphon is deleted", func() { ns.DeleteObject(Siphon, "second") }, "main-siphon"),
		Entry("changes if that Siphon is being deleted", func() { ns.StartDeletion(Siphon, "second") }, "main-siphon"),
		Entry("changes if that Siphon is another instance's", func() {
			ns.SetField(Siphon, "second", "spec.gitlabRef.name", "other")
		}, "main-siphon"),
	)
})

var _ = describeOnCurrentCRDs("An Orbit's connection", Label("A6"), func() {
	It("is created by a save, which increments the instance's generation only then", func() {
		createMainAndSiphon()
		spec := ns.GetObject(Instance, "main").GetObject("spec")
		connected := HaveFields(Object{"spec": spec.With("orbitRef.name", "main-orbit"), "metadata.generation": 2})

		created := bridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess()
		Expect(created).To(HaveNotices())
		Expect(ns.GetObject(Instance, "main")).To(connected)

		bridge.Put(orbitPath, withSpecEdit(created)).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(connected)

		bridge.Delete(orbitPath).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", spec))
	})

	It("is created for an instance that has no spec", func() {
		ns.CreateObject(Instance, "main", nil)
		siphon.createObject("main-siphon", "main")
		bridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess()
		Expect(getConnectedOrbit()).To(Equal("main-orbit"))
	})

	It("is preserved if the Orbit's deletion is rejected", func() {
		createMainWithAddOns()
		deleter := startBridgeWithRules(Instance.BuildRule(), Siphon.BuildRule(), Orbit.BuildRule("get", "list"))
		Expect(deleter.Delete(orbitPath)).To(BeProblem(403, "forbidden"))
		Expect(getConnectedOrbit()).To(Equal("main-orbit"))
	})

	It("to some other existing Orbit survives a delete", func() {
		createMainWithAddOns()
		orbit.createObject("shared", "other")
		ns.SetField(Instance, "main", "spec.orbitRef.name", "shared")

		bridge.Delete(orbitPath).ExpectSuccess()
		Expect(ns.ListNames(Orbit)).To(ConsistOf("shared"))
		Expect(getConnectedOrbit()).To(Equal("shared"))
	})

	It("ends with a delete that waits on a finalizer, and no save restores it", func() {
		createMainWithAddOns()
		ns.AddFinalizer(Orbit, "main-orbit")
		bridge.Delete(orbitPath).ExpectSuccess()
		Expect(getConnectedOrbit()).To(BeEmpty())

		Expect(bridge.Put(orbitPath, bridge.GetBody(orbitPath))).To(BeProblem(409, "being-deleted"))
		Expect(bridge.Put(orbitPath, crdRelease.BuildOrbit())).To(HaveStatus(409))
	})
})

var _ = describeOnCurrentCRDs("The two writes of an Orbit", Label("A7"), func() {
	It("do not begin for a caller who may not write the instance", func() {
		createMainAndSiphon()
		user := createUserWithRules(Instance.BuildRule("get", "list"), Siphon.BuildRule(), Orbit.BuildRule())
		limited, proxy := cluster.StartBridgeWithProxy(user)
		rejected := SatisfyAll(BeProblem(403, "forbidden"), ContainDetail(user.Name, "patch", "gitlabcores"))
		Expect(limited.Put(orbitPath, crdRelease.BuildOrbit())).To(rejected)

		ns.CreateObject(Orbit, "main-orbit", crdRelease.BuildOrbitSpec("main", "main-siphon"))
		Expect(limited.Put(orbitPath, withSpecEdit(limited.GetBody(orbitPath)))).To(rejected)

		ns.SetField(Instance, "main", "spec.orbitRef.name", "main-orbit")
		Expect(limited.Delete(orbitPath)).To(rejected)
		Expect(proxy.ListRequests(orbitWrite)).To(BeEmpty())
	})

	It("report that the Orbit was saved if connecting fails, and a second save fixes it", func() {
		createMainAndSiphon()
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		removeRule := proxy.AddInterceptor(instanceWrite, forbiddenResponse)
		Expect(proxiedBridge.Put(orbitPath, crdRelease.BuildOrbit())).
			To(SatisfyAll(BeProblem(403, "partly-done"), ContainDetail("saved", "changes are frozen")))

		removeRule()
		read := proxiedBridge.GetBody(orbitPath)
		Expect(read).To(HaveNotices("disconnected"))
		Expect(proxiedBridge.Put(orbitPath, read).ExpectSuccess()).To(HaveNotices())
		Expect(getConnectedOrbit()).To(Equal("main-orbit"))
	})

	It("report that it was deleted if disconnecting fails, and a second delete fixes it", func() {
		createMainWithAddOns()
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		removeRule := proxy.AddInterceptor(instanceWrite, forbiddenResponse)
		Expect(proxiedBridge.Delete(orbitPath)).
			To(SatisfyAll(BeProblem(403, "partly-done"), ContainDetail("deleted", "changes are frozen")))
		Expect(ns.ListNames(Orbit)).To(BeEmpty())

		removeRule()
		Expect(proxiedBridge.Delete(orbitPath)).To(HaveStatus(204))
		Expect(getConnectedOrbit()).To(BeEmpty())
	})

	DescribeTable("both happen although the caller disconnects",
		func(store func(), method string, body any, connected string) {
			store()
			proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
			ctx, cancelRequest := context.WithCancel(context.Background())
			defer cancelRequest()
			proxy.InterceptOnce(orbitWrite, relay.RunBefore(func() {
				defer GinkgoRecover()
				cancelRequest()
				Eventually(proxiedBridge.GetOutput).Should(ContainSubstring("client disconnected"))
			}))

			Expect(http.DefaultClient.Do(proxiedBridge.BuildRequest(ctx, method, orbitPath, body))).Error().
				To(MatchError(context.Canceled))
			Eventually(getConnectedOrbit).Should(Equal(connected))
		},
		Entry("during a save", createMainAndSiphon, http.MethodPut, Current.BuildOrbit(), "main-orbit"),
		Entry("during a delete", createMainWithAddOns, http.MethodDelete, nil, ""),
	)
})
