package faults_test

import (
	"net"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("The two writes of an Orbit", Label("A7", "L5"), func() {
	var (
		bridge    *Bridge
		proxy     *relay.RecordingProxy
		orbitPath string
	)
	toOrbit := relay.MatchAll(relay.IsWrite, relay.MatchPath(Orbit.Plural))
	toInstance := relay.MatchAll(relay.IsWrite, relay.MatchPath(Instance.Plural))
	getOrbitRef := func() string { return ns.GetObject(Instance, "main").GetString("spec.orbitRef.name") }

	BeforeEach(func() {
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
		bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin, shortTimeoutFlag)
		orbitPath = mainPath + "/orbit"
	})

	DescribeTable("report what was done if the connection fails between them", func(fault relay.Action, status int) {
		proxy.InterceptOnce(toInstance, fault)
		Expect(bridge.Put(orbitPath, Current.BuildOrbit())).
			To(SatisfyAll(BeProblem(status, "partly-done"), ContainDetail("main-orbit", "saved")))
		Expect(proxy.ListRequests(toInstance)).To(HaveLen(1))
		read := bridge.GetBody(orbitPath)
		Expect(read).To(HaveNotices("disconnected"))
		Expect(bridge.Put(orbitPath, read)).To(SatisfyAll(HaveStatus(200), HaveNotices()))
		Expect(getOrbitRef()).To(Equal("main-orbit"))

		proxy.InterceptOnce(toInstance, fault)
		Expect(bridge.Delete(orbitPath)).To(SatisfyAll(BeProblem(status, "partly-done"), ContainDetail("deleted")))
		Expect(ns.ListNames(Orbit)).To(BeEmpty())
		Expect(getOrbitRef()).To(Equal("main-orbit"))
		Expect(bridge.Delete(orbitPath)).To(HaveStatus(204))
		Expect(getOrbitRef()).To(BeEmpty())
	},
		Entry("by a closed connection", relay.Action(relay.AbortRequest), 502),
		Entry("by a timeout", relay.Action(relay.BlockRequest), 504),
	)

	It("report that the second may have succeeded if only its response is lost", func() {
		proxy.InterceptOnce(toInstance, relay.AbortResponse)
		Expect(bridge.Put(orbitPath, Current.BuildOrbit())).
			To(SatisfyAll(BeProblem(502, "partly-done"), ContainDetail("may have been")))
		Expect(bridge.GetBody(orbitPath)).To(HaveNotices())
	})

	It("stop after a first whose response is lost, in a state that can be seen and fixed", func() {
		proxy.InterceptOnce(toOrbit, relay.AbortResponse)
		Expect(bridge.Put(orbitPath, Current.BuildOrbit())).
			To(SatisfyAll(BeProblem(502, "unreachable"), ContainDetail("may have been")))
		Expect(proxy.ListRequests(relay.IsWrite)).To(HaveLen(1))
		read := bridge.GetBody(orbitPath)
		Expect(read).To(HaveNotices("disconnected"))
		Expect(bridge.Put(orbitPath, read)).To(HaveStatus(200))
		Expect(getOrbitRef()).To(Equal("main-orbit"))
	})

	It("both happen although Bridge is signaled to stop between them", func() {
		proxy.InterceptOnce(toOrbit, relay.RunBefore(func() {
			defer GinkgoRecover()
			// A signal is asynchronous: the closed port shows that the shutdown has begun.
			bridge.Session.Terminate()
			Eventually(func() error {
				connection, err := net.Dial("tcp", strings.TrimPrefix(bridge.URL, "http://"))
				if err != nil {
					return err
				}
				return connection.Close()
			}).Should(MatchError(syscall.ECONNREFUSED))
		}))
		Expect(bridge.WithoutOpenAPIValidation().Put(orbitPath, Current.BuildOrbit())).To(HaveStatus(200))
		Expect(getOrbitRef()).To(Equal("main-orbit"))
		Expect(bridge.Session.Wait().ExitCode()).To(BeZero())
	})
})
