package sanitize_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/sanitize"
)

const password = "correct-horse-battery"

var sanitizer = sanitize.New(credential.NewRedactor([]string{password}))

// parseJSON replaces each PASSWORD in source with password.
func parseJSON(t *testing.T, source string) jsonvalue.Map {
	t.Helper()
	value, err := jsonvalue.Decode([]byte(strings.ReplaceAll(source, "PASSWORD", password)))
	if err != nil {
		t.Fatal(err)
	}
	return jsonvalue.Get[jsonvalue.Map](value)
}

func TestEachAccessorRedacts(t *testing.T) {
	const source = `{
		"metadata": {"annotations": {"version": "PASSWORD"}},
		"status": {
			"conditions": [{"type": "Ready", "status": "False", "message": "rejected PASSWORD"}],
			"containerStatuses": [{"image": "PASSWORD", "state": {"waiting": {"message": "PASSWORD"}}}]
		}
	}`
	newObject := func() sanitize.Object { return sanitize.NewObject(parseJSON(t, source)) }
	event := sanitize.NewEvent(&corev1.Event{Type: password, Reason: password, Message: password})
	entry := parseJSON(t, `{"manager": "PASSWORD", "fieldsV1": {"f:spec": {"f:PASSWORD": {}}}}`)
	for accessor, result := range map[string]any{
		"Decode":              sanitize.DecodeObject[corev1.Pod](sanitizer, newObject()).Status,
		"DecodeEvent":         sanitizer.DecodeEvent(event),
		"DecodeManagedFields": sanitizer.DecodeManagedFields(entry),
		"GetAnnotation":       sanitizer.GetAnnotation(newObject(), "version"),
		"GetCondition":        sanitizer.GetCondition(newObject(), "Ready"),
	} {
		encoded := string(jsonvalue.Encode(result))
		if strings.Contains(encoded, password) || !strings.Contains(encoded, strings.Trim(credential.MaskText, "<>")) {
			t.Errorf("%s: got %s, expected a mask instead of the password", accessor, encoded)
		}
	}
}

func TestDecodeOmitsTerminationMessages(t *testing.T) {
	content := parseJSON(t,
		`{"status": {"containerStatuses": [{"state": {"terminated": {"exitCode": 1, "message": "output"}}}]}}`)
	pod := sanitize.DecodeObject[corev1.Pod](sanitizer, sanitize.NewObject(content))
	termination := pod.Status.ContainerStatuses[0].State.Terminated
	if termination.Message != "" || termination.ExitCode != 1 {
		t.Errorf("got %+v, expected exit code 1 and no message", termination)
	}
}

func TestDecodeEventOmitsCommandOutput(t *testing.T) {
	for message, isPreserved := range map[string]bool{
		"Readiness probe failed: hunter2\nand more":                     false,
		"(combined from similar events): Startup probe failed: hunter2": false,
		"(combined from similar events): Exec lifecycle hook (hunter2)": false,
		"Liveness probe errored: hunter2":                               false,
		"Exec lifecycle hook ([sh -c hunter2]) for Container failed":    false,
		"Error: failed to start container: hunter2":                     false,
		`MountVolume.SetUp failed: secret "hunter2" not found`:          true,
	} {
		event := &corev1.Event{InvolvedObject: corev1.ObjectReference{Kind: "Pod"}, Message: message}
		actual := sanitizer.DecodeEvent(sanitize.NewEvent(event)).Message
		if strings.Contains(actual, "hunter2") != isPreserved {
			t.Errorf("%q: got %q", message, actual)
		}
	}
}

func TestDecodeManagedFieldsSelectsPaths(t *testing.T) {
	for source, expected := range map[string][]string{
		`{"fieldsV1": {"f:spec": {"f:chart": {"f:version": {}}}}}`:         {"spec.chart.version"},
		`{"fieldsV1": {"f:spec": {"f:hosts": {"v:\"a\"": {}}}}}`:           {"spec.hosts"},
		`{"fieldsV1": {"f:metadata": {"f:finalizers": {}}}}`:               nil,
		`{"subresource": "status", "fieldsV1": {"f:spec": {"f:url": {}}}}`: nil,
	} {
		if actual := sanitizer.DecodeManagedFields(parseJSON(t, source)).Fields; !slices.Equal(actual, expected) {
			t.Errorf("%s: got %q, expected %q", source, actual, expected)
		}
	}
}

func TestDecodeManagedFieldsLimitsFieldCount(t *testing.T) {
	fieldSet := jsonvalue.Map{}
	for index := range 25 {
		fieldSet[fmt.Sprint("f:field", index)] = jsonvalue.Map{}
	}
	entry := sanitizer.DecodeManagedFields(jsonvalue.Map{"fieldsV1": jsonvalue.Map{"f:spec": fieldSet}})
	if len(entry.Fields) != 20 || entry.OmittedFieldCount != 5 {
		t.Errorf("got %+v, expected 20 fields and 5 omitted", entry)
	}
}
