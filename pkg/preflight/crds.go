package preflight

import (
	"cmp"
	"fmt"
	"strings"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/kind"
)

// checkCRDs reports for each kind whether it is served, which schema is used, and which fields Bridge cannot edit.
func checkCRDs(kinds []KindReport) []finding.Finding {
	var findings []finding.Finding
	for _, report := range kinds {
		findings = append(findings, checkCRD(report))
		if len(report.ShadowedFields) > 0 {
			base := finding.Finding{Code: AreaCRDs, Remediation: "Edit them with kubectl."}
			findings = append(findings, base.WithResult(finding.Warning, "%s has fields that Bridge cannot edit: %s",
				report.Kind, strings.Join(report.ShadowedFields, ", ")))
		}
	}
	return findings
}

func checkCRD(report KindReport) finding.Finding {
	base := finding.Finding{Code: AreaCRDs}
	if !report.Served {
		base.Remediation = fmt.Sprintf("Install a GitLab Operator that has the CRD %s, version %s.",
			report.CRD, kind.GroupVersion.Version)
		if report.Kind == kind.Instance.Name {
			return base.WithResult(finding.Failure, "%s is not served", report.Kind)
		}
		return base.WithResult(finding.Warning, "%s is not served, so this add-on is unavailable", report.Kind)
	}
	switch report.SchemaSource {
	case schemaUnpublished:
		return base.WithResult(finding.Warning,
			"%s has no published schema, so only the API server validates it, and the form may not match", report.Kind)
	case schemaBuiltIn:
		return base.WithResult(finding.OK, "%s is served, with the built-in schema", report.Kind)
	}
	base.Details = summarizeDifferences(report.Differences)
	return base.WithResult(finding.OK, "%s is served, and Bridge uses the cluster's schema", report.Kind)
}

// summarizeDifferences returns one line for each type of change, with the affected fields.
func summarizeDifferences(differences []crd.Difference) []string {
	var lines []string
	for _, change := range []string{"added", "removed", "changed"} {
		var fields []string
		for _, difference := range differences {
			if difference.Change == change {
				fields = append(fields, cmp.Or(difference.Field, "the rules of the spec"))
			}
		}
		if len(fields) > 0 {
			lines = append(lines, change+": "+strings.Join(fields, ", "))
		}
	}
	return lines
}
