package health_test

import (
	"context"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

// getWorkloads returns the workloads of "main", and asserts that the response contains no password from a
// container's environment or termination message.
func getWorkloads(b *Bridge) Object {
	GinkgoHelper()
	response := b.Get(mainPath + "/workloads")
	Expect(response).NotTo(ContainText(fakeoperator.Password))
	return response.ExpectSuccess()
}

func filterFailing(workloads Object) []Object {
	return slices.DeleteFunc(workloads.GetList("items"), func(item Object) bool {
		return item.GetString("state") != "failing"
	})
}

func haveFailure(workload string, failure Object) types.GomegaMatcher {
	return HaveFields(Object{"name": HavePrefix(workload), "state": "failing", "troubles.0": HaveFields(failure)})
}

func containText(text string) types.GomegaMatcher { return ContainSubstring(text) }

var _ = describeOnAllReleases("The workloads", Label("H4"), func() {
	It("of a running instance and its add-on are all ready, and those of a broken one come first with their cause",
		func() {
			startMain()
			ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main"))
			reconcileUntil(Siphon, "main-siphon", HaveAt("status.phase", "Running"))
			Expect(getWorkloads(bridge)).To(SatisfyAll(
				HaveEvery("items", "state", HaveEach(BeElementOf("ready", "complete"))),
				HaveEvery("items", "kind", ContainElements("Deployment", "StatefulSet", "Job")),
				HaveEvery("items", "ownerKind", ContainElements("GitLabCore", "Siphon")),
				HaveAt("rootPasswordCommand", HavePrefix("kubectl get secret main-gitlab-initial-root-password -o ")),
			))

			setAnnotation(Siphon, "main-siphon", fakeoperator.BehaviorAnnotation, fakeoperator.CrashLoop)
			runReconcilePasses(1)
			Expect(getWorkloads(bridge)).To(HaveAt("items.0", SatisfyAll(
				haveFailure("main-siphon", Object{"reason": "CrashLoopBackOff"}), HaveFields(Object{"ready": 0, "desired": 1}))))
		})
})

var _ = describeOnRelease(Current, "The cause of an outage", Label("H4"), func() {
	const web = "main-webservice-default"
	BeforeEach(startMain)

	DescribeTable("is named", func(behavior, workload string, failure Object) {
		setBehavior(behavior)
		runReconcilePasses(1)
		Expect(filterFailing(getWorkloads(bridge))).To(ContainElement(haveFailure(workload, failure)))
	},
		Entry("for a crash loop", fakeoperator.CrashLoop, web, Object{
			"container": "webservice", "reason": "CrashLoopBackOff", "exitCode": 1, "restarts": 7, "events.0.reason": "BackOff",
			"cause":   containText("keeps crashing"),
			"command": MatchRegexp(`^kubectl logs ` + web + `-\S+ -c webservice --previous -n team-`),
		}),
		Entry("for an OOM kill", fakeoperator.OOMKill, web,
			Object{"reason": "OOMKilled", "exitCode": 137, "cause": containText("out of memory")}),
		Entry("for an image", fakeoperator.ImagePull, web, Object{
			"reason": "ImagePullBackOff", "cause": containText("cannot be pulled"),
			"command": HavePrefix("kubectl describe pod "),
		}),
		Entry("for a Pod with no node", fakeoperator.Unschedulable, web, Object{
			"reason": "Unschedulable", "cause": containText("Insufficient"), "events.0.reason": "FailedScheduling",
		}),
		Entry("for an unbound claim", fakeoperator.UnboundClaim, "main-gitaly", Object{
			"cause": containText(`"repo-data-main-gitaly-0" is not bound`), "events.0.reason": "ProvisioningFailed",
		}),
		Entry("for a quota", fakeoperator.Quota, web,
			Object{"pod": nil, "reason": "FailedCreate", "cause": containText("exceeded quota")}),
		Entry("for a database that does not respond", fakeoperator.DatabaseDown, web, Object{
			"container": "dependencies", "init": true, "cause": containText("PostgreSQL"),
			"command": containText("-c dependencies"),
		}),
	)

	DescribeTable("is named for what a new Pod lacks, while the old one stays ready",
		func(path string, value any, cause string) {
			ns.SetField(Instance, "main", path, value)
			runReconcilePasses(2)
			Expect(filterFailing(getWorkloads(bridge))).To(ContainElement(haveFailure(web, Object{"cause": containText(cause)})))
		},
		Entry("a mounted Secret", "spec.redis.passwordSecretRef.name", "later", `The Secret "later" does not exist`),
		Entry("a mounted key", "spec.redis.passwordSecretRef.key", "typo", `has no key "typo"`),
		Entry("a variable's key", "spec.chart.values.global.extraEnvFrom.A.secretKeyRef", BuildSecretRef("redis", "typo"),
			`The Secret "redis" has no key "typo"`),
	)

	It("is named for a hook whose Pod is rejected", func() {
		setBehavior(fakeoperator.FailHooks)
		ns.SetField(Instance, "main", "spec.chart.values.edited", true)
		runReconcilePasses(2)
		Expect(filterFailing(getWorkloads(bridge))).
			To(ConsistOf(haveFailure("main-", Object{"cause": containText("serviceaccount")})))
	})

	It("is a failed migration Job, but not one of an earlier attempt", Label("H5"), func() {
		setBehavior(fakeoperator.FailMigrations)
		setVersion(formatVersion("3.0"))
		reconcileUntil(Instance, "main", haveReason("MigrationsJobFailed"))
		migration := haveFailure("main-migrations",
			Object{"container": "migrations", "exitCode": 1, "cause": containText("migration failed")})
		first := filterFailing(getWorkloads(bridge))
		Expect(first).To(ConsistOf(migration))

		ns.SetField(Instance, "main", "spec.chart.values.retry", 1)
		runReconcilePasses(4)
		Expect(filterFailing(getWorkloads(bridge))).
			To(ConsistOf(SatisfyAll(migration, Not(HaveAt("name", first[0]["name"])))))

		setVersion(crdRelease.InstanceVersion)
		reconcileUntil(Instance, "main", HaveAt("status.phase", "Running"))
		Expect(getWorkloads(bridge)).
			To(HaveEvery("items", "state", SatisfyAll(ContainElement("superseded"), Not(ContainElement("failing")))))
	})

	It("is never another instance's, and takes two rounds of requests that ask by label", Label("H5", "H6"), func() {
		ns.CreateObject(Instance, "main-2", buildDeployableSpec())
		setAnnotation(Instance, "main-2", fakeoperator.BehaviorAnnotation, fakeoperator.CrashLoop)
		setBehavior(fakeoperator.OOMKill)
		runReconcilePasses(2)
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxiedBridge.GetBody("/api/v1/cluster")
		Expect(EncodeJSON(getWorkloads(proxiedBridge))).To(SatisfyAll(containText("OOMKilled"), Not(containText("main-2"))))

		first := relay.MatchAll(
			relay.MatchNot(relay.MatchPath("/pods")),
			relay.MatchNot(relay.MatchPath("/events")),
			relay.MatchPath("/namespaces/"),
		)
		proxy.ClearRequests()
		defer proxy.AddInterceptor(first, relay.NewBarrier(6))()
		defer proxy.AddInterceptor(relay.MatchPath("/namespaces/"), relay.NewBarrier(2))()
		getWorkloads(proxiedBridge)
		Expect(proxy.ListRequests(relay.MatchPath("/namespaces/"))).To(HaveLen(8))
		Expect(proxy.ListRequests(relay.MatchPath("/pods"))[0].Query.Get("labelSelector")).To(containText("release=main"))
	})

	It("has no password of the spec, and no output of a probe", Label("H6", "C2"), func(ctx context.Context) {
		const inline, printed = "Tr0ub4dorHorseBattery7", "only-in-a-Secret"
		ns.SetField(Instance, "main", "spec.chart.values.password", inline)
		setBehavior(fakeoperator.CrashLoop)
		runReconcilePasses(2)
		pod := getWorkloads(bridge).GetString("items.0.troubles.0.pod")
		for _, message := range []string{
			"cannot use " + inline, "Readiness probe failed: connecting with " + printed,
			"(combined from similar events): Readiness probe failed: connecting with " + printed,
		} {
			Must(cluster.Client.CoreV1().Events(ns.Name).Create(ctx, &corev1.Event{
				GenerateName: "event-", Type: "Warning", Reason: "Unhealthy", Message: message,
				InvolvedObject: corev1.ObjectReference{Kind: "Pod", Namespace: ns.Name, Name: pod},
			}, metav1.CreateOptions{}))
		}
		Expect(EncodeJSON(getWorkloads(bridge))).
			To(SatisfyAll(containText("cannot use"), containText("probe failed"), Not(containText(inline)),
				Not(containText(printed))))
	})

	It("reports what the user may not list, and does not call that healthy", Label("H6"), func() {
		setBehavior(fakeoperator.CrashLoop)
		runReconcilePasses(1)
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule(), Siphon.BuildRule(), Orbit.BuildRule(),
			controlplane.NewRule("apps", []string{"deployments"}, "list"))
		Expect(getWorkloads(cluster.StartBridge(user))).To(HaveFields(Object{
			"items.0.name": web, "items.0.state": "pending",
			"unread": ConsistOf(containText("events"), containText("jobs"), containText("pods"), containText("statefulsets")),
		}))
	})

	It("is printed by check, which fails, and summarizes the setup checks in one line", Label("H10"), func() {
		runCheck := func(user *controlplane.User, code int) string {
			GinkgoHelper()
			session := RunProcess(NewCommand(GetBinaryPath(), "check", "main", "--kubeconfig",
				WriteKubeconfig(user.BuildKubeconfig(ns.Name))))
			Expect(session).To(gexec.Exit(code), "%s", session.Out.Contents())
			return string(session.Out.Contents())
		}
		Expect(runCheck(cluster.Admin, 0)).To(SatisfyAll(
			MatchRegexp(`^Set-up: \d+ checks passed on `), containText("main (ready)"), Not(containText("is served"))))

		setBehavior(fakeoperator.FailMigrations)
		setVersion(formatVersion("3.0"))
		reconcileUntil(Instance, "main", haveReason("MigrationsJobFailed"))
		Expect(runCheck(cluster.Admin, 1)).To(SatisfyAll(
			MatchRegexp(`FAIL +GitLabCore main \(failed\): A database migration failed`),
			containText("Run: kubectl logs main-migrations-"),
			containText("To retry"), Not(containText(fakeoperator.Password))))

		By("printing a Role that is all that the diagnosis needs")
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule(), Siphon.BuildRule(), Orbit.BuildRule())
		report, role, _ := strings.Cut(runCheck(user, 1), "\n---\n")
		Expect(report).To(containText("The diagnosis is not complete"))
		apply := NewCommand(cluster.Kubectl, "apply", "-f", "-", "--kubeconfig",
			WriteKubeconfig(cluster.Admin.BuildKubeconfig("")))
		apply.Stdin = strings.NewReader(role)
		Expect(RunProcess(apply)).To(gexec.Exit(0))
		Eventually(runCheck).WithArguments(user, 1).
			Should(SatisfyAll(containText("Run: kubectl logs"), Not(containText("not complete"))))

		By("failing for an add-on too")
		setVersion(crdRelease.InstanceVersion)
		ns.SetField(Instance, "main", "spec.clickhouse", nil)
		ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main"))
		reconcileUntil(Siphon, "main-siphon", haveReason("GitLabClickHouseNotConfigured"))
		Expect(runCheck(cluster.Admin, 1)).To(MatchRegexp(`FAIL +Siphon main-siphon \(failed\)`))
	})

	It("includes a command for the root password that works as printed", func() {
		command := NewCommand("sh", "-c",
			strings.Replace(getWorkloads(bridge).GetString("rootPasswordCommand"), "kubectl", cluster.Kubectl, 1))
		secret := Must(cluster.Client.CoreV1().Secrets(ns.Name).
			Get(context.Background(), "main-gitlab-initial-root-password", metav1.GetOptions{}))
		Expect(RunProcess(command).Out.Contents()).To(SatisfyAll(Not(BeEmpty()), Equal(secret.Data["password"])))
	})
})

var _ = describeOnAllReleases("A deletion", Label("H9"), func() {
	It("leaves exactly the claims and generated Secrets that were named before it", func() {
		startMain()
		ns.CreateObject(Instance, "other", buildDeployableSpec())
		runReconcilePasses(2)
		named := bridge.GetBody(mainPath + "/retained")
		Expect(named).To(HaveFields(Object{
			"volumeClaims": ConsistOf("repo-data-main-gitaly-0"), "unread": BeEmpty(),
			"secrets": SatisfyAll(ContainElements("main-rails-secret", "main-gitlab-initial-root-password"),
				HaveEach(HavePrefix("main-"))),
		}))
		Expect(bridge.Delete(mainPath + "?withAddons=true")).To(HaveStatus(202))
		runReconcilePasses(2)
		Expect(ns.ListNames(Instance)).To(ConsistOf("other"))
		Expect(bridge.GetBody(mainPath + "/retained")).To(Equal(named))
		Expect(cluster.StartBridge(cluster.CreateUser()).GetBody(mainPath + "/retained")).To(HaveAt("unread", HaveLen(2)))
	})
})
