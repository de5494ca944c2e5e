package rollout

import (
	"cmp"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
)

// ResumeStep is a group of instances in one namespace that have the same target version.
type ResumeStep struct {
	Namespace string
	Version   string
	Names     []string
}

// BuildResumeSteps returns the steps that complete a rollout at the versions of items, which are sorted by namespace.
// Started instances come first, so that a failed one blocks the Untouched ones. Skipped instances come last, because
// they may be skipped again.
func BuildResumeSteps(items []api.RolloutItem, outcome Outcome) []ResumeStep {
	states := map[kind.ObjectKey]ProgressState{}
	for _, progress := range outcome.Items {
		states[progress.ObjectKey] = progress.State
	}
	var started, untouched, skipped []ResumeStep
	for _, item := range items {
		targetVersion := cmp.Or(item.To, item.From)
		if item.Action == api.ActionSkip || !version.IsValid(targetVersion) {
			continue
		}
		switch states[item.ObjectKey] {
		case Skipped:
			skipped = addToSteps(skipped, item.ObjectKey, targetVersion)
		case Untouched:
			untouched = addToSteps(untouched, item.ObjectKey, targetVersion)
		default:
			started = addToSteps(started, item.ObjectKey, targetVersion)
		}
	}
	return slices.Concat(started, untouched, skipped)
}

func addToSteps(steps []ResumeStep, key kind.ObjectKey, targetVersion string) []ResumeStep {
	// steps is sorted by namespace, so only its last elements can match key.
	for index, step := range slices.Backward(steps) {
		if step.Namespace != key.Namespace {
			break
		}
		if step.Version == targetVersion {
			steps[index].Names = append(steps[index].Names, key.Name)
			return steps
		}
	}
	return append(steps, ResumeStep{Namespace: key.Namespace, Version: targetVersion, Names: []string{key.Name}})
}
