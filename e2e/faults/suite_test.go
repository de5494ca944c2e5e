package faults_test

import (
	"sync"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

func TestFaults(t *testing.T) {
	RunSuite(t, "Faults")
}

var (
	cluster *Cluster
	ns      *Namespace

	listPath, mainPath string
)

var _ = BeforeSuite(func() { cluster = StartCluster(Current.GetDirectory()) })

// Each spec starts with the instance "main".
var _ = BeforeEach(func() {
	ns = cluster.CreateNamespace()
	ns.CreateObject(Instance, "main", Current.BuildInstance())
	listPath = ns.BuildPath("gitlabs")
	mainPath = ns.BuildPath("gitlabs/main")
})

// shortTimeoutFlag sets a request timeout that is short, but long enough for a loaded machine.
const shortTimeoutFlag = "--request-timeout=3s"

// interruptAPIServer stops the API server with stopServer, and returns a function that restarts it.
func interruptAPIServer(stopServer func() error) (restart func()) {
	GinkgoHelper()
	Expect(stopServer()).To(Succeed())
	restart = sync.OnceFunc(func() {
		Expect(cluster.StartAPIServer()).To(Succeed())
		Eventually(func() error { return cluster.InstallCRDs(Current.GetDirectory()) }).Should(Succeed())
	})
	DeferCleanup(restart)
	return restart
}

func newInstanceReader(bridge *Bridge) func() *Response {
	return func() *Response { return bridge.Get(mainPath) }
}

// buildEditedMain returns the body of a save that changes the instance.
func buildEditedMain() Object {
	return Current.BuildInstance().With("generation", 1).With("edition", "ce")
}
