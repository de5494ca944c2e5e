package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// expectOneAcceptedSave sends conflicting saves concurrently through two Bridges, so that no in-process lock can
// serialize them. It asserts that exactly one is accepted and stored.
func expectOneAcceptedSave(path string, body Object, cause string) {
	GinkgoHelper()
	const clientCount = 24
	highLatencyBridge, _ := cluster.StartBridgeWithRelay(cluster.Admin, highLatency)
	secondHighLatencyBridge, _ := cluster.StartBridgeWithRelay(cluster.Admin, highLatency)
	clients := []Client{highLatencyBridge.WithoutSnapshotCheck(), secondHighLatencyBridge.WithoutSnapshotCheck()}
	for _, client := range clients {
		client.Get(path)
	}

	responses := RunConcurrently(clientCount, func(i int) *Response {
		return clients[i%2].Put(path, body.With("chart.values.racer", i))
	})
	acceptedIndex := slices.IndexFunc(responses, func(response *Response) bool { return response.Status == http.StatusOK })
	Expect(acceptedIndex).NotTo(Equal(-1), responses[0].GomegaString)
	Expect(slices.Delete(responses, acceptedIndex, acceptedIndex+1)).To(HaveEach(BeProblem(409, cause)))
	Expect(bridge.GetBody(path)).
		To(HaveFields(Object{"chart.values.racer": acceptedIndex, "generation": body.GetInt("generation") + 1}))
}

// startStatusWrites writes the object's status and finalizers several times per highLatency round trip, until stop
// is called.
func startStatusWrites(kind Kind, name string) (stop func() int) {
	namespace := ns
	return RunContinuously(func(round int) {
		namespace.SetStatus(kind, name, Object{"phase": fmt.Sprint("Phase", round)})
		namespace.SetField(kind, name, "metadata.finalizers", []string{fmt.Sprint("example.com/hold-", round)})
		time.Sleep(highLatency / 8)
	})
}

// expectSavesDuringStatusWrites saves a change to spec and labels several times, none of which may fail.
func expectSavesDuringStatusWrites(kind Kind, name, path string) {
	GinkgoHelper()
	const saves = 6
	highLatencyBridge, _ := cluster.StartBridgeWithRelay(cluster.Admin, highLatency)
	stop := startStatusWrites(kind, name)

	for i := range saves {
		change := highLatencyBridge.GetBody(path).With("chart.values.save", i).With("labels.save", strconv.Itoa(i))
		Expect(highLatencyBridge.WithoutSnapshotCheck().Put(path, change)).
			To(SatisfyAll(HaveStatus(200), HaveAt("generation", i+2)))
	}
	rounds := stop()
	Expect(rounds).To(BeNumerically(">", 1))
	Expect(ns.GetObject(kind, name)).To(HaveFields(Object{
		"spec.chart.values.save": saves - 1,
		"metadata.finalizers":    []string{fmt.Sprint("example.com/hold-", rounds-1)},
		"status.phase":           fmt.Sprint("Phase", rounds-1),
	}))
}

var _ = describeOnBothReleases("An instance with other writers", nil, func() {
	BeforeEach(func() { createMain() })

	It("accepts exactly one of many concurrent replaces", Label("U2"), func() {
		expectOneAcceptedSave(mainPath, bridge.GetBody(mainPath), "conflict")
	})

	It("is saved every time, with high latency, while its status changes continuously", Label("U5"), func() {
		expectSavesDuringStatusWrites(Instance, "main", mainPath)
	})

	It("is saved although its status changes before every request of the save", Label("U5"), func() {
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		var writes atomic.Int32
		proxy.AddInterceptor(relay.MatchPath("/gitlabcores"), relay.RunBefore(func() {
			ns.SetStatus(Instance, "main", Object{"phase": fmt.Sprint("Phase", writes.Add(1))})
		}))

		Expect(proxiedBridge.WithoutSnapshotCheck().Put(mainPath, withSpecEdit(bridge.GetBody(mainPath)))).
			To(HaveAt("generation", 2))
	})
})

var _ = describeAddOns("An add-on with other writers", nil, func(a addOn) {
	BeforeEach(func() { a.createPrerequisites("main") })

	It("is created by exactly one of many concurrent saves", Label("U4"), func() {
		expectOneAcceptedSave(a.getPath(), a.buildBody(), "already-exists")
		Expect(ns.ListNames(a.Kind)).To(ConsistOf(a.getName()))
	})

	It("accepts exactly one of many concurrent replaces", Label("U2"), func() {
		expectOneAcceptedSave(a.getPath(), bridge.Put(a.getPath(), a.buildBody()).ExpectSuccess(), "conflict")
	})

	It("is saved every time, with high latency, while its status changes continuously", Label("U5"), func() {
		a.createObject(a.getName(), "main")
		expectSavesDuringStatusWrites(a.Kind, a.getName(), a.getPath())
	})
})

var _ = describeOnCurrentCRDs("An Orbit whose instance has other writers", Label("A6"), func() {
	It("is connected and disconnected every time, with high latency, and they lose nothing", func() {
		createMainAndSiphon()
		highLatencyBridge, _ := cluster.StartBridgeWithRelay(cluster.Admin, highLatency)
		stopStatusWrites := startStatusWrites(Instance, "main")
		stopEdits := RunContinuously(func(round int) {
			ns.SetField(Instance, "main", fmt.Sprint("spec.chart.values.edit", round), true)
			time.Sleep(highLatency / 4)
		})

		for range 4 {
			Expect(highLatencyBridge.WithoutSnapshotCheck().Put(orbitPath, crdRelease.BuildOrbit())).To(HaveStatus(200))
			Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef.name", "main-orbit"))
			Expect(highLatencyBridge.WithoutSnapshotCheck().Delete(orbitPath)).To(HaveStatus(204))
			Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef", nil))
		}
		rounds := stopStatusWrites()
		edits := stopEdits()
		Expect(min(rounds, edits)).To(BeNumerically(">", 1))
		Expect(ns.GetObject(Instance, "main")).To(HaveFields(Object{"spec.chart.values": HaveLen(edits),
			"status.phase": fmt.Sprint("Phase", rounds-1)}))
	})

	It("preserves a link that another client changes just before it would be cleared", func() {
		createMainWithAddOns()
		ns.CreateObject(Orbit, "spare", crdRelease.BuildOrbitSpec("elsewhere", "main-siphon"))
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.InterceptOnce(
			instanceWrite,
			relay.RunBefore(func() { ns.SetField(Instance, "main", "spec.orbitRef.name", "spare") }),
		)

		Expect(proxiedBridge.WithoutSnapshotCheck().Delete(orbitPath)).To(HaveStatus(204))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.orbitRef.name", "spare"))
	})
})
