package controlplane_test

import (
	"net"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"kubectl-bridge/hack/controlplane"
)

func TestUsersAndPermissionsPersistAcrossRestart(t *testing.T) {
	g := NewWithT(t)
	plane, err := controlplane.Start(controlplane.Options{})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(plane.Stop()).To(Succeed()) })

	user, err := plane.CreateTokenUser("reader")
	g.Expect(err).NotTo(HaveOccurred())
	kubeconfig := filepath.Join(plane.GetTempDir(), "reader")
	g.Expect(user.WriteKubeconfig(kubeconfig, "")).To(Succeed())
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	g.Expect(err).NotTo(HaveOccurred())
	listSecrets := func() error {
		_, err := kubernetes.NewForConfigOrDie(config).CoreV1().Secrets("default").List(t.Context(), metav1.ListOptions{})
		return err
	}

	g.Expect(listSecrets()).To(MatchError(apierrors.IsForbidden, "IsForbidden"))
	revoke, err := plane.GrantPermissions(user, "default", controlplane.NewRule("", []string{"secrets"}, "list"))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(listSecrets()).To(Succeed())

	for _, stopServer := range []func() error{plane.KillAPIServer, plane.StopAPIServer} {
		g.Expect(stopServer()).To(Succeed())
		g.Expect(net.Dial("tcp", plane.GetAddress())).Error().To(HaveOccurred())
		g.Expect(plane.StartAPIServer()).To(Succeed())
		g.Eventually(listSecrets, "30s", "100ms").Should(Succeed())
	}

	g.Expect(revoke()).To(Succeed())
	g.Expect(listSecrets()).To(MatchError(apierrors.IsForbidden, "IsForbidden"))

	g.Expect(plane.Stop()).To(Succeed())
	g.Expect(plane.GetTempDir()).NotTo(BeADirectory())
	g.Expect(net.Dial("tcp", plane.GetAddress())).Error().To(HaveOccurred())
}
