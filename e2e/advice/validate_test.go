package advice_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	. "kubectl-bridge/e2e/harness"
)

const (
	instanceFile = `# The main instance.
apiVersion: apps.gitlab.com/v2alpha1
kind: GitLabCore
metadata:
  name: main
  namespace: team
spec:
  domain: example.com
  version:
    version: 10.4.0
  chart:
    values:
      global: {psql: {host: db}, redis: {host: redis}, clickhouse: {enabled: true}}
`
	summaryFormat   = "Validated: %d. Errors: %d. Advice: %d. Skipped: 0.\n"
	builtInCRDsNote = "Bridge's built-in CRDs for the Operator's middle release were used. " +
		"To use your Operator's own, pass --crds.\n"
)

type commandResult struct {
	exitCode       int
	stdout, stderr string
}

// runValidate runs `validate` without a kubeconfig in a directory that contains files. files["-"] is its stdin.
func runValidate(files map[string]string, args ...string) commandResult {
	GinkgoHelper()
	command := NewCommand(GetBinaryPath(), append([]string{"validate"}, args...)...)
	command.Dir = GinkgoT().TempDir()
	command.Stdin = strings.NewReader(files["-"])
	for name, text := range files {
		path := filepath.Join(command.Dir, name)
		Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
		Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	}
	session := RunProcess(command)
	return commandResult{session.ExitCode(), string(session.Out.Contents()), string(session.Err.Contents())}
}

func validateText(text string, flags ...string) commandResult {
	GinkgoHelper()
	return runValidate(map[string]string{"a.yaml": text}, append([]string{"-f", "a.yaml"}, flags...)...)
}

func buildModifiedFile(pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(instanceFile)
}

func encodeManifest(kind Kind, name string, spec Object) string {
	return EncodeJSON((&Namespace{Name: "team"}).BuildManifest(kind, name, spec)) + "\n"
}

func joinDocuments(texts ...string) string {
	return strings.Join(texts, "---\n")
}

var _ = Describe("validate", Label("M1"), func() {
	It("passes a correct file, and reports which CRDs it used", func() {
		Expect(validateText(instanceFile, "--strict")).
			To(Equal(commandResult{0, fmt.Sprintf(summaryFormat, 1, 0, 0) + builtInCRDsNote, ""}))
	})

	DescribeTable("prints an error with its file, line and field, and exits with 1", func(text, line string) {
		result := validateText(joinDocuments("kind: ConfigMap\n", text))
		Expect(result.exitCode).To(Equal(1))
		Expect(result.stdout).To(SatisfyAll(MatchRegexp("(?m)^"+regexp.QuoteMeta(line)), ContainSubstring("Errors: 1."),
			Not(ContainSubstring(password))))
	},
		Entry("of the schema", buildModifiedFile("domain:", "domian:"),
			`a.yaml:10: spec.domian: is not a known field. The nearest is "domain"`),
		Entry("of a cross-field rule", buildModifiedFile("version: 10.4.0", "type: Patch"),
			"a.yaml:11: spec.version.minor: is required with the type Patch"),
		Entry("for a credential", instanceFile+"      smtp: {password: "+password+"}\n",
			"a.yaml:16: spec.chart.values.smtp.password: looks like a"),
		Entry("for a password instead of a name", instanceFile+"  license: {secretRef: {key: a, name: "+password+"}}\n",
			"a.yaml:16: spec.license.secretRef.name: must be lowercase"),
		Entry("for a name that cannot deploy", buildModifiedFile("name: main", "name: a.b"),
			"a.yaml:7: metadata.name: must not have a dot"),
		Entry("for a label", buildModifiedFile("  namespace: team", "  labels: {tier: 1}"),
			"a.yaml:8: metadata.labels.tier: must be a string"),
		Entry("for a field outside the spec", instanceFile+"edition: ce\n", "a.yaml:16: edition: is not part of a manifest"),
		Entry("for a misspelled kind", buildModifiedFile("GitLabCore", "GitlabCore"),
			`a.yaml:5: kind: is not a known kind. The nearest is "GitLabCore"`),
		Entry("for the kind of v1beta1", buildModifiedFile("GitLabCore", "GitLab"),
			`a.yaml:5: kind: is not a known kind. The nearest is "GitLabCore"`),
		Entry("for a misspelled group",
			strings.Replace(encodeManifest(Siphon, "a", Current.BuildSiphonSpec("b")), "gitlab.com", "gitab.com", 1),
			"a.yaml:3: apiVersion: must be"),
		Entry("for a bare list", "- "+encodeManifest(Instance, "a", nil), "a.yaml:3: kubectl does not read"),
		Entry("for an item without a kind",
			"apiVersion: apps.gitlab.com/v2alpha1\nkind: GitLabCoreList\nitems:\n- metadata: {name: a.b}",
			"a.yaml:6: metadata.name: "),
		Entry("for other metadata", buildModifiedFile("  namespace: team", "  finalizers: foo"),
			"a.yaml:8: metadata.finalizers: has a value of the wrong"),
		Entry("for a missing space", instanceFile+"  redis: {password:"+password+"}\n",
			"a.yaml:16: a space is missing after a colon"),
		Entry("of indentation", instanceFile+"     a: 1\n", "a.yaml:16: this is not valid YAML"),
		Entry("for a tab", buildModifiedFile("    version: 10.4.0", "    version: 10.4.0\n\ta: 1"),
			"a.yaml:13: this is not valid YAML"),
		Entry("for another version", buildModifiedFile("v2alpha1", "v2alpha2"),
			"a.yaml:4: apiVersion: must be apps.gitlab.com/v2alpha1"),
		Entry("of syntax", instanceFile+"      token: *"+password+"\n", "a.yaml:16: a value that starts with * is an alias"),
		Entry("for a repeated key", instanceFile+"  domain: example.org\n", `a.yaml:16: the key "domain" is repeated`),
		Entry("for an object over the limits", instanceFile+"      a: ["+strings.Repeat("1,", 20_000)+"]\n",
			"a.yaml:4: the body has more than 20,000"),
	)

	It("prints advice too, which fails only with --strict", func() {
		text := instanceFile + "      globl: {}\n      image: {tag: 14.10}\n"
		result := validateText(text)
		Expect(result.exitCode).To(BeZero())
		Expect(result.stdout).To(MatchRegexp(`^a.yaml:14: spec.chart.values.globl: advice: Did you mean global\?.*\n` +
			`a.yaml:15: spec.chart.values.image.tag: advice: Without quotes`))
		Expect(validateText(text, "--strict")).To(Equal(commandResult{1, result.stdout, ""}))

		Expect(parseYAML(validateText(text, "-o", "json").stdout)).To(HaveFields(Object{
			"ok": true, "crds": "built-in", "validated": 1, "findings.0": HaveFields(Object{
				"file": "a.yaml", "line": 14, "severity": "advice", "code": "misspelled", "pointer": "/spec/chart/values/globl",
			}),
		}))
	})

	It("removes terminal control characters from a file's text", func() {
		Expect(validateText(instanceFile + `  "a\e[2Jb\nc": 1` + "\n").stdout).
			To(HavePrefix("a.yaml:14: spec.a [2Jb c: is not a known field"))
	})
})

