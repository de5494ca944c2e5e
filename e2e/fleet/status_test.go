package fleet_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
)

func parseJSON(text string) (object Object) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(text), &object)).To(Succeed(), text)
	return object
}

// splitNormalizedLines splits text into lines, and collapses each run of whitespace to one space.
func splitNormalizedLines(text string) (all []string) {
	for line := range strings.Lines(text) {
		all = append(all, strings.Join(strings.Fields(line), " "))
	}
	return all
}

var _ = Describe("status", Label("R2"), func() {
	It("prints a line for each instance, or JSON", func() {
		installInstances("plain", "upgrading")
		ns.SetField(Instance, "plain", "metadata.labels", Object{"argocd.argoproj.io/instance": "gitlab", "tier": ns.Name})
		ns.CreateObject(Siphon, "feed", Current.BuildSiphonSpec("plain"))
		setBehavior("upgrading", fakeoperator.FailMigrations)
		setVersion("upgrading", nextMinor)
		reconcileUntil(Instance, "upgrading", HaveAt("status.phase", "Failed"))
		ns.CreateObject(Instance, "new", buildMinimalSpec(Current))

		stdout, stderr := expectExit(0, startCommand("status"))
		Expect(stderr).To(BeEmpty())
		Expect(splitNormalizedLines(stdout)).To(HaveExactElements(
			"NAME HEALTH FOR VERSION UPGRADE ADD-ONS MANAGED-BY",
			MatchRegexp(`^new waiting \d+s - - - -$`),
			MatchRegexp(`^plain ready \d+s 10.2.0 10.2.2,10.3.0 Siphon\(failed\) Argo CD$`),
			MatchRegexp(`^upgrading failed \d+s 10.2.0 ->10.3.0 - -$`),
		))

		stdout, _ = expectExit(0, startCommand("status", "-A", "-l", "tier="+ns.Name, "-o", "json"))
		Expect(parseJSON(stdout).GetList("items")).To(ConsistOf(HaveFields(Object{
			"namespace": ns.Name, "name": "plain", "info.health.state": "ready", "info.notices": []any{},
			"addons.0.name": "feed", "addons.0.info.health.state": "failed",
		})))
		stdout, _ = expectExit(0, startCommand("status", "-l", "tier=none", "-o", "json"))
		Expect(stdout).To(MatchJSON(`{"items": []}`))
		stdout, stderr = expectExit(0, startCommand("status", "-n", "default"))
		Expect([]string{stdout, stderr}).To(HaveExactElements("", ContainSubstring("no instances")))
	})

	It("reports what a user with few permissions does not see", func() {
		installInstances("main")
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("list"), Orbit.BuildRule("list"))
		stdout, stderr := expectExit(0, startCommandAsUser(user, "status", "-A"))
		Expect(splitNormalizedLines(stdout)).To(ContainElement(MatchRegexp(`^` + ns.Name + ` main ready .* Siphon\? -$`)))
		Expect(stderr).
			To(SatisfyAll(ContainSubstring("only the namespaces in which you may"), ContainSubstring("question mark")))
	})

	It("with a name prints the diagnosis of check, missing dependencies and changes, as plain text", Label("R10"), func() {
		installInstances("main")
		patchAsManager("deploy-tool", Instance, "main",
			Object{}.With("spec.license.secretRef", BuildSecretRef("absent", "key")).
				With("spec.chart.values.a\x1b[2J", true))
		setBehavior("main", fakeoperator.FailRender+","+fakeoperator.OOMKill)
		reconcileUntil(Instance, "main", HaveAt("status.phase", "Failed"))

		stdout, _ := expectExit(0, startCommand("status", "main"))
		checked, _ := expectExit(1, startCommand("check", "main"))
		var failures []string
		Expect(splitNormalizedLines(checked)).To(ContainElement(HavePrefix("FAIL"), &failures))
		Expect(failures).
			To(ContainElements(ContainSubstring("do not render"), ContainSubstring("memory"), ContainSubstring(`"absent"`)))
		Expect(splitNormalizedLines(stdout)).To(ContainElements(failures))
		Expect(splitNormalizedLines(stdout)).To(ContainElements(
			MatchRegexp(`^Health: failed for \d+s$`), HavePrefix("Version: 10.2.0"), HavePrefix("Fix: kubectl create secret"),
			MatchRegexp(`ago deploy-tool GitLabCore .*spec.license.secretRef.name`), ContainSubstring("audit log"),
		))
		Expect(stdout).NotTo(SatisfyAny(ContainSubstring("\x1b"), ContainSubstring(fakeoperator.Password)))

		_, stderr := expectExit(1, startCommand("status", "absent"))
		Expect(stderr).To(ContainSubstring(`no instance "absent"`))
	})

	It("completes names and targets", func() {
		installInstances("alpha", "beta")
		getCompletions := func(args ...string) []string {
			flags := []string{"__complete", args[0], "--kubeconfig", WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name))}
			stdout, _ := expectExit(0, StartProcess(NewCommand(GetBinaryPath(), append(flags, args[1:]...)...)))
			return splitNormalizedLines(stdout)[:len(splitNormalizedLines(stdout))-1]
		}
		Expect(getCompletions("status", "a")).To(ConsistOf("alpha"))
		Expect(getCompletions("wait", "")).To(ConsistOf("alpha", "beta"))
		Expect(getCompletions("upgrade", "alpha", "")).To(ConsistOf("beta"))
		Expect(getCompletions("upgrade", "alpha", "--to", "")).
			To(HaveExactElements("patch", "latest", "10.2.1", lastPatch, nextMinor))
	})
})
