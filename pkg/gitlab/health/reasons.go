package health

import (
	"regexp"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/condition"
)

// failureDescription has the Result.Summary and Result.Remediation for one failure reason.
type failureDescription struct{ summary, remediation string }

const (
	migrationRemediation = "The Job's log has the cause. To retry, fix that and then save any change to the spec, " +
		"such as a new chart value. That runs the migration Jobs again."
	configSourceHint = "The Operator reads a ConfigMap or Secret only if it has the label " +
		chart.ConfigSourceLabel + "=true."
)

// failureReasons describes the known reasons for which the Operator cannot reconcile a spec.
var failureReasons = map[string]failureDescription{
	"RenderFailed": {
		summary:     "The chart values do not render",
		remediation: "Correct the setting that the message names.",
	},
	"ChartPullFailed": {
		summary:     "The chart could not be downloaded",
		remediation: "Check the version, and that the chart repository is reachable.",
	},
	"VersionUnresolved": {
		summary:     "The version could not be resolved",
		remediation: "Check the version, or the ConfigMap that contains it. " + configSourceHint,
	},
	"ValuesReferenceNotFound": {
		summary:     "A source of chart values is missing",
		remediation: configSourceHint,
	},
	"ValuesReferenceInvalid": {
		summary:     "A source of chart values cannot be read",
		remediation: "Check that its key exists and contains YAML.",
	},
	condition.ReasonHooksFailed: {
		summary:     "One of the chart's hooks failed",
		remediation: "See the hook's Job. Its ServiceAccount must exist in this namespace.",
	},
	condition.ReasonApplyFailed: {
		summary:     "The cluster rejected one of the chart's objects",
		remediation: "Correct the setting or the policy that the message names.",
	},
	condition.ReasonMigrationsFailed: {
		summary:     "A database migration failed",
		remediation: migrationRemediation,
	},
	condition.ReasonBatchedMigrationsFailed: {
		summary:     "The check of background migrations failed",
		remediation: migrationRemediation,
	},
	condition.ReasonNoUpgradePath: {
		summary:     "There is no upgrade path to this version",
		remediation: "To retry, choose an intermediate version, or revert the version.",
	},

	condition.ReasonNoInstance: {
		summary:     "Its instance does not exist",
		remediation: "Create the instance, or delete this add-on.",
	},
	condition.ReasonNoSiphon: {
		summary:     "Its Siphon does not exist",
		remediation: "Create a Siphon, or delete this add-on.",
	},
	condition.ReasonNoClickHouse: {
		summary:     "Its instance has no ClickHouse",
		remediation: "Set up ClickHouse on the instance.",
	},
}

// transientReasons maps each reason that resolves without intervention to its summary. Add-ons report these.
var transientReasons = map[string]string{
	"GitLabNotReady":       "Waiting for the instance to be ready",
	"GitLabVersionPending": "Waiting for the instance to report its version",
	"SiphonReleasePending": "Waiting for Siphon to be deployed",
}

// transientReasonPattern matches unknown reasons that are named like those in transientReasons.
var transientReasonPattern = regexp.MustCompile(`^Waiting|(Pending|NotReady)$`)
