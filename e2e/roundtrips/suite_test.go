package roundtrips_test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

func TestRoundTrips(t *testing.T) {
	RunSuite(t, "Round trips")
}

var (
	cluster *Cluster
	ns      *Namespace
	bridge  *Bridge
	proxy   *relay.RecordingProxy

	listPath, mainPath string
)

var _ = BeforeSuite(func() { cluster = StartCluster(Current.GetDirectory()) })

// Each spec starts with the instance "main".
var _ = BeforeEach(func() {
	ns = cluster.CreateNamespace()
	ns.CreateObject(Instance, "main", Current.BuildInstance())
	listPath = ns.BuildPath("gitlabs")
	mainPath = ns.BuildPath("gitlabs/main")
	startBridgeAsUser(cluster.Admin)
})

// startBridgeAsUser starts a Bridge, and lets it load the schemas.
func startBridgeAsUser(user *controlplane.User) {
	GinkgoHelper()
	bridge, proxy = cluster.StartBridgeWithProxy(user)
	bridge.GetBody("/api/v1/cluster")
}

// largeListSize is an instance count at which Bridge caches the list.
const largeListSize = 120

// createInstances creates instances until the namespace has total, including "main".
func createInstances(total int) {
	RunConcurrently(total-1, func(i int) Object {
		return ns.CreateObject(Instance, fmt.Sprintf("other-%03d", i), Current.BuildInstance())
	})
}

// countedRequests excludes schema refreshes, which depend on elapsed time.
var countedRequests = relay.MatchNot(OpenAPIRequests)

// summarizeRequest returns a short form of r, such as "GET gitlabcores metadata".
func summarizeRequest(r relay.Request) string {
	fields := []string{r.Method, path.Base(r.Path), r.Query.Get("fieldSelector")}
	if strings.Contains(r.Header.Get("Accept"), "PartialObjectMetadata") {
		fields = append(fields, "metadata")
	}
	if relay.IsDryRun(r) {
		fields = append(fields, "dry-run")
	}
	return strings.Join(strings.Fields(strings.Join(fields, " ")), " ")
}

// recordRequests returns the summaries of the requests that the API server receives during action.
func recordRequests(action func()) []string {
	proxy.ClearRequests()
	action()
	return summarizeRequests()
}

func summarizeRequests() (all []string) {
	for _, request := range proxy.ListRequests(countedRequests) {
		all = append(all, summarizeRequest(request))
	}
	return all
}

// round is a set of requests that must be in flight concurrently.
type round = []string

// expectRounds blocks the requests of each round at the proxy until all of them have arrived. A request that
// depends on another one in its round is therefore never sent, regardless of the machine's speed.
func expectRounds(action func(), rounds ...round) {
	GinkgoHelper()
	var mu sync.Mutex
	gate := make(chan struct{})
	done := make(chan struct{})
	var heldCount atomic.Int32
	proxy.ClearRequests()
	defer proxy.AddInterceptor(countedRequests, func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
		mu.Lock()
		open := gate
		heldCount.Add(1)
		mu.Unlock()
		select {
		case <-open:
			upstream.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})()
	go func() {
		defer close(done)
		defer GinkgoRecover()
		action()
	}()

	var expected []string
	for _, requests := range rounds {
		expected = append(expected, requests...)
		Eventually(func() []string {
			count := heldCount.Load()
			return summarizeRequests()[:count]
		}).Should(ConsistOf(expected))
		mu.Lock()
		close(gate)
		gate = make(chan struct{})
		mu.Unlock()
	}
	Eventually(done).Should(BeClosed(), func() string {
		return fmt.Sprintf("unexpected additional round of requests: %q", summarizeRequests())
	})
}
