package definitions_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

func TestDefinitions(t *testing.T) {
	RunSuite(t, "Definitions")
}

var (
	cluster *Cluster
	ns      *Namespace
	// installedSchemas is the schema that each kind was last given, as JSON.
	installedSchemas = map[Kind]string{}

	listPath, mainPath string
)

var _ = BeforeSuite(func() {
	cluster = StartCluster(Current.GetDirectory())
	for _, kind := range Kinds {
		installedSchemas[kind] = EncodeJSON(Current.ReadSchema(kind))
	}
})

// A spec starts with the current CRDs, unless it is labelled with the name of another release.
var _ = BeforeEach(func() {
	labels := CurrentSpecReport().Labels()
	switch {
	case slices.Contains(labels, Earlier.Name):
		installRelease(Earlier)
	case slices.Contains(labels, Unusual.Name):
		applySchema(Instance, Unusual.ReadSchema(Instance))
	default:
		installRelease(Current)
	}
	ns = cluster.CreateNamespace()
	listPath = ns.BuildPath("gitlabs")
	mainPath = ns.BuildPath("gitlabs/main")
})

func applySchema(kind Kind, schema Object) {
	GinkgoHelper()
	if installedSchemas[kind] != EncodeJSON(schema) {
		cluster.ApplySchema(kind, schema)
		installedSchemas[kind] = EncodeJSON(schema)
	}
}

func installRelease(crdRelease CRDRelease) {
	GinkgoHelper()
	for _, kind := range Kinds {
		applySchema(kind, crdRelease.ReadSchema(kind))
	}
}

func uninstallCRDs(kinds ...Kind) {
	GinkgoHelper()
	for _, kind := range kinds {
		Expect(cluster.RemoveCRD(kind.GetCRDName())).To(Succeed())
		delete(installedSchemas, kind)
	}
}

// specFieldsPrefix is the path prefix of the spec's fields in a schema.
const specFieldsPrefix = "properties.spec.properties."

// buildInstanceSchema returns the built-in instance schema with value set at path, relative to the spec's properties.
func buildInstanceSchema(path string, value any) Object {
	return Current.ReadSchema(Instance).With(specFieldsPrefix+path, value)
}

func buildMainBody() Object {
	return Current.BuildInstance().With("name", "main")
}

func dryRunCreate(bridge *Bridge, body Object) *Response {
	GinkgoHelper()
	return bridge.Post(listPath+"?dryRun=true", body)
}

// expectAfterRefresh asserts that attempt satisfies matcher within the 5 seconds that Bridge has to detect a CRD
// change (D2). Only an attempt that starts after the deadline can fail, so that a slow machine causes no failure.
func expectAfterRefresh[T any](attempt func() T, matcher types.GomegaMatcher) {
	GinkgoHelper()
	for deadline := time.Now().Add(5 * time.Second); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if matches, _ := matcher.Match(attempt()); matches {
			return
		}
	}
	Expect(attempt()).To(matcher, "five seconds after the CRD changed")
}

// getKindReport returns the entry for kind in the response of GET /api/v1/cluster.
func getKindReport(bridge *Bridge, kind Kind) Object {
	GinkgoHelper()
	for _, report := range bridge.GetBody("/api/v1/cluster").GetList("kinds") {
		if report.GetString("kind") == kind.Name {
			return report
		}
	}
	return nil
}

func haveDifference(field, change string) types.GomegaMatcher {
	return HaveAt("differences", ContainElement(HaveFields(Object{"field": field, "change": change})))
}

// getDocumentedSchema returns the schema of a kind's body in the OpenAPI document.
func getDocumentedSchema(bridge *Bridge, kind Kind) Object {
	GinkgoHelper()
	return bridge.GetBody("/openapi.json").GetObject("components.schemas." + kind.Schema)
}

var postRequests = relay.MatchAll(relay.MatchMethod(http.MethodPost), relay.MatchPath(Group))

func beInvalidAtPointers(pointers ...string) types.GomegaMatcher {
	return SatisfyAll(BeProblem(422, "invalid"), HaveEvery("errors", "pointer", ConsistOf(pointers)))
}
