package api_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"

	. "kubectl-bridge/e2e/harness"
)

func TestAPI(t *testing.T) {
	RunSuite(t, "API")
}

// fixture is a cluster with the CRDs of one release, and a Bridge that runs as its admin.
type fixture struct {
	crdRelease CRDRelease
	cluster    *Cluster
	bridge     *Bridge
}

var (
	current = &fixture{crdRelease: Current}
	earlier = &fixture{crdRelease: Earlier}
)

// The state of the running spec: its fixture, its own namespace, and the API paths of the instance "main".
var (
	crdRelease CRDRelease
	cluster    *Cluster
	bridge     *Bridge
	ns         *Namespace

	listPath, mainPath, siphonPath, orbitPath string
)

var _ = BeforeSuite(func() {
	current.startCluster(Current.GetDirectory())
	earlier.startCluster(Earlier.GetDirectory())
})

func (f *fixture) startCluster(crds string) {
	f.cluster = StartCluster(crds)
	f.bridge = f.cluster.StartBridge(f.cluster.Admin)
}

func (f *fixture) activateFixture() {
	crdRelease = f.crdRelease
	cluster = f.cluster
	bridge = f.bridge
	ns = f.cluster.CreateNamespace()
	listPath = ns.BuildPath("gitlabs")
	mainPath = ns.BuildPath("gitlabs/main")
	siphonPath, orbitPath = mainPath+"/siphon", mainPath+"/orbit"
}

func (f *fixture) describeSpecs(text string, labels Labels, specs func()) bool {
	return Describe(text, labels, Label(f.crdRelease.Name), func() {
		BeforeEach(f.activateFixture)
		specs()
	})
}

// describeOnCurrentCRDs declares specs that run against the CRDs in crds/.
func describeOnCurrentCRDs(text string, labels Labels, specs func()) bool {
	return current.describeSpecs(text, labels, specs)
}

// describeOnBothReleases declares specs that run against both the current and the earlier CRDs.
//
//nolint:unparam // The result allows a call in a top-level var declaration.
func describeOnBothReleases(text string, labels Labels, specs func()) bool {
	describeOnCurrentCRDs(text, labels, specs)
	return earlier.describeSpecs(text+", with the earlier CRDs", labels, specs)
}

// describeOnOwnCluster declares specs, run in order, that alter or break their cluster.
//
//nolint:unparam // The result allows a call in a top-level var declaration.
func describeOnOwnCluster(text string, crds func() string, specs func()) bool {
	dedicated := &fixture{crdRelease: Current}
	return Describe(text, Ordered, ContinueOnFailure, func() {
		BeforeAll(func() { dedicated.startCluster(crds()) })
		BeforeEach(dedicated.activateFixture)
		specs()
	})
}
