package health_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
)

func TestHealth(t *testing.T) {
	RunSuite(t, "Health")
}

// The state of the running spec: an Operator release, its own namespace, and the API path of the instance "main".
var (
	crdRelease CRDRelease
	cluster    *Cluster
	bridge     *Bridge
	ns         *Namespace
	operator   *fakeoperator.Operator
	mainPath   string
)

var (
	releases = []CRDRelease{Earlier, Current, Latest}
	clusters = map[string]*Cluster{}
	bridges  = map[string]*Bridge{}
)

var _ = BeforeSuite(func() {
	for _, release := range releases {
		started := StartCluster(release.GetDirectory())
		clusters[release.Name] = started
		bridges[release.Name] = started.StartBridge(started.Admin)
	}
})

//nolint:unparam // The result allows a call in a top-level var declaration.
func describeOnRelease(release CRDRelease, text string, labels Labels, specs func()) bool {
	return Describe(text+", on the "+release.Name+" release", labels, func() {
		BeforeEach(func() {
			crdRelease = release
			cluster = clusters[release.Name]
			bridge = bridges[release.Name]
			ns = cluster.CreateNamespace()
			mainPath = ns.BuildPath("gitlabs/main")
			operator = Must(fakeoperator.New(cluster.Admin.Config, fakeoperator.Options{Namespace: ns.Name}))
			for _, name := range []string{"postgresql", "redis", "source", "sink", "datalake", "graph"} {
				ns.CreateSecret(name, map[string]string{"password": "made-up"})
			}
			ns.CreateSecret("jwt", map[string]string{"key": "made-up"})
		})
		specs()
	})
}

//nolint:unparam // The result allows a call in a top-level var declaration.
func describeOnAllReleases(text string, labels Labels, specs func()) bool {
	for _, release := range releases {
		describeOnRelease(release, text, labels, specs)
	}
	return true
}

// buildDeployableSpec returns an instance spec with every field that the fake Operator requires.
func buildDeployableSpec() Object {
	spec := crdRelease.BuildInstance().
		With("redis", Object{"host": "redis", "passwordSecretRef": BuildSecretRef("redis", "password")})
	if crdRelease.Name == Earlier.Name {
		return spec
	}
	return spec.With("clickhouse", Object{
		"url": "http://clickhouse", "database": "main", "username": "gitlab",
		"passwordSecretRef": BuildSecretRef("sink", "password"),
	})
}

// formatVersion prefixes minorAndPatch with the major version of the current release.
func formatVersion(minorAndPatch string) string {
	return crdRelease.InstanceVersion[:3] + minorAndPatch
}

func runReconcilePasses(count int) {
	GinkgoHelper()
	for range count {
		Expect(operator.RunPass(context.Background())).To(Succeed())
	}
}

// reconcileUntil runs up to 20 reconcile passes of the fake Operator, until the stored object satisfies matcher. It
// reads the cluster directly, without Bridge.
func reconcileUntil(kind Kind, name string, matcher types.GomegaMatcher) {
	GinkgoHelper()
	for range 20 {
		runReconcilePasses(1)
		if Must(matcher.Match(ns.GetObject(kind, name))) {
			return
		}
	}
	Expect(ns.GetObject(kind, name)).To(matcher)
}

func haveReason(reason string) types.GomegaMatcher {
	return HaveEvery("status.conditions", "reason", ContainElement(reason))
}

func startMain() {
	GinkgoHelper()
	ns.CreateObject(Instance, "main", buildDeployableSpec())
	reconcileUntil(Instance, "main", HaveAt("status.phase", "Running"))
}

func setAnnotation(kind Kind, name, key string, value any) {
	GinkgoHelper()
	ns.SetField(kind, name, "metadata.annotations", Object{key: value})
}

func setBehavior(behavior any) {
	setAnnotation(Instance, "main", fakeoperator.BehaviorAnnotation, behavior)
}

func setVersion(version string) {
	ns.SetField(Instance, "main", "spec."+crdRelease.VersionPath, version)
}

func haveHealth(state, summary string) types.GomegaMatcher {
	return HaveFields(Object{"info.health.state": state, "info.health.summary": ContainSubstring(summary)})
}
