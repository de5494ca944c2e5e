package api_test

import (
	"io"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// getStreamedInstances applies the events of stream in order, and returns the sorted names of the remaining instances.
func getStreamedInstances(stream *Stream) []string {
	names := map[string]bool{}
	for _, event := range stream.GetEvents() {
		if event.Data["kind"] != Instance.Name {
			continue
		}
		switch event.Name {
		case "snapshot":
			clear(names)
			for _, name := range event.Data.GetFieldValues("items", "name") {
				names[name] = true
			}
		case "changed":
			names[event.Data.GetString("item.name")] = true
		case "deleted":
			delete(names, event.Data.GetString("item.name"))
		}
	}
	return slices.Sorted(maps.Keys(names))
}

var _ = describeOnCurrentCRDs("The stream", Label("F2"), func() {
	instanceWatch := relay.MatchAll(relay.IsWatch, relay.MatchPath("/gitlabcores"))

	It("has a snapshot of each kind, then its changes and deletions, as bodies", func() {
		createMainWithAddOns()
		stream := bridge.OpenWatch()
		for _, testCase := range []struct {
			kind       Kind
			name, path string
		}{{Orbit, "main-orbit", orbitPath}, {Siphon, "main-siphon", siphonPath}, {Instance, "main", mainPath}} {
			Expect(stream.WaitForEvent(testCase.kind, "snapshot").Data).
				To(HaveFields(Object{"items": []Object{bridge.GetBody(testCase.path)}, "partial": false}))

			ns.SetStatus(testCase.kind, testCase.name, Object{"phase": "Running"})
			Expect(stream.WaitForEvent(testCase.kind, "changed").Data).To(HaveAt("item", bridge.GetBody(testCase.path)))

			ns.DeleteObject(testCase.kind, testCase.name)
			Expect(stream.WaitForEvent(testCase.kind, "deleted").Data).
				To(HaveFields(Object{"item.name": testCase.name, "item.namespace": ns.Name}))
		}
		ns.CreateObject(Instance, "new", nil)
		Expect(stream.WaitForEvent(Instance, "changed").Data).To(HaveAt("item.name", "new"))
	})

	It("covers only the namespaces that the query names", func() {
		second := cluster.CreateNamespace()
		third := cluster.CreateNamespace()
		third.CreateObject(Instance, "unasked", nil)
		stream := bridge.OpenWatch(ns.Name, second.Name)
		Expect(stream.WaitForEvent(Instance, "snapshot").Data).To(HaveAt("items", []any{}))

		third.CreateObject(Instance, "also-unasked", nil)
		createMain()
		second.CreateObject(Instance, "second", nil)
		Eventually(getStreamedInstances).WithArguments(stream).Should(Equal([]string{"main", "second"}))
	})

	It("covers those that a caller with fewer permissions may list, and reports it", func() {
		cluster.CreateNamespace().CreateObject(Instance, "unseen", nil)
		createMain()
		user := createUserWithRules(Instance.BuildRule("list", "watch"))
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "list"))
		stream := cluster.StartBridge(user).OpenWatch()

		Expect(stream.WaitForEvent(Instance, "snapshot").Data).
			To(SatisfyAll(HaveEvery("items", "name", ConsistOf("main")), HaveAt("partial", true)))
		Expect(stream.WaitForEvent(Siphon, "problem").Data.GetObject("problem")).To(BeProblem(403, "forbidden"))
		ns.CreateObject(Instance, "new", nil)
		Expect(stream.WaitForEvent(Instance, "changed").Data).To(HaveAt("item.name", "new"))
	})

	It("reports an unreachable cluster within 5 seconds, and resynchronizes with a snapshot", func() {
		createMain()
		relayed, link := cluster.StartBridgeWithRelay(cluster.Admin, 0)
		stream := relayed.OpenWatch(ns.Name)
		for _, kind := range Kinds {
			stream.WaitForEvent(kind, "snapshot")
		}

		link.RejectConnections()
		disconnectTime := time.Now()
		for _, kind := range Kinds {
			event := stream.WaitForEvent(kind, "problem")
			Expect(event.Data.GetObject("problem")).To(BeProblem(502, "unreachable"))
			Expect(event.Time).To(BeTemporally("<", disconnectTime.Add(5*time.Second)))
		}
		Expect(relayed.OpenWatch().WaitForEvent(Instance, "problem").Data.GetObject("problem")).
			To(BeProblem(502, "unreachable"))

		ns.DeleteObject(Instance, "main")
		ns.CreateObject(Instance, "meanwhile", nil)
		link.ResumeTraffic()
		Expect(stream.WaitForEvent(Instance, "snapshot").Data).To(HaveEvery("items", "name", ConsistOf("meanwhile")))
	})

	DescribeTable("survives a 410", func(expire relay.Action) {
		createMain()
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.InterceptOnce(instanceWatch, func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
			ns.DeleteObject(Instance, "main")
			expire(w, r, upstream)
		})
		stream := proxiedBridge.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")

		Expect(stream.WaitForEvent(Instance, "snapshot").Data).To(HaveAt("items", []any{}))
		ns.CreateObject(Instance, "new", nil)
		Eventually(getStreamedInstances).WithArguments(stream).Should(Equal([]string{"new"}))
	},
		Entry("in response to a watch", relay.RespondWithStatus(410, metav1.StatusReasonExpired, "too old resource version")),
		Entry("within a watch", relay.Action(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, `{"type": "ERROR", "object": `+
				`{"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Expired", "code": 410}}`+"\n")
		})),
	)

	It("stops watching the cluster when its reader disconnects", func() {
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		var openWatchCount atomic.Int32
		proxy.AddInterceptor(relay.IsWatch, func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
			openWatchCount.Add(1)
			defer openWatchCount.Add(-1)
			upstream.ServeHTTP(w, r)
		})
		stream := proxiedBridge.OpenWatch(ns.Name)
		Eventually(openWatchCount.Load).Should(BeEquivalentTo(len(Kinds)))

		stream.Close()
		Eventually(openWatchCount.Load, "10s").Should(BeZero())
	})
})

var _ = describeOnOwnCluster("The stream", Current.GetDirectory, func() {
	It("survives a restart of the API server", Label("F2"), func() {
		createMain()
		stream := bridge.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")

		Expect(cluster.KillAPIServer()).To(Succeed())
		stream.WaitForEvent(Instance, "problem")
		Expect(cluster.StartAPIServer()).To(Succeed())

		Expect(stream.WaitForEvent(Instance, "snapshot").Data).To(HaveEvery("items", "name", ConsistOf("main")))
		ns.CreateObject(Instance, "new", nil)
		Eventually(getStreamedInstances).WithArguments(stream).Should(Equal([]string{"main", "new"}))
	})
})
