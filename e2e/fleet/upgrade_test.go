package fleet_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
)

var crdResource = schema.GroupVersionResource{
	Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions",
}

var _ = Describe("upgrade", Label("R4"), func() {
	It("shows the plan, and changes nothing in a dry run or without confirmation", func() {
		ns.CreateObject(Instance, "a", withBackups(buildMinimalSpec(Current)))
		installInstances("b")
		Expect(operator.RunPass(context.Background())).To(Succeed())
		ns.SetField(Instance, "b", "metadata.labels", Object{"app.kubernetes.io/managed-by": "Helm"})
		before := cluster.TakeSnapshot()

		stdout, _ := expectExit(0, startCommand("upgrade", "--all", "--to", "patch", "--dry-run", "--yes", "--allow-skipped"))
		Expect(splitNormalizedLines(stdout)).To(ContainElements(
			MatchRegexp(` a upgrade 10.2.0 10.2.2 \d+s ago$`),
			ContainSubstring(" b skip 10.2.0 10.2.2 - The instance is managed by Helm"),
		))
		stdout, _ = expectExit(0, startCommand("upgrade", "a", "--to", "latest", "--dry-run", "-o", "json"))
		Expect(parseJSON(stdout)).To(HaveFields(Object{"items.0.action": "upgrade", "items.0.to": nextMinor}))

		for cause, args := range map[string][]string{
			"Pass --yes":                {"a", "--to", "patch"},
			"b was named":               {"a", "b", "--to", "patch", "--dry-run"},
			"every instance is skipped": {"--all", "--to", "10.2.22", "--yes"},
			"no instance runs 1.2.2":    {"--all", "--to", "1.2.2", "--yes"},
			"no instances that match":   {"-l", "tier=none", "--to", "patch", "--yes"},
		} {
			_, stderr := expectExit(1, startCommand(append([]string{"upgrade"}, args...)...))
			Expect(stderr).To(ContainSubstring(cause))
		}
		Expect(cluster.TakeSnapshot()).To(Equal(before))
	})

	It("upgrades the others but fails if a named one is missing, pins with --pin, and skips the done ones",
		Label("R6"), func() {
			ns.CreateObject(Instance, "channel",
				buildMinimalSpec(Current).With("version", Object{"type": "Patch", "minor": "10.2"}))
			installInstances("a")
			runOperator(operator)
			stdout, stderr := expectExit(1, startCommand("upgrade", "a", "absent", "--to", "patch", "--yes", "-o", "json"))
			Expect(stderr).To(ContainSubstring("absent was named"))
			Expect(parseJSON(stdout)).
				To(SatisfyAll(HaveAt("ok", false), HaveEvery("items", "state", HaveExactElements("done", "skipped"))))

			stdout, _ = expectExit(0, startCommand("upgrade", "a", "channel", "--to", "patch"))
			Expect(stdout).To(HaveSuffix("2 done.\n"))

			expectExit(0, startCommand("upgrade", "channel", "--to", nextMinor, "--pin", "--yes"))
			Expect(ns.GetObject(Instance, "channel")).
				To(HaveFields(Object{"spec.version": Object{"type": "Static", "version": nextMinor}, "status.version": nextMinor}))
		})

	It("skips an instance whose add-on has failed, and fails if one in progress ends below the version", func() {
		installInstances("a", "b")
		ns.CreateObject(Siphon, "feed", Current.BuildSiphonSpec("a"))
		reconcileUntil(Siphon, "feed",
			HaveEvery("status.conditions", "reason", ContainElement("GitLabClickHouseNotConfigured")))
		setVersion("b", lastPatch)
		stdout, stderr := expectExit(1, startCommand("upgrade", "--all", "--to", nextMinor, "--dry-run"))
		Expect(stdout).To(ContainSubstring(`Siphon "feed" is not healthy (failed)`))
		Expect(stderr).To(ContainSubstring("/b does not reach " + nextMinor))
	})

	It("is blocked by a channel's upgrade that has failed, and suggests -n if -A finds no permitted namespace",
		Label("R6"), func() {
			ns.CreateObject(Instance, "channel", buildMinimalSpec(Current).With("version", Object{"type": "Latest"}))
			rejected := BuildCondition("Initialized", "\u009b2J", 1).With("status", "False").With("reason", "HooksFailed")
			ns.SetStatus(Instance, "channel", Object{"phase": "Preparing", "version": initialVersion, "targetVersion": nextMinor,
				"conditions": []Object{rejected}})
			stdout, _ := expectExit(1, startCommand("upgrade", "--all", "--to", "patch", "--dry-run", "-o", "json"))
			Expect(parseJSON(stdout)).To(HaveAt("items.0.action", "blocked"))
			stdout, _ = expectExit(0, startCommand("status", "-o", "json"))
			Expect(stdout).To(ContainSubstring(`\u009b2J`))

			_, stderr := expectExit(1, startCommandAsUser(cluster.CreateUser(), "upgrade", "--all", "-A", "--to", "patch"))
			Expect(stderr).To(ContainSubstring("specify one with -n"))
		})

	It("lists each namespace separately for a user who may not list across the cluster", Label("R9"), func() {
		other := newNamespace()
		user := cluster.CreateUser()
		other.CreateObject(Instance, "b", buildMinimalSpec(Current))
		installInstances("a")
		runOperator(Must(fakeoperator.New(cluster.Admin.Config, fakeoperator.Options{Interval: operatorInterval})))
		Eventually(func() Object { return other.GetObject(Instance, "b") }).Should(HaveAt("status.phase", "Running"))
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "list"))
		for _, namespace := range []*Namespace{ns, other} {
			cluster.GrantPermissions(user, namespace.Name, Instance.BuildRule("get", "list", "watch", "patch"))
		}
		stdout, stderr := expectExit(0,
			startCommandAsUser(user, "upgrade", "--all", "-A", "--to", "patch", "--batch", "2", "--yes"))
		Expect(stdout).To(SatisfyAll(ContainSubstring("you may not list CronJobs"), HaveSuffix("2 done.\n")))
		Expect(stderr).To(ContainSubstring("only the namespaces in which you may"))
	})

	// switchToRelease moves the spec to a new cluster with the CRDs of release and a running instance "main".
	switchToRelease := func(release CRDRelease) {
		GinkgoHelper()
		DeferCleanup(func(previous *Cluster) { cluster = previous }, cluster)
		cluster = StartCluster(release.GetDirectory())
		ns = newNamespace()
		operator = Must(fakeoperator.New(cluster.Admin.Config, fakeoperator.Options{Interval: operatorInterval}))
		ns.CreateObject(Instance, "main", buildMinimalSpec(release))
		installInstances()
	}

	It("skips if the Operator lists no available versions, and waits although an add-on kind is not served",
		Label("R3"), func(ctx context.Context) {
			switchToRelease(Earlier)
			_, stderr := expectExit(1, startCommand("upgrade", "main", "--to", "patch", "--yes"))
			Expect(stderr).To(ContainSubstring("lists no available versions"))

			Expect(cluster.Dynamic.Resource(crdResource).Delete(ctx, Orbit.GetCRDName(), metav1.DeleteOptions{})).To(Succeed())
			Eventually(func() error {
				_, err := ns.GetResourceClient(Orbit).List(ctx, metav1.ListOptions{})
				return err
			}).Should(HaveOccurred())
			stdout, _ := expectExit(0, startCommand("wait", "main"))
			Expect(stdout).To(HaveSuffix("is ready at 10.2.0.\n"))
		})

	It("uses GitLab version numbers if the Operator does", func() {
		switchToRelease(Latest)
		runOperator(operator)
		_, stderr := expectExit(1, startCommand("upgrade", "main", "--to", lastPatch, "--yes"))
		Expect(stderr).To(ContainSubstring("is a version of the chart"))
		expectExit(0, startCommand("upgrade", "main", "--to", "patch", "--yes"))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("status.version", "19.2.2"))
	})
})
