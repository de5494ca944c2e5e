package fleet_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"golang.org/x/sys/unix"

	. "kubectl-bridge/e2e/harness"
)

// startOnTerminal starts Bridge on a new pseudo-terminal, and returns the process and the terminal's input and output.
func startOnTerminal(env []string, args ...string) (*exec.Cmd, io.Writer, *gbytes.Buffer) {
	GinkgoHelper()
	master := Must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))
	DeferCleanup(master.Close)
	Expect(unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0)).To(Succeed())
	number := Must(unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN))
	terminal := Must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))
	defer terminal.Close()

	process := NewCommand(GetBinaryPath(),
		append(args, "--kubeconfig", WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name)))...)
	process.Env = append(process.Env, env...)
	process.Stdin = terminal
	process.Stdout = terminal
	process.Stderr = terminal
	Expect(process.Start()).To(Succeed())
	DeferCleanup(func() { _ = process.Process.Kill() }) // The process has usually exited already.
	return process, master, gbytes.BufferReader(master)
}

var _ = Describe("On a terminal", func() {
	BeforeEach(func() { installInstances("main") })

	It("upgrade prompts, and proceeds only on a yes", Label("R4"), func() {
		runOperator(operator)
		for _, answer := range []struct{ typed, version string }{
			{"\n", initialVersion}, {"\x04", initialVersion}, {"y\n", lastPatch},
		} {
			process, input, output := startOnTerminal(nil, "upgrade", "main", "--to", "patch")
			Eventually(output).Should(gbytes.Say(`(?s)10.2.2.*\[y/N\]`))
			Must(io.WriteString(input, answer.typed))
			Expect(process.Wait() == nil).To(Equal(answer.version == lastPatch))
			Expect(getRequestedVersions()).To(ConsistOf(answer.version))
		}
	})

	It("status has colour, unless NO_COLOR is set", Label("R2"), func() {
		_, _, output := startOnTerminal(nil, "status")
		Eventually(output).Should(gbytes.Say("main +\x1b\\[32mready"))
		_, _, output = startOnTerminal([]string{"NO_COLOR=1"}, "status")
		Eventually(output).Should(gbytes.Say("main +ready"))
	})
})
