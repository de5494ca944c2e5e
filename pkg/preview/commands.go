package preview

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kubectl"
)

// buildCommands returns one shell command list that makes the changes, and stops at the first failure (F8).
// kubectl apply cannot replace it: an apply removes only the fields that the same tool set, and no object.
func buildCommands(
	formatter kubectl.Formatter, namespace string, createsNamespace bool, changes []apply.NetChange,
) (string, error) {
	var commands []string
	if createsNamespace {
		commands = append(commands, formatter.FormatCommand(namespace, "create", "namespace", namespace))
	}
	for _, change := range changes {
		resource := change.Object.Kind.GetCRDName() + "/" + change.Object.Name
		args, input := buildWriteArguments(change, resource)
		inputYAML, err := jsonvalue.EncodeYAML(input)
		if err != nil {
			return "", err
		}
		// printf is a shell builtin, so the limit on the length of an argument does not apply.
		commands = append(commands, fmt.Sprintf("printf %%s %s | %s",
			shellescape.Quote("\n"+string(inputYAML)), formatter.FormatCommand(namespace, args...)))
		if change.Action == apply.Delete {
			commands = append(commands, formatter.FormatCommand(namespace, "delete", resource))
		}
	}
	return strings.Join(commands, " &&\n"), nil
}

// buildWriteArguments returns the kubectl arguments and the standard input for change.
// For a deletion they are a dry run of a patch, which only verifies the preconditions.
func buildWriteArguments(change apply.NetChange, resource string) (args []string, input any) {
	if change.Action == apply.Create {
		return []string{"create", "-f", "-"}, change.Object.BuildManifest()
	}
	args = []string{"patch", resource, "--type=json", "--patch-file=" + kubectl.StdinPath}
	if change.Action == apply.Delete {
		args = append(args, "--dry-run=server")
	}
	// These operations make the command fail if the object has changed since the preview.
	preconditions := []any{
		jsonvalue.Map{"op": "test", "path": "/metadata/uid", "value": change.Object.UID},
		jsonvalue.Map{"op": "test", "path": "/metadata/generation", "value": change.Object.Generation},
	}
	return args, slices.Concat(preconditions, change.Patch)
}
