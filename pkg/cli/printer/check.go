package printer

import (
	"fmt"
	"io"
	"slices"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/preflight"
	"kubectl-bridge/pkg/status"
)

// PrintCheckReport prints the result of the check command. instanceName is empty if no instance was checked.
func PrintCheckReport(out io.Writer, format Format, report *preflight.Report, instanceName string) error {
	if format == JSON {
		return PrintJSON(out, report)
	}
	findings := report.Findings
	if instanceName != "" {
		// The report is about the instance, so one line replaces the passed checks of the cluster.
		findings = slices.DeleteFunc(slices.Clone(findings), isPassedClusterCheck)
		if passedCount := len(report.Findings) - len(findings); passedCount > 0 {
			PrintLine(out, "Set-up: %d checks passed on %s (context %s)", passedCount, report.Server, report.Context)
			fmt.Fprintln(out)
		}
	}
	printFindingsByArea(out, findings, map[string]string{
		preflight.AreaConnection:  "Connection",
		preflight.AreaCRDs:        "CRDs",
		preflight.AreaPermissions: "Your permissions in the namespace " + report.Namespace,
		status.AreaHealth:         "Health of the instance " + instanceName,
		status.AreaInstance:       "Dependencies of the instance " + instanceName,
	})
	counts := map[finding.Result]int{}
	for _, item := range report.Findings {
		counts[item.Result]++
	}
	PrintLine(out, "Passed: %d. Warnings: %d. Failed: %d.",
		counts[finding.OK], counts[finding.Warning], counts[finding.Failure])
	if report.Role != "" {
		fmt.Fprintf(out, "\n# The permissions to ask for, ready for kubectl apply -f -\n%s", report.Role)
	}
	if report.OptionalRole != "" {
		fmt.Fprintf(out, "\n---\n# The optional permissions for a diagnosis, also for kubectl apply -f -\n%s",
			report.OptionalRole)
	}
	return nil
}

func isPassedClusterCheck(item finding.Finding) bool {
	isAboutInstance := item.Code == status.AreaHealth || item.Code == status.AreaInstance
	return item.Result == finding.OK && !isAboutInstance
}
