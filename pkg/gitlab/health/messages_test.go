package health_test

import (
	"testing"

	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/jsonvalue"
)

func buildConditionStatus(status, reason string, observedGeneration int64) jsonvalue.Map {
	return jsonvalue.Map{"conditions": []any{jsonvalue.Map{
		"type": "Initialized", "status": status, "reason": reason, "message": "text",
		"observedGeneration": observedGeneration,
	}}}
}

func TestOmitOutdatedMessages(t *testing.T) {
	getMessage := func(status any) any {
		return jsonvalue.Path{"conditions", 0, "message"}.Resolve(status.(jsonvalue.Map))
	}
	for _, c := range []struct {
		reason               string
		observed, generation int64
		expected             string
	}{
		{"RenderFailed", 1, 2, health.OutdatedMessage}, {"ApplyFailed", 2, 5, health.OutdatedMessage},
		{"RenderFailed", 2, 2, "text"}, {"RenderFailed", 0, 1, "text"}, {"MigrationsJobFailed", 1, 2, "text"},
	} {
		status := buildConditionStatus("False", c.reason, c.observed)
		actual := getMessage(health.OmitOutdatedMessages(status, c.generation))
		if actual != c.expected || getMessage(status) != "text" {
			t.Errorf("%+v: message is %q, and the original status has %q", c, actual, getMessage(status))
		}
	}
}

func TestIsOutdatedEvent(t *testing.T) {
	for _, c := range []struct {
		reason, message      string
		observed, generation int64
		expected             bool
	}{
		{"RenderFailed", "text", 2, 2, false}, {"RenderFailed", "other", 1, 1, false}, {"Scaled", "other", 2, 2, false},
		{"RenderFailed", "text", 1, 2, true}, {"RenderFailed", "text and more", 2, 2, true},
	} {
		status := buildConditionStatus("False", "RenderFailed", c.observed)
		if actual := health.IsOutdatedEvent(c.reason, c.message, status, c.generation); actual != c.expected {
			t.Errorf("%+v: result is %t", c, actual)
		}
	}
}

func TestMayQuoteAddons(t *testing.T) {
	for _, c := range []struct {
		status, reason string
		state          health.State
		expected       bool
	}{
		{"True", "Rendered", health.Ready, false}, {"False", "UpgradeComplete", health.Ready, false},
		{"True", "UpgradingRails", health.Progressing, false}, {"True", "Rendered", health.Waiting, false},
		{"False", "WorkloadsNotReady", health.Progressing, false},
		{"False", "WorkloadsNotReady", health.Unavailable, true}, {"False", "RenderFailed", health.Failed, true},
		{"True", "WaitingForAddOns", health.Progressing, true}, {"False", "NewReason", health.Ready, true},
		{"True", "NewReason", health.Unknown, true},
	} {
		status := buildConditionStatus(c.status, c.reason, 1)
		if actual := health.MayQuoteAddons(status, c.state); actual != c.expected {
			t.Errorf("%+v: result is %t", c, actual)
		}
	}
}
