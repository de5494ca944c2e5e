package manual_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
)

func TestManual(t *testing.T) {
	RunSuite(t, "Manual")
}

var (
	cluster *Cluster
	// binDirectory contains kubectl, jq, and the plugin as `make install` installs it.
	binDirectory string
)

var _ = BeforeSuite(func() {
	cluster = StartCluster(Current.GetDirectory())
	binDirectory = GinkgoT().TempDir()
	Expect(os.Symlink(cluster.Kubectl, filepath.Join(binDirectory, "kubectl"))).To(Succeed())
	jq := Must(exec.Command(GetRepositoryPath("hack", "tool.sh"), "gojq").Output())
	Expect(os.Symlink(strings.TrimSpace(string(jq)), filepath.Join(binDirectory, "jq"))).To(Succeed())

	install := exec.Command("make", "-C", GetRepositoryPath(), "install", "BINDIR="+binDirectory,
		"BINARY="+filepath.Join(GinkgoT().TempDir(), "kubectl-bridge"))
	output, err := install.CombinedOutput()
	Expect(err).NotTo(HaveOccurred(), "%s", output)
})

// readCodeBlocks returns a page's fenced blocks of one language.
func readCodeBlocks(page, language string) []string {
	var found []string
	fenced := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
	for _, match := range fenced.FindAllStringSubmatch(string(Must(os.ReadFile(GetRepositoryPath(page)))), -1) {
		found = append(found, match[1])
	}
	return found
}

// newShellCommand returns a bash command that runs script with kubeconfig and with binDirectory on the PATH.
func newShellCommand(kubeconfig, script string) *exec.Cmd {
	command := NewCommand("bash", "-euo", "pipefail", "-c", script)
	command.Env = append(command.Env, "KUBECONFIG="+kubeconfig,
		"PATH="+binDirectory+string(os.PathListSeparator)+os.Getenv("PATH"))
	return command
}

// runScript runs script as user, asserts that it exits with exitCode, and returns its output.
func runScript(user *controlplane.User, exitCode int, script string) string {
	GinkgoHelper()
	session := RunProcess(newShellCommand(WriteKubeconfig(user.BuildKubeconfig("")), script))
	Expect(session).To(gexec.Exit(exitCode), "%s%s", session.Out.Contents(), session.Err.Contents())
	return string(session.Out.Contents()) + string(session.Err.Contents())
}
