package faults_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// createTokenUser creates a user with a token and with access to the instances in the spec's namespace.
func createTokenUser() *controlplane.User {
	GinkgoHelper()
	user := Must(cluster.CreateTokenUser(ns.Name))
	cluster.GrantPermissions(user, ns.Name, Instance.BuildRule())
	return user
}

// buildKubeconfig returns a kubeconfig for the cluster with these credentials.
func buildKubeconfig(credentials clientcmdapi.AuthInfo) *clientcmdapi.Config {
	config := cluster.Admin.BuildKubeconfig(ns.Name)
	config.AuthInfos[controlplane.ContextName] = &credentials
	return config
}

func writeFile(path, text string) string {
	GinkgoHelper()
	Expect(os.WriteFile(path, []byte(text), 0o700)).To(Succeed())
	return path
}

func getUserName(bridge *Bridge) string {
	GinkgoHelper()
	return bridge.GetBody("/api/v1/cluster").GetString("user.name")
}

var _ = Describe("A kubeconfig", Label("L6"), func() {
	var kubeconfig string
	startBridge := func(config *clientcmdapi.Config) *Bridge {
		GinkgoHelper()
		kubeconfig = WriteKubeconfig(config)
		return LaunchBridge(NewServeCommand(kubeconfig))
	}
	rewriteKubeconfig := func(config *clientcmdapi.Config) {
		Expect(clientcmd.WriteToFile(*config, kubeconfig)).To(Succeed())
	}
	getSiblingPath := func(name string) string { return filepath.Join(filepath.Dir(kubeconfig), name) }

	It("with an expired token works again once the token is renewed", Label("F2"), func(ctx context.Context) {
		bridge := startBridge(createTokenUser().BuildKubeconfig(ns.Name))
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))

		// The minimum lifetime of a token is ten minutes, so invalidate it by deleting its ServiceAccount.
		Expect(cluster.Client.CoreV1().ServiceAccounts("default").Delete(ctx, ns.Name, metav1.DeleteOptions{})).To(Succeed())
		Eventually(newInstanceReader(bridge)).WithPolling(DefaultTimeout / 100).Should(BeProblem(401, "unauthorized"))
		stream := bridge.OpenWatch(ns.Name)
		Expect(stream.WaitForEvent(Instance, "problem").Data.GetObject("problem")).To(BeProblem(401, "unauthorized"))

		rewriteKubeconfig(Must(cluster.CreateTokenUser(ns.Name)).BuildKubeconfig(ns.Name))
		Expect(bridge.Put(mainPath, buildEditedMain())).To(HaveStatus(200))
		stream.WaitForEvent(Instance, "snapshot")
	})

	It("with a token file follows that file", func() {
		file := writeFile(filepath.Join(GinkgoT().TempDir(), "token"), "expired")
		bridge := startBridge(buildKubeconfig(clientcmdapi.AuthInfo{TokenFile: file}))
		Expect(bridge.Get(mainPath)).To(BeProblem(401, "unauthorized"))
		writeFile(file, createTokenUser().Config.BearerToken+"\n")
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
	})

	It("with an inline certificate follows a new one", func() {
		first := cluster.CreateUser()
		second := cluster.CreateUser()
		bridge := startBridge(first.BuildKubeconfig(""))
		Expect(getUserName(bridge)).To(Equal(first.Name))
		rewriteKubeconfig(second.BuildKubeconfig(""))
		Expect(getUserName(bridge)).To(Equal(second.Name))
	})

	It("with certificate files at relative paths follows those, and survives a pair that is half renewed", func() {
		first := cluster.CreateUser()
		second := cluster.CreateUser()
		config := buildKubeconfig(clientcmdapi.AuthInfo{ClientCertificate: "user.crt", ClientKey: "user.key"})
		config.Clusters[controlplane.ContextName] = &clientcmdapi.Cluster{
			Server: first.Config.Host, CertificateAuthority: "ca.crt",
		}
		kubeconfig = WriteKubeconfig(config)
		writeFile(getSiblingPath("ca.crt"), string(first.Config.CAData))
		writeFile(getSiblingPath("user.crt"), string(first.Config.CertData))
		writeFile(getSiblingPath("user.key"), string(first.Config.KeyData))
		bridge := LaunchBridge(NewServeCommand(kubeconfig))
		Expect(getUserName(bridge)).To(Equal(first.Name))

		writeFile(getSiblingPath("user.crt"), string(second.Config.CertData))
		Expect(getUserName(bridge)).To(Equal(first.Name))
		writeFile(getSiblingPath("user.key"), string(second.Config.KeyData))
		Expect(getUserName(bridge)).To(Equal(second.Name))
	})

	It("that is temporarily malformed or missing causes no error", func() {
		user := createTokenUser()
		bridge := startBridge(user.BuildKubeconfig(""))
		writeFile(kubeconfig, "users: [{user: {token: "+user.Config.BearerToken)
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		Expect(os.Remove(kubeconfig)).To(Succeed())
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		rewriteKubeconfig(cluster.Admin.BuildKubeconfig(""))
		Expect(getUserName(bridge)).To(Equal(cluster.Admin.Name))
		Expect(bridge.GetOutput()).NotTo(ContainSubstring(user.Config.BearerToken))
	})

	It("that switches context or server changes neither for a running Bridge", Label("L7"), func() {
		user := cluster.CreateUser()
		bridge := startBridge(user.BuildKubeconfig(""))
		before := bridge.Get("/api/v1/connection")
		otherProxy := Must(relay.NewRecordingProxy(cluster.Admin.Config))
		DeferCleanup(otherProxy.Close)
		moved := (&controlplane.User{Config: otherProxy.BuildConfig()}).BuildKubeconfig("")

		switched := user.BuildKubeconfig("")
		switched.Clusters["other"], switched.AuthInfos["other"] = moved.Clusters[controlplane.ContextName],
			moved.AuthInfos[controlplane.ContextName]
		switched.Contexts["other"], switched.CurrentContext = &clientcmdapi.Context{Cluster: "other", AuthInfo: "other"},
			"other"
		for _, config := range []*clientcmdapi.Config{switched, moved} {
			rewriteKubeconfig(config)
			Expect(getUserName(bridge)).To(Equal(user.Name))
			after := bridge.Get("/api/v1/connection")
			Expect(after.Body).To(Equal(before.Body))
			Expect(after.Header.Get(clusterHeader)).To(Equal(before.Header.Get(clusterHeader)))
		}
		Expect(otherProxy.ListRequests()).To(BeEmpty())
	})

	It("with proxy-url goes through that proxy", func() {
		var tunnels atomic.Int32
		proxy := httptest.NewServer(newTunnelHandler(cluster.GetAddress(), &tunnels))
		DeferCleanup(proxy.Close)
		config := cluster.Admin.BuildKubeconfig("")
		config.Clusters[controlplane.ContextName].ProxyURL = proxy.URL
		expectAllCallsToSucceed(startBridge(config))
		Expect(tunnels.Load()).To(BeNumerically(">", 0))
	})

	It("whose server URL has a path uses that path prefix", func() {
		const prefix = "/k8s/clusters/c-7"
		gateway := Must(relay.NewRecordingProxy(cluster.Admin.Config))
		DeferCleanup(gateway.Close)
		gateway.AddInterceptor(relay.MatchAll(), func(w http.ResponseWriter, r *http.Request, upstream http.Handler) {
			http.StripPrefix(prefix, upstream).ServeHTTP(w, r)
		})
		user := &controlplane.User{Config: gateway.BuildConfig()}
		user.Config.Host += prefix
		expectAllCallsToSucceed(startBridge(user.BuildKubeconfig("")))
		Expect(gateway.ListRequests(relay.MatchNot(relay.MatchPath(prefix)))).To(BeEmpty())
	})
})

