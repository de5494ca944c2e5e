package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	baseNamespace = "complete"
	// instanceWithoutAddOns is used by the rows that create and delete an add-on.
	instanceWithoutAddOns = "gitlab-1"
)

var (
	firstPath    = buildAPIPath(baseNamespace, "gitlabs/"+firstInstance)
	noAddOnsPath = buildAPIPath(baseNamespace, "gitlabs/"+instanceWithoutAddOns)
)

// instanceSeries increases the number of instances in one namespace. Every tenth has both add-ons, a Secret and an
// event.
var instanceSeries = series{
	unit:  "instances",
	sizes: []int{10, 1000, 10000},
	growInput: func(f *fixture, oldSize, newSize int) {
		f.ensureInstances(f.ensureBaseNamespace(), newSize)
		runConcurrently(oldSize/10, newSize/10, writerCount, func(i int) {
			name := formatInstanceName(i * 10)
			if name != firstInstance {
				f.createAddOns(baseNamespace, name)
			}
			f.createSecret(baseNamespace, name, "password")
			f.createEvent(baseNamespace, name)
		})
	},
	operations: []operation{
		{"First list", func(f *fixture, _ *server, size int) time.Duration {
			started := f.startBridge(f.Admin)
			defer started.stopProcess()
			started.get(firstPath)
			return started.get(buildAPIPath(baseNamespace, "gitlabs")).assertCount(size).duration
		}},
		newListOperation("List", buildAPIPath(baseNamespace, "gitlabs")),
		newListOperation("List of all namespaces", "/api/v1/gitlabs"),
		{"Stream to its snapshot", func(_ *fixture, bridge *server, size int) time.Duration {
			return bridge.readSnapshot().assertCount(size).duration
		}},
		newReadOperation("Read", firstPath, firstInstance),
		newSaveOperation("Replace", firstPath),
		{"Create", func(f *fixture, bridge *server, _ int) time.Duration { return f.timeInstanceLifecycle(bridge).create }},
		{"Delete", func(f *fixture, bridge *server, _ int) time.Duration { return f.timeInstanceLifecycle(bridge).delete }},
		newReadOperation("Read a Siphon", firstPath+"/siphon", firstInstance+"-siphon"),
		newSaveOperation("Replace a Siphon", firstPath+"/siphon"),
		{
			"Create a Siphon",
			func(f *fixture, bridge *server, _ int) time.Duration { return f.timeSiphonLifecycle(bridge).create },
		},
		{
			"Delete a Siphon",
			func(f *fixture, bridge *server, _ int) time.Duration { return f.timeSiphonLifecycle(bridge).delete },
		},
		newReadOperation("Read an Orbit", firstPath+"/orbit", firstInstance+"-orbit"),
		newSaveOperation("Replace an Orbit", firstPath+"/orbit"),
		{
			"Create an Orbit",
			func(f *fixture, bridge *server, _ int) time.Duration { return f.timeOrbitLifecycle(bridge).create },
		},
		{
			"Delete an Orbit",
			func(f *fixture, bridge *server, _ int) time.Duration { return f.timeOrbitLifecycle(bridge).delete },
		},
		{"Preview", func(_ *fixture, bridge *server, _ int) time.Duration {
			return bridge.timePreview(baseNamespace, firstInstance, "siphon", "orbit")
		}},
		{"Apply", func(_ *fixture, bridge *server, _ int) time.Duration {
			return bridge.timeApply(baseNamespace, firstInstance, "siphon", "orbit")
		}},
		newReadOperation("Checks", firstPath+"/checks", "orbit-jwt"),
		newReadOperation("Events", firstPath+"/events", "ChartRendered"),
		newReadOperation("Manifest", firstPath+"/manifest", "kind: Orbit"),
		newReadOperation("Secrets", buildAPIPath(baseNamespace, "secrets"), "orbit-jwt"),
		newReadOperation("Keys of a Secret", buildAPIPath(baseNamespace, "secrets/orbit-graph"), "password"),
		newReadOperation("Permissions", buildAPIPath(baseNamespace, "permissions"), "true"),
		newReadOperation("Cluster", "/api/v1/cluster", "built-in"),
		newReadOperation("Connection", "/api/v1/connection", "127.0.0.1"),
		newReadOperation("OpenAPI document", "/openapi.json", "get-gitlab"),
		newReadOperation("Web UI", "/", "<script"),
		newCheckOperation("`check`"),
		newCheckOperation("`check NAME`", firstInstance),
	},
}

func newReadOperation(name, path, expected string) operation {
	return operation{name, func(_ *fixture, bridge *server, _ int) time.Duration {
		return bridge.get(path).assertContains(expected).duration
	}}
}

func newListOperation(name, path string) operation {
	return operation{name, func(_ *fixture, bridge *server, size int) time.Duration {
		return bridge.get(path).assertCount(size).duration
	}}
}

func newSaveOperation(name, path string) operation {
	return operation{name, func(_ *fixture, bridge *server, _ int) time.Duration { return bridge.timeSave(path) }}
}

func newCheckOperation(name string, args ...string) operation {
	return operation{name, func(f *fixture, _ *server, _ int) time.Duration {
		command := f.buildCommand(f.Admin, f.binary, append([]string{"check", "--namespace", baseNamespace}, args...)...)
		start := time.Now()
		output, err := command.CombinedOutput()
		duration := time.Since(start)
		assertTrue(err == nil, "%s: %w: %s", command, err, output)
		return duration
	}}
}

// lifecycleDurations contains the durations of creating an object and of deleting it.
type lifecycleDurations struct{ create, delete time.Duration }

func (f *fixture) timeInstanceLifecycle(bridge *server) lifecycleDurations {
	spec := f.buildSpec(instances, object{"name": "temporary"})
	created := bridge.sendRequest(http.MethodPost, buildAPIPath(baseNamespace, "gitlabs"), spec, http.StatusCreated)
	return lifecycleDurations{created.duration, bridge.timeDelete(buildAPIPath(baseNamespace, "gitlabs/temporary"))}
}

func (f *fixture) timeSiphonLifecycle(bridge *server) lifecycleDurations {
	created := bridge.put(noAddOnsPath+"/siphon", f.examples[siphons])
	return lifecycleDurations{created.duration, bridge.timeDelete(noAddOnsPath + "/siphon")}
}

func (f *fixture) timeOrbitLifecycle(bridge *server) lifecycleDurations {
	bridge.put(noAddOnsPath+"/siphon", f.examples[siphons])
	defer bridge.timeDelete(noAddOnsPath + "/siphon")
	created := bridge.put(noAddOnsPath+"/orbit", f.examples[orbits])
	return lifecycleDurations{created.duration, bridge.timeDelete(noAddOnsPath + "/orbit")}
}

func (f *fixture) createEvent(namespace, instance string) {
	obj := must(f.getResourceClient(namespace, instances).Get(context.Background(), instance, metav1.GetOptions{}))
	must(f.Client.CoreV1().Events(namespace).Create(context.Background(), &corev1.Event{
		Name: instance,
		InvolvedObject: corev1.ObjectReference{
			APIVersion: obj.GetAPIVersion(), Kind: obj.GetKind(), Namespace: namespace, Name: instance, UID: obj.GetUID(),
		},
		Type:          corev1.EventTypeNormal,
		Reason:        "ChartRendered",
		Message:       fmt.Sprintf("%s is rendered.", instance),
		LastTimestamp: metav1.Now(),
	}, metav1.CreateOptions{}))
}
