package readiness

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// tracker evaluates the readiness of the instance at key and its add-ons from watch events.
type tracker struct {
	key      kind.ObjectKey
	reporter Reporter
	views    map[*kind.Kind]*kindView
	outages  store.OutageTracker
	// reportedHealth has the last description passed to ReportHealth, by UID.
	reportedHealth map[string]string
}

// kindView has the objects of one kind that belong to the instance.
type kindView struct {
	// objectsByUID is nil until the kind has been listed.
	objectsByUID map[string]*model.Object
	// problem is set from a failure of the watch until the next list.
	problem *problem.Problem
}

// isInaccessible reports whether the kind has never been listed, and is forbidden or not served.
// After a successful list, those errors may come from an API server that is starting.
func (v *kindView) isInaccessible() bool {
	return v.objectsByUID == nil && v.problem != nil && problem.HasType(v.problem, problem.Forbidden, problem.NotServed)
}

// isPending reports whether the first list of the kind is still expected.
func (v *kindView) isPending() bool {
	return v.objectsByUID == nil && !v.isInaccessible()
}

func newTracker(key kind.ObjectKey, reporter Reporter) *tracker {
	views := map[*kind.Kind]*kindView{}
	for _, k := range kind.All {
		views[k] = new(kindView)
	}
	return &tracker{key: key, reporter: reporter, views: views, reportedHealth: map[string]string{}}
}

// handleEvent returns a result or an error if event ends the wait, and otherwise nil for both.
func (t *tracker) handleEvent(event store.Event) (*Result, error) {
	if err := t.updateView(event); err != nil {
		return nil, err
	}
	outage := t.findOutage()
	if t.outages.RecordOutage(outage) {
		t.reporter.ReportOutage(outage)
	}
	if outage != nil || t.views[kind.Instance].objectsByUID == nil {
		return nil, nil
	}
	return t.evaluateReadiness()
}

// updateView applies event. It returns an error if an object was deleted, or the instance is missing or inaccessible.
func (t *tracker) updateView(event store.Event) error {
	view := t.views[event.Kind]
	previousObjects := maps.Clone(view.objectsByUID)
	switch {
	case event.Problem != nil:
		view.problem = event.Problem
		if event.Kind == kind.Instance && view.isInaccessible() {
			return event.Problem
		}
	case event.List != nil:
		view.problem = nil
		view.objectsByUID = map[string]*model.Object{}
		for _, object := range event.List.Items {
			if object.GetInstanceKey() == t.key {
				view.objectsByUID[object.UID] = object
			}
		}
	case event.IsDeleted || event.Object.GetInstanceKey() != t.key:
		delete(view.objectsByUID, event.Object.UID)
	default:
		view.objectsByUID[event.Object.UID] = event.Object
	}
	for uid, previous := range previousObjects {
		if previous.IsDeleting() {
			continue // The removal of an add-on that was already being deleted is expected.
		}
		if current := view.objectsByUID[uid]; current == nil || current.IsDeleting() {
			return fmt.Errorf("%s was deleted", previous)
		}
	}
	if event.Kind == kind.Instance && view.objectsByUID != nil && len(view.objectsByUID) == 0 {
		return fmt.Errorf("there is no instance %q in the namespace %q", t.key.Name, t.key.Namespace)
	}
	return nil
}

// findOutage returns the problem of the first stale view, or nil. A forbidden watch is not an outage, because the store
// then lists the kind again every few seconds.
func (t *tracker) findOutage() *problem.Problem {
	for _, k := range kind.All {
		view := t.views[k]
		if view.problem != nil && !view.isInaccessible() && view.problem.Type != problem.Forbidden {
			return view.problem
		}
	}
	return nil
}

// listObjects returns the objects in the order of kind.All, which starts with the instance, and then by name.
func (t *tracker) listObjects() (objects []*model.Object) {
	compareNames := func(a, b *model.Object) int { return strings.Compare(a.Name, b.Name) }
	for _, k := range kind.All {
		objects = append(objects, slices.SortedFunc(maps.Values(t.views[k].objectsByUID), compareNames)...)
	}
	return objects
}

// evaluateReadiness reports each change of health. It returns nil for both values if the wait must continue.
func (t *tracker) evaluateReadiness() (*Result, error) {
	objects := t.listObjects()
	result := &Result{Instance: objects[0], Addons: objects[1:]}
	for _, object := range objects {
		description := object.Info.Health.DescribeHealth()
		if description != t.reportedHealth[object.UID] {
			t.reportedHealth[object.UID] = description
			t.reporter.ReportHealth(object, description)
		}
		if result.Instance.IsDeleting() {
			return nil, fmt.Errorf("%s is being deleted", result.Instance)
		}
		if t.hasFailed(object, result.Instance) {
			return nil, fmt.Errorf("%s %w: %s", object, ErrNotReady, description)
		}
	}
	if slices.ContainsFunc(objects, isUnconfirmed) {
		return nil, nil
	}
	for _, addonKind := range kind.Addons {
		view := t.views[addonKind]
		if view.isPending() {
			return nil, nil
		}
		if view.isInaccessible() && view.problem.Type == problem.Forbidden {
			result.ForbiddenKinds = append(result.ForbiddenKinds, addonKind)
		}
	}
	return result, nil
}

func isUnconfirmed(object *model.Object) bool {
	return !object.Info.Health.IsConfirmed()
}

// hasFailed reports whether the health of object ends the wait. health.Unavailable does not, because that state
// persists after a fix until the workloads are ready.
func (t *tracker) hasFailed(object, instance *model.Object) bool {
	if object.Info.Health.State != health.Failed {
		return false
	}
	if instance.Info.Health.State == health.Waiting {
		return false // The Operator has not seen the latest change to the instance, which may fix the add-on.
	}
	return !t.isDependencyResolved(object.Info.Health.Reason, instance)
}

// isDependencyResolved reports whether reason names a missing dependency of an add-on that exists, or may exist, now.
func (t *tracker) isDependencyResolved(reason string, instance *model.Object) bool {
	switch reason {
	case condition.ReasonNoInstance:
		return true
	case condition.ReasonNoSiphon:
		siphons := t.views[kind.Siphon]
		return len(siphons.objectsByUID) > 0 || siphons.isPending()
	case condition.ReasonNoClickHouse:
		return chart.GetEffectiveValue(instance.GetSpec(), "global.clickhouse.enabled").Value == true
	default:
		return false
	}
}

func (t *tracker) buildTimeoutError(timeout time.Duration) error {
	objects := t.listObjects()
	index := slices.IndexFunc(objects, isUnconfirmed)
	cause := t.findOutage()
	if cause == nil && index >= 0 {
		return fmt.Errorf(
			"%s %w after %s: %s",
			objects[index],
			ErrNotReady,
			timeout,
			objects[index].Info.Health.DescribeHealth(),
		)
	}
	if cause == nil {
		cause = problem.New(problem.Timeout, "the API server has not responded")
	}
	return fmt.Errorf("after %s it is not known whether %s is ready: %w", timeout, t.key, cause)
}
