package api_test

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// occupyPort listens on port at 127.0.0.1 until the spec ends.
func occupyPort(port string) (net.Listener, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:"+port)
	if err == nil {
		DeferCleanup(func() { _ = listener.Close() })
	}
	return listener, err
}

func expectOneLineFailure(command *exec.Cmd, expectedMessage string) {
	GinkgoHelper()
	session := RunProcess(newFallbackServer().setEnvironment(command))
	Expect(session).To(gexec.Exit(1))
	Expect(session.Out.Contents()).To(BeEmpty())
	Expect(slices.Collect(strings.Lines(string(session.Err.Contents())))).
		To(HaveExactElements(ContainSubstring(expectedMessage)))
}

// prependToPath prepends directory to the PATH of command.
func prependToPath(directory string, command *exec.Cmd) *exec.Cmd {
	command.Env = append(command.Env, "PATH="+directory+string(os.PathListSeparator)+os.Getenv("PATH"))
	return command
}

var _ = describeOnCurrentCRDs("The command", Label("Command"), func() {
	var kubeconfig string
	BeforeEach(func() { kubeconfig = WriteKubeconfig(cluster.Admin.BuildKubeconfig("")) })

	It("works as a plugin of the real kubectl, with KUBECONFIG", Label("I1"), func() {
		plugins := GinkgoT().TempDir()
		Expect(os.Symlink(GetBinaryPath(), filepath.Join(plugins, "kubectl-bridge"))).To(Succeed())
		command := prependToPath(plugins, NewCommand(cluster.Kubectl, "bridge", "serve", "-p", "0", "--no-open"))
		command.Env = append(command.Env, "KUBECONFIG="+kubeconfig)

		Expect(LaunchBridge(command).Post(listPath, buildMainBody())).To(HaveStatus(201))
		Expect(ns.ListNames(Instance)).To(ConsistOf("main"))
		Expect(RunProcess(prependToPath(plugins, NewCommand(cluster.Kubectl, "bridge", "serve", "--help")))).
			To(gbytes.Say("kubectl bridge serve"))
	})

	It("prints its URL without waiting for the cluster, and then who it acts as", func() {
		user := cluster.CreateUser()
		link := Must(relay.New(cluster.GetAddress(), 0))
		DeferCleanup(link.Close)
		link.StallTraffic()
		waiting := cluster.StartBridge(user.WithAddress(link.GetAddress()), "--request-timeout", "1h")
		Expect(waiting.WithoutOpenAPIValidation().Get("/api/v1/connection")).To(HaveStatus(200))
		Expect(string(waiting.Session.Out.Contents())).To(MatchRegexp(`^Bridge is serving at http://127\.0\.0\.1:\d+\n$`))

		link.ResumeTraffic()
		Eventually(waiting.Session).Should(gbytes.Say(`\nActing as %s on https://%s \(context %s\)\n`,
			user.Name, link.GetAddress(), controlplane.ContextName))
	})

	It("accepts kubectl's connection flags", func() {
		user := createUserWithRules(Instance.BuildRule("list"))
		config := cluster.Admin.BuildKubeconfig("")
		config.Contexts["other"] = config.Contexts[controlplane.ContextName].DeepCopy()
		flagged := LaunchBridge(NewServeCommand(WriteKubeconfig(config), "--context", "other", "--namespace", ns.Name, "--as",
			user.Name,
			"--request-timeout", "20s"))

		Expect(flagged.GetBody("/api/v1/cluster")).
			To(HaveFields(Object{"context": "other", "namespace": ns.Name, "user.name": user.Name}))
		Expect(flagged.Get(listPath)).To(HaveStatus(200))
		Expect(flagged.Get(mainPath)).To(BeProblem(403, "forbidden"))
	})

	It("listens on the port it is given, and fails if that is busy", func() {
		listener := Must(occupyPort("0"))
		port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
		expectOneLineFailure(NewServeCommand(kubeconfig, "--port", port), port)

		Expect(listener.Close()).To(Succeed())
		Expect(getPort(LaunchBridge(NewServeCommand(kubeconfig, "-p", port)))).To(Equal(port))
	})

	It("listens on 8090 by default, and on another port if 8090 is in use", func() {
		startBridge := func() *Bridge {
			return LaunchBridge(NewCommand(GetBinaryPath(), "serve", "--no-open", "--kubeconfig", kubeconfig))
		}
		listener, err := occupyPort("8090")
		moved := startBridge()
		Expect(getPort(moved)).NotTo(Equal("8090"))
		Expect(moved.Get(listPath)).To(HaveStatus(200))
		if err != nil {
			Skip("port 8090 is in use by another process, so only the fallback port was checked")
		}

		Expect(listener.Close()).To(Succeed())
		Expect(getPort(startBridge())).To(Equal("8090"))
	})

	It("opens a browser, unless --no-open is set", func() {
		openers := GinkgoT().TempDir()
		opened := filepath.Join(openers, "opened")
		for _, name := range []string{"xdg-open", "open"} {
			Expect(os.WriteFile(filepath.Join(openers, name), []byte("#!/bin/sh\necho \"$1\" >>'"+opened+"'\n"), 0o700)).
				To(Succeed())
		}
		startBridge := func(flags ...string) *Bridge {
			command := prependToPath(openers, NewServeCommand(kubeconfig, flags...))
			command.Env = append(command.Env, "DISPLAY=none")
			return LaunchBridge(command)
		}

		startBridge().GetBody(listPath)
		opening := startBridge("--no-open=false")
		Eventually(os.ReadFile).WithArguments(opened).Should(MatchRegexp(`^%s/?\n$`, regexp.QuoteMeta(opening.URL)))
	})

	It("logs each request only when verbose", func() {
		quiet := cluster.StartBridge(cluster.Admin, "--verbose=false")
		verbose := cluster.StartBridge(cluster.Admin, "-v")
		for _, b := range []*Bridge{quiet, verbose} {
			b.GetBody(listPath)
			b.Session.Terminate().Wait()
		}
		Expect(string(verbose.Session.Err.Contents())).To(ContainSubstring(listPath))
		Expect(quiet.GetOutput()).NotTo(ContainSubstring(listPath))
	})

	DescribeTable("lets a running request finish, ends its streams and exits 0", func(signal os.Signal) {
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		stream := proxiedBridge.OpenWatch(ns.Name)
		proxy.InterceptOnce(relay.IsWrite, relay.RunBefore(func() {
			// The proxy forwards the write only after Bridge has ended the stream and closed its port.
			defer GinkgoRecover()
			proxiedBridge.Session.Signal(signal)
			Eventually(stream.Ended).Should(BeClosed())
			Eventually(func() error {
				connection, err := net.Dial("tcp", "127.0.0.1:"+getPort(proxiedBridge))
				if err == nil {
					return connection.Close()
				}
				return err
			}).Should(MatchError(syscall.ECONNREFUSED))
		}))

		Expect(proxiedBridge.WithoutOpenAPIValidation().Post(listPath, buildMainBody())).To(HaveStatus(201))
		Eventually(proxiedBridge.Session).Should(gexec.Exit(0))
	},
		Entry("on SIGINT", syscall.SIGINT),
		Entry("on SIGTERM", syscall.SIGTERM),
	)

	It("fails with a one-line error without a kubeconfig, or with an unknown context", func() {
		missing := filepath.Join(GinkgoT().TempDir(), "missing")
		expectOneLineFailure(NewServeCommand(missing), missing)
		expectOneLineFailure(NewCommand(GetBinaryPath(), "serve", "--port", "0", "--no-open"), "kubeconfig")
		expectOneLineFailure(NewServeCommand(kubeconfig, "--context", "unheard-of"), "unheard-of")
	})
})
