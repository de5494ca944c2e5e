package faults_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

const clusterHeader = "Bridge-Cluster"

func getClusterDigest(bridge *Bridge) string {
	GinkgoHelper()
	digest := bridge.Get("/api/v1/connection").Header.Get(clusterHeader)
	Expect(digest).NotTo(BeEmpty())
	return digest
}

var _ = Describe("The header Bridge-Cluster", Label("L7"), func() {
	It("is on every response", func() {
		bridge := cluster.StartBridge(cluster.Admin)
		for _, response := range []*Response{
			bridge.Get("/"), bridge.Get("/openapi.json"), bridge.Get("/assets/none.js"), bridge.Get(mainPath),
			bridge.Get("/api/v1/nothing"),
			bridge.SendRequest(http.MethodPatch, mainPath, nil), bridge.Post(listPath, NewJSONBody("{")),
			bridge.Delete(mainPath),
			bridge.WithHeader("Origin", "https://example.com").Get(mainPath),
		} {
			Expect(response.Header.Get(clusterHeader)).To(Equal(getClusterDigest(bridge)), response.Request)
		}
	})

	It("survives a restart, and differs with the server and with the context", func() {
		digest := getClusterDigest(cluster.StartBridge(cluster.Admin))
		Expect(getClusterDigest(cluster.StartBridge(cluster.Admin))).To(Equal(digest))

		otherServer, _ := cluster.StartBridgeWithRelay(cluster.Admin, 0)
		Expect(getClusterDigest(otherServer)).NotTo(Equal(digest))
		config := cluster.Admin.BuildKubeconfig("")
		config.Contexts["twin"] = config.Contexts[controlplane.ContextName]
		Expect(getClusterDigest(LaunchBridge(NewServeCommand(WriteKubeconfig(config), "--context", "twin")))).
			NotTo(Equal(digest))
	})

	It("prevents a stale browser tab from reaching the cluster that is served next", func() {
		previousDigest := getClusterDigest(cluster.StartBridge(cluster.Admin))
		currentBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		tab := currentBridge.WithoutOpenAPIValidation().WithHeader(clusterHeader, previousDigest)
		for _, response := range []*Response{
			tab.Get(mainPath), tab.Put(mainPath, buildEditedMain()), tab.Delete(mainPath), tab.Get("/api/v1/watch"),
			tab.Get("/api/v1/nothing"), tab.Post(listPath, NewJSONBody("{")),
		} {
			Expect(response).To(BeProblem(412, "other-cluster"))
		}
		Expect(proxy.ListRequests(relay.MatchPath(ns.Name))).To(BeEmpty())
		Expect(currentBridge.WithHeader(clusterHeader, getClusterDigest(currentBridge)).Put(mainPath, buildEditedMain())).
			To(HaveStatus(200))
	})
})
