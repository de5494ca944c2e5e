package readiness

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

type discardReporter struct{}

func (discardReporter) ReportHealth(*model.Object, string) {}
func (discardReporter) ReportOutage(*problem.Problem)      {}

// buildObject returns the instance "main", or an add-on that links to it.
func buildObject(k *kind.Kind, state health.State, reason string) *model.Object {
	metadata := jsonvalue.Map{"namespace": "team", "name": "main", "uid": k.Name}
	spec := jsonvalue.Map{kind.Instance.Link: jsonvalue.Map{"name": "main"}}
	object := model.NewObject(k, k.BuildManifest(metadata, spec), nil)
	object.Info.Health = health.Result{State: state, Reason: reason}
	return object
}

func newListEvent(k *kind.Kind, objects ...*model.Object) store.Event {
	return store.Event{Kind: k, List: &store.List{Items: objects}}
}

// runTracker handles events, followed by a timeout, and describes the first result or error.
func runTracker(events []store.Event) string {
	tracker := newTracker(kind.ObjectKey{Namespace: "team", Name: "main"}, discardReporter{})
	for _, event := range events {
		result, err := tracker.handleEvent(event)
		if err != nil {
			return err.Error()
		}
		if result != nil {
			return fmt.Sprintf("addons=%d forbidden=%d", len(result.Addons), len(result.ForbiddenKinds))
		}
	}
	return tracker.buildTimeoutError(time.Minute).Error()
}

func TestTracker(t *testing.T) {
	listOne := func(k *kind.Kind, state health.State, reason string) store.Event {
		return newListEvent(k, buildObject(k, state, reason))
	}
	ready := listOne(kind.Instance, health.Ready, "")
	noSiphons := newListEvent(kind.Siphon)
	noOrbits := newListEvent(kind.Orbit)
	failedSiphon := listOne(kind.Siphon, health.Failed, "")
	forbidden := store.Event{Kind: kind.Siphon, Problem: problem.New(problem.Forbidden, "denied")}
	outage := store.Event{Kind: kind.Instance, Problem: problem.New(problem.Unreachable, "connection refused")}
	for name, test := range map[string]struct {
		events   []store.Event
		expected string
	}{
		"ready":            {[]store.Event{ready, listOne(kind.Siphon, health.Ready, ""), noOrbits}, "addons=1 forbidden=0"},
		"forbidden kind":   {[]store.Event{ready, forbidden, noOrbits}, "addons=0 forbidden=1"},
		"unlisted kind":    {[]store.Event{ready, noSiphons}, "not known"},
		"outage":           {[]store.Event{ready, outage, noSiphons, noOrbits}, "connection refused"},
		"missing instance": {[]store.Event{newListEvent(kind.Instance)}, "no instance"},
		"deleted instance": {[]store.Event{ready, newListEvent(kind.Instance)}, "was deleted"},
		"failed add-on":    {[]store.Event{ready, failedSiphon}, "is not ready:"},
		"unavailable":      {[]store.Event{listOne(kind.Instance, health.Unavailable, "")}, "not ready after 1m"},
		"failed add-on of a changed instance": {
			[]store.Event{listOne(kind.Instance, health.Waiting, ""), failedSiphon}, "not ready after 1m",
		},
		"add-on with an outdated failure": {
			[]store.Event{ready, listOne(kind.Siphon, health.Failed, condition.ReasonNoInstance)}, "not ready after 1m",
		},
	} {
		if actual := runTracker(test.events); !strings.Contains(actual, test.expected) {
			t.Errorf("%s: got %q, expected it to contain %q", name, actual, test.expected)
		}
	}
}
