package leaks_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	. "kubectl-bridge/e2e/harness"
)

func TestLeaks(t *testing.T) {
	RunSuite(t, "Leaks")
}

var cluster *Cluster

var _ = BeforeSuite(func() { cluster = StartCluster(Current.GetDirectory()) })

// part is an instance or add-on that kubectl has stored with credentials in it.
type part struct {
	*credentialGenerator
	kind Kind
	// key is the part's key in a draft.
	key, name, path string
	spec            Object
	// served contains the fields with credentials, with the masked values that a read must return.
	served Object
}

// fixture is an instance and its two add-ons.
type fixture struct {
	ns    *Namespace
	parts []*part
}

// newFixture creates the objects for caseIndex. The status, an event, a label and the last-applied annotation of
// each part also contain its credentials.
func newFixture(ns *Namespace, caseIndex int) fixture {
	name := fmt.Sprintf("case-%d", caseIndex)
	path := ns.BuildPath("gitlabs", name)
	clickhouse := Object{
		"database": "main", "username": "gitlab", "passwordSecretRef": BuildSecretRef("clickhouse", "password"),
	}
	s := fixture{ns: ns, parts: []*part{
		{kind: Instance, key: "gitlab", name: name, path: path,
			spec: Current.BuildInstance().With("orbitRef.name", name+"-orbit").With("clickhouse", clickhouse)},
		{kind: Siphon, key: "siphon", name: name + "-siphon", path: path + "/siphon", spec: Current.BuildSiphonSpec(name)},
		{
			kind: Orbit, key: "orbit", name: name + "-orbit", path: path + "/orbit",
			spec: Current.BuildOrbitSpec(name, name+"-siphon"),
		},
	}}
	for index, p := range s.parts {
		p.credentialGenerator = &credentialGenerator{RandomSource: NewRandomSource(caseIndex*len(s.parts) + index)}
		values := buildObjectPair(p.generateValues(p.IntN(4)))
		p.spec = p.spec.With("chart.values", values.stored)
		p.served = Object{"chart.values": values.served, "labels.deploy": Mask}
		switch p.kind {
		case Instance:
			p.spec = p.spec.With("clickhouse.url", p.generateURL("https"))
			p.served["clickhouse.url"] = Mask
		case Siphon:
			p.served["queue.url"] = Mask
			p.spec = p.spec.With("queue.url",
				PickRandom(p.RandomSource, p.generateURL("nats"), "nats://"+p.generateSecret([]string{""})+"@nats:4222"))
		}
		s.createPart(p)
	}
	return s
}

func (s fixture) createPart(p *part) {
	s.ns.CreateObject(p.kind, p.name, p.spec)
	// The last-applied annotation also has credentials that were removed from the spec. Only a message that contains
	// the whole object can quote those.
	former := &credentialGenerator{RandomSource: p.RandomSource}
	applied := p.spec.With("chart.values.former", buildObjectPair(former.generateValues(1)).stored)
	p.markers = append(p.markers, former.markers...)
	token := p.generateGitLabToken()
	stored := s.ns.SetField(p.kind, p.name, "metadata", Object{
		"labels":      Object{"deploy": token, "tier": "prod"},
		"annotations": Object{corev1.LastAppliedConfigAnnotation: EncodeJSON(s.ns.BuildManifest(p.kind, p.name, applied))},
	})
	p.spec = stored.GetObject("spec")
	// Remove the secrets that were generated but not stored.
	all := EncodeJSON(stored)
	p.secrets = slices.DeleteFunc(p.secrets, func(secret string) bool { return !strings.Contains(all, secret[:12]) })

	s.ns.SetStatus(p.kind, p.name,
		Object{"phase": "Failed", "conditions": []Object{BuildCondition("Initialized", p.buildQuotingMessage(), 1)}})
	event := &corev1.Event{
		Name: p.name, Type: corev1.EventTypeWarning, Reason: "RenderFailed", Message: p.buildQuotingMessage(),
		LastTimestamp: metav1.Now(),
		InvolvedObject: corev1.ObjectReference{
			APIVersion: stored.GetString("apiVersion"), Kind: p.kind.Name, Namespace: s.ns.Name, Name: p.name,
			UID: types.UID(stored.GetString("metadata.uid")),
		},
	}
	Must(cluster.Client.CoreV1().Events(s.ns.Name).Create(context.Background(), event, metav1.CreateOptions{}))
}

// buildDraft returns the body of a preview that changes each part.
func (s fixture) buildDraft(client Client) Object {
	draft := Object{}
	for _, p := range s.parts {
		draft[p.key] = client.GetBody(p.path).With("chart.values.previewed", true)
	}
	return draft
}

// assertNoLeakInText fails if text contains a credential marker, and prints the surrounding text.
func (s fixture) assertNoLeakInText(source, text string) {
	GinkgoHelper()
	for _, p := range s.parts {
		for _, marker := range p.markers {
			if index := strings.Index(text, marker); index >= 0 {
				Fail(fmt.Sprintf("%s contains the credential marker %s of %s:\n…%s…", source, marker, p.name,
					text[max(0, index-200):min(len(text), index+200)]))
			}
		}
	}
}

// assertNoLeak fails if response contains a credential, and otherwise returns it.
func (s fixture) assertNoLeak(response *Response) *Response {
	GinkgoHelper()
	s.assertNoLeakInText(response.Request, response.FormatHeadersAndBody())
	return response
}