var _ = Describe("The input of validate", Label("M2"), func() {
	invalidFile := buildModifiedFile("example.com", "Example.com")

	It("is a directory at any depth, in which other kinds and other files are skipped", func() {
		result := runValidate(map[string]string{
			"deploy/a/b/gitlab.yml": invalidFile, "deploy/notes.txt": invalidFile, "deploy/.git/x.yaml": invalidFile,
			"deploy/template.yaml": "{{- if .Values.a }}\n# It reads Orbit.\nkind: Pod\n{{- end }}",
			"deploy/others.yaml": joinDocuments("apiVersion: apps.gitlab.com/v1beta1\nkind: GitLab\n",
				"apiVersion: space.example.com/v1\nkind: Orbit\n"),
		}, "-f", "deploy")
		Expect(result.stdout).To(MatchRegexp(`^deploy/a/b/gitlab.yml:8: spec.domain: .*\nValidated: 1. Errors: 1.`))
	})

	It("is standard input, in common encodings and line endings", func() {
		utf16 := Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
			String(strings.ReplaceAll(invalidFile, "\n", "\r\n")))
		for _, text := range []string{invalidFile, "\ufeff" + invalidFile + "---\n", utf16, strings.TrimSpace(invalidFile)} {
			Expect(runValidate(map[string]string{"-": text}, "-f", "-").stdout).
				To(MatchRegexp(`^<stdin>:8: spec.domain: .*\nValidated: 1. Errors: 1.`))
		}
	})

	It("is concatenated JSON objects, as jq prints them", func() {
		second := strings.NewReplacer("/", `\/`, `"spec"`, "\n\"spec\"").
			Replace(encodeManifest(Instance, "b", Object{"edition": "pro"}))
		Expect(validateText(encodeManifest(Instance, "a", nil) + second).stdout).
			To(SatisfyAll(ContainSubstring("a.yaml:3: spec.edition: must be"), ContainSubstring("Validated: 2. Errors: 1.")))
	})

	It("is a List, with the limits of a body for each item", func() {
		var list strings.Builder
		list.WriteString("apiVersion: v1\nkind: List\nitems:\n")
		for index := range 3 {
			item := buildModifiedFile("name: main", fmt.Sprint("name: main", index), "example.com",
				[]string{"a.io", "b.io", "C.io"}[index])
			list.WriteString("- " + strings.ReplaceAll(item, "\n", "\n  ") + "      a: [" + strings.Repeat("1,", 10_000) + "]\n")
		}
		Expect(validateText(list.String()).stdout).To(SatisfyAll(ContainSubstring("a.yaml:39: spec.domain: "),
			ContainSubstring("Validated: 3. Errors: 1.")))
	})

	DescribeTable("is an error", func(expectedMessage string, args ...string) {
		result := runValidate(map[string]string{"a.yaml": instanceFile, "other/pod.yaml": "kind: Pod"}, args...)
		Expect(result.exitCode).To(Equal(1))
		Expect(result.stderr).To(SatisfyAll(HavePrefix("error: "), ContainSubstring(expectedMessage)))
		Expect(result.stdout).To(BeEmpty())
	},
		Entry("if it has nothing to validate", "nothing to validate", "-f", "other"),
		Entry("if it is empty", "nothing to validate", "-f", "-"),
		Entry("if one file is missing", "b.yaml", "-f", "a.yaml", "-f", "b.yaml"),
		Entry("if there is none", "-f FILE"),
		Entry("if --crds has no CRD", "no CRD", "-f", "a.yaml", "--crds", "other"),
	)

	It("is validated against the CRDs in --crds", func() {
		earlier := encodeManifest(Instance, "main", Earlier.BuildInstance())
		Expect(validateText(earlier, "--crds", Current.GetDirectory()).exitCode).To(Equal(1))
		result := validateText(earlier, "--crds", Earlier.GetDirectory())
		Expect(result.exitCode).To(BeZero())
		Expect(result.stdout).NotTo(ContainSubstring("built-in"))

		served := string(runShell("", "", "kubectl get crds -o yaml").Out.Contents())
		Expect(runValidate(map[string]string{"a.yaml": buildModifiedFile("version: 10.4.0", "type: Patch"), "-": served},
			"-f", "a.yaml", "--crds", "-").stdout).
			To(HavePrefix("a.yaml:9: spec.version.minor"))
	})

	It("may be Bridge's own export, or what kubectl prints", Label("F7"), func() {
		bridge.Post(ns.BuildPath("apply"),
			withValues(buildCompleteDraft(), `{tag: "14.10", "y": "on", gone: null, sha: "1234e56"}`)).ExpectSuccess()
		for _, text := range []string{
			bridge.Get(ns.BuildPath("gitlabs/main/manifest")).Text,
			string(runShell("", "", "kubectl get gitlabcores,siphons,orbits -o yaml --show-managed-fields").Out.Contents()),
			string(runShell("", "", "kubectl get gitlabcores,siphons,orbits -o json").Out.Contents()),
		} {
			Expect(validateText(text, "--strict")).
				To(Equal(commandResult{0, fmt.Sprintf(summaryFormat, 3, 0, 0) + builtInCRDsNote, ""}))
		}
	})
})

