package leaks_test

import (
	"context"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// quotedPassword has no recognizable form, and the messages quote it without a key.
const quotedPassword = "Tr0ub4dorHorseBattery7"

func buildFailure(reason, message string, generation int64) Object {
	return BuildCondition("Initialized", message, generation).With("status", "False").With("reason", reason)
}

func buildStatus(phase string, conditions ...Object) Object {
	return Object{"phase": phase, "conditions": conditions}
}

// runCommand returns all output of a command.
func runCommand(ns *Namespace, args ...string) string {
	kubeconfig := WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name))
	session := RunProcess(NewCommand(GetBinaryPath(), append(args, "--kubeconfig", kubeconfig)...))
	return string(session.Out.Contents()) + string(session.Err.Contents())
}

var _ = Describe("An add-on's password that its instance's status quotes", Label("C2"), func() {
	var (
		ns     *Namespace
		bridge *Bridge
		proxy  *relay.RecordingProxy
		path   string
	)
	failedStatus := buildStatus("Failed", buildFailure("ApplyFailed", "cannot use "+quotedPassword, 1))
	isRedacted := SatisfyAll(ContainSubstring("cannot use <hidden-by-bridge>"), Not(ContainSubstring(quotedPassword)))
	addonRequests := relay.MatchPath("/siphons")
	BeforeEach(func() {
		ns = cluster.CreateNamespace()
		path = ns.BuildPath("gitlabs/main")
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main").With("chart.values.password", quotedPassword))
		ns.SetStatus(Instance, "main", failedStatus)
		bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin)
	})

	DescribeTable("is masked in the first response of a new process", func(send func(Client) *Response) {
		Expect(send(bridge.WithoutSnapshotCheck()).Text).To(isRedacted)
	},
		Entry("to a read", func(client Client) *Response { return client.Get(path) }),
		Entry("to a list", func(client Client) *Response { return client.Get(ns.BuildPath("gitlabs")) }),
		Entry("to a list of all namespaces", func(client Client) *Response { return client.Get("/api/v1/gitlabs") }),
		Entry("to a save", func(client Client) *Response {
			return client.Put(path, Current.BuildInstance().With("generation", 1).With("labels.tier", "prod"))
		}),
	)

	It("is masked on the stream, even if the add-on's watch is late", func() {
		proxy.AddInterceptor(
			relay.MatchAll(addonRequests, relay.IsWatch),
			func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
				<-r.Context().Done()
			},
		)
		stream := bridge.OpenWatch(ns.Name)
		defer stream.Close()
		Expect(stream.WaitForEvent(Instance, "snapshot").Data).To(HaveAt("items.0.info.health.detail", isRedacted))
		stream.WaitForEvent(Siphon, "snapshot")

		const rotated = "An0therHorseBattery8"
		ns.SetField(Siphon, "main-siphon", "spec.chart.values.password", rotated)
		ns.SetStatus(Instance, "main", buildStatus("Failed", buildFailure("ApplyFailed", "cannot use "+rotated, 1)))
		Expect(stream.WaitForEvent(Instance, "changed").Data).To(HaveAt("item.info.health.detail", "cannot use "+Mask))
	})

	DescribeTable("is masked by a command", func(args ...string) {
		Expect(runCommand(ns, args...)).To(isRedacted)
	},
		Entry("status", "status", "main"),
		Entry("wait", "wait", "main", "--timeout", "20s"),
	)

	It("is omitted with its message if the list of add-ons fails, and the health stays", func() {
		proxy.AddInterceptor(
			addonRequests,
			relay.RespondWithStatus(http.StatusInternalServerError, metav1.StatusReasonInternalError, "down"),
		)
		Expect(bridge.WithoutSnapshotCheck().Get(path)).To(SatisfyAll(Not(ContainText(quotedPassword)), HaveFields(Object{
			"info.health.state": "failed", "info.health.reason": "ApplyFailed",
			"info.health.detail": ContainSubstring("omitted"),
		})))
	})

	It("costs no request for a healthy instance, also after an upgrade and an earlier failure", func() {
		ns.SetField(Instance, "main", "spec.edition", "ce")
		ns.SetStatus(Instance, "main", buildStatus("Running",
			BuildCondition("Initialized", "rendered", 2), BuildCondition("Available", "all workloads are ready", 2),
			buildFailure("UpgradeComplete", "upgraded", 2).With("type", "Progressing"),
			buildFailure("MissingIntermediateChart", "no path", 1).With("type", "Upgradeable"),
			buildFailure("ListFailed", "no repository", 2).With("type", "UpgradeVersionsListed")))
		Expect(bridge.WithoutSnapshotCheck().GetBody(path)).To(HaveAt("info.health.state", "ready"))
		bridge.WithoutSnapshotCheck().GetBody(ns.BuildPath("gitlabs"))
		Expect(proxy.ListRequests(addonRequests)).To(BeEmpty())
	})
})

