package fakeoperator

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// warningRepeatCount is the count field of a recurring Warning event.
const warningRepeatCount = 7

// warning describes a Warning event from a controller or the kubelet.
type warning struct{ component, reason, message, fieldPath string }

// recordConditionEvents creates an event for each condition, except UpgradeVersionsListed, whose reason changed in this
// pass.
func (p *reconcilePass) recordConditionEvents() {
	for _, condition := range p.status.Conditions {
		if condition.Reason == p.original.getCondition(condition.Type).Reason || condition.Type == versionsListed {
			continue
		}
		event := p.newEvent(p.Unstructured, fieldManager, condition.Reason, condition.Message)
		rejectionReasons := []string{hooksFailed, applyFailed, batchedMigrationsFailed, downgradeRejected}
		isFailure := p.status.Phase == failed || slices.Contains(rejectionReasons, condition.Reason)
		if condition.Status == metav1.ConditionFalse && isFailure {
			event.Type = corev1.EventTypeWarning
		}
		p.createObject(event)
	}
}

func (p *reconcilePass) recordWarnings(involvedObject client.Object, warnings ...warning) {
	for _, entry := range warnings {
		event := p.newEvent(involvedObject, entry.component, entry.reason, entry.message)
		event.Type = corev1.EventTypeWarning
		event.Count = warningRepeatCount
		event.FirstTimestamp = p.getOutageStart()
		event.InvolvedObject.FieldPath = entry.fieldPath
		if entry.component == scheduler {
			// The scheduler uses events.k8s.io/v1, which leaves the deprecated core/v1 fields empty.
			event.Source = corev1.EventSource{}
			event.Count = 0
			event.FirstTimestamp = metav1.Time{}
			event.LastTimestamp = metav1.Time{}
			event.EventTime = metav1.NewMicroTime(p.getOutageStart().Time)
			event.Action = "Scheduling"
			event.ReportingInstance = scheduler
			event.Series = &corev1.EventSeries{Count: warningRepeatCount, LastObservedTime: metav1.NowMicro()}
		}
		p.createObject(event)
	}
}

func (p *reconcilePass) newEvent(involvedObject client.Object, component, reason, message string) *corev1.Event {
	now := metav1.Now()
	apiVersion, kind := p.getGroupVersionKind(involvedObject).ToAPIVersionAndKind()
	return &corev1.Event{
		GenerateName: involvedObject.GetName() + "-", Namespace: involvedObject.GetNamespace(),
		InvolvedObject: corev1.ObjectReference{
			APIVersion: apiVersion,
			Kind:       kind,
			Namespace:  involvedObject.GetNamespace(),
			Name:       involvedObject.GetName(),
			UID:        involvedObject.GetUID(),
		},
		Type: corev1.EventTypeNormal, Reason: reason, Message: message,
		Source: corev1.EventSource{Component: component}, ReportingController: component,
		Count: 1, FirstTimestamp: now, LastTimestamp: now,
	}
}
