package manual_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("kubectl bridge check", func() {
	var ns *Namespace
	BeforeEach(func() { ns = cluster.CreateNamespace() })

	It("names the server, the user and each kind, and changes nothing", func() {
		before := cluster.TakeSnapshot()
		Expect(runScript(cluster.Admin, 0, "kubectl bridge check -n "+ns.Name)).To(SatisfyAll(
			ContainSubstring("Reached https://"+cluster.GetAddress()),
			ContainSubstring("You are admin"),
			ContainSubstring("Orbit is served, with the built-in schema"),
			ContainSubstring("Warnings: 0. Failed: 0."),
		))
		Expect(cluster.TakeSnapshot()).To(Equal(before))
	})

	It("fails for lack of permissions, and prints a Role that fixes that", func() {
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("get", "list", "watch"))
		report := runScript(user, 1, "kubectl bridge check -n "+ns.Name)
		Expect(report).To(MatchRegexp(`FAIL +gitlabcores: you may not create, patch, delete`))
		Expect(report).To(MatchRegexp(`warn +secrets: you may not get, list`))

		_, role, _ := strings.Cut(report, "ready for kubectl apply -f -\n")
		runScript(cluster.Admin, 0, "kubectl apply -f - <<'END'\n"+role+"END")
		Eventually(func() int {
			return RunProcess(newShellCommand(WriteKubeconfig(user.BuildKubeconfig(ns.Name)), "kubectl bridge check")).ExitCode()
		}).Should(BeZero())
	})

	It("checks an instance, as JSON too", func() {
		ns.CreateObject(Instance, "main",
			Object{"redis": Object{"host": "redis", "passwordSecretRef": BuildSecretRef("redis", "password")}})
		var report Object
		Expect(json.Unmarshal([]byte(runScript(cluster.Admin, 1, "kubectl bridge check main -o json -n "+ns.Name)), &report)).
			To(Succeed())
		Expect(report).To(HaveFields(Object{"ok": false, "namespace": ns.Name}))
		Expect(report.GetList("findings")).To(ContainElement(HaveFields(Object{
			"area": "instance", "result": "failure", "message": ContainSubstring(`Secret "redis" does not exist`),
			"details.0": ContainSubstring("redis.passwordSecretRef"),
			"fix":       ContainSubstring("kubectl create secret generic redis"),
		})))

		ns.CreateSecret("redis", map[string]string{"password": "never-printed"})
		Expect(runScript(cluster.Admin, 0, "kubectl bridge check main -n "+ns.Name)).To(SatisfyAll(
			ContainSubstring("has not responded"), ContainSubstring(`has the key "password"`),
			Not(ContainSubstring("never-printed"))))
		Expect(runScript(cluster.Admin, 1, "kubectl bridge check other -n "+ns.Name)).
			To(ContainSubstring(`there is no instance "other"`))
	})

	It("reports how other CRDs differ, and what to install if there are none", func() {
		other := StartCluster(Earlier.GetDirectory())
		Expect(runScript(other.Admin, 0, "kubectl bridge check")).
			To(
				MatchRegexp(`GitLabCore is served, and Bridge uses[^\n]*\n +added: [^\n]*hostname(?s:.*)removed: (?s:.*)domain`),
			)

		Expect(other.RemoveCRD(Orbit.GetCRDName())).To(Succeed())
		Expect(runScript(other.Admin, 0, "kubectl bridge check")).To(MatchRegexp(`warn +Orbit is not served`))
		Expect(other.RemoveCRD(Instance.GetCRDName())).To(Succeed())
		Expect(runScript(other.Admin, 1, "kubectl bridge check")).
			To(MatchRegexp(`FAIL +GitLabCore is not served\n +Fix: [^\n]*` + Instance.GetCRDName()))
	})

	It("fails, and names the server, when that does not respond or rejects the credentials", func() {
		link := Must(relay.New(cluster.GetAddress(), 0))
		DeferCleanup(link.Close)
		link.StallTraffic()
		Expect(runScript(cluster.Admin.WithAddress(link.GetAddress()), 1, "kubectl bridge check --request-timeout 1s")).
			To(ContainSubstring(link.GetAddress() + " did not respond within 1s"))
		Expect(runScript(cluster.Admin.WithToken("expired", "expired"), 1, "kubectl bridge check")).To(SatisfyAll(
			ContainSubstring(cluster.GetAddress()), ContainSubstring("Unauthorized"), ContainSubstring("Log in again")))
	})
})

var _ = Describe("kubectl bridge", func() {
	It("prints its version", func() {
		Expect(runScript(cluster.Admin, 0, "kubectl bridge version")).
			To(MatchRegexp(`^Bridge \S+, for apps.gitlab.com/v2alpha1 `))
	})

	It("has help with examples, as a kubectl subcommand", func() {
		for _, command := range []string{"", "serve", "check"} {
			Expect(runScript(cluster.Admin, 0, "kubectl bridge "+command+" --help")).To(SatisfyAll(
				ContainSubstring("Examples:\n  # "), ContainSubstring("Usage:\n  kubectl bridge "+command),
				Not(ContainSubstring("kubectl-bridge"))))
		}
		Expect(runScript(cluster.Admin, 1, "kubectl bridge serve --prot 1")).
			To(Equal("error: unknown flag: --prot. See 'kubectl bridge serve --help'\n"))
	})

	It("completes commands, flags, namespaces and instances through kubectl", func() {
		ns := cluster.CreateNamespace()
		ns.CreateObject(Instance, "main", Object{})
		for input, expected := range map[string]string{
			"ch":                                  "check",
			"serve --no":                          "--no-open",
			"check --namespace " + ns.Name:        ns.Name,
			"check --namespace " + ns.Name + " m": "main",
		} {
			Expect(runScript(cluster.Admin, 0, "kubectl __complete bridge "+input)).
				To(MatchRegexp(`(?m)^` + expected + `(\t|$)`))
		}
	})
})
