package faults_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/creack/pty"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	. "kubectl-bridge/e2e/harness"
)

// buildCredentialScript returns the shell code with which an exec plugin prints an ExecCredential with status.
func buildCredentialScript(status string) string {
	return fmt.Sprintf(`
cat <<END
{"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": %s}
END
`, status)
}

var (
	tokenScript = buildCredentialScript(`{"token": "$token"}`)
	bePending   = SatisfyAll(BeProblem(504, "login-pending"), ContainDetail("terminal"))
)

var _ = Describe("An exec plugin", Label("L6"), func() {
	var directory, token string
	BeforeEach(func() { directory, token = GinkgoT().TempDir(), createTokenUser().Config.BearerToken })

	getPluginPath := func(name string) string { return filepath.Join(directory, name) }
	// newCommandWithPlugin returns a `serve` command whose exec plugin runs script in directory.
	newCommandWithPlugin := func(script string, flags ...string) *exec.Cmd {
		plugin := writeFile(getPluginPath("login"), "#!/bin/sh\ncd \"$1\"\necho run >>runs\n"+script)
		return NewServeCommand(WriteKubeconfig(buildKubeconfig(clientcmdapi.AuthInfo{Exec: &clientcmdapi.ExecConfig{
			APIVersion: "client.authentication.k8s.io/v1", Command: plugin, Args: []string{directory},
			Env:             []clientcmdapi.ExecEnvVar{{Name: "token", Value: token}},
			InteractiveMode: clientcmdapi.IfAvailableExecInteractiveMode,
		}})), flags...)
	}
	countPluginRuns := func() int { return strings.Count(string(Must(os.ReadFile(getPluginPath("runs")))), "run") }

	It("that gives a token is run once for all requests", func() {
		bridge := LaunchBridge(newCommandWithPlugin(tokenScript))
		Expect(RunConcurrently(8, func(int) *Response { return bridge.Get(mainPath) })).To(HaveEach(HaveStatus(200)))
		expectAllCallsToSucceed(bridge)
		Expect(countPluginRuns()).To(Equal(1))
		Expect(bridge.GetOutput()).NotTo(ContainSubstring(token))
	})

	It("may give a certificate", func() {
		user := cluster.CreateUser()
		writeFile(getPluginPath("status"),
			EncodeJSON(Object{
				"clientCertificateData": string(user.Config.CertData), "clientKeyData": string(user.Config.KeyData),
			}))
		Expect(getUserName(LaunchBridge(newCommandWithPlugin(buildCredentialScript("$(cat status)"))))).To(Equal(user.Name))
	})

	It("is run again when its token has expired", func() {
		writeFile(getPluginPath("status"),
			EncodeJSON(Object{"token": token, "expirationTimestamp": time.Now().Add(-time.Minute)}))
		bridge := LaunchBridge(newCommandWithPlugin(buildCredentialScript("$(cat status)")))
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		successor := Must(cluster.CreateTokenUser(ns.Name + "-next"))
		writeFile(getPluginPath("status"), EncodeJSON(Object{"token": successor.Config.BearerToken}))
		Expect(getUserName(bridge)).To(Equal(successor.Name))
	})

	It("is run again when the cluster rejects its token", func() {
		writeFile(getPluginPath("token"), "revoked")
		bridge := LaunchBridge(newCommandWithPlugin("token=$(cat token)" + tokenScript))
		Expect(bridge.Get(mainPath)).To(BeProblem(401, "unauthorized"))
		writeFile(getPluginPath("token"), token)
		Eventually(newInstanceReader(bridge)).Should(HaveStatus(200))
	})

	It("may prompt in the terminal, to which a request points meanwhile", func() {
		ptyMaster, terminal, err := pty.Open()
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(terminal.Close)
		command := newCommandWithPlugin(
			`printf 'One-time code: ' >&2; read -r code; [ "$code" = 123456 ] || exit 1`+tokenScript, shortTimeoutFlag,
		)
		command.Stdin = terminal
		bridge := LaunchBridge(command)
		DeferCleanup(ptyMaster.Close) // This ends a plugin that still waits, before Bridge is stopped.

		Expect(bridge.Put(mainPath, buildEditedMain())).To(SatisfyAll(bePending, ContainDetail("was not")))
		Expect(bridge.GetOutput()).To(ContainSubstring("One-time code: "))
		Must(ptyMaster.WriteString("123456\n"))
		Expect(bridge.Get(mainPath)).To(HaveAt("generation", 1))
		Expect(countPluginRuns()).To(Equal(1))
	})

	DescribeTable("that fails is a 401 that quotes none of its output, until it works", func(failure string) {
		bridge := LaunchBridge(newCommandWithPlugin("[ -f fixed ] || { " + failure + "; }" + tokenScript))
		for _, response := range []*Response{
			bridge.Get(mainPath), bridge.Put(mainPath, buildEditedMain()), bridge.Get("/api/v1/namespaces"),
		} {
			Expect(response).To(SatisfyAll(BeProblem(401, "unauthorized"), Not(ContainText(token))))
		}
		writeFile(getPluginPath("fixed"), "")
		Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		Expect(bridge.GetOutput()).NotTo(ContainSubstring(token))
	},
		Entry("with an exit code", "exit 3"),
		Entry("by printing a bare token", `echo "$token"; exit`),
		Entry("by printing nothing", "exit"),
	)

	It("that is not installed is a 401 that names it", func() {
		command := newCommandWithPlugin("")
		Expect(os.Remove(getPluginPath("login"))).To(Succeed())
		Expect(LaunchBridge(command).Get(mainPath)).
			To(SatisfyAll(BeProblem(401, "unauthorized"), ContainDetail(getPluginPath("login"))))
	})

	Describe("that hangs", func() {
		var bridge *Bridge
		BeforeEach(func() {
			// The plugin exits when its directory is removed, and closes stderr so that it keeps no pipe of Bridge open.
			bridge = LaunchBridge(
				newCommandWithPlugin(`exec 2>&-; while [ -f login ] && [ ! -f released ]; do sleep 0.1; done`+tokenScript,
					shortTimeoutFlag),
			)
		})

		It("is a 504 for every request, and no timed-out write is sent later", func() {
			responses := RunConcurrently(4, func(i int) *Response {
				if i == 0 {
					return bridge.Delete(mainPath)
				}
				return bridge.Get(mainPath)
			})
			Expect(responses).To(HaveEach(bePending))
			Expect(responses[0]).To(ContainDetail("was not"))
			Expect(bridge.Get("/api/v1/connection")).To(HaveStatus(200))

			writeFile(getPluginPath("released"), "")
			Consistently(newInstanceReader(bridge), time.Second, 200*time.Millisecond).Should(HaveStatus(200))
			Expect(countPluginRuns()).To(Equal(1))
		})

		It("is reported on the stream, and does not prevent Bridge from stopping", Label("F2"), func() {
			Expect(bridge.OpenWatch(ns.Name).WaitForEvent(Instance, "problem").Data.GetObject("problem")).To(bePending)
			Expect(bridge.Session.Interrupt().Wait().ExitCode()).To(BeZero())
		})
	})
})
