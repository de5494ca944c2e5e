package checks

import (
	"cmp"
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"k8s.io/apimachinery/pkg/util/validation"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kubectl"
)

// filePlaceholder stands for a file name that the user fills in.
const filePlaceholder = "FILE"

// singleLineFieldPattern matches the fields whose value is one line. Their commands prompt for the value, because a
// file usually ends with a newline that would become part of it.
var singleLineFieldPattern = regexp.MustCompile(
	`(?i)password|username|token|^auth$|^sentinelAuth$|^secretKeyRef$|^versionRef$`)

// commandBuilder builds the commands that create or complete a referenced Secret or ConfigMap. They read each value
// from a file or a prompt, so that it passes through neither Bridge nor the shell history (F11).
type commandBuilder struct {
	reference chart.Reference
	namespace string
	kubectl   kubectl.Formatter
}

func (b commandBuilder) formatCommand(args ...string) string {
	return b.kubectl.FormatCommand(b.namespace, args...)
}

// buildLabelCommand returns the command that adds the label without which the Operator ignores the object.
func (b commandBuilder) buildLabelCommand() string {
	resource := strings.ToLower(b.reference.Kind)
	return b.formatCommand("label", resource, b.reference.Name, chart.ConfigSourceLabel+"=true", "--overwrite")
}

// buildCreateCommand returns the command that creates the object with key.
func (b commandBuilder) buildCreateCommand(key string) string {
	name := b.reference.Name
	switch {
	case b.reference.IsPullSecret():
		return b.formatCommand("create", "secret", "docker-registry", name, "--from-file=.dockerconfigjson="+filePlaceholder)
	case b.reference.IsCertificate():
		return b.formatCommand("create", "secret", "tls", name,
			"--cert=CERTIFICATE_"+filePlaceholder, "--key=KEY_"+filePlaceholder)
	case b.reference.IsConfigSource():
		return b.buildKeyCommand(key, " && "+b.buildLabelCommand())
	}
	return b.buildKeyCommand(key, "")
}

// buildSetKeyCommand returns the command that adds or replaces key, and preserves the other keys.
func (b commandBuilder) buildSetKeyCommand(key string) string {
	resource := strings.ToLower(b.reference.Kind)
	patch := b.formatCommand("patch", resource, b.reference.Name, "--patch-file="+kubectl.StdinPath)
	return b.buildKeyCommand(key, " | "+patch, "--dry-run=client", "-o", "json")
}

// buildKeyCommand returns a kubectl create command with flags that reads the value of key, followed by suffix.
// It returns "" if key is invalid. If key is empty, the command has placeholders, and fails until they are replaced.
func (b commandBuilder) buildKeyCommand(key, suffix string, flags ...string) string {
	if key != "" && len(validation.IsConfigMapKey(key)) > 0 {
		return ""
	}
	args := []string{"create", "configmap", b.reference.Name}
	readCommand := "read -r value"
	if b.reference.Kind == chart.Secret {
		args = []string{"create", "secret", "generic", b.reference.Name}
		readCommand = "read -rs value && echo >&2"
	}
	usesPrompt := key != "" && b.isSingleLineField()
	source := filePlaceholder
	if usesPrompt {
		source = kubectl.StdinPath
	}
	args = append(args, "--from-file="+cmp.Or(key, "KEY")+"="+source)
	command := b.formatCommand(append(args, flags...)...) + suffix
	if !usesPrompt {
		return command
	}
	prompt := "printf '%s: ' " + shellescape.Quote(key) + " >&2; IFS= " + readCommand
	return "(" + prompt + ` && printf %s "$value" | ` + command + ")"
}

func (b commandBuilder) isSingleLineField() bool {
	path := b.reference.Path
	return singleLineFieldPattern.MatchString(jsonvalue.Get[string](path[len(path)-1]))
}
