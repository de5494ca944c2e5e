package upgrade

import (
	"cmp"
	"testing"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

func TestValidateRequest(t *testing.T) {
	failedUpgrade := withHealth(health.Failed, "10.2.9")
	for name, test := range map[string]struct {
		instance *model.Object
		request  api.UpgradeRequest
		// expected is the zero Type if the request is accepted.
		expected problem.Type
	}{
		"eligible":        {instance: buildInstance()},
		"unhealthy":       {instance: buildInstance(withHealth(health.Failed, ""))},
		"managed by Flux": {instance: buildInstance(withFlux)},
		"pinned image":    {instance: buildInstance(withPinnedImage)},
		"repeated":        {instance: buildInstance(), request: api.UpgradeRequest{Version: "10.2.0", Digest: "other"}},
		"channel and pin": {instance: buildInstance(withChannel), request: api.UpgradeRequest{Pin: true}},
		"channel":         {instance: buildInstance(withChannel), expected: problem.Invalid},
		"another UID":     {buildInstance(withDeletion), api.UpgradeRequest{UID: "other"}, problem.Replaced},
		"another digest":  {buildInstance(), api.UpgradeRequest{Digest: "other"}, problem.Conflict},
		"lower version":   {buildInstance(), api.UpgradeRequest{Version: "10.1.0"}, problem.Invalid},
		"not available":   {buildInstance(), api.UpgradeRequest{Version: "10.9.0"}, problem.Invalid},
		"being deleted":   {instance: buildInstance(withDeletion), expected: problem.BeingDeleted},
		"never ran":       {instance: buildInstance(withRunning("")), expected: problem.Prerequisite},
		"in progress":     {instance: buildInstance(withHealth(health.Waiting, "10.2.9")), expected: problem.Conflict},
		"failed upgrade":  {instance: buildInstance(failedUpgrade), expected: problem.Conflict},

		"failed upgrade and digest": {instance: buildInstance(failedUpgrade), request: api.UpgradeRequest{Digest: "before"}},
	} {
		request := test.request
		request.Version = cmp.Or(request.Version, "10.3.0")
		request.UID = cmp.Or(request.UID, "uid")
		request.Digest = cmp.Or(request.Digest, "before")
		blockers := FindBlockers(test.instance, buildFailedAddons(), Target{Version: request.Version, Pin: request.Pin})
		err := validateRequest(request, test.instance, blockers, test.request.Digest != "")
		var actual problem.Type
		if err != nil {
			actual = problem.FromError(err).Type
		}
		if actual != test.expected {
			t.Errorf("%s: got error %v, expected type %q", name, err, test.expected.Name)
		}
	}
}

func TestListWarningsHasOnlyPinnedImagesAndUnhealthyAddons(t *testing.T) {
	blockers := FindBlockers(buildInstance(withFlux, withPinnedImage), buildFailedAddons(), Target{Version: "10.3.0"})
	if warnings := listWarnings(blockers); len(warnings) != 2 {
		t.Errorf("got %q, expected 2 warnings", warnings)
	}
}
