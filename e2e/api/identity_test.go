package api_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"github.com/onsi/gomega/types"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ktypes "k8s.io/apimachinery/pkg/types"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnCurrentCRDs("The identity", Label("I1"), func() {
	users := []TableEntry{
		Entry("with a certificate", func() *controlplane.User { return cluster.CreateUser() }),
		Entry("with a token", func() *controlplane.User { return Must(cluster.CreateTokenUser(ns.Name)) }),
	}

	DescribeTable("is the kubeconfig's, with its permissions and no more", func(makeUser func() *controlplane.User) {
		createMain()
		user := makeUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("get"))
		reader := cluster.StartBridge(user)

		Expect(reader.Get(mainPath)).To(HaveStatus(200))
		Expect(reader.Delete(mainPath)).To(SatisfyAll(BeProblem(403, "forbidden"), ContainDetail(user.Name)))
	}, users)

	DescribeTable("is never the caller's", func(makeUser func() *controlplane.User) {
		createMain()
		owner := Must(cluster.CreateTokenUser(ns.Name + "-owner"))
		cluster.GrantPermissions(owner, ns.Name, Instance.BuildRule())
		user := makeUser()
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(user)

		caller := proxiedBridge.WithHeader("Authorization", "Bearer "+owner.Config.BearerToken).
			WithHeader("Impersonate-User", owner.Name).
			WithHeader("Impersonate-Group", "system:masters").
			WithHeader("Impersonate-Extra-Scope", "all")
		Expect(caller.Get(mainPath)).To(SatisfyAll(BeProblem(403, "forbidden"), ContainDetail(user.Name)))

		Expect(proxy.ListRequests(relay.MatchPath("/gitlabcores/main"))).NotTo(BeEmpty())
		for _, request := range proxy.ListRequests() {
			Expect(request.Header).NotTo(HaveKey(HavePrefix("Impersonate-")))
			Expect(request.Header.Get("Authorization")).NotTo(ContainSubstring(owner.Config.BearerToken))
		}
	}, users)

	DescribeTable("never falls back to a ServiceAccount or a default address", func(flags func() []string) {
		fallback := newFallbackServer()
		session := RunProcess(fallback.setEnvironment(NewCommand(GetBinaryPath(),
			append([]string{"serve", "--port", "0", "--no-open"}, flags()...)...)))

		Expect(session).To(gexec.Exit(1))
		Expect(session.Out.Contents()).To(BeEmpty())
		Expect(fallback.connections.Load()).To(BeZero())
	},
		Entry("without a kubeconfig", func() []string { return nil }),
		Entry("with an empty one", func() []string {
			return []string{"--kubeconfig", WriteKubeconfig(clientcmdapi.NewConfig())}
		}),
		Entry("with one that names no server", func() []string {
			config := cluster.Admin.BuildKubeconfig("")
			config.Clusters[controlplane.ContextName].Server = ""
			return []string{"--kubeconfig", WriteKubeconfig(config)}
		}),
	)

	It("needs no security scheme in the document", func() {
		document := bridge.GetBody("/openapi.json")
		Expect(document).To(HaveFields(Object{"security": nil, "components.securitySchemes": nil}))
		for id, operation := range indexOperations(document) {
			Expect(operation.Object).NotTo(HaveKey("security"), id)
		}
	})
})

