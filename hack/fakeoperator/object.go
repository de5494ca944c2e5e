package fakeoperator

import (
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	preparing = "Preparing"
	upgrading = "Upgrading"
	running   = "Running"
	failed    = "Failed"

	initialized    = "Initialized"
	available      = "Available"
	progressing    = "Progressing"
	upgradeable    = "Upgradeable"
	versionsListed = "UpgradeVersionsListed"
	followsRelease = "FollowsRelease"
	tablesResolved = "TablesResolved"
)

// status is the union of the status fields of GitLabCore, Siphon and Orbit.
type status struct {
	Conditions       []metav1.Condition `json:"conditions,omitempty"`
	Phase            string             `json:"phase,omitempty"`
	Version          string             `json:"version,omitempty"`
	ChartVersion     string             `json:"chartVersion,omitempty"`
	GitLabVersion    string             `json:"gitlabVersion,omitempty"`
	TargetVersion    string             `json:"targetVersion,omitempty"`
	AvailableVersion string             `json:"availableVersion,omitempty"`
	UpgradeVersions  []string           `json:"upgradeVersions,omitempty"`
	Publication      string             `json:"publication,omitempty"`
	ReplicationSlot  string             `json:"replicationSlot,omitempty"`
	StreamName       string             `json:"streamName,omitempty"`
	TablesSource     string             `json:"tablesSource,omitempty"`
	TableCount       int32              `json:"tableCount,omitempty"`
	GRPCEndpoint     string             `json:"grpcEndpoint,omitempty"`
}

// object is an instance or an add-on.
type object struct {
	*unstructured.Unstructured
	resource schema.GroupVersionResource
	status   status
}

func newObject(resource schema.GroupVersionResource, stored *unstructured.Unstructured) *object {
	obj := &object{Unstructured: stored, resource: resource}
	err := runtime.DefaultUnstructuredConverter.FromUnstructured(getMap(stored.Object, "status"), &obj.status)
	if err != nil {
		obj.status = status{} // Discard a stored status that has incompatible field types.
	}
	return obj
}

// getSpecString returns the string at the dot-separated path under spec, or "".
func (o *object) getSpecString(path string) string { return getString(o.Object, "spec."+path) }

// getCondition returns the condition of conditionType, or the zero value if it is absent.
func (o *object) getCondition(conditionType string) metav1.Condition {
	if condition := meta.FindStatusCondition(o.status.Conditions, conditionType); condition != nil {
		return *condition
	}
	return metav1.Condition{}
}

func (o *object) areConditionsTrue(conditionTypes ...string) bool {
	for _, conditionType := range conditionTypes {
		if o.getCondition(conditionType).Status != metav1.ConditionTrue {
			return false
		}
	}
	return true
}

// setCondition sets one condition with the current generation. As with the real Operator, the observedGeneration of
// other conditions is unchanged.
func (o *object) setCondition(conditionType string, isTrue bool, reason, message string) {
	condition := metav1.Condition{
		Type:               conditionType,
		Status:             metav1.ConditionFalse,
		Reason:             reason,
		Message:            message,
		ObservedGeneration: o.GetGeneration(),
	}
	if isTrue {
		condition.Status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&o.status.Conditions, condition)
	stored := meta.FindStatusCondition(o.status.Conditions, conditionType)
	since := o.getOutageStart()
	isOutage := conditionType == available && !isTrue
	if isOutage && since.Before(&stored.LastTransitionTime) {
		stored.LastTransitionTime = since
	}
}

// reportBlocked sets phase and a False condition that explains why reconciliation stops. It always returns false.
func (o *object) reportBlocked(phase, conditionType, reason, message string) bool {
	o.status.Phase = phase
	o.setCondition(conditionType, false, reason, message)
	return false
}

// getOutageStart returns the current time minus the duration in DownForAnnotation.
func (o *object) getOutageStart() metav1.Time {
	return metav1.NewTime(time.Now().Add(-o.getOutageDuration()))
}
