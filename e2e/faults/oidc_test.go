package faults_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
)

// A ServiceAccount's token is a JWT with an expiry, which is all that the provider requires of an ID token.
var _ = Describe("The oidc auth provider", Label("L6"), func() {
	var issuer *httptest.Server
	var refreshed *controlplane.User
	BeforeEach(func() {
		refreshed = createTokenUser()
		issuer = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			// One response serves as both the discovery document and the token response.
			w.Header().Set("Content-Type", "application/json")
			_,
				_ = w.Write([]byte(EncodeJSON(Object{
				"token_endpoint": issuer.URL, "access_token": "a", "id_token": refreshed.Config.BearerToken,
			})))
		}))
		DeferCleanup(issuer.Close)
	})
	buildOIDCKubeconfig := func(idToken, refreshToken string) *clientcmdapi.Config {
		return buildKubeconfig(clientcmdapi.AuthInfo{AuthProvider: &clientcmdapi.AuthProviderConfig{
			Name: "oidc", Config: map[string]string{
				"idp-issuer-url": issuer.URL, "client-id": "kubectl", "id-token": idToken, "refresh-token": refreshToken,
			}}})
	}
	expired := "e30." +
		base64.RawURLEncoding.EncodeToString([]byte(EncodeJSON(Object{"exp": time.Now().Add(-time.Hour).Unix()}))) + ".e30"

	It("uses a new login without a restart", func() {
		kubeconfig := WriteKubeconfig(buildOIDCKubeconfig(expired, ""))
		bridge := LaunchBridge(NewServeCommand(kubeconfig))
		Expect(bridge.Get(mainPath)).To(BeProblem(401, "unauthorized"))
		for _, name := range []string{"-first", "-second"} {
			user := Must(cluster.CreateTokenUser(ns.Name + name))
			Expect(clientcmd.WriteToFile(*buildOIDCKubeconfig(user.Config.BearerToken, ""), kubeconfig)).To(Succeed())
			Expect(getUserName(bridge)).To(Equal(user.Name))
		}
	})

	It("refreshes an expired token, and saves the new one as kubectl does", func() {
		kubeconfig := WriteKubeconfig(buildOIDCKubeconfig(expired, "refresh"))
		bridge := LaunchBridge(NewServeCommand(kubeconfig))
		Expect(getUserName(bridge)).To(Equal(refreshed.Name))
		saved := Must(clientcmd.LoadFromFile(kubeconfig)).AuthInfos[controlplane.ContextName].AuthProvider.Config
		Expect(saved).To(HaveKeyWithValue("id-token", refreshed.Config.BearerToken))
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
	})
})
