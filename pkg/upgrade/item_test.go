package upgrade

import (
	"slices"
	"strings"
	"testing"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/model"
)

func TestFindBlockersReturnsEveryBlockerInOrder(t *testing.T) {
	instance := buildInstance(withChannel, withFlux, withPinnedImage, withHealth(health.Unavailable, ""))
	var codes []Code
	for _, blocker := range FindBlockers(instance, buildFailedAddons(), Target{Version: "10.9.0"}) {
		codes = append(codes, blocker.Code)
	}
	expected := []Code{Unhealthy, PinnedImage, VersionNotAvailable, ManagedByGitOps, AddonUnhealthy, PinRequired}
	if !slices.Equal(codes, expected) {
		t.Errorf("got %v, expected %v", codes, expected)
	}
}

func TestBuildItem(t *testing.T) {
	patch := Target{Version: api.TargetPatch}
	latest := Target{Version: api.TargetLatest}
	pinnedPatch := Target{Version: api.TargetPatch, Pin: true}
	running := Target{Version: "10.2.0"}
	unavailable := withHealth(health.Unavailable, "")
	progressing := withHealth(health.Progressing, "")
	failed := withHealth(health.Failed, "")
	upgrading := withHealth(health.Progressing, "10.2.9")
	for name, test := range map[string]struct {
		target   Target
		instance *model.Object
		expected string
	}{
		"highest patch":               {patch, buildInstance(), "upgrade 10.2.10"},
		"highest version":             {latest, buildInstance(), "upgrade 10.3.0"},
		"explicit lower version":      {Target{Version: "10.2.9"}, buildInstance(), "upgrade 10.2.9"},
		"same minor of another major": {patch, buildInstance(withAvailable("11.2.1")), "done"},
		"version not available":       {Target{Version: "10.2.9"}, buildInstance(withAvailable()), "skip"},
		"stale list of versions":      {patch, buildInstance(withAvailable("10.3.0"), withListFailure), "skip"},
		"no version list": {
			Target{Version: api.TargetPatch, LacksVersionList: true}, buildInstance(withAvailable()), "skip",
		},
		"no version list, at target": {
			Target{Version: "10.2.0", LacksVersionList: true}, buildInstance(withAvailable()), "done",
		},
		"not ready at target":          {running, buildInstance(unavailable), "blocked"},
		"not ready above target":       {Target{Version: "10.1.0"}, buildInstance(progressing), "blocked"},
		"not ready at the last patch":  {patch, buildInstance(withAvailable("10.3.0"), failed), "blocked"},
		"not ready after an upgrade":   {latest, buildInstance(withRecentUpgrade, progressing), "blocked"},
		"ready after an upgrade":       {latest, buildInstance(withRecentUpgrade), "upgrade 10.3.0"},
		"not ready without an upgrade": {patch, buildInstance(unavailable), "skip"},
		"not ready, versions unknown":  {patch, buildInstance(withAvailable(), withListFailure, failed), "skip"},
		"not ready, no target":         {Target{}, buildInstance(unavailable), "skip"},
		"unconfirmed at target":        {running, buildInstance(withUnconfirmedPods), "follow 10.2.0"},
		"running version unknown":      {latest, buildInstance(withRunning("")), "skip"},
		"target is a chart version":    {Target{Version: "10.2.9"}, buildInstance(withRunning("19.2.0")), "skip"},
		"being deleted":                {patch, buildInstance(withDeletion), "skip"},
		"pinned image":                 {patch, buildInstance(withPinnedImage), "skip"},
		"pinned image at target":       {running, buildInstance(withPinnedImage), "skip"},
		"channel":                      {patch, buildInstance(withChannel), "skip 10.2.10 needsPin"},
		"channel with Pin":             {pinnedPatch, buildInstance(withChannel), "upgrade 10.2.10 needsPin"},
		"Flux, up to date":             {patch, buildInstance(withAvailable(), withFlux), "done"},
		"Flux with Pin":                {pinnedPatch, buildInstance(withFlux), "skip 10.2.10"},
		"Flux, failed upgrade": {
			patch, buildInstance(withFlux, withHealth(health.Failed, "10.3.0")), "blocked 10.3.0",
		},
		"slow upgrade":              {patch, buildInstance(withHealth(health.Unavailable, "10.3.0")), "follow 10.3.0"},
		"upgrade below target":      {Target{Version: "10.3.0"}, buildInstance(upgrading), "follow 10.2.9 missesTarget"},
		"upgrade with pinned image": {patch, buildInstance(upgrading, withPinnedImage), "follow 10.2.9 missesTarget"},
	} {
		item := BuildItem(test.instance, nil, test.target)
		actual := strings.TrimSpace(string(item.Action) + " " + item.To)
		if item.NeedsPin {
			actual += " needsPin"
		}
		if item.MissesTarget {
			actual += " missesTarget"
		}
		if actual != test.expected {
			t.Errorf("%s: got %q (%s), expected %q", name, actual, item.Reason, test.expected)
		}
	}
}

func TestCheckCompleteness(t *testing.T) {
	upgraded := api.RolloutItem{Action: api.ActionUpgrade, From: "10.2.0", To: "10.2.9"}
	skipped := api.RolloutItem{Action: api.ActionSkip}
	withSkip := []api.RolloutItem{upgraded, skipped}
	for name, test := range map[string]struct {
		plan          Plan
		allowSkipped  bool
		expectedError string
	}{
		"complete":      {Plan{Items: withSkip[:1]}, false, ""},
		"allowed skip":  {Plan{Items: withSkip}, true, ""},
		"skip":          {Plan{Items: withSkip}, false, "skips 1 of 2"},
		"named skip":    {Plan{Items: withSkip, hasNamedInstances: true}, true, "was named"},
		"only skips":    {Plan{Items: withSkip[1:]}, true, "every instance"},
		"blocked":       {Plan{Items: []api.RolloutItem{{Action: api.ActionBlocked}}}, true, "blocks"},
		"missed target": {Plan{Items: []api.RolloutItem{{MissesTarget: true}}}, true, "does not reach"},
		"wrong version": {Plan{Items: withSkip[:1], target: "1.2.9"}, true, "no instance runs 1.2.9"},
	} {
		err := test.plan.CheckCompleteness(test.allowSkipped)
		if err == nil && test.expectedError == "" {
			continue
		}
		if err == nil || test.expectedError == "" || !strings.Contains(err.Error(), test.expectedError) {
			t.Errorf("%s: got error %v, expected %q", name, err, test.expectedError)
		}
	}
}
