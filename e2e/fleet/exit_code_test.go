package fleet_test

import (
	"context"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
)

func haveCondition(reason string) OmegaMatcher {
	return HaveEvery("status.conditions", "reason", ContainElement(reason))
}

// crashAfterUpgrade upgrades an instance to version, and then makes its workloads fail.
func crashAfterUpgrade(name, version string) {
	GinkgoHelper()
	setVersion(name, version)
	reconcileUntil(Instance, name, HaveAt("status.version", version))
	setBehavior(name, fakeoperator.CrashLoop)
	reconcileUntil(Instance, name, haveCondition("WorkloadsNotReady"))
}

var _ = Describe("The exit code of upgrade", Label("R4"), func() {
	DescribeTable("is 1, and nothing starts, while an upgraded instance is down", Label("R6"), func(reached, to string) {
		installInstances("canary", "production")
		crashAfterUpgrade("canary", reached)
		stdout, _ := expectExit(1, startCommand("upgrade", "--all", "--to", to, "--yes", "--allow-skipped"))
		Expect(splitNormalizedLines(stdout)).To(ContainElement(ContainSubstring(" canary blocked " + reached)))
		Expect(getRequestedVersions()).To(Equal([]string{reached, initialVersion}))
	},
		Entry("at the version", lastPatch, lastPatch),
		Entry("at the last patch", lastPatch, "patch"),
		Entry("below the new meaning of latest", nextMinor, "latest"),
	)

	It("is 1 after the others are upgraded if an instance is skipped, unless that is allowed", func() {
		installInstances("flux", "plain", "unhealthy")
		ns.SetField(Instance, "flux", "metadata.labels", Object{"kustomize.toolkit.fluxcd.io/name": "apps"})
		setBehavior("unhealthy", fakeoperator.CrashLoop)
		reconcileUntil(Instance, "unhealthy", haveCondition("WorkloadsNotReady"))
		runOperator(operator)

		_, stderr := expectExit(1, startCommand("upgrade", "--all", "--to", "patch", "--dry-run"))
		Expect(stderr).To(ContainSubstring("skips 2 of 3 instances"))
		stdout, stderr := expectExit(1, startCommand("upgrade", "--all", "--to", "patch", "--yes", "-o", "json"))
		Expect(parseJSON(stdout)).To(HaveFields(Object{"ok": false, "message": "1 done, 2 skipped."}))
		Expect(stderr).To(ContainSubstring("--allow-skipped"))
		Expect(getRequestedVersions()).To(Equal([]string{initialVersion, lastPatch, initialVersion}))

		stdout, _ = expectExit(0, startCommand("upgrade", "--all", "--to", "patch", "--allow-skipped", "-o", "json"))
		Expect(parseJSON(stdout)).To(HaveAt("ok", true))

		By("doing the same through the API")
		bridge := cluster.StartBridge(cluster.Admin)
		Expect(startRollout(bridge, buildRolloutBody(bridge, 1)).waitForEnd()).To(HaveAt("ok", false))
		Expect(startRollout(bridge, buildRolloutBody(bridge, 1).With("allowSkipped", true)).waitForEnd()).
			To(HaveAt("ok", true))
	})

	It("is 1 for a pinned image, also at the target, while a single upgrade warns", Label("H7", "F10"), func() {
		ns.CreateObject(Instance, "pinned", buildMinimalSpec(Current).With("chart.values.global.gitlabVersion", "19.2.0"))
		installInstances("plain")
		for _, to := range []string{"patch", initialVersion} {
			stdout, _ := expectExit(1, startCommand("upgrade", "--all", "--to", to, "--dry-run"))
			Expect(splitNormalizedLines(stdout)).To(ContainElement(MatchRegexp(` pinned skip .* global\.gitlabVersion pins`)))
		}

		bridge := cluster.StartBridge(cluster.Admin)
		Expect(bridge.Get(ns.BuildPath("gitlabs/pinned/checks")).ExpectSuccess().GetList("items")).
			To(ContainElement(HaveFields(Object{"code": "pinned-image", "pointer": "/chart/values/global/gitlabVersion"})))
		response := bridge.Post(ns.BuildPath("gitlabs/pinned/upgrade"), Object{"version": lastPatch})
		Expect(response).To(HaveStatus(200))
		Expect(response.Header.Values("Warning")).To(ConsistOf(ContainSubstring("pins the webservice, Workhorse")))
		Expect(bridge.Post(ns.BuildPath("gitlabs/plain/upgrade"), Object{"version": lastPatch}).Header).
			NotTo(HaveKey("Warning"))
	})

	It("is 1 for a repeated selector or target", func() {
		_, stderr := expectExit(1, startCommand("upgrade", "-l", "wave=canary", "-l", "team=a", "--to", "patch"))
		Expect(stderr).To(SatisfyAll(ContainSubstring(`already set to "wave=canary"`), ContainSubstring("commas")))
		_, stderr = expectExit(1, startCommand("upgrade", "--all", "--to", "patch", "--to", "latest"))
		Expect(stderr).To(ContainSubstring(`already set to "patch"`))
		expectExit(1, startCommand("status", "-l", "wave=canary", "--selector", "team=a"))
	})
})

