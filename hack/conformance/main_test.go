package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

const rulesPage = `# Rules
- **U2** A stale replace
  is rejected.
- An item that mentions **U3** is not a rule.
- **W5** Changes are merged.
`

func formatSpecReport(state, label string) string {
	return fmt.Sprintf(`{"LeafNodeType": "It", "LeafNodeText": "a spec", "State": %q,
		"ContainerHierarchyLabels": [[%q]], "LeafNodeLabels": ["slow"]}`, state, label)
}

func TestCheckConformance(t *testing.T) {
	passedSpec := formatSpecReport("passed", "U2")
	for name, testCase := range map[string]struct {
		specs          []string
		browserStatus  string
		expectSuccess  bool
		expectedOutput string
	}{
		"all tests pass": {
			specs: []string{passedSpec}, browserStatus: "expected", expectSuccess: true,
			expectedOutput: `U2 +pass +1/1 +A stale replace is rejected\.\nW5 +pass`,
		},
		"one of two tests of a rule fails": {
			specs: []string{passedSpec, formatSpecReport("timedout", "U2")}, browserStatus: "expected",
			expectedOutput: `U2 +FAIL +1/2`,
		},
		"rule has no test": {browserStatus: "expected", expectedOutput: `U2 +UNTESTED +0/0`},
		"rule has only a skipped test": {
			specs: []string{formatSpecReport("skipped", "U2")}, browserStatus: "expected",
			expectedOutput: `U2 +UNTESTED +0/1`,
		},
		"tested rule is undocumented": {
			specs: []string{passedSpec, formatSpecReport("passed", "U3")}, browserStatus: "expected",
			expectedOutput: `U3 is not a documented rule`,
		},
		"test without a rule label fails": {
			specs: []string{passedSpec, formatSpecReport("failed", "other")}, browserStatus: "expected",
			expectedOutput: `Tests: 2 passed, 1 failed, 0 skipped`,
		},
		"browser test is flaky":   {specs: []string{passedSpec}, browserStatus: "flaky", expectedOutput: `W5 +FAIL`},
		"browser test is skipped": {specs: []string{passedSpec}, browserStatus: "skipped", expectedOutput: `W5 +UNTESTED`},
		"AfterSuite fails": {
			specs: []string{passedSpec, `{"LeafNodeType": "AfterSuite", "State": "failed"}`}, browserStatus: "expected",
			expectedOutput: `Failed: .*AfterSuite`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			dir := t.TempDir()
			for file, text := range map[string]string{
				"rules.md": rulesPage,
				"api.json": `[{"SpecReports": [` + strings.Join(testCase.specs, ",") + `]}]`,
				playwrightReportName: `{"suites": [{"suites": [{"specs": [{"title": "W5 merges",
					"tests": [{"expectedStatus": "passed", "status": "` + testCase.browserStatus + `"}]}]}]}]}`,
			} {
				g.Expect(os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600)).To(Succeed())
			}
			var out strings.Builder
			err := checkConformance(&out, filepath.Join(dir, "rules.md"), dir)
			g.Expect(err == nil).To(Equal(testCase.expectSuccess), "error: %v", err)
			g.Expect(out.String()).To(MatchRegexp(testCase.expectedOutput))
		})
	}
}
