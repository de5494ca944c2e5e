package preview

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/model"
)

func TestBuildCommandsHavePreconditions(t *testing.T) {
	object := &model.Object{Kind: kind.Instance, Name: "main", UID: "uid-1"}
	for action, expectedSuffix := range map[apply.Action]string{
		apply.Replace: "--patch-file=/dev/stdin -n team",
		apply.Delete:  "--dry-run=server -n team &&\nkubectl delete gitlabcores.apps.gitlab.com/main -n team",
	} {
		changes := []apply.NetChange{{Action: action, Object: object}}
		commands, err := buildCommands(kubectl.Formatter{}, "team", false, changes)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(commands, "value: uid-1") || !strings.HasSuffix(commands, expectedSuffix) {
			t.Errorf("%s: got %q, expected a uid test and the suffix %q", action, commands, expectedSuffix)
		}
	}
}
