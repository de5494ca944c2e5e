package faults_test

import (
	"os"
	"path/filepath"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("Many open streams", Label("F2", "slow"), func() {
	// openStreams opens count streams, and waits until each has received event for every kind.
	openStreams := func(bridge *Bridge, count int, event string) []*Stream {
		GinkgoHelper()
		streams := make([]*Stream, count)
		for index := range streams {
			streams[index] = bridge.OpenWatch(ns.Name)
			for _, kind := range Kinds {
				streams[index].WaitForEvent(kind, event)
			}
		}
		return streams
	}

	It("all report a silent stall within a minute, whether their watches are open or waiting to open", func() {
		relayed, link := cluster.StartBridgeWithRelay(cluster.Admin, 0)
		proxiedBridge, _, _ := cluster.StartBridgeWithInterceptor(relay.IsWatch, relay.BlockRequest)
		streams := openStreams(relayed, 30, "snapshot")
		link.StallTraffic()
		stalled := time.Now()
		streams = append(streams, openStreams(proxiedBridge, 30, "snapshot")...)
		for _, stream := range streams {
			for _, kind := range Kinds {
				Expect(stream.WaitForEvent(kind, "problem").Time).To(BeTemporally("<", stalled.Add(time.Minute)))
			}
		}
	})

	It("share a few retries per minute while the login fails, and resume after the first successful request",
		Label("L6"), func() {
			expired, proxy, restoreLogin := cluster.StartBridgeWithInterceptor(relay.MatchAll(),
				relay.RespondWithStatus(401, metav1.StatusReasonUnauthorized, "Unauthorized"))
			runs := filepath.Join(GinkgoT().TempDir(), "runs")
			failing := LaunchBridge(NewServeCommand(WriteKubeconfig(buildKubeconfig(
				clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
					APIVersion: "client.authentication.k8s.io/v1", InteractiveMode: clientcmdapi.NeverExecInteractiveMode,
					Command: "sh", Args: []string{"-c", `echo >>"$0"; exit 1`, runs},
				}}))))
			countRequests := func() int { return len(proxy.ListRequests()) }
			countPluginRuns := func() int { return len(Must(os.ReadFile(runs))) }

			streams := openStreams(expired, 3, "problem")
			openStreams(failing, 3, "problem")
			// Three probes are due in this time. A refresh of the schemas may also still be in progress for each stream.
			callsBefore := countRequests()
			runsBefore := countPluginRuns()
			Consistently(func() int {
				return max(countRequests()-callsBefore, countPluginRuns()-runsBefore)
			}, 25*time.Second, time.Second).
				Should(BeNumerically("<=", 6))

			By("retrying immediately for a new stream and for a request")
			callsBefore = len(proxy.ListRequests(relay.MatchPath(Orbit.Plural)))
			openStreams(expired, 1, "problem")
			Expect(proxy.ListRequests(relay.MatchPath(Orbit.Plural))).To(HaveLen(callsBefore + 1))
			restoreLogin()
			proxy.ClearRequests()
			Expect(expired.Get(mainPath)).To(HaveStatus(200))
			for _, stream := range streams {
				stream.WaitForEvent(Instance, "snapshot")
			}
			Expect(proxy.ListRequests(func(r relay.Request) bool {
				return r.Path == "/api"
			})).To(BeEmpty(), "expected the streams to resume without a probe request")
		})
})
