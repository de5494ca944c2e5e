package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// roundTrip is the simulated round-trip time of the high-latency connection.
const roundTrip = 100 * time.Millisecond

var background = context.Background()

// fixture is a control plane and the servers that are connected to it.
type fixture struct {
	settings
	*controlplane.Plane
	// These functions start their servers on first use. Rows that do not need a new process share them.
	getLoopbackPair, getHighLatencyPair func() serverPair
	getHighLatencyUser                  func() *controlplane.User

	crdDirectory   string
	examples       map[string]object
	instanceCounts map[string]int
	cleanups       []func()
}

// serverPair is Bridge and kubectl proxy, with the same connection to the cluster.
type serverPair struct{ bridge, proxy *server }

func (p serverPair) stopServers() {
	p.bridge.stopProcess()
	p.proxy.stopProcess()
}

// withFixture starts a control plane, calls action, and then stops all processes.
func withFixture(settings settings, action func(*fixture)) {
	crdDirectory := filepath.Join(must(controlplane.FindRepositoryRoot()), "crds", "middle")
	f := &fixture{
		settings:       settings,
		crdDirectory:   crdDirectory,
		examples:       readExamples(crdDirectory),
		instanceCounts: map[string]int{},
	}
	f.Plane = must(controlplane.Start(controlplane.Options{CRDDirectory: crdDirectory}))
	defer func() {
		for _, cleanup := range slices.Backward(f.cleanups) {
			cleanup()
		}
		failOnError(f.Stop())
	}()
	// The API server initializes the watch cache of a kind on first use, and responds with 429 until it is ready. This
	// client retries.
	for plural := range kinds {
		must(f.getResourceClient("", plural).List(context.Background(), metav1.ListOptions{}))
	}
	f.getLoopbackPair = sync.OnceValue(func() serverPair { return f.startPair(f.Admin) })
	f.getHighLatencyUser = sync.OnceValue(func() *controlplane.User {
		tcpRelay := must(relay.New(f.GetAddress(), roundTrip))
		f.cleanups = append(f.cleanups, tcpRelay.Close)
		return f.Admin.WithAddress(tcpRelay.GetAddress())
	})
	f.getHighLatencyPair = sync.OnceValue(func() serverPair { return f.startPair(f.getHighLatencyUser()) })
	action(f)
}

func (f *fixture) startPair(user *controlplane.User) serverPair {
	return serverPair{f.startBridge(user), f.startProxy(user)}
}

func (f *fixture) startBridge(user *controlplane.User) *server {
	return f.startServer(f.buildCommand(user, f.binary, "serve", "--port", "0", "--no-open"))
}

func (f *fixture) startProxy(user *controlplane.User) *server {
	return f.startServer(f.buildCommand(user, f.Kubectl, "proxy", "--port", "0"))
}

func (f *fixture) startServer(command *exec.Cmd) *server {
	started := launchServer(command)
	f.cleanups = append(f.cleanups, started.stopProcess)
	return started
}

// buildCommand returns a command that runs program as user, with a separate HOME directory.
func (f *fixture) buildCommand(user *controlplane.User, program string, args ...string) *exec.Cmd {
	home := must(os.MkdirTemp(f.GetTempDir(), "home-"))
	kubeconfig := filepath.Join(home, "kubeconfig")
	failOnError(user.WriteKubeconfig(kubeconfig, ""))
	command := exec.Command(program, append(args, "--kubeconfig", kubeconfig)...)
	command.Env = append(os.Environ(), "HOME="+home)
	return command
}

// buildAPIPath returns the path of a namespaced resource in the Bridge API. buildClusterPath does the same for the API
// server.
func buildAPIPath(namespace, subpath string) string {
	return "/api/v1/namespaces/" + namespace + "/" + subpath
}

func buildClusterPath(namespace, subpath string) string {
	return "/apis/" + groupVersion.String() + "/namespaces/" + namespace + "/" + subpath
}