var _ = Describe("The links between documents", Label("M3"), func() {
	siphon := encodeManifest(Siphon, "feed", Current.BuildSiphonSpec("main"))
	orbit := encodeManifest(Orbit, "graph", Current.BuildOrbitSpec("main", "feed"))
	connected := instanceFile + "  orbitRef: {name: graph}\n"

	It("are followed across files", func() {
		result := runValidate(map[string]string{"a.yaml": connected, "b/siphon.json": siphon, "b/orbit.json": orbit}, "-f",
			".", "--strict")
		Expect(result.stdout).To(HavePrefix(fmt.Sprintf(summaryFormat, 3, 0, 0)))
	})

	DescribeTable("are reported", func(code int, expectedMessage string, texts ...string) {
		result := validateText(joinDocuments(texts...))
		Expect(result.stdout).To(ContainSubstring(expectedMessage))
		Expect(result.exitCode).To(Equal(code))
	},
		Entry("as an error if they do not match the instance in the files", 1, "spec.gitlabRef.name: names no instance",
			instanceFile, encodeManifest(Siphon, "feed", Current.BuildSiphonSpec("mian"))),
		Entry("as an error if they lead to another instance's", 1,
			`spec.siphonRef.name: names the Siphon of another instance, "main"`,
			instanceFile, siphon, buildModifiedFile("name: main", "name: other"),
			encodeManifest(Orbit, "graph", Current.BuildOrbitSpec("other", "feed"))),
		Entry("as advice if the target may be in the cluster", 0, "spec.gitlabRef.name: advice: These files have no instance",
			siphon),
		Entry("as advice for an Orbit that is not connected", 0, "spec.orbitRef: advice: ", instanceFile, siphon, orbit),
		Entry("as advice for a second Siphon", 0, "already has the Siphon", instanceFile, siphon,
			encodeManifest(Siphon, "twin", Current.BuildSiphonSpec("main"))),
		Entry("as advice for what the add-on lacks", 0, "spec.edition: advice: Orbit", siphon, orbit,
			connected+"  edition: ce\n"),
		Entry("as advice for a shared domain", 0, `spec.domain: advice: This address is also used by the instance "main"`,
			instanceFile, buildModifiedFile("name: main", "name: other")),
	)

	It("stay within a directory for manifests without a namespace", func() {
		buildFileWithDomain := func(domain string) string {
			return buildModifiedFile("  namespace: team\n", "", "example.com", domain)
		}
		Expect(runValidate(map[string]string{
			"a/x.yaml": buildFileWithDomain("a.io"), "b/x.yaml": buildFileWithDomain("b.io"),
		}, "-f", ".", "--strict").exitCode).To(BeZero())
	})
})
