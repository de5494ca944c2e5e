package faults_test

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("An API server that is down", Label("L5"), func() {
	DescribeTable("is a 502 that names it, until it recovers", Label("F2"), func(stopServer func() error) {
		bridge := cluster.StartBridge(cluster.Admin)
		client := bridge.WithoutSnapshotCheck()
		stream := bridge.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")
		client.GetBody(mainPath)

		restart := interruptAPIServer(stopServer)
		outageTime := time.Now()
		Expect(stream.WaitForEvent(Instance, "problem").Time).To(BeTemporally("<", outageTime.Add(5*time.Second)))
		unreachable := SatisfyAll(BeProblem(502, "unreachable"), ContainDetail(cluster.GetAddress()))
		for _, path := range []string{
			mainPath, listPath, mainPath + "/siphon", mainPath + "/checks", "/api/v1/gitlabs", "/api/v1/namespaces",
			"/api/v1/cluster"} {
			Expect(client.Get(path)).To(unreachable)
		}
		for _, response := range []*Response{
			client.Put(mainPath, buildEditedMain()), client.Delete(mainPath), client.Post(listPath, Object{"name": "other"}),
			client.Put(mainPath+"/siphon", Current.BuildSiphon()), client.Delete(mainPath + "/orbit"),
		} {
			Expect(response).To(SatisfyAll(unreachable, ContainDetail("was not")))
		}

		By("starting another Bridge meanwhile")
		lateBridge := cluster.StartBridge(cluster.Admin)
		for _, path := range []string{"/", "/openapi.json", "/api/v1/connection"} {
			Expect(lateBridge.Get(path)).To(HaveStatus(200))
		}
		Expect(lateBridge.Get(mainPath)).To(unreachable)
		lateStream := lateBridge.OpenWatch(ns.Name)
		lateStream.WaitForEvent(Instance, "problem")

		restart()
		Eventually(newInstanceReader(lateBridge)).Should(HaveStatus(200))
		Expect(client.Put(mainPath, buildEditedMain())).To(HaveAt("generation", 2))
		for _, s := range []*Stream{stream, lateStream} {
			Expect(s.WaitForEvent(Instance, "snapshot").Data).To(HaveEvery("items", "name", ConsistOf("main")))
		}
		ns.DeleteObject(Instance, "main")
		stream.WaitForEvent(Instance, "deleted")
	},
		Entry("after a crash", func() error { return cluster.KillAPIServer() }),
		Entry("after a shutdown", func() error { return cluster.StopAPIServer() }),
	)
})

var _ = Describe("A network that stalls", Label("L5"), func() {
	It("is a 504 that names the server, until the network recovers", func() {
		bridge, link := cluster.StartBridgeWithRelay(cluster.Admin, 0, shortTimeoutFlag)
		bridge.GetBody(mainPath)
		link.StallTraffic()
		Expect(RunConcurrently(3, func(i int) *Response {
			return bridge.Get([]string{mainPath, listPath, "/api/v1/cluster"}[i])
		})).
			To(HaveEach(SatisfyAll(BeProblem(504, "timeout"), ContainDetail(link.GetAddress()))))
		Expect(bridge.Get("/openapi.json")).To(HaveStatus(200))
		link.ResumeTraffic()
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
	})

	It("before a write prevents the write, and Bridge reports that", func() {
		bridge, link := cluster.StartBridgeWithRelay(cluster.Admin, 0, shortTimeoutFlag)
		link.StallTraffic()
		Expect(bridge.Put(mainPath, buildEditedMain())).
			To(SatisfyAll(BeProblem(504, "timeout"), ContainDetail(link.GetAddress(), "was not")))
		link.ResumeTraffic()
		Expect(bridge.GetBody(mainPath)).To(HaveAt("generation", 1))
	})

	It("does not prevent Bridge from stopping", func() {
		bridge, link := cluster.StartBridgeWithRelay(cluster.Admin, 0)
		bridge.OpenWatch(ns.Name).WaitForEvent(Instance, "snapshot")
		link.StallTraffic()
		Expect(bridge.Session.Interrupt().Wait().ExitCode()).To(BeZero())
	})
})

