package api_test

import (
	"context"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// password is the credential in tests. It is long enough to be detected as the suffix of a token.
const password = "Tr0ub4dorHorseBattery7"

// highLatency is the round trip to a cluster in another region.
const highLatency = 40 * time.Millisecond

func buildMainBody() Object {
	return crdRelease.BuildInstance().With("name", "main")
}

func createMain() Object {
	GinkgoHelper()
	return ns.CreateObject(Instance, "main", crdRelease.BuildInstance())
}

func createMainAndSiphon() {
	GinkgoHelper()
	createMain()
	ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main"))
}

// createMainWithAddOns creates the instance "main", its Siphon, and a connected Orbit that references the Siphon.
func createMainWithAddOns() {
	GinkgoHelper()
	ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With("orbitRef.name", "main-orbit"))
	ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main"))
	ns.CreateObject(Orbit, "main-orbit", crdRelease.BuildOrbitSpec("main", "main-siphon"))
}

// withSpecEdit returns a copy of body with one spec change that is valid for every kind.
func withSpecEdit(body Object) Object {
	return body.With("chart.values.edited", true)
}

// createUserWithRules creates a user who has these permissions in the spec's namespace, and no others.
func createUserWithRules(rules ...rbacv1.PolicyRule) *controlplane.User {
	GinkgoHelper()
	user := cluster.CreateUser()
	if len(rules) > 0 {
		cluster.GrantPermissions(user, ns.Name, rules...)
	}
	return user
}

func startBridgeWithRules(rules ...rbacv1.PolicyRule) *Bridge {
	GinkgoHelper()
	return cluster.StartBridge(createUserWithRules(rules...))
}

// buildRulesForAllKinds returns RBAC rules for verbs on all three kinds. The default is every verb that Bridge uses.
func buildRulesForAllKinds(verbs ...string) []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{Instance.BuildRule(verbs...), Siphon.BuildRule(verbs...), Orbit.BuildRule(verbs...)}
}

// startUnauthenticatedBridge starts a Bridge with a token that the cluster rejects.
func startUnauthenticatedBridge() *Bridge {
	GinkgoHelper()
	return cluster.StartBridge(cluster.Admin.WithToken("nobody", "expired"))
}

// startIdleBridge starts a Bridge behind a recording proxy, waits for its startup requests, and clears the recording.
func startIdleBridge(flags ...string) (*Bridge, *relay.RecordingProxy) {
	GinkgoHelper()
	idle, proxy := cluster.StartBridgeWithProxy(cluster.Admin, flags...)
	Eventually(idle.GetOutput).Should(ContainSubstring("Acting as"))
	proxy.ClearRequests()
	return idle, proxy
}

// newDirectClient returns a Kubernetes client for kind with the credentials of user, which bypasses Bridge.
func newDirectClient(user *controlplane.User, kind Kind, namespace string) dynamic.ResourceInterface {
	return dynamic.NewForConfigOrDie(user.Config).Resource(kind.GetResource()).Namespace(namespace)
}

// dryRunCreate returns the API server's error for a dry run of creating an object with spec.
func dryRunCreate(kind Kind, spec Object) error {
	object := &unstructured.Unstructured{Object: ns.BuildManifest(kind, "probe", spec)}
	options := metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: "Strict"}
	_, err := ns.GetResourceClient(kind).Create(context.Background(), object, options)
	return err
}

// runKubectl runs the real kubectl as the admin, with the text as its input.
func runKubectl(input string, args ...string) {
	GinkgoHelper()
	kubeconfig := WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name))
	command := NewCommand(cluster.Kubectl, append(args, "--kubeconfig", kubeconfig)...)
	command.Stdin = strings.NewReader(input)
	session := RunProcess(command)
	Expect(session).To(gexec.Exit(0), string(session.Err.Contents()))
}

func encodeYAML(value any) string {
	return string(Must(yaml.Marshal(value)))
}

func parseYAML(text string) Object {
	GinkgoHelper()
	var object Object
	Expect(kjson.Unmarshal(Must(yaml.YAMLToJSON([]byte(text))), &object)).To(Succeed())
	return object
}

// addOn describes an add-on kind, for the specs that apply to both Siphon and Orbit.
type addOn struct {
	Kind
	segment   string
	nameLimit int
}

var (
	siphon = addOn{Kind: Siphon, segment: "siphon", nameLimit: 31}
	orbit  = addOn{Kind: Orbit, segment: "orbit", nameLimit: 44}
)

// describeAddOns declares specs for the Siphon, under both releases, and for the Orbit.
//
//nolint:unparam // The result allows a call in a top-level var declaration.
func describeAddOns(text string, labels Labels, specs func(addOn)) bool {
	describeOnBothReleases(text+" (Siphon)", labels, func() { specs(siphon) })
	return describeOnCurrentCRDs(text+" (Orbit)", labels, func() { specs(orbit) })
}

func (a addOn) getPathForInstance(instance string) string {
	return ns.BuildPath("gitlabs", instance, a.segment)
}

func (a addOn) getPath() string { return a.getPathForInstance("main") }

// getName returns the name that Bridge derives for the add-on of "main".
func (a addOn) getName() string { return "main-" + a.segment }

func (a addOn) buildBody() Object {
	if a == siphon {
		return crdRelease.BuildSiphon()
	}
	return crdRelease.BuildOrbit()
}

// createPrerequisites creates instance and, for an Orbit, the Siphon that it requires.
func (a addOn) createPrerequisites(instance string) {
	GinkgoHelper()
	ns.CreateObject(Instance, instance, crdRelease.BuildInstance())
	if a == orbit {
		ns.CreateObject(Siphon, "feed", crdRelease.BuildSiphonSpec(instance))
	}
}

// createObject creates the add-on directly in the cluster, without setting the instance's orbitRef.
func (a addOn) createObject(name, instance string) Object {
	GinkgoHelper()
	if a == siphon {
		return ns.CreateObject(Siphon, name, crdRelease.BuildSiphonSpec(instance))
	}
	return ns.CreateObject(Orbit, name, crdRelease.BuildOrbitSpec(instance, "feed"))
}
