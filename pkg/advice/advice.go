// Package advice finds settings that the API server accepts, but that GitLab does not run as intended. It does no I/O,
// and takes its facts about the chart from pkg/gitlab/chart. A rule reports nothing if chart.valuesFrom or an unknown
// Operator release could make its result wrong.
//
// Each rule is in a file named rule_*.go, or rule_chart_*.go if it checks chart.values. To add a rule, create such a
// file and list its function in rules.go.
package advice

import (
	"fmt"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

// Installation is the input of the rules: an instance with its add-ons.
type Installation struct {
	Owner
	// Specs has the spec of each object that exists, with its credentials masked.
	Specs map[*kind.Kind]jsonvalue.Map
	// SpecsAreDefaulted is true if the CRDs' defaults are already applied to Specs, as in any stored object.
	SpecsAreDefaulted bool
	// Schema is the schema of the instance's CRD.
	Schema *crd.Schema
	// SchemaIsGuessed is true if Schema is the built-in one because the cluster has not published its own.
	SchemaIsGuessed bool
	// Running is the version that the instance's status reports.
	Running version.Info
	// IsNew is true if the instance has not been created, so that its name can still be changed.
	IsNew bool
	// EditedWhileUpgradingTo is the target version of a running upgrade, if the spec is about to be changed.
	EditedWhileUpgradingTo string
	// Claims has the claims of all known instances and add-ons. It may include those of this installation.
	Claims Claims
}

// EvaluateRules applies all rules, and returns at most problem.MaxFieldErrors warnings. In each, Object.Kind selects an
// object of the installation, and Path is NameField or a path in that object's spec. The field at Path may be unset.
func EvaluateRules(installation Installation) []finding.Finding {
	e := &evaluator{Installation: installation}
	if spec, exists := installation.Specs[kind.Instance]; exists {
		e.spec = installation.Schema.ApplyDefaults(spec)
		for _, checkRule := range instanceRules {
			checkRule(e)
		}
	}
	checkSharedResources(e)
	return e.findings
}

// evaluator holds the input and the results of the rules for one installation.
type evaluator struct {
	Installation
	// spec is the instance's spec with defaults applied, or nil if the installation has no instance.
	spec     jsonvalue.Map
	findings []finding.Finding
}

// getChartValue returns the effective value of a chart key such as "global.psql.host".
func (e *evaluator) getChartValue(dottedKey string) chart.Setting {
	return chart.GetEffectiveValue(e.spec, dottedKey)
}

// addWarning reports a warning about the field at path in the instance's spec.
func (e *evaluator) addWarning(code string, path jsonvalue.Path, format string, args ...any) {
	e.addFinding(kind.Instance, finding.Finding{Code: code, Path: path, Message: fmt.Sprintf(format, args...)})
}

// addFinding reports warning for the installation's object of kind k. It sets Result and Object.
func (e *evaluator) addFinding(k *kind.Kind, warning finding.Finding) {
	if len(e.findings) >= problem.MaxFieldErrors {
		return
	}
	warning.Result = finding.Warning
	warning.Object.Kind = k
	e.findings = append(e.findings, warning)
}