var _ = Describe("A failed rollout to latest", Label("R6"), func() {
	It("prints commands that finish it at the same versions, and start nothing before the failure is fixed", func() {
		ns.CreateObject(Instance, "b", buildMinimalSpec(Current).With("version.version", nextMinor))
		installInstances("a", "c")
		setBehavior("b", fakeoperator.FailMigrations)
		runOperator(operator)
		_, stderr := expectExit(1, startCommand("upgrade", "--all", "--to", "latest", "--yes"))
		_, script, _ := strings.Cut(stderr, "To resume to the same versions:\n")
		script, _, _ = strings.Cut(script, "\nerror:")
		Expect(script).To(HavePrefix("  kubectl bridge upgrade a --to " + nextMinor))
		// The shell function replaces kubectl's plugin dispatch.
		resume := []string{"-c", `kubectl() { shift; "$0" "$@"; }` + "\n" + script, GetBinaryPath()}

		expectExit(1, StartProcess(NewCommand("bash", resume...)))
		Expect(getRequestedVersions()).To(Equal([]string{nextMinor, "10.4.1", initialVersion}))
		setBehavior("b", nil)
		Eventually(func() Object { return ns.GetObject(Instance, "b") }).Should(HaveAt("status.version", "10.4.1"))
		expectExit(0, StartProcess(NewCommand("bash", resume...)))
		Expect(getRequestedVersions()).To(Equal([]string{nextMinor, "10.4.1", nextMinor}))
	})

	It("is planned again with a version for each instance", Label("R8"), func() {
		installInstances("a", "b")
		bridge := cluster.StartBridge(cluster.Admin)
		items := getPlanItems(bridge, buildPlanRequest("latest", "a", "b").With("instances.0.to", initialVersion))
		Expect(items).To(HaveKeyWithValue("a", haveDecision("done", nil, "already runs")))
		Expect(items).To(HaveKeyWithValue("b", haveDecision("upgrade", nextMinor, "")))
		Expect(bridge.Post(planPath, buildPlanRequest("latest", "a").With("instances.0.to", "patch"))).
			To(BeInvalidAt("body.instances[0].to"))
	})
})