// expectAllCallsToSucceed exercises each type of request that Bridge sends to a cluster.
func expectAllCallsToSucceed(bridge *Bridge) {
	GinkgoHelper()
	Expect(bridge.GetBody("/api/v1/cluster")).To(HaveEvery("kinds", "definition", HaveEach("built-in")))
	stream := bridge.OpenWatch(ns.Name)
	stream.WaitForEvent(Instance, "snapshot")
	Expect(bridge.Put(mainPath, buildEditedMain())).To(HaveStatus(200))
	Expect(stream.WaitForEvent(Instance, "changed").Data).To(HaveAt("item.edition", "ce"))
	Expect(bridge.GetBody(listPath)).To(HaveEvery("items", "name", ConsistOf("main")))
	Expect(bridge.GetBody(ns.BuildPath("permissions"))).To(HaveAt("gitlabs.patch", true))
	Expect(bridge.Delete(mainPath)).To(HaveStatus(204))
}

// newTunnelHandler returns an HTTP CONNECT proxy to target, which increments tunnels for each connection.
func newTunnelHandler(target string, tunnels *atomic.Int32) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer GinkgoRecover()
		Expect(r.Method + " " + r.Host).To(Equal(http.MethodConnect + " " + target))
		server := Must(net.Dial("tcp", target))
		client, _, err := http.NewResponseController(w).Hijack()
		Expect(err).NotTo(HaveOccurred())
		tunnels.Add(1)
		Must(io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n"))
		copyStream := func(to, from net.Conn) {
			_, _ = io.Copy(to, from) // Either side may close the connection.
			_ = to.Close()
		}
		go copyStream(server, client)
		go copyStream(client, server)
	}
}