var _ = DescribeTable("A password that left the spec before Bridge started is in no old failure", Label("C2"),
	func(ctx context.Context, kind Kind, name, subpath, reason string) {
		ns := cluster.CreateNamespace()
		ns.CreateObject(Instance, "main", Current.BuildInstance())
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
		ns.SetField(kind, name, "spec.chart.values.password", quotedPassword)
		reportFailure := func(message string, generation int64) {
			ns.SetStatus(kind, name, buildStatus("Failed", buildFailure(reason, message, generation)))
			Must(cluster.Client.CoreV1().Events(ns.Name).Create(ctx, &corev1.Event{
				GenerateName: "event-", Type: corev1.EventTypeWarning, Reason: reason, Message: message,
				LastTimestamp:  metav1.Now(),
				InvolvedObject: corev1.ObjectReference{Kind: kind.Name, Namespace: ns.Name, Name: name},
			}, metav1.CreateOptions{}))
		}
		reportFailure("cannot use "+quotedPassword, 2)
		ns.SetField(kind, name, "spec.chart.values.password", nil)

		client := cluster.StartBridge(cluster.Admin).WithoutSnapshotCheck()
		path := ns.BuildPath("gitlabs/main")
		isOmitted := ContainSubstring("earlier spec")
		Expect(client.Get(path + subpath)).To(SatisfyAll(Not(ContainText(quotedPassword)), HaveFields(Object{
			"info.health.state": "waiting", "status.conditions.0.reason": reason,
			"status.conditions.0.message": isOmitted,
		})))
		Expect(client.GetBody(path + "/events")).To(HaveEvery("items", "message", ConsistOf(isOmitted)))
		Expect(runCommand(ns, "status", "main", "-o", "json")).
			To(SatisfyAll(ContainSubstring("waiting"), Not(ContainSubstring(quotedPassword))))

		By("preserving the text of a failure of the current spec")
		reportFailure("global.psql.host is required", 3)
		Expect(client.GetBody(path + subpath)).To(HaveAt("info.health.detail", "global.psql.host is required"))
		Expect(client.GetBody(path + "/events")).
			To(HaveEvery("items", "message", ConsistOf("global.psql.host is required", isOmitted)))
	},
	Entry("of an instance's render", Instance, "main", "", "RenderFailed"),
	Entry("of an instance's apply", Instance, "main", "", "ApplyFailed"),
	Entry("of an add-on's render", Siphon, "main-siphon", "/siphon", "RenderFailed"),
)

var _ = It("A password from valuesFrom is masked in a status that quotes it with its key", Label("C2"), func() {
	ns := cluster.CreateNamespace()
	ns.CreateObject(Instance, "main", Current.BuildInstance().With("chart.values.smtp.password", "it's-Zq7"))
	buildMessage := func(unknown, known string) string {
		return "near password: " + unknown + " in map[host:db password:" + unknown + "], after '" + known + "'"
	}
	failure := buildFailure("RenderFailed", buildMessage(quotedPassword, "it''s-Zq7"), 1)
	ns.SetStatus(Instance, "main", buildStatus("Failed", failure))
	Expect(cluster.StartBridge(cluster.Admin).GetBody(ns.BuildPath("gitlabs/main"))).
		To(HaveAt("info.health.detail", buildMessage(Mask, Mask)))
})
