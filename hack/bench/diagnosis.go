package main

import (
	"fmt"
	"net/url"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/hack/fakeoperator"
)

const unhealthyNamespace = "unhealthy"

var workloadsPath = buildAPIPath(unhealthyNamespace, "gitlabs/"+firstInstance+"/workloads")

// ensureCrashingInstance creates a namespace with one instance whose webservice is in CrashLoopBackOff.
func (f *fixture) ensureCrashingInstance() {
	if f.instanceCounts[unhealthyNamespace] > 0 {
		return
	}
	f.ensureInstances(unhealthyNamespace, 1)
	for name, key := range f.listExampleSecrets() {
		f.createSecret(unhealthyNamespace, name, key)
	}
	behavior := object{"annotations": object{fakeoperator.BehaviorAnnotation: fakeoperator.CrashLoop}}
	f.applyPatch(unhealthyNamespace, firstInstance, encodeJSON(patchType, object{"metadata": behavior}))
	f.runOperatorPasses(unhealthyNamespace, 4)
}

func compareDiagnosis(f *fixture) result {
	f.ensureCrashingInstance()
	servers := f.getHighLatencyPair()
	namespacePath := "/namespaces/" + unhealthyNamespace + "/"
	selectorQuery := "?labelSelector=" + url.QueryEscape("release="+firstInstance)
	groupsByResource := map[string]string{"deployments": "apps", "statefulsets": "apps", "jobs": "batch"}
	return f.compareTrials(10,
		func() time.Duration {
			return servers.bridge.get(workloadsPath).assertContains("keeps crashing").duration
		},
		func() time.Duration {
			duration := servers.proxy.timeInstallationReads(unhealthyNamespace)
			for resource, group := range groupsByResource {
				duration += servers.proxy.get("/apis/" + group + "/v1" + namespacePath + resource).duration
			}
			pods := servers.proxy.get("/api/v1" + namespacePath + "pods" + selectorQuery)
			duration += pods.assertContains("CrashLoopBackOff").duration
			return duration + servers.proxy.get("/api/v1"+namespacePath+"events?fieldSelector=type%3DWarning").duration
		}).expectMaxRoundTrips(2)
}

// unrelatedPodSeries adds unrelated Pods, each with a Warning event, to the namespace of the crashing instance.
var unrelatedPodSeries = series{
	unit:  "other Pods",
	sizes: []int{50, 500, 5000},
	growInput: func(f *fixture, oldSize, newSize int) {
		f.ensureCrashingInstance()
		runConcurrently(oldSize, newSize, writerCount, func(i int) {
			core := f.Client.CoreV1()
			meta := metav1.ObjectMeta{Name: fmt.Sprint("other-", i)}
			spec := corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: "other"}}}
			pod := &corev1.Pod{ObjectMeta: meta, Spec: spec}
			pod = must(core.Pods(unhealthyNamespace).Create(background, pod, metav1.CreateOptions{}))
			must(core.Events(unhealthyNamespace).Create(background, &corev1.Event{
				ObjectMeta:     meta,
				InvolvedObject: corev1.ObjectReference{Kind: "Pod", Namespace: unhealthyNamespace, Name: pod.Name, UID: pod.UID},
				Type:           corev1.EventTypeWarning,
				Reason:         "BackOff",
				Message:        "Back-off restarting failed container",
				LastTimestamp:  metav1.Now(),
			}, metav1.CreateOptions{}))
		})
	},
	operations: diagnosisOperations,
}

var diagnosisOperations = []operation{
	newReadOperation("Workloads", workloadsPath, "keeps crashing"),
	newCommandOperation("`status NAME`", unhealthyNamespace, "keeps crashing", "status", firstInstance),
}
