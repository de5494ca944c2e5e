package rollout

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

const (
	oldVersion   = "10.2.0"
	newVersion   = "10.2.1"
	otherVersion = "10.3.0"
)

var startTime = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// buildInstance returns an instance whose version digest is the requested version.
func buildInstance(name, running, requested string, state health.State) *model.Object {
	instance := &model.Object{Kind: kind.Instance, Namespace: "team", Name: name, UID: name, Generation: 2}
	instance.Info.Version = &version.Info{Running: running, Chart: running, Requested: requested, Digest: requested}
	instance.Info.Health = health.Result{State: state, Summary: string(state)}
	if requested == oldVersion {
		instance.Generation = 1
		instance.Info.Version.Available = []string{newVersion}
	}
	if requested != running {
		instance.Info.Health.Target = requested
	}
	return instance
}

func buildOutdatedInstance(name string, state health.State) *model.Object {
	return buildInstance(name, oldVersion, oldVersion, state)
}

func buildUpgrading(name string, state health.State) *model.Object {
	return buildInstance(name, oldVersion, newVersion, state)
}

func buildUpgraded(name string, state health.State) *model.Object {
	return buildInstance(name, newVersion, newVersion, state)
}

func newListEvent(instances ...*model.Object) Event {
	return WatchEvent{List: &store.List{Items: instances}}
}

func newChangeEvent(instance *model.Object) Event {
	return WatchEvent{Object: instance}
}

// newWriteResult returns the result of a write, which succeeded if err is nil.
func newWriteResult(name string, err error) Event {
	instance := buildUpgrading(name, health.Waiting)
	return WriteResult{Key: instance.ObjectKey, Instance: instance, Err: err}
}

func buildState(batchSize int, instances ...*model.Object) State {
	request := api.RolloutRequest{BatchSize: batchSize, Timeout: time.Hour}
	for _, instance := range instances {
		request.Items = append(request.Items, upgrade.BuildItem(instance, nil, upgrade.Target{Version: newVersion}))
	}
	return NewState(request, startTime)
}

func formatEffects(effects []Effect) string {
	var parts []string
	for _, effect := range effects {
		switch effect := effect.(type) {
		case ReportProgress:
			parts = append(parts, effect.Progress.Name+" "+string(effect.Progress.State))
		case ReportOutage:
			parts = append(parts, fmt.Sprint("outage=", effect.Problem != nil))
		case StartWrite:
			parts = append(parts, "write "+effect.Item.Name)
		case CancelWrites:
			parts = append(parts, "cancel")
		case Finish:
			parts = append(parts, fmt.Sprint("ok=", effect.Outcome.OK))
		}
	}
	return strings.Join(parts, ", ")
}

// step is one call of Reconcile, at elapsed after startTime.
type step struct {
	event           Event
	elapsed         time.Duration
	expectedEffects string
}

