package faults_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"golang.org/x/sys/unix"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

const (
	nobodyUID = 65534
	// These scripts send their input to the host and port in $0 and $1.
	sendAndClose = `exec 3<>"/dev/tcp/$0/$1"; cat >&3`
	sendAndRead  = sendAndClose + `; cat <&3`
)

// sendAsUser runs script as the Unix user uid to send a request to Bridge, and returns its output.
func sendAsUser(uid int, script, host string, bridge *Bridge, method, path string) string {
	GinkgoHelper()
	request := bridge.BuildRequest(context.Background(), method, path, nil)
	request.Close = true
	command := NewCommand("bash", "-c", script, host, Must(url.Parse(bridge.URL)).Port())
	command.Dir = "/"
	command.Stdin = strings.NewReader(string(Must(httputil.DumpRequestOut(request, true))))
	if uid != os.Getuid() {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(uid)}}
	}
	session := RunProcess(command)
	Expect(session).To(gexec.Exit(0), string(session.Err.Contents()))
	return string(session.Out.Contents())
}

// suspendProcess returns once every thread of a child process has stopped. kill(2) only queues SIGSTOP: until the
// thread that receives it is scheduled, the other threads still accept connections and serve requests.
func suspendProcess(process *os.Process) {
	GinkgoHelper()
	Expect(process.Signal(syscall.SIGSTOP)).To(Succeed())
	// waitid reports a completed group stop. Without WEXITED it leaves the exit status to gexec.
	Eventually(func() (int32, error) {
		var info unix.Siginfo
		err := unix.Waitid(unix.P_PID, process.Pid, &info, unix.WSTOPPED|unix.WNOHANG, nil)
		return info.Signo, err
	}).Should(BeEquivalentTo(syscall.SIGCHLD))
}

// expectNoDeleteOnceClosed sends a DELETE as uid and closes the socket before Bridge can look up its owner. It
// asserts a 403.
func expectNoDeleteOnceClosed(uid int) {
	GinkgoHelper()
	bridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
	func() {
		defer bridge.Session.Signal(syscall.SIGCONT)
		suspendProcess(bridge.Session.Command.Process)
		sendAsUser(uid, sendAndClose, "127.0.0.1", bridge, http.MethodDelete, mainPath)
	}()
	Eventually(bridge.GetOutput).Should(MatchRegexp(`DELETE.*status=403`))
	Expect(proxy.ListRequests(relay.MatchPath(ns.Name))).To(BeEmpty())
}

var _ = Describe("A connection", Label("L3"), func() {
	It("from Bridge's own user is served", func() {
		Expect(sendAsUser(os.Getuid(), sendAndRead, "127.0.0.1", cluster.StartBridge(cluster.Admin), http.MethodGet,
			mainPath)).
			To(HavePrefix("HTTP/1.1 200"))
	})

	It("whose owner can no longer be found is rejected", func() {
		expectNoDeleteOnceClosed(os.Getuid())
	})

	Describe("from another user", func() {
		BeforeEach(func() {
			if os.Geteuid() != 0 {
				const reason = "L3 IS NOT FULLY TESTED: only root can start a client as another Unix user."
				fmt.Fprintln(os.Stderr, reason)
				Skip(reason)
			}
		})

		It("is a 403 that names the flag, and reaches nothing", func() {
			bridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
			for _, path := range []string{mainPath, "/api/v1/watch", "/api/v1/connection", "/openapi.json", "/"} {
				Expect(sendAsUser(nobodyUID, sendAndRead, "127.0.0.1", bridge, http.MethodGet, path)).
					To(SatisfyAll(HavePrefix("HTTP/1.1 403"), ContainSubstring("--allow-other-users")), path)
			}
			Expect(sendAsUser(nobodyUID, sendAndRead, "127.0.0.1", bridge, http.MethodDelete, mainPath)).
				To(ContainSubstring("urn:bridge:other-user"))
			Expect(proxy.ListRequests(relay.MatchPath(ns.Name))).To(BeEmpty())
			Expect(bridge.Get(mainPath)).To(HaveStatus(200))
		})

		It("is not attributed to root if it closes immediately", func() {
			expectNoDeleteOnceClosed(nobodyUID)
		})

		It("is distinguished from the owner's on an IPv6 socket too", func() {
			bridge := cluster.StartBridge(cluster.Admin)
			Expect(sendAsUser(nobodyUID, sendAndRead, "::ffff:127.0.0.1", bridge, http.MethodGet, mainPath)).
				To(HavePrefix("HTTP/1.1 403"))
			Expect(sendAsUser(os.Getuid(), sendAndRead, "::ffff:127.0.0.1", bridge, http.MethodGet, mainPath)).
				To(HavePrefix("HTTP/1.1 200"))
		})

		It("is served with --allow-other-users", func() {
			bridge := cluster.StartBridge(cluster.Admin, "--allow-other-users")
			Expect(sendAsUser(nobodyUID, sendAndRead, "127.0.0.1", bridge, http.MethodGet, mainPath)).
				To(HavePrefix("HTTP/1.1 200"))
		})
	})
})