var _ = DescribeTableSubtree("A write", Label("L5"), func(method string, path func() string, body any) {
	var (
		bridge *Bridge
		proxy  *relay.RecordingProxy
	)
	BeforeEach(func() {
		bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin, shortTimeoutFlag)
		bridge.GetBody(mainPath)
	})
	sendWithFault := func(fault relay.Action) *Response {
		GinkgoHelper()
		proxy.AddInterceptor(relay.IsWrite, fault)
		response := bridge.SendRequest(method, path(), body)
		Expect(proxy.ListRequests(relay.IsWrite)).To(HaveLen(1), "expected exactly one write request")
		return response
	}

	It("whose response is lost may have been applied", func() {
		before := cluster.TakeSnapshot()
		Expect(sendWithFault(relay.AbortResponse)).
			To(SatisfyAll(BeProblem(502, "unreachable"), ContainDetail(proxy.BuildConfig().Host, "may have been")))
		Expect(cluster.TakeSnapshot()).NotTo(Equal(before))
	})

	It("that gets no response may have been applied", func() {
		Expect(sendWithFault(relay.BlockRequest)).
			To(SatisfyAll(BeProblem(504, "timeout"), ContainDetail(proxy.BuildConfig().Host, "may have been")))
	})

	It("that fails inside the API server may have been applied", func() {
		failure := relay.RespondWithStatus(http.StatusInternalServerError, metav1.StatusReasonInternalError,
			"etcdserver: leader changed")
		Expect(sendWithFault(failure.WithHeader("Retry-After", "1"))).
			To(SatisfyAll(BeProblem(502, "cluster-error"), ContainDetail("leader changed", "may have been")))
	})

	DescribeTable("that is rejected preserves the status and Retry-After",
		func(status int, reason metav1.StatusReason, cause string) {
			response := sendWithFault(relay.RespondWithStatus(status, reason, "come back later").WithHeader("Retry-After", "1"))
			Expect(response).To(SatisfyAll(BeProblem(status, cause), ContainDetail("come back later")))
			Expect(response.Header.Get("Retry-After")).To(Equal("1"))
		},
		Entry("429", 429, metav1.StatusReasonTooManyRequests, "throttled"),
		Entry("503", 503, metav1.StatusReasonServiceUnavailable, "unavailable"),
	)
},
	Entry("of a new instance", http.MethodPost, func() string { return listPath }, Object{"name": "other"}),
	Entry("of a changed instance", http.MethodPut, func() string { return mainPath }, buildEditedMain()),
	Entry("of a deletion", http.MethodDelete, func() string { return mainPath }, nil),
	Entry("of a Siphon", http.MethodPut, func() string { return mainPath + "/siphon" }, Current.BuildSiphon()),
)

var _ = Describe("A connection that is closed", Label("L5"), func() {
	It("after a write arrived does not get the write sent again", func() {
		proxy := Must(relay.NewRecordingProxy(cluster.Admin.Config))
		DeferCleanup(proxy.Close)
		link := Must(relay.New(proxy.BuildConfig().Host[len("https://"):], 0))
		DeferCleanup(link.Close)
		user := *cluster.Admin
		user.Config = proxy.BuildConfig()
		bridge := cluster.StartBridge(user.WithAddress(link.GetAddress()))
		bridge.GetBody(mainPath)

		proxy.InterceptOnce(relay.IsWrite, func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
			defer link.CloseConnections()
			link.StallTraffic()
			upstream.ServeHTTP(w, r)
		})
		Expect(bridge.Put(mainPath, buildEditedMain())).
			To(SatisfyAll(BeProblem(502, "unreachable"), ContainDetail("may have been")))
		link.ResumeTraffic()
		Expect(bridge.GetBody(mainPath)).To(HaveAt("generation", 2))
		Expect(bridge.Put(mainPath, buildEditedMain())).To(BeProblem(409, "conflict"))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("metadata.generation", 2))
	})

	It("in the middle of a list is a 502, never a shorter list", func() {
		bridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		for _, abort := range []bool{true, false} {
			proxy.InterceptOnce(relay.MatchPath(Instance.Plural), func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
				w.Header().Set("Content-Type", "application/json")
				_,
					_ = w.Write([]byte(`{"apiVersion": "apps.gitlab.com/v2alpha1", "items": [` +
					EncodeJSON(ns.GetObject(Instance, "main"))))
				if abort {
					_ = http.NewResponseController(w).Flush()
					panic(http.ErrAbortHandler)
				}
			})
			Expect(bridge.Get(listPath)).To(HaveStatus(502))
		}
	})
})

var _ = Describe("A read that is rejected", Label("L5"), func() {
	It("by a transient 429 is retried, as kubectl does", func() {
		bridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		throttleAction := relay.RespondWithStatus(429, metav1.StatusReasonTooManyRequests, "come back later").
			WithHeader("Retry-After", "1")
		proxy.InterceptOnce(relay.MatchPath("/gitlabcores/main"), throttleAction)
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		Expect(proxy.ListRequests(relay.MatchPath("/gitlabcores/main"))).To(HaveLen(2))

		proxy.InterceptOnce(relay.MatchPath("/selfsubjectaccessreviews"), throttleAction)
		kubeconfig := WriteKubeconfig((&controlplane.User{Config: proxy.BuildConfig()}).BuildKubeconfig(ns.Name))
		check := RunProcess(NewCommand(GetBinaryPath(), "check", "--kubeconfig", kubeconfig))
		Expect(check.ExitCode()).To(BeZero(), "%s", check.Out.Contents())
	})

	DescribeTable("preserves the status and Retry-After, though the response is plain text",
		func(status int, cause string) {
			bridge, _, removeRule := cluster.StartBridgeWithInterceptor(relay.MatchAll(),
				func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
					w.Header().Set("Retry-After", "70")
					http.Error(w, "Please try again later.", status)
				})
			for _, path := range []string{
				mainPath, listPath, "/api/v1/gitlabs", mainPath + "/orbit", "/api/v1/namespaces", "/api/v1/cluster",
			} {
				response := bridge.Get(path)
				Expect(response).To(BeProblem(status, cause))
				Expect(response.Header.Get("Retry-After")).To(Equal("70"), path)
			}
			removeRule()
			Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		},
		Entry("429", 429, "throttled"),
		Entry("503", 503, "unavailable"),
	)
})
