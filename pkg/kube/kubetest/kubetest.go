// Package kubetest connects a client to an HTTP handler, for unit tests that need no control plane.
package kubetest

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"kubectl-bridge/pkg/kube"
)

// NewClient returns a client whose API server is handler.
func NewClient(t testing.TB, handler http.HandlerFunc) *kube.Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	kubeconfig := kube.Kubeconfig{Rules: &clientcmd.ClientConfigLoadingRules{}}
	kubeconfig.Overrides.ClusterInfo.Server = server.URL
	kubeconfig.Overrides.Timeout = "10s"
	client, err := kube.NewClient(kubeconfig, "test")
	if err != nil {
		t.Fatal(err)
	}
	return client
}
