package advice_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	. "kubectl-bridge/e2e/harness"
)

func TestAdvice(t *testing.T) {
	RunSuite(t, "Advice")
}

const password = "Tr0ub4dorHorseBattery7"

var (
	cluster *Cluster
	bridge  *Bridge
	ns      *Namespace
)

var _ = BeforeSuite(func() {
	cluster = StartCluster(Current.GetDirectory())
	bridge = cluster.StartBridge(cluster.Admin)
})

var _ = BeforeEach(func() { ns = createPrerequisites(cluster.CreateNamespace()) })

// createPrerequisites creates the Secrets and the ServiceAccount that buildCompleteDraft references.
func createPrerequisites(ns *Namespace) *Namespace {
	for _, name := range []string{"postgresql", "redis", "clickhouse", "source", "sink", "datalake", "graph", "jwt"} {
		ns.CreateSecret(name, map[string]string{"password": password, "key": password})
	}
	account := &corev1.ServiceAccount{Name: "gitlab-manager"}
	Must(cluster.Client.CoreV1().ServiceAccounts(ns.Name).Create(context.Background(), account, metav1.CreateOptions{}))
	return ns
}

// buildCompleteDraft returns a draft of an instance with both add-ons that has no findings.
func buildCompleteDraft() Object {
	return Object{
		"gitlab": Current.BuildInstance().With("name", "main").With("version.version", "10.4.0").
			With("redis", Object{"host": "redis.example.com", "passwordSecretRef": BuildSecretRef("redis", "password")}).
			With("clickhouse", Object{
				"url": "http://clickhouse.example.com:8123", "database": "main", "username": "gitlab",
				"passwordSecretRef": BuildSecretRef("clickhouse", "password"),
			}),
		"siphon": Current.BuildSiphon(), "orbit": Current.BuildOrbit(),
	}
}

func buildInstanceDraft() Object {
	return buildCompleteDraft().Without("siphon", "orbit")
}

func withValues(draft Object, values string) Object {
	return draft.With("gitlab.chart.values", parseYAML(values))
}

// withValuesFrom adds an optional valuesFrom source to draft. It may override any value, and need not exist.
func withValuesFrom(draft Object) Object {
	return draft.With("gitlab.chart.valuesFrom", []Object{{"kind": "ConfigMap", "name": "more", "optional": true}})
}

func parseYAML(text string) (object Object) {
	if err := yaml.Unmarshal([]byte(text), &object); err != nil {
		panic(err) // Tables are built before Gomega can be used.
	}
	return object
}

// filterFindings removes the checks that passed, and the check "operator", because no Operator runs in this suite.
func filterFindings(checks []Object) []Object {
	return slices.DeleteFunc(checks, func(check Object) bool {
		return check.GetString("state") == "ok" || check.GetString("code") == "operator"
	})
}

func previewFindings(draft any) []Object {
	GinkgoHelper()
	return filterFindings(bridge.Post(ns.BuildPath("preview"), draft).ExpectSuccess().GetList("checks"))
}

func getStoredFindings(b *Bridge, name string) []Object {
	GinkgoHelper()
	return filterFindings(b.GetBody(ns.BuildPath("gitlabs", name, "checks")).GetList("items"))
}

// matchFinding matches a check by code, by pointer ("" for none) and by substrings of its message.
func matchFinding(code, pointer string, substrings ...string) types.GomegaMatcher {
	matchers := []types.GomegaMatcher{HaveAt("code", code), WithTransform(func(o Object) string {
		return o.GetString("pointer")
	}, Equal(pointer))}
	for _, substring := range substrings {
		matchers = append(matchers, HaveAt("message", ContainSubstring(substring)))
	}
	return SatisfyAll(matchers...)
}

// runShell runs line in bash in directory, with input on stdin and the real kubectl authenticated as the admin.
func runShell(directory, input, line string) *gexec.Session {
	GinkgoHelper()
	command := NewCommand("bash", "-o", "pipefail", "-c", `kubectl() { "$KUBECTL" "$@"; }; `+line)
	command.Env = append(command.Env, "KUBECTL="+cluster.Kubectl,
		"KUBECONFIG="+WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name)))
	command.Dir = directory
	command.Stdin = strings.NewReader(input)
	session := RunProcess(command)
	Expect(session).To(gexec.Exit(0), string(session.Err.Contents()))
	return session
}
