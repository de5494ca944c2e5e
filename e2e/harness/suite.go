// Package harness drives the built binary against a real control plane, for Ginkgo suites.
//
//	cluster := StartCluster(Current.CRDs())
//	bridge, ns := cluster.Serve(cluster.Admin), cluster.Namespace()
//	Expect(bridge.Post(ns.Path("gitlabs"), Object{})).To(BeInvalidAt("body.name"))
//
// Every process and object that a function creates is cleaned up with the Ginkgo node that called it. Every
// request asserts that the response conforms to the served OpenAPI document, and that a rejected request
// or a dry run does not modify the cluster.
package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"kubectl-bridge/hack/controlplane"
)

// DefaultTimeout is the timeout for a condition that has no time limit in docs/rules.md.
const DefaultTimeout = 45 * time.Second

var buildDir string

// RunSuite runs the specs of the calling package.
func RunSuite(t *testing.T, name string) {
	buildDir = t.TempDir()
	// Gomega's default of 100 ms is shorter than the 250 ms tick of a rollout, so an assertion could never fail.
	SetDefaultConsistentlyDuration(time.Second)
	SetDefaultConsistentlyPollingInterval(50 * time.Millisecond)
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(DefaultTimeout)
	SetDefaultEventuallyPollingInterval(20 * time.Millisecond)
	suite, reporter := GinkgoConfiguration()
	if deadline, ok := t.Deadline(); ok {
		// Ginkgo's timeout runs the cleanups, whereas the timeout of go test would leak child processes.
		suite.Timeout = time.Until(deadline) * 9 / 10
	}
	RunSpecs(t, name, suite, reporter)
}

// Must fails the spec on an error, and otherwise returns the value.
func Must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// GetRepositoryPath joins elements to the repository root.
func GetRepositoryPath(elements ...string) string {
	GinkgoHelper()
	return filepath.Join(Must(controlplane.FindRepositoryRoot()), filepath.Join(elements...))
}

// RunGo runs the go command with args in the repository root.
func RunGo(args ...string) {
	GinkgoHelper()
	command := exec.Command("go", args...)
	command.Dir = GetRepositoryPath()
	output, err := command.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "go %v: %s", args, output)
}

// GetBinaryPath returns the path of the binary under test: $BRIDGE_BINARY, or else a fresh build.
var GetBinaryPath = sync.OnceValue(func() string { return findOrBuildBinary("BRIDGE_BINARY") })

// GetRaceBinaryPath returns the path of the binary with the race detector: $BRIDGE_RACE_BINARY, or else a fresh build.
var GetRaceBinaryPath = sync.OnceValue(func() string { return findOrBuildBinary("BRIDGE_RACE_BINARY", "-race") })

func findOrBuildBinary(variable string, buildFlags ...string) string {
	if configuredPath := os.Getenv(variable); configuredPath != "" {
		if filepath.IsAbs(configuredPath) {
			return configuredPath
		}
		return GetRepositoryPath(configuredPath)
	}
	binaryPath := filepath.Join(buildDir, variable, "kubectl-bridge")
	RunGo(slices.Concat([]string{"build", "-o", binaryPath}, buildFlags, []string{"./cmd/kubectl-bridge"})...)
	return binaryPath
}

// RunConcurrently calls action count times concurrently, and returns the results in index order.
func RunConcurrently[T any](count int, action func(i int) T) []T {
	results := make([]T, count)
	start := make(chan struct{})
	var waitGroup sync.WaitGroup
	for i := range count {
		waitGroup.Go(func() {
			defer GinkgoRecover()
			<-start
			results[i] = action(i)
		})
	}
	close(start)
	waitGroup.Wait()
	return results
}

// RunContinuously repeats action in a goroutine until stop is called or the spec ends. stop returns the iteration
// count.
func RunContinuously(action func(iteration int)) (stop func() int) {
	iterationCount := 0
	quit := make(chan struct{})
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer GinkgoRecover()
		for {
			select {
			case <-quit:
				return
			default:
				action(iterationCount)
				iterationCount++
			}
		}
	}()
	stop = sync.OnceValue(func() int {
		close(quit)
		<-done
		return iterationCount
	})
	DeferCleanup(func() { stop() })
	return stop
}
