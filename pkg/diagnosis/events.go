package diagnosis

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/sanitize"
)

// Event is a redacted Kubernetes event of an instance, an add-on, or one of their workloads.
type Event struct {
	Kind     string    `json:"kind"`
	Name     string    `json:"name"`
	Type     string    `json:"type"`
	Reason   string    `json:"reason"`
	Message  string    `json:"message"`
	Count    int64     `json:"count"`
	LastSeen time.Time `json:"lastSeen"`

	// resourceVersion orders the events that have the same LastSeen. It is 0 if it is not numeric.
	resourceVersion uint64
}

// ListEvents returns the events of an instance and its add-ons, newest first, in one round of requests (F3).
func (d *Diagnoser) ListEvents(ctx context.Context, namespace, name string) ([]Event, error) {
	lists := make([][]sanitize.Event, len(kind.All))
	var group parallel.Group
	for index, objectKind := range kind.All {
		// The names of the add-ons are not known yet, so their selectors match all add-ons in the namespace.
		selector := fields.Set{"involvedObject.kind": objectKind.Name}
		if objectKind == kind.Instance {
			selector["involvedObject.name"] = name
		}
		group.Go(func() (err error) {
			lists[index], err = d.reader.ListEvents(ctx, namespace, selector.String())
			return err
		})
	}
	installation, err := d.store.GetReadableInstallation(ctx, namespace, name)
	listErr := group.Wait()
	if err != nil {
		return nil, err
	}
	if listErr != nil {
		return nil, listErr
	}
	index := indexEvents(sanitize.New(installation.BuildRedactor()), slices.Concat(lists...))
	var events []Event
	for _, object := range installation.ListAll() {
		filterMessage := object.NewEventFilter()
		for _, event := range index.findEvents(object.Kind.Name, object.Name, object.UID) {
			event.Message = filterMessage(event.Reason, event.Message)
			events = append(events, event)
		}
	}
	slices.SortFunc(events, compareNewestFirst)
	return events, nil
}

// eventIndex groups events by their involved object. It redacts only the events that are looked up.
type eventIndex struct {
	sanitizer sanitize.Sanitizer
	events    map[involvedObjectKey][]sanitize.Event
}

type involvedObjectKey struct{ kind, name string }

func indexEvents(sanitizer sanitize.Sanitizer, events []sanitize.Event) eventIndex {
	index := eventIndex{sanitizer: sanitizer, events: map[involvedObjectKey][]sanitize.Event{}}
	for _, event := range events {
		object := event.GetInvolvedObject()
		key := involvedObjectKey{kind: object.Kind, name: object.Name}
		index.events[key] = append(index.events[key], event)
	}
	return index
}

// findEvents returns the events of one object, newest first. If uid is set, it excludes the events of an earlier object
// with the same name: StatefulSet Pods reuse names, and the passwords of a deleted instance cannot be redacted.
func (i eventIndex) findEvents(objectKind, name, uid string) []Event {
	var events []Event
	for _, event := range i.events[involvedObjectKey{kind: objectKind, name: name}] {
		eventUID := string(event.GetInvolvedObject().UID)
		isUIDUnknown := uid == "" || eventUID == ""
		if isUIDUnknown || eventUID == uid {
			events = append(events, convertEvent(i.sanitizer.DecodeEvent(event)))
		}
	}
	slices.SortFunc(events, compareNewestFirst)
	return events
}

// convertEvent accepts events from both core/v1 and events.k8s.io, which store the count and time in different fields.
func convertEvent(event corev1.Event) Event {
	series := cmp.Or(event.Series, new(corev1.EventSeries))
	lastSeen := cmp.Or(series.LastObservedTime.UTC(), event.LastTimestamp.UTC(), event.EventTime.UTC(),
		event.FirstTimestamp.UTC(), event.CreationTimestamp.UTC())
	resourceVersion, _ := strconv.ParseUint(event.ResourceVersion, 10, 64)
	return Event{
		Kind:            event.InvolvedObject.Kind,
		Name:            event.InvolvedObject.Name,
		Type:            event.Type,
		Reason:          event.Reason,
		Message:         event.Message,
		Count:           int64(cmp.Or(series.Count, event.Count, 1)),
		LastSeen:        lastSeen,
		resourceVersion: resourceVersion,
	}
}

func compareNewestFirst(a, b Event) int {
	return cmp.Or(b.LastSeen.Compare(a.LastSeen), cmp.Compare(b.resourceVersion, a.resourceVersion))
}

// findEventByReason returns the first of events that has reason.
func findEventByReason(events []Event, reason string) (Event, bool) {
	for _, event := range events {
		if event.Reason == reason {
			return event, true
		}
	}
	return Event{}, false
}
