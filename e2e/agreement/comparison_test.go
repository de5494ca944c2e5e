package agreement_test

import (
	"fmt"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// comparison sends specs of one subject to Bridge and to the API server, and counts outcomes and disagreements.
type comparison struct {
	subject
	schema        node
	ruleMessages  []string
	client        Client
	proxy         *relay.RecordingProxy
	outcomes      map[string]int
	disagreements []string
	// created contains the create cases, which compareValidate passes to `validate`.
	created []manifestCase
}

func newComparison(s subject) *comparison {
	resource := s.crdRelease.ReadSchema(s.kind)
	schema := resource.GetObject("properties.spec").Without("example")
	for _, link := range linkFields {
		schema = schema.Without("properties." + link)
	}
	return &comparison{subject: s, schema: schema, ruleMessages: collectRuleMessages(resource), outcomes: map[string]int{}}
}

// startBridge installs the subject's CRD, and starts a Bridge that has cached no other schema.
func (c *comparison) startBridge() {
	cluster.ApplySchema(c.kind, c.crdRelease.ReadSchema(c.kind))
	bridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
	c.client = bridge.WithoutSnapshotCheck().WithoutBodyValidation()
	c.proxy = proxy
}

func (c *comparison) newSpec(randomSource RandomSource, mutationCount int) node {
	spec := generateObject(randomSource, c.schema)
	mutateSpec(randomSource, spec, c.schema, mutationCount)
	return spec
}

// compareCase compares the dry runs of a create, or of a replace if stored is not nil.
func (c *comparison) compareCase(caseIndex int, ns *Namespace, spec node, stored Object) {
	fixSecretNames(spec, "")
	object := ns.BuildManifest(c.kind, c.objectName, nil)
	method := http.MethodPut
	path := ns.BuildPath(c.path)
	body := spec
	if stored != nil {
		object = stored
		body = mergeFields(spec, node{"generation": stored.GetValue("metadata.generation")})
	} else if c.kind == Instance {
		method = http.MethodPost
		path = ns.BuildPath("gitlabs")
		body = mergeFields(spec, node{"name": c.objectName})
	}
	object = mergeFields(object, node{"spec": mergeFields(spec, c.links)})

	c.proxy.ClearRequests()
	t := caseResult{spec: spec, schema: c.schema, server: c.sendDryRun(ns, object, stored != nil),
		bridge: c.client.SendRequest(method, path+"?dryRun=true", body)}
	t.wasForwarded = len(c.proxy.ListRequests(containsSpec, relay.MatchPath(c.kind.Plural))) > 0
	if stored == nil {
		c.created = append(c.created, manifestCase{object, t})
	}
	outcome, err := t.checkOutcome()
	if err != nil {
		c.disagreements = append(c.disagreements,
			fmt.Sprintf("case %d: %v\n  sent:   %s\n  stored: %s\n  server: %s\n  Bridge: %s",
				caseIndex, err, EncodeJSON(spec), EncodeJSON(stored.GetValue("spec")), strings.Join(t.server.Messages, " | "),
				t.bridge.Text))
		return
	}
	if outcome == accepted && stored != nil {
		asNew := mergeFields(ns.BuildManifest(c.kind, "new", nil), node{"spec": object["spec"]})
		if len(c.sendDryRun(ns, asNew, false).Constraints) > 0 {
			outcome = ratcheted
		}
	}
	c.outcomes[outcome]++
}

// assertAgreement fails on any disagreement, and if one of outcomes never occurred, since that outcome would be
// untested.
func (c *comparison) assertAgreement(outcomes ...string) {
	GinkgoHelper()
	AddReportEntry("outcomes", fmt.Sprint(c.outcomes, ", disagreements: ", len(c.disagreements)))
	if count := len(c.disagreements); count > 0 {
		Fail(fmt.Sprintf("%d disagreements, of which the first are:\n%s", count,
			strings.Join(c.disagreements[:min(count, 12)], "\n")))
	}
	for _, outcome := range outcomes {
		Expect(c.outcomes).To(HaveKey(outcome))
	}
}