var _ = describeOnCurrentCRDs("A rejection of the API server", Label("I2"), func() {
	It("preserves a 403 and its message, verbatim", func(ctx context.Context) {
		createMainWithAddOns()
		user := createUserWithRules()
		unauthorizedClient := cluster.StartBridge(user)
		instances := newDirectClient(user, Instance, ns.Name)
		matchServerError := func(_ any, err error) types.GomegaMatcher {
			return SatisfyAll(BeProblem(403, "forbidden"), HaveAt("detail", err.Error()))
		}

		Expect(unauthorizedClient.Get(mainPath)).To(matchServerError(instances.Get(ctx, "main", metav1.GetOptions{})))
		Expect(unauthorizedClient.Get(listPath)).To(matchServerError(instances.List(ctx, metav1.ListOptions{})))
		Expect(unauthorizedClient.Delete(mainPath)).
			To(matchServerError(nil, instances.Delete(ctx, "main", metav1.DeleteOptions{})))
		Expect(unauthorizedClient.Post(listPath, buildMainBody())).To(matchServerError(
			instances.Create(ctx, &unstructured.Unstructured{Object: ns.BuildManifest(Instance, "main", nil)},
				metav1.CreateOptions{})))
		Expect(unauthorizedClient.Get(siphonPath)).
			To(matchServerError(newDirectClient(user, Siphon, ns.Name).List(ctx, metav1.ListOptions{})))
		Expect(unauthorizedClient.Get(orbitPath)).
			To(matchServerError(newDirectClient(user, Orbit, ns.Name).List(ctx, metav1.ListOptions{})))

		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("get"))
		Expect(unauthorizedClient.Put(mainPath, withSpecEdit(unauthorizedClient.GetBody(mainPath)))).To(matchServerError(
			instances.Patch(ctx, "main", ktypes.JSONPatchType, []byte("[]"), metav1.PatchOptions{})))
	})

	It("preserves a 401 on every operation that queries the cluster", func() {
		createMainWithAddOns()
		unauthorizedClient := startUnauthenticatedBridge()
		for _, response := range []*Response{
			unauthorizedClient.Get("/api/v1/gitlabs"), unauthorizedClient.Get(listPath),
			unauthorizedClient.Post(listPath, buildMainBody()),
			unauthorizedClient.Get(mainPath), unauthorizedClient.Put(mainPath, bridge.GetBody(mainPath)),
			unauthorizedClient.Delete(mainPath),
			unauthorizedClient.Get(siphonPath), unauthorizedClient.Put(siphonPath, crdRelease.BuildSiphon()),
			unauthorizedClient.Delete(siphonPath),
			unauthorizedClient.Get(orbitPath), unauthorizedClient.Put(orbitPath, crdRelease.BuildOrbit()),
			unauthorizedClient.Delete(orbitPath),
			unauthorizedClient.Get("/api/v1/namespaces"), unauthorizedClient.Post("/api/v1/namespaces", Object{"name": "new"}),
			unauthorizedClient.Get("/api/v1/cluster"), unauthorizedClient.Get(ns.BuildPath("permissions")),
			unauthorizedClient.Get(ns.BuildPath("secrets")),
			unauthorizedClient.Get(mainPath + "/events"), unauthorizedClient.Get(mainPath + "/checks"),
			unauthorizedClient.Get(mainPath + "/manifest"),
		} {
			Expect(response).To(SatisfyAll(BeProblem(401, "unauthorized"), HaveAt("detail", "Unauthorized")))
		}
	})

	It("preserves the message of a 401 with a custom message", func() {
		const message = `your "session" has expired; log in again at <the portal>`
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.AddInterceptor(
			relay.MatchPath("/gitlabcores"),
			relay.RespondWithStatus(401, metav1.StatusReasonUnauthorized, message),
		)

		Expect(proxiedBridge.Get(mainPath)).To(SatisfyAll(BeProblem(401, "unauthorized"), HaveAt("detail", message)))
	})
})

var _ = describeOnCurrentCRDs("A permission that was removed", Label("I3"), func() {
	It("fails the next request, though Bridge has just served the object", func() {
		createMainWithAddOns()
		user := cluster.CreateUser()
		revoke := cluster.GrantPermissions(user, "", buildRulesForAllKinds()...)
		former := cluster.StartBridge(user)
		paths := []string{mainPath, listPath, "/api/v1/gitlabs", siphonPath, orbitPath, mainPath + "/manifest"}
		for _, path := range paths {
			former.GetBody(path)
		}
		read := former.GetBody(mainPath)

		revoke()
		Expect(former.Put(mainPath, read)).To(BeProblem(403, "forbidden"))
		Expect(former.Put(mainPath+"?dryRun=true", read)).To(BeProblem(403, "forbidden"))
		for _, path := range paths {
			Expect(former.Get(path)).To(BeProblem(403, "forbidden"))
		}
	})

	It("is not substituted by another permission", func() {
		createMain()
		lister := startBridgeWithRules(Instance.BuildRule("list"))

		Expect(lister.GetBody(listPath).GetFieldValues("items", "name")).To(Equal([]string{"main"}))
		Expect(lister.Get(mainPath)).To(BeProblem(403, "forbidden"))
	})
})

// fallbackServer listens at the addresses that client-go falls back to without a kubeconfig, and counts connections.
type fallbackServer struct {
	server      *httptest.Server
	connections atomic.Int32
}

func newFallbackServer() *fallbackServer {
	d := &fallbackServer{server: httptest.NewUnstartedServer(http.NotFoundHandler())}
	d.server.Config.ConnState = func(net.Conn, http.ConnState) { d.connections.Add(1) }
	d.server.Start()
	DeferCleanup(d.server.Close)
	return d
}

func (d *fallbackServer) setEnvironment(command *exec.Cmd) *exec.Cmd {
	address := Must(url.Parse(d.server.URL))
	command.Env = append(command.Env, "KUBERNETES_MASTER="+d.server.URL,
		"KUBERNETES_SERVICE_HOST="+address.Hostname(), "KUBERNETES_SERVICE_PORT="+address.Port())
	return command
}
