// Package demo_test runs `make demo`, checks its sample data, and stops it with SIGINT.
package demo_test

import (
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	"k8s.io/client-go/tools/clientcmd"

	. "kubectl-bridge/e2e/harness"
)

// startupTimeout includes the time to build everything, including the control plane.
const startupTimeout = 20 * time.Minute

func TestDemo(t *testing.T) { RunSuite(t, "Demo") }

func fetchJSON(url string) (body Object) {
	GinkgoHelper()
	response, err := http.Get(url)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	Expect(json.NewDecoder(response.Body).Decode(&body)).To(Succeed())
	return body
}

var _ = It("serves samples in varied states, and cleans up on Ctrl-C", func() {
	userKubeconfig := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	command := exec.Command("make", "demo", "ARGS=--port 0 --no-open")
	command.Dir = GetRepositoryPath()
	command.Env = append(os.Environ(), "KUBECONFIG="+userKubeconfig)
	// A terminal sends Ctrl-C to the whole process group.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	demo := Must(gexec.Start(command, GinkgoWriter, GinkgoWriter))
	signalGroup := func(signal syscall.Signal) error { return syscall.Kill(-command.Process.Pid, signal) }
	DeferCleanup(func() {
		if demo.ExitCode() == -1 {
			_ = signalGroup(syscall.SIGKILL)
		}
	})
	Eventually(demo, startupTimeout).Should(gbytes.Say(`(?s)deploys no GitLab.*fake Operator.*Ctrl-C`))
	getPrintedValue := func(label string) string {
		return regexp.MustCompile(`(?m)^  ` + label + ` +(.*)$`).FindStringSubmatch(string(demo.Out.Contents()))[1]
	}

	By("listing the samples at the printed address")
	phases := map[string]string{}
	for _, instance := range fetchJSON(strings.TrimPrefix(getPrintedValue("API"), "curl -s ")).GetList("items") {
		phases[instance.GetString("name")] = instance.GetString("status.phase")
	}
	Expect(phases).To(Equal(map[string]string{
		"gitlab": "Running", "open-source": "Running", "research": "Running", "analytics": "Running", "rehearsal": "Failed",
		"support": "Preparing", "review": "Preparing", "training": "Preparing", "preview": "Preparing", "sandbox": "",
	}))
	Expect(fetchJSON(getPrintedValue("Web UI") + "/api/v1/namespaces/staging/gitlabs/analytics/siphon")).
		To(HaveEvery("status.conditions", "reason", ConsistOf("GitLabClickHouseNotConfigured")))
	Expect(fetchJSON(getPrintedValue("Web UI") + "/api/v1/namespaces/production/gitlabs/gitlab/orbit")).
		To(HaveAt("status.phase", "Running"))

	By("running the printed kubectl line")
	var list Object
	line := append(strings.Fields(getPrintedValue("kubectl")), "--output", "json")
	Expect(json.Unmarshal(RunProcess(NewCommand(line[0], line[1:]...)).Out.Contents(), &list)).To(Succeed())
	Expect(list.GetList("items")).To(HaveLen(len(phases)))

	By("pressing Ctrl-C")
	kubeconfig := getPrintedValue("Kubeconfig")
	apiServer := Must(clientcmd.BuildConfigFromFlags("", kubeconfig)).Host
	Expect(signalGroup(syscall.SIGINT)).To(Succeed())
	Eventually(demo).Should(gexec.Exit())
	Expect(demo.Out).To(gbytes.Say("its cluster has been deleted"))
	Expect(signalGroup(0)).To(MatchError(syscall.ESRCH))
	_, err := net.Dial("tcp", strings.TrimPrefix(apiServer, "https://"))
	Expect(err).To(MatchError(syscall.ECONNREFUSED))
	Expect(filepath.Dir(kubeconfig)).NotTo(BeAnExistingFile())
	Expect(userKubeconfig).NotTo(BeAnExistingFile())
})
