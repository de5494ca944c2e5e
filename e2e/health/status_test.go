package health_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
)

var _ = describeOnAllReleases("An instance's health", Label("H1"), func() {
	It("follows its lifecycle, consistently in reads, lists and the stream", func() {
		stream := bridge.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")
		expectHealth := func(state, summary, reconciled string) {
			GinkgoHelper()
			read := bridge.GetBody(mainPath)
			Expect(read).To(SatisfyAll(haveHealth(state, summary), HaveAt("info.reconciled", reconciled)))
			Expect(bridge.GetBody(ns.BuildPath("gitlabs"))).To(HaveAt("items.0.info", read.GetValue("info")))
			Eventually(func() Object {
				return stream.WaitForEvent(Instance, "changed").Data
			}).Should(HaveAt("item.info", read.GetValue("info")))
		}
		bridge.Post(ns.BuildPath("gitlabs"), buildDeployableSpec().With("name", "main")).ExpectSuccess()
		expectHealth("waiting", "not responded yet", "never")
		runReconcilePasses(1)
		expectHealth("progressing", "workloads", "current")
		runReconcilePasses(1)
		expectHealth("ready", "Up and running", "current")
		bridge.Put(mainPath, bridge.GetBody(mainPath).With("chart.values.edited", true)).ExpectSuccess()
		expectHealth("waiting", "latest change", "stale")
		bridge.Delete(mainPath + "?withAddons=true").ExpectSuccess()
		expectHealth("deleting", "Being deleted", "stale")
	})

	It("is unavailable after 15 minutes of an outage, and reports since when", func() {
		startMain()
		setBehavior(fakeoperator.OOMKill)
		setAnnotation(Instance, "main", fakeoperator.DownForAnnotation, "3h")
		runReconcilePasses(1)
		read := bridge.GetBody(mainPath)
		Expect(read).To(SatisfyAll(haveHealth("unavailable", "15 minutes"), HaveAt("status.phase", "Preparing")))
		Expect(time.Parse(time.RFC3339, read.GetString("info.health.since"))).
			To(BeTemporally("~", time.Now().Add(-3*time.Hour), time.Minute))
	})

	DescribeTable("is failed, regardless of the phase", func(behavior, phase, summary string) {
		startMain()
		setBehavior(behavior)
		ns.SetField(Instance, "main", "spec.chart.values.edited", true)
		runReconcilePasses(2)
		Expect(bridge.GetBody(mainPath)).To(SatisfyAll(
			haveHealth("failed", summary), HaveFields(Object{"status.phase": phase, "info.health.detail": Not(BeEmpty())})))
	},
		Entry("if the values do not render", fakeoperator.FailRender, "Failed", "do not render. GitLab is still serving"),
		Entry("if a hook fails", fakeoperator.FailHooks, "Preparing", "hooks failed. GitLab is still serving"),
		Entry("if the cluster rejects an object", fakeoperator.FailApply, "Preparing",
			"chart's objects. GitLab may still be serving"),
	)

	It("reports that an instance which never rendered is not serving", func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance())
		runReconcilePasses(1)
		Expect(bridge.GetBody(mainPath)).To(haveHealth("failed", "GitLab is not serving yet"))
	})

	Describe("in an upgrade", Label("H2"), func() {
		BeforeEach(startMain)

		It("names the target and each step, and is ready as soon as it has ended", func() {
			setVersion(formatVersion("3.0"))
			Expect(bridge.GetBody(mainPath)).
				To(SatisfyAll(haveHealth("waiting", ""), HaveAt("info.health.target", formatVersion("3.0"))))
			for index, step := range []string{
				"RunningPreMigrations", "UpgradingRails", "RunningPostMigrations", "RollingOutWorkloads",
				"WaitingForBatchedMigrations",
			} {
				reconcileUntil(Instance, "main", haveReason(step))
				read := bridge.GetBody(mainPath)
				Expect(read).To(SatisfyAll(haveHealth("progressing", "Upgrading to "+formatVersion("3.0")),
					HaveFields(Object{"info.reconciled": "current", "info.health.step": step})))
				Expect(read.GetFieldValues("info.health.steps", "state")[index]).To(Equal("current"))
			}
			reconcileUntil(Instance, "main", haveReason("UpgradeComplete"))
			Expect(bridge.GetBody(mainPath)).To(SatisfyAll(haveHealth("ready", ""), HaveAt("info.health.target", nil)))
		})

		DescribeTable("is failed, explains how to retry, and is ready once the version is reverted",
			func(behavior, reason string, step any) {
				setBehavior(behavior)
				setVersion(formatVersion("3.0"))
				reconcileUntil(Instance, "main", haveReason(reason))
				Expect(bridge.GetBody(mainPath)).To(SatisfyAll(haveHealth("failed", "GitLab is still serving"), HaveFields(Object{
					"info.reconciled": "current", "info.health.target": formatVersion("3.0"), "info.health.step": step,
					"info.health.advice": ContainSubstring("To retry"),
				})))

				setVersion(crdRelease.InstanceVersion)
				reconcileUntil(Instance, "main", HaveAt("status.phase", "Running"))
				Expect(bridge.GetBody(mainPath)).To(SatisfyAll(haveHealth("ready", ""), haveReason(reason)))
			},
			Entry("after a failed migration", fakeoperator.FailMigrations, "MigrationsJobFailed", "RunningPreMigrations"),
			Entry("with no upgrade path", fakeoperator.NoUpgradePath, "MissingIntermediateChart", nil),
		)

		It("is failed although it runs the target, if the background migrations could not be checked", func() {
			setBehavior(fakeoperator.FailBatchedMigrations)
			setVersion(formatVersion("3.0"))
			reconcileUntil(Instance, "main", haveReason("BatchedMigrationsCheckFailed"))
			runReconcilePasses(1)
			Expect(bridge.GetBody(mainPath)).To(SatisfyAll(haveHealth("failed", "background migrations"),
				HaveFields(Object{"status.phase": "Running", "status.version": formatVersion("3.0")})))
		})
	})
})

