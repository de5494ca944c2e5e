package roundtrips_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("The command status", Label("R2"), func() {
	newCommandAction := func(args ...string) func() {
		kubeconfig := WriteKubeconfig((&controlplane.User{Config: proxy.BuildConfig()}).BuildKubeconfig(ns.Name))
		return func() {
			Expect(RunProcess(NewCommand(GetBinaryPath(), append(args, "--kubeconfig", kubeconfig)...))).To(gexec.Exit(0))
		}
	}

	It("lists the three kinds in one round, and asks for no schema", func() {
		createInstances(largeListSize)
		for _, args := range [][]string{{"status"}, {"status", "-A"}} {
			expectRounds(newCommandAction(args...), round{"GET gitlabcores", "GET siphons", "GET orbits"})
			Expect(proxy.ListRequests(OpenAPIRequests)).To(BeEmpty())
		}
	})

	It("diagnoses an instance in two rounds", func(ctx SpecContext) {
		ns.SetField(Instance, "main", "spec.redis",
			Object{"host": "redis", "passwordSecretRef": BuildSecretRef("redis", "password")})
		ns.CreateSecret("postgresql", map[string]string{"password": "made-up"})
		ns.CreateSecret("redis", map[string]string{"password": "made-up"})
		operator := Must(fakeoperator.New(cluster.Admin.Config, fakeoperator.Options{Namespace: ns.Name}))
		Eventually(func() Object {
			Expect(operator.RunPass(ctx)).To(Succeed())
			return ns.GetObject(Instance, "main")
		}).Should(HaveAt("status.phase", "Running"))
		ns.SetField(Instance, "main", "metadata.annotations", Object{fakeoperator.BehaviorAnnotation: fakeoperator.CrashLoop})
		Expect(operator.RunPass(ctx)).To(Succeed())

		expectRounds(newCommandAction("status", "main"),
			round{"GET main", "GET siphons", "GET orbits", "GET deployments", "GET statefulsets", "GET jobs"},
			// The list of all instances is for the advice on a database or an address that two of them share.
			round{"GET pods", "GET events type=Warning", "GET postgresql", "GET redis", "GET gitlabcores"})
		Expect(proxy.ListRequests(relay.MatchPath("/openapi/"))).To(HaveLen(1))
	})
})
