package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"kubectl-bridge/pkg/cli"
)

func TestCommandLines(t *testing.T) {
	t.Setenv("KUBECONFIG", filepath.Join(t.TempDir(), "none"))
	for _, test := range []struct {
		commandLine    string
		exitCode       int
		stdout, stderr string
	}{
		{"version", 0, "for apps.gitlab.com/v2alpha1", ""},
		{"check --help", 0, "Connection options, as for kubectl", ""},
		{"check", 1, "", "no kubeconfig"},
		{"check -o yaml", 1, "", "expected json"},
		{"check Upper", 1, "", "must be lowercase"},
		{"status a -A", 1, "", "across all namespaces"},
		{"status a -l x", 1, "", "not both"},
		{"status -l x=(", 1, "", "must be a label selector"},
		{"wait", 1, "", "name one instance"},
		{"wait a --timeout -1s", 1, "", "must not be negative"},
		{"wait a --server https://127.0.0.1:1 -n a/b", 1, "", "the namespace \"a/b\""},
		{"upgrade --to patch", 1, "", "specify which instances"},
		{"upgrade a --all --to patch", 1, "", "only one of"},
		{"upgrade --selector= --to patch", 1, "", "--selector is empty"},
		{"upgrade a", 1, "", "--to must be patch, latest, or a version"},
		{"upgrade a --to 10.3", 1, "", "three parts"},
		{"upgrade a --to patch --batch 0", 1, "", "at least 1"},
		{"serve --\x1b[2J", 1, "", "unknown flag: -- [2J"},
		{"serve --server https://127.0.0.1:1 --address 0.0.0.0", 1, "", "ssh -L 8090"},
	} {
		var stdout, stderr strings.Builder
		streams := cli.Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr}
		exitCode := cli.RunCommand(strings.Fields("kubectl-bridge "+test.commandLine), streams)
		hasOutput := strings.Contains(stdout.String(), test.stdout) && strings.Contains(stderr.String(), test.stderr)
		if exitCode != test.exitCode || !hasOutput {
			t.Errorf("%q: got exit code %d, stdout %q and stderr %q", test.commandLine, exitCode, &stdout, &stderr)
		}
	}
}
