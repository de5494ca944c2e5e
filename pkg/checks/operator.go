package checks

import (
	"context"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/condition"
)

// CodeOperator is the code of the findings on whether the Operator has reconciled an object.
const CodeOperator = "operator"

// checkOperator reports for each stored object whether the Operator has reconciled its current generation.
func checkOperator(_ context.Context, subject input) ([]finding.Finding, error) {
	var findings []finding.Finding
	for _, object := range subject.installation.ListPreferred() {
		if object.UID == "" {
			continue // The object exists only in a draft.
		}
		result, format := finding.OK, "The Operator has responded to the last change of this %s."
		switch object.Info.Reconciled {
		case condition.Never:
			result = finding.Warning
			format = "The Operator has not responded to this %s. " +
				"If this persists, check that the Operator is running and watches this namespace."
		case condition.Stale:
			result = finding.Warning
			format = "The Operator has not responded to the last change of this %s, so its status is stale."
		}
		findings = append(findings, newFinding(CodeOperator, object, nil).WithResult(result, format, object.Kind.Noun))
	}
	return findings, nil
}