var _ = Describe("A running rollout", Label("R5"), func() {
	var bridge *Bridge
	BeforeEach(func() {
		installInstances("a", "b")
		bridge = cluster.StartBridge(cluster.Admin)
	})

	It("skips an instance whose add-on has failed since the plan, if a single upgrade warns", Label("R7", "H7"), func() {
		body := buildRolloutBody(bridge, 1).With("allowSkipped", true)
		ns.CreateObject(Siphon, "feed", Current.BuildSiphonSpec("a"))
		reconcileUntil(Siphon, "feed", haveCondition("GitLabClickHouseNotConfigured"))
		runOperator(operator)
		r := startRollout(bridge, body)
		Expect(r.waitForEnd()).To(HaveAt("ok", false))
		Expect(r.getStates()).
			To(HaveFields(Object{"a": beInState("skipped", `Siphon "feed" is not healthy`), "b": beInState("done", "")}))
		Expect(getRequestedVersions()).To(Equal([]string{initialVersion, lastPatch}))

		response := bridge.Post(ns.BuildPath("gitlabs/a/upgrade?dryRun=true"), Object{"version": lastPatch})
		Expect(response.Header.Values("Warning")).To(ConsistOf(ContainSubstring(`Siphon \"feed\" is not healthy`)))
	})

	It("waits until another client's upgrade is confirmed, and reports if that instance becomes unavailable",
		func(ctx context.Context) {
			body := buildRolloutBody(bridge, 1)
			setVersion("a", nextMinor)
			r := startRollout(bridge, body)
			reconcileUntil(Instance, "a", HaveAt("status.version", nextMinor))
			Eventually(r.getStates).Should(HaveAt("a", beInState("upgrading", "confirm")))
			Expect(getRequestedVersions()).To(Equal([]string{nextMinor, initialVersion}))

			setBehavior("b", fakeoperator.SlowMigrations)
			Expect(operator.RunPass(ctx)).To(Succeed())
			Eventually(r.getStates).
				Should(HaveFields(Object{"a": beInState("skipped", "Another client"), "b": beInState("upgrading", "")}))
			setBehavior("a", fakeoperator.CrashLoop)
			reconcileUntil(Instance, "a", haveCondition("WorkloadsNotReady"))
			Eventually(r.getStates).Should(HaveAt("a", beInState("upgrading", "Waiting for the workloads")))
		})

	It("fails if an instance that an earlier run upgraded becomes unavailable", func(ctx context.Context) {
		setVersion("a", lastPatch)
		reconcileUntil(Instance, "a", HaveAt("status.version", lastPatch))
		Expect(buildRolloutBody(bridge, 1)).To(HaveAt("items.0", haveDecision("follow", lastPatch, "confirm")))
		Expect(operator.RunPass(ctx)).To(Succeed())

		r := startRollout(bridge, buildRolloutBody(bridge, 1))
		Eventually(r.getStates).Should(HaveFields(Object{"a": beInState("done", ""), "b": beInState("upgrading", "")}))
		setBehavior("a", fakeoperator.FailRender)
		runOperator(operator)
		Expect(r.waitForEnd()).To(HaveAt("ok", false))
		Expect(r.getStates()).To(HaveAt("a", beInState("failed", "")))
	})
})

var _ = It("names the overriding cluster and identity in the plan and in commands, but no token",
	Label("R4", "H4"), func() {
		installInstances("a")
		setBehavior("a", fakeoperator.CrashLoop)
		reconcileUntil(Instance, "a", haveCondition("WorkloadsNotReady"))
		const token = "made-up-token"
		kubeconfig := cluster.Admin.BuildKubeconfig(ns.Name)
		current := kubeconfig.Contexts[kubeconfig.CurrentContext]
		server := kubeconfig.Clusters[current.Cluster].Server
		overrides := []string{
			"--cluster", current.Cluster, "--server", server, "--user", current.AuthInfo,
			"--as", "jane", "--as-group", "system:masters", "--as-group", "auditors",
		}
		arguments := append([]string{"--token", token}, overrides...)

		plan, planErrors := expectExit(1, startCommand(append([]string{"upgrade", "a", "--to", "patch"}, arguments...)...))
		Expect(plan).To(MatchRegexp(`Plan for \S+ with \Q%s\E:`, strings.Join(overrides, " ")))
		status, _ := expectExit(0, startCommand(append([]string{"status", "a"}, arguments...)...))
		Expect(status).To(MatchRegexp(`kubectl logs .* \Q%s\E\n`, strings.Join(overrides, " ")))
		Expect(plan + planErrors + status).NotTo(ContainSubstring(token))
	})
