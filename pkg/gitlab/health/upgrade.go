package health

import (
	"cmp"
	"regexp"
	"strings"

	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
)

// Step is one step of an upgrade.
type Step struct {
	Title string `json:"title"`
	// State is "done", "current" or "pending".
	State string `json:"state"`
}

// upgradeSteps are in execution order. A reason is matched by its suffix, since a retry of a step has another prefix.
var upgradeSteps = []struct{ reasonSuffix, title string }{
	{"PreMigrations", "Migrate the database ahead of the new version"},
	{"Rails", "Upgrade the web service and Sidekiq"},
	{"PostMigrations", "Finish the database migrations"},
	{"Workloads", "Roll out the other workloads"},
	{"BatchedMigrations", "Wait for background migrations"},
}

const reasonWaitingForBatchedMigrations = "WaitingForBatchedMigrations"

// migrationJobPattern matches the name of a migration Job in a message, and captures its key in stepByJobSuffix.
var migrationJobPattern = regexp.MustCompile(`-migrations-[a-z0-9-]*?(-pre|-bbm)?(?:[^a-z0-9-]|$)`)

var stepByJobSuffix = map[string]string{
	"-pre": "RunningPreMigrations",
	"":     "RunningPostMigrations",
	"-bbm": reasonWaitingForBatchedMigrations,
}

// IsUpgradeJob reports whether name is that of a migration Job that runs only during an upgrade.
func IsUpgradeJob(name string) bool {
	return strings.HasSuffix(name, "-pre") || strings.HasSuffix(name, "-bbm")
}

// isUpgrading reports whether an upgrade is in progress. It also checks the phase: a channel changes the version
// without a new generation, so Progressing can be True for an upgrade that has ended.
func (e evaluator) isUpgrading() bool {
	isProgressing := e.current[condition.TypeProgressing].IsTrue()
	switch e.phase {
	case phaseUpgrading:
		return isProgressing || e.current[condition.TypeInitialized].IsTrue()
	case phaseRunning, phasePreparing:
		return false
	}
	return isProgressing
}

func (e evaluator) isUpgradeComplete() bool {
	return e.phase == phaseRunning && e.current[condition.TypeProgressing].Reason == condition.ReasonUpgradeComplete
}

// getTargetVersion returns the requested version, or else status.targetVersion, or else the running version.
// It returns "chart VERSION" while the Operator has not resolved a higher requested chart to a GitLab version.
func (e evaluator) getTargetVersion() string {
	target := cmp.Or(e.Version.Requested, jsonvalue.Get[string](e.Status, "targetVersion"), e.Version.Running)
	requestsHigherChart := version.Compare(e.Version.RequestedChart, e.Version.Chart) > 0
	if requestsHigherChart && version.Compare(target, e.Version.Running) <= 0 {
		return "chart " + e.Version.RequestedChart
	}
	return target
}

// compareRequestedVersion returns 1 if the spec requests a higher version than the running one, -1 for a lower one, and
// otherwise 0. The version of a channel or a ConfigMap is not in the spec, so it counts only as a rejected downgrade.
func (e evaluator) compareRequestedVersion() int {
	if upgradeable := e.current[condition.TypeUpgradeable]; upgradeable.IsFalse() {
		isTargetLower := version.Compare(e.getTargetVersion(), e.Version.Running) < 0
		if isTargetLower || strings.Contains(upgradeable.Reason, "Downgrade") {
			return -1
		}
	}
	return cmp.Or(
		version.Compare(e.Version.Requested, e.Version.Running),
		version.Compare(e.Version.RequestedChart, e.Version.Chart),
	)
}

// addUpgradeProgress sets the Target, Step and Steps of result if an upgrade is requested, in progress or has failed.
func (e evaluator) addUpgradeProgress(result *Result) {
	isInProgress := result.State == Progressing && e.isUpgrading()
	if !isInProgress && !e.isFailedUpgrade(result) && e.compareRequestedVersion() <= 0 {
		return
	}
	result.Target = e.getTargetVersion()
	if isInProgress && result.Target != "" {
		result.Summary = "Upgrading to " + result.Target
	}
	if isInProgress {
		result.Step = result.Reason
	} else {
		result.Step = findFailedStep(result.Reason, result.Detail)
	}
	result.Steps = buildSteps(result.Step)
}

func (e evaluator) isFailedUpgrade(result *Result) bool {
	if result.State != Failed {
		return false
	}
	return isMigrationFailure(result.Reason) ||
		result.Reason == condition.ReasonNoUpgradePath ||
		version.Compare(e.getTargetVersion(), e.Version.Running) > 0
}

// findFailedStep returns the upgrade step that a failure with reason and message occurred in, or "" if it is unknown.
func findFailedStep(reason, message string) string {
	switch reason {
	case condition.ReasonBatchedMigrationsFailed:
		return reasonWaitingForBatchedMigrations
	case condition.ReasonMigrationsFailed:
		if match := migrationJobPattern.FindStringSubmatch(message); match != nil {
			return stepByJobSuffix[match[1]]
		}
	}
	return ""
}

// buildSteps returns all upgradeSteps with their states, or nil if currentStep is not one of them.
func buildSteps(currentStep string) []Step {
	var steps []Step
	state := "done"
	for _, step := range upgradeSteps {
		if strings.HasSuffix(currentStep, step.reasonSuffix) {
			steps = append(steps, Step{Title: step.title, State: "current"})
			state = "pending"
		} else {
			steps = append(steps, Step{Title: step.title, State: state})
		}
	}
	if state == "done" {
		return nil
	}
	return steps
}
