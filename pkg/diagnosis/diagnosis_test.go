package diagnosis

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/sanitize"
)

// parseFlowYAML parses the content of a YAML flow mapping, without its braces.
func parseFlowYAML(t *testing.T, source string) sanitize.Object {
	t.Helper()
	encoded, err := yaml.YAMLToJSON([]byte("{" + source + "}"))
	if err != nil {
		t.Fatal(err)
	}
	content, err := jsonvalue.Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return sanitize.NewObject(jsonvalue.Get[jsonvalue.Map](content))
}

func TestBuildContainerFailure(t *testing.T) {
	const (
		backOff      = "name: web, state: {waiting: {reason: CrashLoopBackOff}}, restartCount: 3, "
		previousLogs = "kubectl logs pod -c web --previous"
		initLogs     = "kubectl logs pod -c dependencies"
	)
	for _, test := range []struct {
		status         string
		isOverdue      bool
		cause, command string
	}{
		{status: "name: web, state: {waiting: {reason: PodInitializing}}", isOverdue: true},
		{status: "name: web, state: {running: {}}", isOverdue: true},
		{status: "name: dependencies, state: {running: {}}"},
		{status: "name: web, state: {running: {startedAt: 2020-01-01T00:00:00Z}}, lastState: {terminated: {exitCode: 137}}"},
		{"name: dependencies, state: {running: {}}", true, "waiting for PostgreSQL", initLogs},
		{backOff + "lastState: {terminated: {exitCode: 1}}", false, "keeps crashing", previousLogs},
		{backOff + "lastState: {terminated: {exitCode: 0}}", false, "keeps crashing", previousLogs},
		{"name: dependencies, state: {terminated: {exitCode: 137, reason: OOMKilled}}", false, "out of memory", initLogs},
		{
			"name: migrations, state: {terminated: {exitCode: 1}}",
			false, "migration failed", "kubectl logs pod -c migrations",
		},
		{
			"name: web, image: 'app:1', state: {waiting: {reason: ErrImagePull}}",
			false, "image app:1 cannot be pulled", "describe",
		},
		{
			`name: web, state: {waiting: {reason: CreateContainerConfigError, message: 'secret "db" not found'}}`,
			false, `The Secret "db" does not exist`, "describe",
		},
		{"name: web, state: {waiting: {reason: RunContainerError, message: a}}", false, "runtime cannot start", "describe"},
	} {
		var status corev1.ContainerStatus
		if err := yaml.UnmarshalStrict([]byte("{"+test.status+"}"), &status); err != nil {
			t.Fatal(err)
		}
		podFailure := Failure{Pod: "pod", IsInitContainer: status.Name == "dependencies", Command: "describe"}
		actual := failureAnalyzer{}.buildContainerFailure(podFailure, status, test.isOverdue)
		isExpected := actual.Cause == ""
		if test.cause != "" {
			isExpected = strings.Contains(actual.Cause, test.cause) && actual.Command == test.command
		}
		if !isExpected {
			t.Errorf("%s: got %+v, expected cause %q and command %q", test.status, actual, test.cause, test.command)
		}
	}
}

func TestDescribeMissingObject(t *testing.T) {
	for _, test := range []struct{ message, expected string }{
		{`MountVolume.SetUp failed for volume "init" : secret "db" not found`, `The Secret "db" does not exist`},
		{`configmap "values" not found`, `The ConfigMap "values" does not exist`},
		{`couldn't find key password in Secret team/db`, `The Secret "db" has no key "password"`},
		{
			`references non-existent secret key: password`,
			`A Secret or ConfigMap that the Pod mounts has no key "password"`,
		},
		{`container has runAsNonRoot and runs as root`, ""},
	} {
		if actual, _, _ := strings.Cut(describeMissingObject(test.message), ". "); actual != test.expected {
			t.Errorf("%s: got %q, expected %q", test.message, actual, test.expected)
		}
	}
}

