// Package sanitize is the only path by which text that the cluster wrote about built-in and third-party resources
// reaches a finding or a response. Such text can quote a password (C2).
//
// A Reader returns opaque values, whose text only a Sanitizer can extract. Checks and diagnoses hold a Reader instead
// of a kube.Client, so they cannot omit the redaction.
package sanitize

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kube"
)

// Reader reads resources from the cluster without exposing their text.
type Reader struct {
	client *kube.Client
}

// NewReader returns a Reader that sends its requests with client.
func NewReader(client *kube.Client) Reader {
	return Reader{client: client}
}

// GetObject reads one object.
func (r Reader) GetObject(ctx context.Context, ref kube.Ref) (Object, error) {
	content, err := r.client.GetObject(ctx, ref)
	return NewObject(content), err
}

// ListObjects returns the objects that match labelSelector.
func (r Reader) ListObjects(ctx context.Context, ref kube.Ref, labelSelector string) ([]Object, error) {
	var objects []Object
	options := metav1.ListOptions{LabelSelector: labelSelector}
	_, err := r.client.ListObjects(ctx, ref, options, func(content jsonvalue.Map) {
		objects = append(objects, NewObject(content))
	})
	return objects, err
}

// ListEvents returns the events in namespace that match fieldSelector.
func (r Reader) ListEvents(ctx context.Context, namespace, fieldSelector string) ([]Event, error) {
	var events []Event
	ref := kube.Ref{Resource: kube.Events, Namespace: namespace}
	options := metav1.ListOptions{FieldSelector: fieldSelector}
	_, err := r.client.ListObjects(ctx, ref, options, func(content jsonvalue.Map) {
		events = append(events, NewEvent(convertObject[corev1.Event](content)))
	})
	return events, err
}

// ListNames returns the names of the objects that match labelSelector. It fetches only their metadata.
func (r Reader) ListNames(ctx context.Context, ref kube.Ref, labelSelector string) ([]string, error) {
	items, _, err := r.client.ListMetadata(ctx, ref, labelSelector)
	var names []string
	for _, item := range items {
		names = append(names, item.Name)
	}
	return names, err
}

// ProbeResource returns an error if the resource is not served, or the user may not list it.
func (r Reader) ProbeResource(ctx context.Context, ref kube.Ref) error {
	return r.client.ProbeResource(ctx, ref)
}

// Object is an unredacted resource. The zero value is an object without fields.
type Object struct {
	content jsonvalue.Map
}

// NewObject wraps content, and takes ownership of it.
func NewObject(content jsonvalue.Map) Object {
	return Object{content: content}
}

// HasLabel reports whether the label key is set to value.
func (o Object) HasLabel(key, value string) bool {
	return jsonvalue.Get[string](o.content, "metadata", "labels", key) == value
}

// GetDataKeys returns the keys of a Secret or ConfigMap, and for each whether its value is non-empty.
func (o Object) GetDataKeys() map[string]bool {
	hasValue := map[string]bool{}
	for _, field := range []string{"data", "binaryData"} {
		for key, value := range jsonvalue.Get[jsonvalue.Map](o.content, field) {
			hasValue[key] = jsonvalue.Get[string](value) != ""
		}
	}
	return hasValue
}

// Event is an unredacted event.
type Event struct {
	content *corev1.Event
}

// NewEvent wraps content, and takes ownership of it.
func NewEvent(content *corev1.Event) Event {
	return Event{content: content}
}

// GetInvolvedObject returns the object that the event is about.
func (e Event) GetInvolvedObject() corev1.ObjectReference {
	return e.content.InvolvedObject
}
