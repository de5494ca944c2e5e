package api_test

import (
	"context"
	"fmt"
	"net/url"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnBothReleases("The list of all namespaces", Label("G2"), func() {
	const path = "/api/v1/gitlabs"
	var hidden, other *Namespace
	haveNamespaces := func(namespaces ...*Namespace) types.GomegaMatcher {
		var names []string
		for _, namespace := range namespaces {
			names = append(names, namespace.Name)
		}
		return HaveEvery("items", "namespace", Equal(names))
	}

	BeforeEach(func() {
		hidden = cluster.CreateNamedNamespace("kube-" + ns.Name)
		other = cluster.CreateNamedNamespace(ns.Name + "-other")
		for _, namespace := range []*Namespace{other, ns, hidden} {
			namespace.CreateObject(Instance, "main", crdRelease.BuildInstance())
		}
	})

	It("is complete, including hidden namespaces, for a caller with cluster-wide list permission", func() {
		Expect(bridge.GetBody(path)).To(SatisfyAll(haveNamespaces(hidden, ns, other), HaveAt("partial", false)))
	})

	It("lists each namespace separately for a caller who may list namespaces", func() {
		user := createUserWithRules(Instance.BuildRule("list"))
		cluster.GrantPermissions(user, hidden.Name, Instance.BuildRule("list"))
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "list"))

		Expect(cluster.StartBridge(user).GetBody(path)).To(SatisfyAll(haveNamespaces(hidden, ns), HaveAt("partial", true)))
	})

	It("falls back to the kubeconfig's namespace for a user who may not", func() {
		user := createUserWithRules(Instance.BuildRule("list"))
		cluster.GrantPermissions(user, other.Name, Instance.BuildRule("list"))
		member := LaunchBridge(NewServeCommand(WriteKubeconfig(user.BuildKubeconfig(ns.Name))))

		Expect(member.GetBody(path)).To(SatisfyAll(haveNamespaces(ns), HaveAt("partial", true)))
	})

	It("is the first 403, unchanged, if no namespace is allowed", func(ctx context.Context) {
		user := cluster.CreateUser()
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "list"))
		_, rejection := newDirectClient(user, Instance, "").List(ctx, metav1.ListOptions{})

		Expect(cluster.StartBridge(user).Get(path)).
			To(SatisfyAll(BeProblem(403, "forbidden"), HaveAt("detail", rejection.Error())))
	})

	It("covers the namespaces that the query names, each once", func() {
		user := createUserWithRules(Instance.BuildRule("list"))
		cluster.GrantPermissions(user, other.Name, Instance.BuildRule("list"))
		member := cluster.StartBridge(user)
		buildQuery := func(names ...string) string { return path + "?" + url.Values{"namespace": names}.Encode() }

		Expect(member.GetBody(buildQuery(other.Name, ns.Name, other.Name))).To(haveNamespaces(ns, other))
		Expect(member.GetBody(buildQuery(hidden.Name, other.Name))).
			To(SatisfyAll(haveNamespaces(other), HaveAt("partial", true)))
		Expect(member.Get(buildQuery(hidden.Name))).To(BeProblem(403, "forbidden"))
		Expect(bridge.GetBody(buildQuery(other.Name))).To(haveNamespaces(other))
	})

	It("does not report a failed namespace as forbidden", func() {
		user := createUserWithRules(Instance.BuildRule("list"))
		cluster.GrantPermissions(user, "", BuildCoreRule("namespaces", "list"))
		member, proxy := cluster.StartBridgeWithProxy(user)
		proxy.AddInterceptor(
			relay.MatchPath(other.Name+"/gitlabcores"),
			relay.RespondWithStatus(500, metav1.StatusReasonInternalError, "etcd is down"),
		)

		Expect(member.Get(path)).To(BeProblem(502, "cluster-error"))
	})

	It("lists namespaces concurrently, with bounded concurrency", func() {
		const namespaces = 150
		member, proxy := cluster.StartBridgeWithProxy(createUserWithRules(Instance.BuildRule("list")))
		var mu sync.Mutex
		inFlight, peak := 0, 0
		addInFlight := func(change int) {
			mu.Lock()
			defer mu.Unlock()
			inFlight += change
			peak = max(peak, inFlight)
		}
		proxy.AddInterceptor(relay.MatchPath("/gitlabcores"), relay.RunBefore(func() {
			addInFlight(+1)
			time.Sleep(100 * time.Millisecond)
			addInFlight(-1)
		}))
		buildQuery := url.Values{"namespace": {ns.Name}}
		for i := range namespaces {
			buildQuery.Add("namespace", fmt.Sprint("closed-", i))
		}

		Expect(member.GetBody(path + "?" + buildQuery.Encode())).To(haveNamespaces(ns))
		mu.Lock()
		defer mu.Unlock()
		Expect(peak).To(SatisfyAll(BeNumerically(">", 1), BeNumerically("<", namespaces/2)))
	})
})