func TestWorkloadState(t *testing.T) {
	for _, test := range []struct {
		kind, source string
		expected     WorkloadState
	}{
		{kindDeployment, "status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1}", StateReady},
		{kindDeployment, "spec: {replicas: 0}", StateReady},
		{kindDeployment, "status: {replicas: 2, updatedReplicas: 1, readyReplicas: 1}", StatePending},
		{kindDeployment, "spec: {paused: true}, status: {replicas: 1, readyReplicas: 1}", StateReady},
		{kindStatefulSet, "spec: {replicas: 3}, status: {readyReplicas: 2}", StatePending},
		{kindJob, "status: {failed: 1, active: 1}", StatePending},
		{kindJob, "status: {failed: 1, succeeded: 1}", StateComplete},
		{kindJob, "status: {conditions: [{type: Failed, status: 'True'}]}", StateFailing},
	} {
		actual := decodeWorkload(sanitize.Sanitizer{}, test.kind, parseFlowYAML(t, test.source)).State
		if actual != test.expected {
			t.Errorf("%s %s: got %s, expected %s", test.kind, test.source, actual, test.expected)
		}
	}
}

func TestJobThatFailedBeforeTheCurrentHealthState(t *testing.T) {
	since := time.Now().Format(time.RFC3339)
	unavailable := health.Result{State: health.Unavailable, Since: since}
	hooksFailed := health.Result{State: health.Failed, Reason: "HooksFailed", Since: since}
	migrationFailed := health.Result{State: health.Failed, Reason: "MigrationsJobFailed", Since: since}
	for _, test := range []struct {
		name, containerName string
		ownerHealth         health.Result
		expected            bool
	}{
		{"a-migrations-1", "migrations", unavailable, true},
		{"a-migrations-1", "migrations", health.Result{State: health.Ready, Since: since}, false},
		{"a-migrations-1-pre", "migrations", unavailable, false},
		{"a-migrations-1-pre", "migrations", health.Result{State: health.Waiting}, false},
		{"a-migrations-1-pre", "migrations", migrationFailed, true},
		{"a-migrations-1", "migrations", hooksFailed, false},
		{"a-shared-secrets", "shared-secrets", hooksFailed, true},
		{"a-shared-secrets", "shared-secrets", unavailable, false},
	} {
		job := &Workload{Name: test.name, containerName: test.containerName}
		job.failedCondition.LastTransitionTime = metav1.NewTime(time.Now().Add(-time.Hour))
		if actual := job.affectsHealth(test.ownerHealth); actual != test.expected {
			t.Errorf("%s, %+v: got %t", test.name, test.ownerHealth, actual)
		}
	}
}

func TestConvertEventReadsBothAPIs(t *testing.T) {
	for source, expected := range map[string]string{
		"lastTimestamp: '2026-01-01T01:00:00Z', count: 3":                     `"count":3,"lastSeen":"2026-01-01T01:00:00Z"`,
		"lastTimestamp: null, eventTime: '2026-01-01T02:00:00.000000Z'":       `"count":1,"lastSeen":"2026-01-01T02:00:00Z"`,
		"series: {count: 4, lastObservedTime: '2026-01-01T03:00:00.000000Z'}": `"count":4,"lastSeen":"2026-01-01T03:00:00Z"`,
	} {
		event := sanitize.DecodeObject[corev1.Event](sanitize.Sanitizer{}, parseFlowYAML(t, source))
		if actual := string(jsonvalue.Encode(convertEvent(*event))); !strings.Contains(actual, expected) {
			t.Errorf("%s: got %s, expected %s", source, actual, expected)
		}
	}
}

func TestFindEventsExcludesOtherUIDs(t *testing.T) {
	event := sanitize.NewEvent(&corev1.Event{InvolvedObject: corev1.ObjectReference{Kind: "Pod", Name: "a", UID: "1"}})
	index := indexEvents(sanitize.Sanitizer{}, []sanitize.Event{event})
	for uid, expectedCount := range map[string]int{"1": 1, "": 1, "2": 0} {
		if events := index.findEvents("Pod", "a", uid); len(events) != expectedCount {
			t.Errorf("uid %q: got %d events, expected %d", uid, len(events), expectedCount)
		}
	}
}
