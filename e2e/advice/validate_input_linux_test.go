package advice_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	"golang.org/x/text/encoding/unicode"

	. "kubectl-bridge/e2e/harness"
)

const sopsFile = "kind: ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]\nsops: {version: 3.9.0}\n"

var _ = Describe("Beside a valid file, validate", Label("M2"), func() {
	var directory string
	writeFile := func(name, text string) {
		GinkgoHelper()
		Expect(os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600)).To(Succeed())
	}
	runScript := func(script string) *gexec.Session {
		GinkgoHelper()
		command := NewCommand("bash", "-c", script, GetBinaryPath())
		command.Dir = directory
		return RunProcess(command)
	}
	BeforeEach(func() {
		directory = GinkgoT().TempDir()
		writeFile("valid.yaml", instanceFile)
	})

	DescribeTable("exits with 1 and names the cause", func(text, expected string) {
		result := runValidate(map[string]string{"valid.yaml": instanceFile, "-": text}, "-f", "valid.yaml", "-f", "-")
		Expect(result.exitCode).To(Equal(1))
		Expect(result.stdout + result.stderr).To(ContainSubstring(expected))
	},
		Entry("for UTF-16 without a BOM", func() string {
			text, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(instanceFile)
			return text
		}(), "<stdin>:1: the body is not UTF-8"),
		Entry("for an encrypted file", sopsFile, "<stdin>:1: this document is encrypted"),
		Entry("for an unknown kind", buildModifiedFile("GitLabCore", "GitLabInstance"),
			"<stdin>:3: kind: is not a known kind of"),
		Entry("for an invalid group", buildModifiedFile("GitLabCore", "Siphon", "apps.", ""),
			"<stdin>:2: apiVersion: must be"),
		Entry("for items without a kind", "items:\n- "+encodeManifest(Instance, "a", nil),
			"<stdin>:1: kubectl does not read"),
		Entry("for empty standard input", "", "<stdin>: it is empty"),
	)

	It("counts what it skips in a directory, and names what it cannot read", func() {
		writeFile("other.yaml", joinDocuments("kind: Pod\n", "# A comment.\n", "kind: Service\n"))
		writeFile("README.md", "")
		writeFile("secret.yaml", sopsFile)
		Expect(syscall.Mkfifo(filepath.Join(directory, "fifo.yaml"), 0o600)).To(Succeed())
		for name, target := range map[string]string{"dangling.yaml": "missing", "cycle": ".", "pipe.yaml": "fifo.yaml"} {
			Expect(os.Symlink(target, filepath.Join(directory, name))).To(Succeed())
		}
		session := runScript(`exec "$0" validate -f . --strict`)
		Expect(session).To(gexec.Exit(0))
		Expect(strings.Split(string(session.Out.Contents()), "\n")[:6]).To(HaveExactElements(
			HavePrefix("cycle: skipped: is a symbolic link to a directory"),
			"dangling.yaml: skipped: is a symbolic link that cannot be resolved: no such file or directory",
			"fifo.yaml: skipped: is not a regular file",
			"pipe.yaml: skipped: is not a regular file",
			"secret.yaml: skipped: is encrypted",
			"Validated: 1. Errors: 0. Advice: 0. Skipped: 8 (documents: 3, files: 5).",
		))
		Expect(parseYAML(string(runScript(`exec "$0" validate -f . -o json`).Out.Contents()))).To(HaveFields(Object{
			"skipped.documents": 3, "skipped.files": 5, "skipped.unreadable.4.file": "secret.yaml",
		}))
	})

	It("reads a symbolic link to a file, and a pipe that is passed with -f", func() {
		Expect(os.Symlink("valid.yaml", filepath.Join(directory, "link.yaml"))).To(Succeed())
		Expect(string(runScript(`exec "$0" validate -f . -f <(cat valid.yaml)`).Out.Contents())).
			To(ContainSubstring("Validated: 3."))
	})

	getPeakMiB := func(session *gexec.Session) int64 {
		return session.Command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	}

	DescribeTable("rejects a file over the limit without reading it", func(script string) {
		writeFile("large.yaml", "")
		Expect(os.Truncate(filepath.Join(directory, "large.yaml"), 300<<20)).To(Succeed())
		session := runScript(script)
		Expect(session).To(gexec.Exit(1))
		Expect(string(session.Err.Contents())).To(ContainSubstring("is over 256 MiB"))
		Expect(getPeakMiB(session)).To(BeNumerically("<", 256))
	},
		Entry("in a directory", `exec "$0" validate -f .`),
		Entry("as standard input", `exec "$0" validate -f - <large.yaml`),
	)

	It("retains nothing for each of 10 million separators", func() {
		Expect(runScript(`yes -- --- | head -c 40M >separators.yaml`)).To(gexec.Exit(0))
		session := runScript(`exec "$0" validate -f .`)
		Expect(session).To(gexec.Exit(0))
		Expect(getPeakMiB(session)).To(BeNumerically("<", 400))
	})
})
