package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/lint"
)

// formatManifest returns a document of one line. spec is the content of a YAML flow mapping.
func formatManifest(kind, name, spec string) string {
	return fmt.Sprintf("{apiVersion: apps.gitlab.com/v2alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}\n",
		kind, name, spec)
}

// writeFiles creates files in a temporary directory, and makes that the working directory.
func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func runValidate(t *testing.T, options lint.Options) *lint.Report {
	t.Helper()
	report, err := lint.ValidateFiles(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// formatFindings returns a line for each error, and for each finding with the code "numbering".
func formatFindings(report *lint.Report) string {
	var lines []string
	for _, f := range report.Findings {
		if f.Result == finding.Failure || f.Code == "numbering" {
			lines = append(lines, f.Path.String()+": "+f.Message)
		}
	}
	return strings.Join(lines, "\n")
}

func assertFindings(t *testing.T, report *lint.Report, expected string) {
	t.Helper()
	actual := formatFindings(report)
	if expected == "" && actual != "" {
		t.Errorf("findings are %q, expected none", actual)
	}
	if !strings.Contains(actual, expected) {
		t.Errorf("findings are %q, expected %q", actual, expected)
	}
}
