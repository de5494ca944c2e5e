package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

var servingLine = regexp.MustCompile(`^Bridge is serving at (http://\S+)\n`)

// Bridge is a running `serve`, and a client of it.
type Bridge struct {
	Client
	Session *gexec.Session

	hasDumpedGoroutines bool
}

// NewCommand returns a command with an empty HOME and a minimal environment, so that program cannot load the
// caller's kubeconfig.
func NewCommand(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Env = []string{"HOME=" + GinkgoT().TempDir()}
	for _, name := range []string{"PATH", "GOCOVERDIR", "GORACE"} {
		if value, ok := os.LookupEnv(name); ok {
			command.Env = append(command.Env, name+"="+value)
		}
	}
	return command
}

// NewServeCommand returns a `serve` command on a free port. flags override the default flags.
func NewServeCommand(kubeconfig string, flags ...string) *exec.Cmd {
	args := []string{"serve", "--port", "0", "--no-open", "--verbose", "--kubeconfig", kubeconfig}
	return NewCommand(GetBinaryPath(), append(args, flags...)...)
}

// StartProcess starts a program and captures its output.
func StartProcess(command *exec.Cmd) *gexec.Session {
	GinkgoHelper()
	session := Must(gexec.Start(command, nil, nil))
	DeferCleanup(func() { session.Kill().Wait() })
	return session
}

// RunProcess starts command and waits until it exits.
func RunProcess(command *exec.Cmd) *gexec.Session {
	GinkgoHelper()
	return StartProcess(command).Wait()
}

// LaunchBridge starts a `serve` command and waits for its URL. Cleanup asserts that it exits with code 0.
func LaunchBridge(command *exec.Cmd) *Bridge {
	GinkgoHelper()
	bridge := &Bridge{Session: StartProcess(command)}
	DeferCleanup(func() {
		if bridge.hasDumpedGoroutines {
			return
		}
		Eventually(bridge.Session.Terminate()).Should(gexec.Exit(0), bridge.GetOutput)
		Expect(bridge.GetOutput()).NotTo(ContainSubstring("panic"))
	})
	Eventually(func() bool {
		return servingLine.Match(bridge.Session.Out.Contents()) || bridge.Session.ExitCode() != -1
	}).WithPolling(2*time.Millisecond).Should(BeTrue(), bridge.GetOutput)
	line := servingLine.FindSubmatch(bridge.Session.Out.Contents())
	Expect(line).NotTo(BeNil(), bridge.GetOutput)
	bridge.Client = newClient(string(line[1]))
	return bridge
}

// DumpGoroutines terminates Bridge with SIGQUIT, and returns the stack trace of each goroutine.
func (b *Bridge) DumpGoroutines() []string {
	b.hasDumpedGoroutines = true
	b.Session.Signal(syscall.SIGQUIT).Wait()
	return strings.Split(b.GetOutput(), "\n\ngoroutine ")[1:]
}

// GetOutput returns the standard output and standard error of Bridge so far.
func (b *Bridge) GetOutput() string {
	return string(b.Session.Out.Contents()) + string(b.Session.Err.Contents())
}

// WriteKubeconfig writes a kubeconfig to a temporary file, and returns its path.
func WriteKubeconfig(config *clientcmdapi.Config) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	Expect(clientcmd.WriteToFile(*config, path)).To(Succeed())
	return path
}
