package api_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// These faults take up to a minute to detect, so BeforeAll injects them all, and each spec checks the timestamps of
// its events.
var _ = Describe("The stream, over a minute,", Ordered, ContinueOnFailure, Label("F2", "slow"), func() {
	var (
		startTime                                       time.Time
		healthy, stalled, revoked, listed, unauthorized *Stream
		stalledLink                                     *relay.Relay
		expiredProxy                                    *relay.RecordingProxy
		restoreLogin                                    func()
		unreadConnection                                net.Conn
	)
	openStream := func(b *Bridge) *Stream {
		stream := b.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")
		return stream
	}
	expectProblemInTime := func(stream *Stream, problem types.GomegaMatcher) {
		GinkgoHelper()
		event := stream.WaitForEvent(Instance, "problem")
		Expect(event.Data.GetObject("problem")).To(problem)
		Expect(event.Time).To(BeTemporally("<", startTime.Add(time.Minute)))
	}

	BeforeAll(func() {
		current.activateFixture()
		createMain()
		unreadConnection = openUnreadStream()
		// Watches must not be subject to --request-timeout.
		healthy = openStream(cluster.StartBridge(cluster.Admin, "--request-timeout", "10s"))
		listed = openStream(startBridgeWithRules(Instance.BuildRule("list")))

		var relayed, proxiedBridge *Bridge
		relayed, stalledLink = cluster.StartBridgeWithRelay(cluster.Admin, 0)
		stalled = openStream(relayed)

		user := cluster.CreateUser()
		revoke := cluster.GrantPermissions(user, ns.Name, buildRulesForAllKinds()...)
		revoked = openStream(cluster.StartBridge(user))

		proxiedBridge, expiredProxy = cluster.StartBridgeWithProxy(cluster.Admin)
		restoreLogin = expiredProxy.AddInterceptor(
			relay.MatchAll(),
			relay.RespondWithStatus(401, metav1.StatusReasonUnauthorized, "Unauthorized"),
		)
		unauthorized = proxiedBridge.OpenWatch(ns.Name)

		stalledLink.StallTraffic()
		revoke()
		startTime = time.Now()
	})

	It("polls snapshots for a caller who may list but not watch", func() {
		expectProblemInTime(listed, BeProblem(403, "forbidden"))
		ns.CreateObject(Instance, "new", nil)
		Eventually(getStreamedInstances, "20s").WithArguments(listed).Should(ContainElement("new"))
	})

	It("backs off on a 401, and continues once the login works", func() {
		expectProblemInTime(unauthorized, BeProblem(401, "unauthorized"))
		const period = 15 * time.Second
		time.Sleep(time.Until(startTime.Add(period)))
		Expect(
			len(expiredProxy.ListRequests(relay.MatchPath("/gitlabcores"))),
		).To(BeNumerically("<", time.Since(startTime).Seconds()))

		restoreLogin()
		unauthorized.WaitForEvent(Instance, "snapshot")
	})

	It("reports a silent stall, and recovers from it", func() {
		expectProblemInTime(stalled, SatisfyAny(BeProblem(504, "timeout"), BeProblem(502, "unreachable")))
		stalledLink.ResumeTraffic()
		Expect(stalled.WaitForEvent(Instance, "snapshot").Data).To(HaveEvery("items", "name", ContainElement("new")))
	})

	It("reports a revoked permission, and serves nothing after that", Label("I3"), func() {
		expectProblemInTime(revoked, BeProblem(403, "forbidden"))
		ns.CreateObject(Instance, "unseen", nil)
		Eventually(getStreamedInstances).WithArguments(healthy).Should(ContainElement("unseen"))
		Consistently(getStreamedInstances, "500ms", "100ms").WithArguments(revoked).ShouldNot(ContainElement("unseen"))
	})

	It("disconnects a slow reader", func() {
		// A read would drain the buffer, so probe with a write, which fails once Bridge has closed the connection.
		Eventually(func() error {
			_, err := unreadConnection.Write([]byte("\n"))
			return err
		}, time.Minute, 250*time.Millisecond).Should(HaveOccurred())
	})

	It("reports no problem on a healthy connection, and sends periodic comments", func() {
		Expect(healthy.Ended).NotTo(BeClosed())
		Expect(healthy.GetEvents()).To(SatisfyAll(
			ContainElement(SatisfyAll(HaveField("Name", ":"), HaveField("Time", BeTemporally(">", startTime)))),
			Not(ContainElement(HaveField("Name", "problem")))))
	})
})

// openUnreadStream opens a stream that is never read, and generates more events than the socket buffers can hold.
func openUnreadStream() net.Conn {
	GinkgoHelper()
	floodedNamespace := cluster.CreateNamespace()
	floodedNamespace.CreateObject(Instance, "large", Object{}.With("chart.values.filler", strings.Repeat("x", mebibyte/2)))
	proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
	request := proxiedBridge.BuildRequest(context.Background(), http.MethodGet,
		"/api/v1/watch?namespace="+floodedNamespace.Name, nil)
	unreadConnection := Must(net.Dial("tcp", request.URL.Host))
	DeferCleanup(unreadConnection.Close)
	Expect(request.Write(unreadConnection)).To(Succeed())

	Eventually(
		proxy.ListRequests,
	).WithArguments(relay.MatchAll(relay.IsWatch, relay.MatchPath("/gitlabcores"))).
		ShouldNot(BeEmpty())
	for round := range 24 {
		floodedNamespace.SetStatus(Instance, "large", Object{"phase": fmt.Sprint("Phase", round)})
	}
	return unreadConnection
}
