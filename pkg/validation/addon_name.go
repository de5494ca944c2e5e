package validation

import (
	"fmt"

	"kubectl-bridge/pkg/kind"
)

// ValidateAddonNameLength returns a message if the name that an add-on derives from instanceName is too long for its
// kind, and otherwise "".
func ValidateAddonNameLength(addonKind *kind.Kind, instanceName string) string {
	name := addonKind.DeriveName(instanceName)
	if len(name) <= addonKind.MaxNameLength {
		return ""
	}
	maxInstanceNameLength := addonKind.MaxNameLength - len(addonKind.DeriveName(""))
	return fmt.Sprintf("the %[1]s would be called %[2]q, which is over the %[3]d characters that its name may have. "+
		"Use an instance name of at most %[4]d characters, or create the %[1]s with kubectl under a shorter name: "+
		"Bridge finds it by its gitlabRef",
		addonKind.Noun, name, addonKind.MaxNameLength, maxInstanceNameLength)
}
