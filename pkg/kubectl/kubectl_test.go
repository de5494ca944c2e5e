package kubectl_test

import (
	"testing"

	"kubectl-bridge/pkg/kubectl"
)

func TestFormatCommand(t *testing.T) {
	formatter := kubectl.Formatter{ConnectionFlags: []string{"--context", "my cluster"}}
	for namespace, expected := range map[string]string{
		"":     "kubectl get 'a;b' --context 'my cluster'",
		"team": "kubectl get 'a;b' -n team --context 'my cluster'",
	} {
		if actual := formatter.FormatCommand(namespace, "get", "a;b"); actual != expected {
			t.Errorf("namespace %q: got %q, expected %q", namespace, actual, expected)
		}
	}
}
