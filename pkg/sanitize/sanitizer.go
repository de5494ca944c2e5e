package sanitize

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// commandOutputPattern matches the kubelet messages that quote the output of a probe or a lifecycle hook.
// It is not anchored, because the event recorder prefixes "(combined from similar events): " to frequent messages.
var commandOutputPattern = regexp.MustCompile(`(?s)(\w+ probe (?:failed|warning|errored)|` +
	`(?:Exec|Http|HTTP) lifecycle hook|Error: failed to (?:create|start)).*`)

// Sanitizer extracts redacted text from the values that a Reader returns.
type Sanitizer struct {
	redactor credential.Redactor
}

// New returns a Sanitizer. redactor must know the passwords of the installation that the text is about.
func New(redactor credential.Redactor) Sanitizer {
	return Sanitizer{redactor: redactor}
}

// DecodeObject converts object to the k8s.io/api type T. In the status, it redacts each message and image, and removes
// termination messages, which are container output. It modifies object.
func DecodeObject[T any](sanitizer Sanitizer, object Object) *T {
	sanitizer.redactStatus(object.content["status"])
	return convertObject[T](object.content)
}

func (s Sanitizer) redactStatus(status any) {
	jsonvalue.Walk(status, func(_ jsonvalue.Path, value any) {
		fields, isObject := value.(jsonvalue.Map)
		if !isObject {
			return
		}
		delete(jsonvalue.Get[jsonvalue.Map](fields, "terminated"), "message")
		for _, key := range []string{"message", "image"} {
			if text, isString := fields[key].(string); isString {
				fields[key] = s.redactor.RedactText(text)
			}
		}
	})
}

// DecodeEvent returns a copy of event with its type, reason and message redacted. It also truncates the message
// before any command output, except in the Operator's events about instances and add-ons, which quote none.
func (s Sanitizer) DecodeEvent(event Event) corev1.Event {
	decoded := *event.content
	if !isOperatorKind(decoded.InvolvedObject.Kind) {
		decoded.Message = commandOutputPattern.ReplaceAllString(decoded.Message,
			"$1… (the output is omitted, as it may contain a password)")
	}
	decoded.Type = s.redactor.RedactText(decoded.Type)
	decoded.Reason = s.redactor.RedactText(decoded.Reason)
	decoded.Message = s.redactor.RedactText(decoded.Message)
	return decoded
}

func isOperatorKind(kindName string) bool {
	for _, operatorKind := range kind.All {
		if operatorKind.Name == kindName {
			return true
		}
	}
	return false
}

// GetCondition returns the redacted condition of object that has conditionType, or the zero value.
func (s Sanitizer) GetCondition(object Object, conditionType string) condition.Condition {
	result := condition.ParseConditions(object.content["status"])[conditionType]
	result.Reason = s.redactor.RedactText(result.Reason)
	result.Message = s.redactor.RedactText(result.Message)
	if !result.IsTrue() {
		result.Status = s.redactor.RedactText(result.Status)
	}
	return result
}

// GetAnnotation returns the redacted value of the annotation key, or "" if it is not set.
func (s Sanitizer) GetAnnotation(object Object, key string) string {
	return s.redactor.RedactText(jsonvalue.Get[string](object.content, "metadata", "annotations", key))
}

func convertObject[T any](content jsonvalue.Map) *T {
	typed := new(T)
	// The conversion cannot fail, because the API server stores only objects that match its built-in types.
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(content, typed)
	return typed
}
