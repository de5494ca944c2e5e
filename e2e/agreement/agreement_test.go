package agreement_test

import (
	"fmt"
	"maps"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	"k8s.io/apimachinery/pkg/runtime"

	. "kubectl-bridge/e2e/harness"
)

func TestAgreement(t *testing.T) {
	RunSuite(t, "Agreement")
}

var cluster *Cluster

var _ = BeforeSuite(func() { cluster = StartCluster(Current.GetDirectory()) })

// linkFields are written only by Bridge, so no test case sets them.
var linkFields = []string{"gitlabRef", "siphonRef", "orbitRef"}

// subject is a CRD under test, with the name, API path and link fields of its object.
type subject struct {
	crdRelease       CRDRelease
	kind             Kind
	objectName, path string
	links            node
}

var subjects = []subject{
	{
		crdRelease: Current, kind: Instance, objectName: "main", path: "gitlabs/main",
	},
	{
		crdRelease: Unusual, kind: Instance, objectName: "main", path: "gitlabs/main",
	},
	{
		crdRelease: Current, kind: Siphon, objectName: "main-siphon", path: "gitlabs/main/siphon",
		links: node{"gitlabRef": node{"name": "main"}},
	},
	{
		crdRelease: Current, kind: Orbit, objectName: "main-orbit", path: "gitlabs/main/orbit",
		links: node{"gitlabRef": node{"name": "main"}, "siphonRef": node{"name": "main-siphon"}},
	},
}

// createNamespace creates a namespace with the objects that the subject's object references.
func (s subject) createNamespace() *Namespace {
	ns := cluster.CreateNamespace()
	if s.kind != Instance {
		ns.CreateObject(Instance, "main", nil)
	}
	if s.kind == Orbit {
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
	}
	return ns
}

func mergeFields(spec, fields node) node {
	joined := maps.Clone(spec)
	maps.Copy(joined, fields)
	return joined
}

var _ = Describe("Bridge and the API server agree", Label("V1", "V2"), func() {
	for index, s := range subjects {
		Describe(fmt.Sprintf("on the %s %s", s.crdRelease.Name, s.kind.Name), func() {
			var caseCount int
			newCaseRandomSource := func(purpose, caseIndex int) RandomSource {
				return NewRandomSource(caseIndex<<8 | index<<4 | purpose)
			}
			BeforeEach(func() { caseCount = GetIntSetting("BRIDGE_AGREEMENT_CASES", 640) / len(subjects) / 2 })

			It("in creates, and so does validate", Label("M4"), func() {
				c := newComparison(s)
				ns := s.createNamespace()
				c.startBridge()
				for caseIndex := range caseCount {
					randomSource := newCaseRandomSource(0, caseIndex)
					c.compareCase(caseIndex, ns, c.newSpec(randomSource, randomSource.IntN(4)), nil)
				}
				c.compareValidate()
				c.assertAgreement(accepted, rejectedByBridge, rejectedByRule)
			})

			It("in replaces, including objects stored under a less strict CRD", func() {
				c := newComparison(s)
				cluster.ApplySchema(s.kind, Object{"type": "object", "properties": Object{"spec": FreeFormSchema}})
				namespaces := make([]*Namespace, (caseCount+4)/5)
				for caseIndex := range namespaces {
					randomSource := newCaseRandomSource(1, caseIndex)
					namespaces[caseIndex] = s.createNamespace()
					spec := c.newSpec(randomSource, randomSource.IntN(5))
					regenerateEmbeddedResources(randomSource, spec, c.schema)
					namespaces[caseIndex].CreateObject(s.kind, s.objectName, mergeFields(spec, s.links))
				}
				c.startBridge()

				for caseIndex := range caseCount {
					randomSource := newCaseRandomSource(2, caseIndex)
					ns := namespaces[caseIndex%len(namespaces)]
					stored := ns.GetObject(s.kind, s.objectName)
					spec := runtime.DeepCopyJSON(stored.GetObject("spec").Without(linkFields...))
					mutateSpec(randomSource, spec, c.schema, 1+randomSource.IntN(2))
					// Half of the saves start from Bridge's cached copy.
					if randomSource.RollOneIn(2) {
						c.client.GetBody(ns.BuildPath(s.path))
					}
					c.compareCase(caseIndex, ns, spec, stored)
				}
				c.assertAgreement(accepted, ratcheted, rejectedByBridge)
			})
		})
	}
})
