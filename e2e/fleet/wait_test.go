package fleet_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("wait", Label("R3"), func() {
	It("ignores a stale ready status, prints each step, and recovers from a lost connection", func() {
		installInstances("main")
		setVersion("main", lastPatch)
		link := Must(relay.New(cluster.GetAddress(), 0))
		DeferCleanup(link.Close)
		session := startCommandAsUser(cluster.Admin.WithAddress(link.GetAddress()), "wait", "main")
		Eventually(newOutputGetter(session)).Should(ContainSubstring("has not responded to the latest change"))
		reconcileUntil(Instance, "main", HaveAt("status.phase", "Upgrading"))
		Eventually(newOutputGetter(session)).Should(ContainSubstring("Migrate the database"))

		link.RejectConnections()
		Eventually(newOutputGetter(session)).Should(ContainSubstring("is retrying"))
		reconcileUntil(Instance, "main", HaveAt("status.version", lastPatch))
		link.ResumeTraffic()
		Eventually(newOutputGetter(session)).Should(ContainSubstring("Waiting for the Operator to confirm"))
		runOperator(operator)
		stdout, _ := expectExit(0, session)
		Expect(stdout).To(Equal(ns.Name + "/main is ready at 10.2.2.\n"))
	})

	It("waits for the add-ons, also if their list is late, and reports which it may not list", func() {
		ns.CreateObject(Instance, "main", withClickHouse(buildMinimalSpec(Current)))
		installInstances()
		ns.CreateObject(Siphon, "feed", Current.BuildSiphonSpec("main"))
		ns.CreateObject(Siphon, "unrelated", Current.BuildSiphonSpec("another"))
		user, proxy := newProxiedUser(cluster.Admin)
		release := make(chan struct{})
		proxy.InterceptOnce(relay.MatchPath("siphons"), relay.RunBefore(func() { <-release }))
		session := startCommandAsUser(user, "wait", "main")
		Eventually(newOutputGetter(session)).Should(ContainSubstring("Up and running"))
		Consistently(session.ExitCode).Should(Equal(-1))
		close(release)
		Eventually(newOutputGetter(session)).Should(ContainSubstring("Siphon feed  waiting"))

		limited := cluster.CreateUser()
		cluster.GrantPermissions(limited, ns.Name, Instance.BuildRule(), Orbit.BuildRule())
		stdout, _ := expectExit(0, startCommandAsUser(limited, "wait", "main"))
		Expect(stdout).To(ContainSubstring("The Siphon of the instance, if any, was not checked"))

		runOperator(operator)
		stdout, _ = expectExit(0, session)
		Expect(stdout).To(ContainSubstring(`with the Siphon "feed".`))
	})

	It("does not fail on an add-on's failure that has just been fixed", func() {
		installInstances("main")
		ns.CreateObject(Siphon, "feed", Current.BuildSiphonSpec("main"))
		reconcileUntil(Siphon, "feed",
			HaveEvery("status.conditions", "reason", ContainElement("GitLabClickHouseNotConfigured")))
		expectExit(1, startCommand("wait", "main"))

		fixed := ns.SetField(Instance, "main", "spec", withClickHouse(buildMinimalSpec(Current)))
		ns.SetStatus(Instance, "main",
			Object{"conditions": []Object{BuildCondition("Available", "", fixed.GetInt("metadata.generation"))}})
		session := startCommand("wait", "main")
		Eventually(newOutputGetter(session)).Should(ContainSubstring("has no ClickHouse"))
		runOperator(operator)
		expectExit(0, session)
	})

	It("exits immediately on a failure, a deletion or a missing instance, and else at the timeout, with the cause",
		func() {
			installInstances("failing", "leaving", "crashing")
			setBehavior("failing", fakeoperator.FailMigrations)
			ns.SetField(Instance, "crashing", "metadata.annotations",
				Object{fakeoperator.BehaviorAnnotation: fakeoperator.CrashLoop, fakeoperator.DownForAnnotation: "3h"})
			setVersion("failing", lastPatch)
			failingSession := startCommand("wait", "failing")
			reconcileUntil(Instance, "failing", HaveAt("status.phase", "Failed"))
			stdout, stderr := expectExit(1, failingSession)
			Expect(stderr).To(ContainSubstring(`error: the instance "failing" is not ready: A database migration failed`))
			Expect(stdout).To(ContainSubstring("Run: kubectl logs"))

			setVersion("leaving", lastPatch)
			deletedSession := startCommand("wait", "leaving")
			Eventually(newOutputGetter(deletedSession)).Should(ContainSubstring("waiting"))
			ns.DeleteObject(Instance, "leaving")
			_, stderr = expectExit(1, deletedSession)
			Expect(stderr).To(ContainSubstring("was deleted"))

			_, stderr = expectExit(1, startCommand("wait", "absent"))
			Expect(stderr).To(ContainSubstring(`no instance "absent"`))
			_, stderr = expectExit(1, startCommandAsUser(cluster.CreateUser(), "wait", "crashing"))
			Expect(stderr).To(ContainSubstring("forbidden"))

			stdout, stderr = expectExit(1, startCommand("wait", "crashing", "--timeout", "3s"))
			Expect(stderr).To(ContainSubstring("is not ready after 3s: Its workloads have not been ready"))
			Expect(stdout).To(ContainSubstring("CrashLoopBackOff"))
		})
})
