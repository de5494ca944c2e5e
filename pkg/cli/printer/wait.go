package printer

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"kubectl-bridge/pkg/readiness"
)

// PrintReadiness prints one line with the ready instance, its add-ons, and the kinds that were not checked.
func PrintReadiness(out io.Writer, result *readiness.Result) {
	var line strings.Builder
	runningVersion := cmp.Or(result.Instance.Info.Version.Running, "an unknown version")
	fmt.Fprintf(&line, "%s is ready at %s", result.Instance.ObjectKey, runningVersion)
	var addonNames []string
	for _, addon := range result.Addons {
		addonNames = append(addonNames, addon.String())
	}
	if len(addonNames) > 0 {
		fmt.Fprintf(&line, ", with %s", strings.Join(addonNames, " and "))
	}
	for _, addonKind := range result.ForbiddenKinds {
		fmt.Fprintf(&line, ". The %s of the instance, if any, was not checked: you may not list %s",
			addonKind.Noun, addonKind.Plural)
	}
	PrintLine(out, "%s.", line.String())
}
