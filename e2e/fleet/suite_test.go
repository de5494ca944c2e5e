package fleet_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

func TestFleet(t *testing.T) {
	RunSuite(t, "Fleet")
}

const operatorInterval = 20 * time.Millisecond

// For an instance at initialVersion, the fake Operator lists two patches and the next minor release as available.
const (
	initialVersion = "10.2.0"
	lastPatch      = "10.2.2"
	nextMinor      = "10.3.0"
)

var (
	cluster  *Cluster
	ns       *Namespace
	operator *fakeoperator.Operator
)

var _ = BeforeSuite(func() { cluster = StartCluster(Current.GetDirectory()) })

var _ = BeforeEach(func() {
	ns = newNamespace()
	operator = Must(fakeoperator.New(cluster.Admin.Config,
		fakeoperator.Options{Namespace: ns.Name, Interval: operatorInterval}))
})

func newNamespace() *Namespace { return createSecrets(cluster.CreateNamespace()) }

func createSecrets(namespace *Namespace) *Namespace {
	for _, name := range []string{"postgresql", "redis", "source", "sink"} {
		namespace.CreateSecret(name, map[string]string{"password": "made-up"})
	}
	return namespace
}

// buildMinimalSpec returns the spec of an instance with one workload, which keeps the fake Operator's passes short.
func buildMinimalSpec(crdRelease CRDRelease) Object {
	spec := crdRelease.BuildInstance().
		With("redis", Object{"host": "redis", "passwordSecretRef": BuildSecretRef("redis", "password")})
	for _, component := range []string{"sidekiq", "gitlab-shell", "gitlab-exporter", "kas", "gitaly"} {
		spec = spec.With("chart.values.gitlab."+component+".enabled", false)
	}
	return spec
}

func withBackups(spec Object) Object {
	return spec.With("chart.values.gitlab.toolbox", Object{"enabled": true}.With("backups.cron.enabled", true))
}

func withClickHouse(spec Object) Object {
	return spec.With("clickhouse", Object{
		"url": "http://clickhouse", "database": "main", "username": "gitlab",
		"passwordSecretRef": BuildSecretRef("sink", "password"),
	})
}

// installInstances creates minimal instances, and reconciles until every instance in the namespace is Running.
func installInstances(names ...string) {
	GinkgoHelper()
	for _, name := range names {
		ns.CreateObject(Instance, name, buildMinimalSpec(Current))
	}
	for _, name := range ns.ListNames(Instance) {
		reconcileUntil(Instance, name, HaveAt("status.phase", "Running"))
	}
}

// reconcileUntil runs up to 20 reconcile passes of the fake Operator, until the stored object satisfies matcher.
func reconcileUntil(kind Kind, name string, matcher types.GomegaMatcher) {
	GinkgoHelper()
	for range 20 {
		if Must(matcher.Match(ns.GetObject(kind, name))) {
			return
		}
		Expect(operator.RunPass(context.Background())).To(Succeed())
	}
	Expect(ns.GetObject(kind, name)).To(matcher)
}

// runOperator runs the fake Operator in a goroutine until the spec ends.
func runOperator(o *fakeoperator.Operator) {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		o.RunLoop(ctx)
	}()
	DeferCleanup(func() {
		cancel()
		<-ended
	})
}

func setBehavior(name string, behavior any) {
	GinkgoHelper()
	ns.SetField(Instance, name, "metadata.annotations", Object{fakeoperator.BehaviorAnnotation: behavior})
}

func setVersion(name, version string) { ns.SetField(Instance, name, "spec.version.version", version) }

// getRequestedVersions returns the version in the spec of each instance of the namespace, by name.
func getRequestedVersions() (versions []string) {
	for _, name := range ns.ListNames(Instance) {
		versions = append(versions, ns.GetObject(Instance, name).GetString("spec.version.version"))
	}
	return versions
}

// startCommandAsUser starts Bridge as a user, with the spec's namespace in the kubeconfig context.
func startCommandAsUser(user *controlplane.User, args ...string) *gexec.Session {
	GinkgoHelper()
	return StartProcess(NewCommand(GetBinaryPath(),
		append(args, "--kubeconfig", WriteKubeconfig(user.BuildKubeconfig(ns.Name)))...))
}

func startCommand(args ...string) *gexec.Session {
	GinkgoHelper()
	return startCommandAsUser(cluster.Admin, args...)
}

// expectExit waits until session exits with code, and returns its standard output and standard error.
func expectExit(code int, session *gexec.Session) (stdout, stderr string) {
	GinkgoHelper()
	Eventually(session, 2*DefaultTimeout).Should(gexec.Exit(code), newOutputGetter(session))
	return string(session.Out.Contents()), string(session.Err.Contents())
}

func newOutputGetter(session *gexec.Session) func() string {
	return func() string { return string(session.Err.Contents()) + string(session.Out.Contents()) }
}

// newProxiedUser returns a copy of user whose requests go through a recording proxy, and that proxy.
func newProxiedUser(user *controlplane.User) (*controlplane.User, *relay.RecordingProxy) {
	proxy := Must(relay.NewRecordingProxy(user.Config))
	DeferCleanup(proxy.Close)
	return &controlplane.User{Name: user.Name, Config: proxy.BuildConfig()}, proxy
}
