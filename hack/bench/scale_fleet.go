package main

import (
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// fleetSeries increases the number of running instances, each with both add-ons and its workloads.
var fleetSeries = series{
	unit:      "running instances",
	sizes:     []int{40, 400},
	growInput: (*fixture).growFleet,
	operations: []operation{
		newCommandOperation("`status`", fleetNamespace, firstInstance, "status"),
		newCommandOperation("`status NAME`", fleetNamespace, firstInstance+"-orbit", "status", firstInstance),
		newCommandOperation("`wait NAME`", fleetNamespace, "ready", "wait", firstInstance),
		newCommandOperation(
			"`upgrade --all --dry-run`",
			fleetNamespace,
			firstInstance,
			"upgrade",
			"--all",
			"--to",
			"patch",
			"--dry-run",
		),
		{"`validate`", func(f *fixture, _ *server, size int) time.Duration {
			return f.newValidateTrial(f.writeManifests(size), size)()
		}},
		{"Plan of a rollout", func(_ *fixture, bridge *server, size int) time.Duration {
			var keys []object
			for i := range size {
				keys = append(keys, object{"namespace": fleetNamespace, "name": formatInstanceName(i)})
			}
			body := object{"instances": keys, "to": "patch"}
			return bridge.sendRequest(http.MethodPost, "/api/v1/rollout/plan", body, http.StatusOK).assertCount(size).duration
		}},
		newListOperation("List by label", buildAPIPath(fleetNamespace, "gitlabs?labelSelector=%21absent")),
		newReadOperation(
			"Checks with findings",
			buildAPIPath(fleetNamespace, "gitlabs/"+firstInstance+"/checks"),
			"shared-database",
		),
		newReadOperation("Change history", buildAPIPath(fleetNamespace, "gitlabs/"+firstInstance+"/changes"), "audit log"),
	},
}

// crashingPodSeries increases the number of Pods in CrashLoopBackOff that belong to the crashing instance.
var crashingPodSeries = series{
	unit:  "crashing Pods",
	sizes: []int{30, 300},
	growInput: func(f *fixture, oldSize, newSize int) {
		f.ensureCrashingInstance()
		pods := f.Client.CoreV1().Pods(unhealthyNamespace)
		templatePod := must(pods.List(background, metav1.ListOptions{LabelSelector: "app=webservice"})).Items[0]
		runConcurrently(oldSize, newSize, writerCount, func(i int) {
			meta := metav1.ObjectMeta{Name: fmt.Sprint(templatePod.Name, "-", i), Labels: templatePod.Labels}
			pod := &corev1.Pod{ObjectMeta: meta, Spec: templatePod.Spec}
			pod = must(pods.Create(background, pod, metav1.CreateOptions{}))
			pod.Status = templatePod.Status
			must(pods.UpdateStatus(background, pod, metav1.UpdateOptions{}))
		})
	},
	operations: diagnosisOperations,
}
