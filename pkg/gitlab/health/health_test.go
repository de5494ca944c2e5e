package health_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

var now = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)

// buildStatus parses "PHASE; TYPE STATUS REASON [old|AGE]; …". The object is at generation 2, and runs 10.2.0.
func buildStatus(description string) jsonvalue.Map {
	parts := strings.Split(description, "; ")
	var conditions []any
	for _, part := range parts[1:] {
		fields := append(strings.Fields(part), "")
		age, _ := time.ParseDuration(fields[3])
		generation := int64(2)
		if fields[3] == "old" {
			generation = 1
		}
		conditions = append(conditions, jsonvalue.Map{
			"type": fields[0], "status": fields[1], "reason": fields[2], "observedGeneration": generation,
			"lastTransitionTime": now.Add(-age).Format(time.RFC3339),
		})
	}
	return jsonvalue.Map{"phase": parts[0], "conditions": conditions, "version": "10.2.0"}
}

func TestEvaluateState(t *testing.T) {
	const running = "Running; Initialized True Ok; Available True Ok"
	for _, c := range []struct {
		status, requested string
		expected          health.State
	}{
		{"Running", "", health.Waiting},
		{"Failed; Initialized False RenderFailed old", "", health.Waiting},
		{running, "10.2.0", health.Ready},
		{running + "; Progressing False MigrationsJobFailed old", "", health.Ready},
		{running + "; UpgradeVersionsListed False ListingFailed; Novel False ItFailed", "", health.Ready},
		{running + "; Upgradeable False AlreadyNewest", "", health.Ready},
		{"Running; Progressing False UpgradeComplete; Available True Ok old", "", health.Ready},
		{"Preparing; Progressing False UpgradeComplete; Available False WorkloadsNotReady 14m", "", health.Progressing},
		{"Preparing; Progressing False UpgradeComplete; Available False WorkloadsNotReady 16m", "", health.Unavailable},
		{"Preparing; Available False Novel 3h", "", health.Unavailable},
		{"Preparing; Initialized False GitLabNotReady 3h", "", health.Progressing},
		{"Preparing; Initialized False NovelPending", "", health.Progressing},
		{"Preparing; Initialized False Novel", "", health.Failed},
		{
			"Upgrading; Progressing True WaitingForAddOns 3h; Available False WorkloadsNotReady old",
			"10.3.0", health.Progressing,
		},
		{"Upgrading; Progressing True UpgradingRails; Available False ApplyFailed", "10.3.0", health.Failed},
		{running + "; Progressing False BatchedMigrationsCheckFailed", "", health.Failed},
		{running + "; Progressing False MigrationsJobFailed", "10.3.0", health.Failed},
		{running, "10.1.0", health.Failed},
		{running, "10.3.0", health.Progressing},
		{"Failed; Initialized True Ok", "", health.Failed},
		{"Running; Novel True Ok; Available True Ok old", "", health.Waiting},
		{"Running; Novel True Ok", "", health.Unknown},
		{"Running; Progressing False UpgradeComplete; Available False ApplyFailed 1h", "", health.Ready},
		{"Preparing; Progressing False UpgradeComplete; Available False ApplyFailed", "", health.Failed},
		{running + "; Upgradeable False DowngradeRefused", "", health.Failed},
		{"Running; Available Unknown Ok", "", health.Unknown},

		// A channel or a ConfigMap changes the version without a new generation, so obsolete conditions appear current.
		{"Upgrading; Available True Ok; Progressing True UpgradingRails", "", health.Progressing},
		{"Failed; Available True Ok; Progressing False MigrationsJobFailed", "", health.Failed},
		{running + "; Progressing False MigrationsJobFailed", "", health.Ready},
		{running + "; Progressing True UpgradingRails", "", health.Ready},
	} {
		subject := health.Subject{
			Kind:       kind.Instance,
			Generation: 2,
			Status:     buildStatus(c.status),
			Version:    &version.Info{Running: "10.2.0", Requested: c.requested},
		}
		actual := subject.EvaluateHealth(now)
		if actual.State != c.expected || actual.Summary == "" {
			t.Errorf("%s, requested version %q: result is %+v, expected state %s",
				c.status, c.requested, actual, c.expected)
		}
	}
}

func TestMalformedStatusIsUnknown(t *testing.T) {
	for _, malformed := range []any{"text", []any{}, jsonvalue.Map{"conditions": "none"}} {
		subject := health.Subject{Kind: kind.Siphon, Status: malformed}
		if actual := subject.EvaluateHealth(now); actual.State != health.Unknown {
			t.Errorf("status %v: result is %+v, expected state unknown", malformed, actual)
		}
	}
}

func TestFailedJobNameDeterminesCurrentStep(t *testing.T) {
	for jobSuffix, expectedIndex := range map[string]int{"-pre": 0, "": 2, "-bbm": 4} {
		status := buildStatus("Failed; Progressing False MigrationsJobFailed")
		progressing := jsonvalue.Path{"conditions", 0}.Resolve(status).(jsonvalue.Map)
		progressing["message"] = fmt.Sprintf(`Job "my-pre-migrations-1a2b%s" failed`, jobSuffix)
		steps := health.Subject{Kind: kind.Instance, Generation: 2, Status: status}.EvaluateHealth(now).Steps
		index := slices.IndexFunc(steps, func(step health.Step) bool { return step.State == "current" })
		if index != expectedIndex {
			t.Errorf("suffix %q: index of the current step is %d, expected %d", jobSuffix, index, expectedIndex)
		}
	}
}
