package leaks_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = Describe("An editor's file format preserves every value", Label("Bodies"), Ordered, ContinueOnFailure, func() {
	const (
		asYAML = "name: main\nchart:\n  values:\n    owner: Zoë 🦊\n    motd: |\n      one\n\n      ---\n      two\n"
		asJSON = "{\n\t\"name\": \"main\",\n\t\"chart\": {\"values\": {\"owner\": \"Zoë 🦊\", \"motd\": " +
			"\"one\\n\\n---\\ntwo\\n\"}}\n}\n"
	)
	var dryRunCreate func(RawBody) *Response
	BeforeAll(func() {
		bridge := cluster.StartBridge(cluster.Admin)
		path := cluster.CreateNamespace().BuildPath("gitlabs") + "?dryRun=true"
		dryRunCreate = func(body RawBody) *Response { return bridge.Post(path, body) }
	})
	toWindowsText := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

	DescribeTable("when it is", func(body RawBody) {
		Expect(dryRunCreate(body)).To(HaveAt("chart.values", Object{"owner": "Zoë 🦊", "motd": "one\n\n---\ntwo\n"}))
	},
		Entry("YAML with a leading ---", NewYAMLBody("---\n"+asYAML)),
		Entry("YAML with a trailing ---", NewYAMLBody(asYAML+"---\n")),
		Entry("YAML with a trailing --- and no line end", NewYAMLBody(asYAML+"---")),
		Entry("YAML with an end marker", NewYAMLBody(asYAML+"...\n")),
		Entry("YAML among documents that are only comments",
			NewYAMLBody("# Licence\n---\n# Source: a.yaml\n---\n"+asYAML+"--- # b.yaml\n# empty\n")),
		Entry("YAML among blank lines", NewYAMLBody("\n  \n"+asYAML+"\n\n")),
		Entry("YAML pasted with its indentation", NewYAMLBody("    "+strings.ReplaceAll(asYAML, "\n", "\n    "))),
		Entry("YAML with spaces and tabs at the ends of lines",
			NewYAMLBody(strings.NewReplacer("main\n", "main \t\n", ":\n", ":  \n").Replace(asYAML))),
		Entry("YAML from Windows, between markers", NewYAMLBody(toWindowsText("# Grüße\n---\n"+asYAML+"---\n"))),
		Entry("YAML with mixed line ends", NewYAMLBody(strings.Replace(asYAML, "\n", "\r\n", 5))),
		Entry("YAML with a charset", RawBody{ContentType: "Application/YAML; charset=UTF-8", Text: asYAML}),
		Entry("JSON among blank lines", NewJSONBody("\n\n"+asJSON+"\n \n")),
		Entry("JSON from Windows", NewJSONBody(toWindowsText(asJSON))),
		Entry("JSON that escapes all but ASCII", NewJSONBody(strings.Replace(asJSON, "ë 🦊", `\u00eb \ud83e\udd8a`, 1))),
		Entry("JSON with a charset", RawBody{ContentType: "application/json;charset=utf-8", Text: asJSON}),
		Entry("JSON indented by tabs, sent as YAML", NewYAMLBody(asJSON)),
		Entry("JSON that escapes all but ASCII, sent as YAML",
			NewYAMLBody(strings.Replace(asJSON, "ë 🦊", `\u00eb \ud83e\udd8a`, 1))),
	)

	It("and is rejected, not garbled, when it is in a legacy code page", func() {
		for _, body := range []RawBody{NewYAMLBody(asYAML), NewJSONBody(asJSON)} {
			body.Text = strings.Replace(body.Text, "ë 🦊", "\xeb", 1)
			Expect(dryRunCreate(body)).To(SatisfyAll(BeProblem(400, "malformed"), ContainDetail("UTF-8")))
		}
	})
})
