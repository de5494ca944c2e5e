package stress_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
)

func TestStress(t *testing.T) {
	RunSuite(t, "Stress")
}

const (
	clientCount = 32
	password    = "Tr0ub4dorHorseBattery7"
)

var instances = []string{"alpha", "beta", "gamma", "delta"}

var _ = It("32 concurrent clients cause no 500, lost update, duplicate add-on or goroutine leak",
	Label("U2", "U4", "U5", "A1", "A6", "C3"), func() {
		GinkgoT().Setenv("BRIDGE_BINARY", GetRaceBinaryPath())
		duration := Must(time.ParseDuration(cmp.Or(os.Getenv("BRIDGE_STRESS_DURATION"), "10s")))

		cluster := StartCluster(Current.GetDirectory())
		ns := cluster.CreateNamespace()
		for _, name := range instances {
			ns.CreateObject(Instance, name, Current.BuildInstance().With("chart.values.password", password))
			// Bridge could create a duplicate only of an add-on whose name differs from the derived name.
			ns.CreateObject(Siphon, name+"-feed", Current.BuildSiphonSpec(name))
			ns.CreateObject(Orbit, name+"-graph", Current.BuildOrbitSpec(name, name+"-feed"))
		}
		bridge := cluster.StartBridge(cluster.Admin)
		stream := bridge.OpenWatch(ns.Name)

		stopOperator := RunContinuously(func(round int) {
			ns.SetStatus(Instance, instances[round%len(instances)], Object{"phase": fmt.Sprint("Step", round)})
			if round%len(instances) == 0 {
				expectSingleAddOns(ns)
			}
		})
		responses := &responseLog{
			outcomes: map[string]int{}, saves: map[string]int64{}, replacedGenerations: map[string]bool{},
		}
		end := time.Now().Add(duration)
		RunConcurrently(clientCount, func(i int) bool {
			c := client{Client: bridge.WithoutSnapshotCheck(), randomSource: NewRandomSource(i), ns: ns, responseLog: responses}
			// Run at least 20 operations, so that a slow machine still covers every operation.
			for operationCount := 0; operationCount < 20 || time.Now().Before(end); operationCount++ {
				c.runRandomOperation(PickRandom(c.randomSource, instances...))
			}
			return true
		})
		statusWrites := stopOperator()
		operations := 0
		for _, count := range responses.outcomes {
			operations += count
		}
		AddReportEntry("work", fmt.Sprintf("%d operations beside %d status writes: %v", operations, statusWrites,
			responses.outcomes))
		for _, outcome := range []string{
			"save instance 200", "save instance 409", "save siphon 200", "create orbit 200", "delete orbit 204",
			"bad body 422"} {
			Expect(responses.outcomes).To(HaveKey(outcome))
		}

		expectSingleAddOns(ns)
		for _, kind := range Kinds {
			for _, name := range ns.ListNames(kind) {
				stored := ns.GetObject(kind, name)
				Expect(stored.GetInt("spec."+counterPath)).
					To(Equal(responses.saves[stored.GetString("metadata.uid")]),
						"expected the counter of %s to equal its number of successful saves", name)
			}
		}
		for _, name := range instances {
			Expect(ns.GetObject(Instance, name)).To(HaveAt("spec.chart.values.password", password))
		}
		for _, kind := range Kinds {
			Eventually(func() map[string]int64 { return getStreamedGenerations(stream, kind) }).
				Should(Equal(getStoredGenerations(ns, kind)), "expected the streamed generations to converge to the stored ones")
		}

		// Bridge logs each request as it ends. Once none is left, only the listener and a refresh of the schemas may
		// still run.
		stream.Close()
		Eventually(stream.Ended).Should(BeClosed())
		Eventually(func() int {
			log := bridge.GetOutput()
			return strings.Count(log, `disconnected" method=GET path=/api/v1/watch`) - strings.Count(log,
				"request method=GET path=/api/v1/watch")
		}).Should(BeZero())
		bridge.GetBody(ns.BuildPath("gitlabs"))
		goroutines := bridge.DumpGoroutines()
		Expect(goroutines).To(ContainElement(ContainSubstring("cli.Run")))
		Expect(goroutines).NotTo(ContainElement(MatchRegexp(`StreamWatcher|kubectl-bridge/pkg/` +
			`(apply|model|store|checks|diagnosis|export|preflight|preview|sanitize|status)\.`)))
		Expect(regexp.MustCompile(`(?s)WARNING: DATA RACE.*?={10}`).FindString(bridge.GetOutput())).To(BeEmpty())
	})

func expectSingleAddOns(ns *Namespace) {
	for _, kind := range []Kind{Siphon, Orbit} {
		seen := map[string]bool{}
		for _, item := range Must(ns.GetResourceClient(kind).List(context.Background(), metav1.ListOptions{})).Items {
			instance := Object(item.Object).GetString("spec.gitlabRef.name")
			Expect(seen).NotTo(HaveKey(instance), "found two objects of kind %s for one instance", kind.Name)
			seen[instance] = true
		}
	}
}

func getStoredGenerations(ns *Namespace, kind Kind) map[string]int64 {
	generations := map[string]int64{}
	for _, item := range Must(ns.GetResourceClient(kind).List(context.Background(), metav1.ListOptions{})).Items {
		generations[string(item.GetUID())] = item.GetGeneration()
	}
	return generations
}

// getStreamedGenerations applies the events of kind in stream, and returns the generation of each object by uid.
func getStreamedGenerations(stream *Stream, kind Kind) map[string]int64 {
	generations := map[string]int64{}
	for _, event := range stream.GetEvents() {
		if event.Data["kind"] != kind.Name {
			continue
		}
		switch event.Name {
		case "snapshot":
			clear(generations)
			for _, item := range event.Data.GetList("items") {
				generations[item.GetString("uid")] = item.GetInt("generation")
			}
		case "changed":
			generations[event.Data.GetString("item.uid")] = event.Data.GetInt("item.generation")
		case "deleted":
			delete(generations, event.Data.GetString("item.uid"))
		}
	}
	return generations
}