var _ = describeOnRelease(Latest, "Health", Label("H1"), func() {
	It("is not changed by a False condition that is not a failure", Label("H2"), func() {
		startMain()
		setBehavior(fakeoperator.VersionsUnlisted)
		ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main").With("version.chartVersion", "1.2.0"))
		reconcileUntil(Siphon, "main-siphon", HaveAt("status.phase", "Running"))
		for _, path := range []string{mainPath, mainPath + "/siphon"} {
			Expect(bridge.GetBody(path)).
				To(SatisfyAll(haveHealth("ready", ""), HaveEvery("status.conditions", "status", ContainElement("False"))))
		}
		Expect(bridge.GetBody(mainPath)).To(HaveAt("info.version.unlisted", Not(BeEmpty())))
	})

	It("is failed for a lower version, which the Operator rejects", func() {
		startMain()
		setVersion(formatVersion("1.3"))
		runReconcilePasses(2)
		Expect(bridge.GetBody(mainPath)).
			To(haveHealth("failed", "does not support a downgrade. GitLab is still serving"))
		Expect(bridge.Post(mainPath+"/upgrade", Object{"version": formatVersion("1.3")})).To(BeInvalidAt("body.version"))

		for _, lower := range []Object{{"chartVersion": "10.1.3"}, {"type": "Patch", "minor": "19.1"}} {
			ns.SetField(Instance, "main", "spec.version", nil)
			ns.SetField(Instance, "main", "spec.version", lower)
			runReconcilePasses(2)
			Expect(bridge.GetBody(mainPath)).To(haveHealth("failed", "does not support a downgrade"), EncodeJSON(lower))
		}
	})

	It("distinguishes a waiting add-on from one that requires user action", func() {
		siphonPath := mainPath + "/siphon"
		ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main"))
		reconcileUntil(Siphon, "main-siphon", haveReason("GitLabNotFound"))
		Expect(bridge.GetBody(siphonPath)).To(haveHealth("failed", "instance does not exist"))

		ns.CreateObject(Instance, "main", buildDeployableSpec())
		setBehavior(fakeoperator.SlowStart)
		runReconcilePasses(3)
		Expect(bridge.GetBody(siphonPath)).To(haveHealth("progressing", "Waiting for the instance"))

		setBehavior(nil)
		reconcileUntil(Siphon, "main-siphon", HaveAt("status.phase", "Running"))
		setAnnotation(Siphon, "main-siphon", fakeoperator.BehaviorAnnotation, fakeoperator.FailTables)
		runReconcilePasses(1)
		Expect(bridge.GetBody(siphonPath)).To(haveHealth("failed", "table"))

		ns.SetField(Instance, "main", "spec.clickhouse", nil)
		reconcileUntil(Siphon, "main-siphon", haveReason("GitLabClickHouseNotConfigured"))
		Expect(bridge.GetBody(siphonPath)).To(haveHealth("failed", "no ClickHouse"))
	})

	It("becomes unavailable on an open stream when the time has passed, with no write", Label("H3"), func() {
		ns.CreateObject(Instance, "main", buildDeployableSpec())
		stream := bridge.OpenWatch(ns.Name)
		stream.WaitForEvent(Instance, "snapshot")
		transitionTime := time.Now().Add(-15*time.Minute + 4*time.Second).UTC().Format(time.RFC3339)
		notReady := BuildCondition("Available", "", 1).With("status", "False").With("lastTransitionTime", transitionTime)
		ns.SetStatus(Instance, "main", Object{"phase": "Preparing", "conditions": []Object{notReady}})
		Expect(stream.WaitForEvent(Instance, "changed").Data.GetObject("item")).To(haveHealth("progressing", ""))
		Expect(stream.WaitForEvent(Instance, "changed").Data.GetObject("item")).To(haveHealth("unavailable", ""))
	})

	It("includes the address and the edition that the chart values make effective", Label("H11"), func() {
		ns.CreateObject(Instance, "main", buildDeployableSpec())
		Expect(bridge.GetBody(mainPath)).
			To(HaveFields(Object{"info.url": "https://gitlab.example.com", "info.edition": "ee"}))
		ns.SetField(Instance, "main", "spec.chart.values.global",
			Object{"edition": "ce"}.With("hosts.gitlab.name", "code.example.org"))
		ns.SetField(Instance, "main", "metadata.labels", Object{"argocd.argoproj.io/instance": "gitlab"})
		Expect(bridge.GetBody(mainPath)).To(HaveFields(Object{
			"info.url": "https://code.example.org", "info.edition": "ce", "info.managedAdvice": ContainSubstring("self-heal"),
		}))
	})
})