func TestReconcile(t *testing.T) {
	a := buildOutdatedInstance("a", health.Ready)
	b := buildOutdatedInstance("b", health.Ready)
	unconfirmed := buildUpgraded("a", health.Ready)
	unconfirmed.Info.Health.Reason = condition.ReasonUpgradeComplete
	outage := WatchEvent{Problem: problem.New(problem.Unreachable, "connection refused")}
	lostResponse := problem.New(problem.Unreachable, "connection reset")
	lostResponse.MayHaveWritten = true
	throttled := problem.New(problem.Throttled, "too many requests")
	throttled.RetryAfter = "30"

	listed := step{newListEvent(a, b), 0, "a queued, b queued, write a"}
	written := step{newWriteResult("a", nil), 0, "a upgrading"}
	firstDone := step{newChangeEvent(buildUpgraded("a", health.Ready)), 0, "a done, write b"}
	for name, test := range map[string]struct {
		batchSize int
		steps     []step
	}{
		"the next batch starts after the confirmation": {1, []step{
			listed, written,
			{newChangeEvent(unconfirmed), 0, "a upgrading"},
			firstDone,
			{newWriteResult("b", nil), 0, "b upgrading"},
			{newChangeEvent(buildUpgraded("b", health.Ready)), 0, "b done, ok=true"},
		}},
		"a status from before the write is ignored": {1, []step{
			listed, written,
			{newChangeEvent(a), 0, ""},
			{newChangeEvent(buildOutdatedInstance("a", health.Failed)), 0, ""},
			firstDone,
		}},
		"a failure halts the rollout": {1, []step{
			listed, written,
			{newChangeEvent(buildUpgrading("a", health.Failed)), 0, "cancel, a failed, b untouched, ok=false"},
		}},
		"upgrades in progress are followed after a rejected write": {2, []step{
			{newListEvent(a, b), 0, "a queued, b queued, write a, write b"},
			written,
			{newWriteResult("b", problem.New(problem.Forbidden, "denied")), 0, "cancel, b failed"},
			{newChangeEvent(buildUpgraded("a", health.Ready)), 0, "a done, ok=false"},
		}},
		"an upgrade times out": {1, []step{
			listed, written,
			{Tick{}, time.Hour, ""},
			{Tick{}, 2 * time.Hour, "cancel, a failed, b untouched, ok=false"},
		}},
		"an outage starts nothing, and ends with the timeout": {1, []step{
			listed,
			{outage, 0, "outage=true"},
			{newWriteResult("a", addonError("unhealthy")), 0, "a skipped"},
			{Tick{}, time.Minute, ""},
			{Tick{}, 2 * time.Hour, "cancel, b untouched, ok=false"},
		}},
		"a rejected first list halts the rollout": {1, []step{
			{WatchEvent{Problem: problem.New(problem.Forbidden, "denied")}, 0, "cancel, a untouched, b untouched, ok=false"},
		}},
		"only a list that covers the namespace shows a deletion": {1, []step{
			listed, written,
			{WatchEvent{List: &store.List{IsPartial: true}}, 0, ""},
			{newListEvent(), 0, "cancel, a failed, b skipped, ok=false"},
		}},
		"a write without a response stays in the batch, with backoff": {1, []step{
			listed,
			{newWriteResult("a", lostResponse), 0, "outage=true"},
			{Tick{}, time.Second, "write a"},
			{newWriteResult("a", lostResponse), time.Second, ""},
			{Tick{}, 2 * time.Second, ""},
			{newChangeEvent(buildUpgrading("a", health.Waiting)), 2 * time.Second, "a upgrading, outage=false"},
		}},
		"Retry-After delays the retry": {1, []step{
			listed,
			{newWriteResult("a", throttled), 0, "outage=true"},
			{Tick{}, 29 * time.Second, ""},
			{Tick{}, 30 * time.Second, "write a"},
		}},
		"a regression delays the next batch": {1, []step{
			listed, written, firstDone,
			{newChangeEvent(buildUpgraded("a", health.Progressing)), 0, "a upgrading"},
			{newWriteResult("b", nil), 0, "b upgrading"},
			{newChangeEvent(buildUpgraded("b", health.Ready)), 0, "b done"},
		}},
		"another client's upgrade is followed alone, and then skipped": {2, []step{
			{newListEvent(buildInstance("a", oldVersion, otherVersion, health.Progressing), b), 0, "a upgrading, b queued"},
			{newChangeEvent(buildInstance("a", otherVersion, otherVersion, health.Ready)), 0, "a skipped, write b"},
		}},
		"an unhealthy instance is skipped only when it would start": {1, []step{
			listed, written,
			{newChangeEvent(buildOutdatedInstance("b", health.Unavailable)), 0, ""},
			{newChangeEvent(buildUpgraded("a", health.Ready)), 0, "a done, b skipped, ok=false"},
		}},
		"Stop waits for the result of a write": {1, []step{
			listed,
			{Stop{}, 0, ""},
			{newWriteResult("a", nil), 0, "a upgrading, b untouched, ok=false"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			state := buildState(test.batchSize, b, a)
			for index, step := range test.steps {
				now := startTime.Add(step.elapsed)
				nextState, effects := Reconcile(state, step.event, now)
				if actual := formatEffects(effects); actual != step.expectedEffects {
					t.Fatalf("step %d: got effects %q, expected %q", index, actual, step.expectedEffects)
				}
				repeatedState, repeatedEffects := Reconcile(state, step.event, now)
				if !reflect.DeepEqual(repeatedState, nextState) || !reflect.DeepEqual(repeatedEffects, effects) {
					t.Fatalf("step %d: a second call with the same arguments returned another result", index)
				}
				state = nextState
			}
		})
	}
}

func TestReconcileCopiesOnlyTheChangedEntry(t *testing.T) {
	instances := make([]*model.Object, 1000)
	for index := range instances {
		instances[index] = buildOutdatedInstance(fmt.Sprint("gitlab-", index), health.Ready)
	}
	before, _ := Reconcile(buildState(1, instances...), newListEvent(instances...), startTime)
	after, _ := Reconcile(before, newChangeEvent(instances[500]), startTime)
	copyCount := 0
	for index := range after.entries {
		if after.entries[index] != before.entries[index] {
			copyCount++
		}
	}
	if copyCount != 1 {
		t.Errorf("got %d copied entries, expected 1", copyCount)
	}
}

func TestCheckFreshRead(t *testing.T) {
	instance := buildOutdatedInstance("a", health.Ready)
	write := StartWrite{Item: upgrade.BuildItem(instance, nil, upgrade.Target{Version: newVersion})}
	if err := checkFreshRead(write, instance, nil); err != nil {
		t.Errorf("unchanged instance: got error %v, expected nil", err)
	}
	addons := []*model.Object{{Kind: kind.Siphon, Info: model.Info{Health: health.Result{State: health.Failed}}}}
	if _, isAddonError := errors.AsType[addonError](checkFreshRead(write, instance, addons)); !isAddonError {
		t.Error("failed add-on: expected an addonError")
	}
	for name, changed := range map[string]*model.Object{
		"another UID":    buildOutdatedInstance("b", health.Ready),
		"another digest": buildUpgrading("a", health.Waiting),
		"unhealthy":      buildOutdatedInstance("a", health.Unavailable),
	} {
		if err := checkFreshRead(write, changed, addons); !errors.Is(err, errStaleWatch) {
			t.Errorf("%s: got error %v, expected errStaleWatch", name, err)
		}
	}
}

func TestBuildResumeStepsPutsStartedInstancesFirst(t *testing.T) {
	var items []api.RolloutItem
	var outcome Outcome
	for index, state := range []ProgressState{Skipped, Untouched, Done, Failed} {
		key := kind.ObjectKey{Namespace: "team", Name: fmt.Sprint(index)}
		items = append(items, api.RolloutItem{ObjectKey: key, Action: api.ActionUpgrade, To: newVersion})
		outcome.Items = append(outcome.Items, Progress{ObjectKey: key, State: state})
	}
	const expected = "[{team 10.2.1 [2 3]} {team 10.2.1 [1]} {team 10.2.1 [0]}]"
	if actual := fmt.Sprint(BuildResumeSteps(items, outcome)); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}
