package fakeoperator_test

import (
	"context"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	. "kubectl-bridge/hack/fakeoperator"
)

var prodLabels = client.MatchingLabels{"operator.gitlab.com/release-name": "prod"}

// formatPodStatuses returns the statuses of the Pods with the given app label, as YAML.
func (f *fixture) formatPodStatuses(app string) (text string) {
	for _, pod := range f.listPods(client.MatchingLabels{"app": app}) {
		encoded, err := yaml.Marshal(pod.Status)
		f.Expect(err).NotTo(HaveOccurred())
		text += string(encoded)
	}
	return text
}

func (f *fixture) getWebservice() (deployment appsv1.Deployment) {
	f.Expect(f.client.Get(f.t.Context(), client.ObjectKey{Name: "prod-webservice-default"}, &deployment)).To(Succeed())
	return deployment
}

func TestCreatedAndRetainedObjects(t *testing.T) {
	f := newFixture(t, middleRelease)
	f.createObject(Instances, `{`+databases+`, `+clickHouse+`,
		components: {toolbox: {enabled: true, backups: {storage: {secretRef: `+secretRef+`}}}, kas: {enabled: false}}}`)
	f.createObject(Siphons, siphonSpec)
	f.createObject(Orbits, orbitSpec)
	f.runPasses(6)
	f.Expect(f.listNames(&appsv1.DeploymentList{}, prodLabels)).To(ConsistOf(
		"prod-webservice-default", "prod-sidekiq-all-in-1-v2", "prod-gitlab-shell", "prod-gitlab-exporter", "prod-toolbox",
		"prod-producer", "prod-consumer", "prod-webserver", "prod-indexer"))
	f.Expect(f.listNames(&appsv1.StatefulSetList{}, prodLabels)).To(ConsistOf("prod-gitaly"))
	f.Expect(f.listNames(&batchv1.CronJobList{}, prodLabels)).To(ConsistOf("prod-toolbox-backup"))
	f.Expect(f.listNames(&batchv1.JobList{}, prodLabels)).
		To(ConsistOf(HavePrefix("prod-migrations-"), HavePrefix("prod-shared-secrets-")))
	f.Expect(f.getWebservice().OwnerReferences).To(ConsistOf(HaveField("Kind", "GitLabCore")))
	f.Expect(f.listPods(f.getWebservice().Spec.Selector.MatchLabels)).
		To(ConsistOf(HaveField("OwnerReferences", ConsistOf(HaveField("Kind", "ReplicaSet")))))
	f.Expect(f.listPods(prodLabels)).To(BeEmpty())

	var before, after corev1.PodList
	f.listNames(&before)
	f.runPasses(2)
	f.listNames(&after)
	f.Expect(after.Items).To(Equal(before.Items), "a pass without input changes must not modify Pods")

	for resource := range kinds {
		f.Expect(f.getResourceClient(resource).Delete(t.Context(), "prod", metav1.DeleteOptions{})).To(Succeed())
	}
	f.Expect(f.reconcileAndGetStatus(1).Phase).To(Equal("Running"), "the finalizer blocks the deletion of the instance")
	f.Expect(f.getStatus(Siphons).Phase).To(Equal("Running"))
	f.runPasses(1)
	for resource := range kinds {
		f.Expect(f.getResourceClient(resource).Get(t.Context(), "prod", metav1.GetOptions{})).Error().
			To(MatchError(apierrors.IsNotFound, "IsNotFound"))
	}
	f.Expect(f.listNames(&appsv1.DeploymentList{})).To(BeEmpty())
	f.Expect(f.listNames(&corev1.PodList{})).To(ConsistOf(HavePrefix("prod-shared-secrets-")))
	releaseLabels := client.MatchingLabels{"release": "prod"}
	f.Expect(f.listNames(&corev1.PersistentVolumeClaimList{}, releaseLabels)).To(ConsistOf("repo-data-prod-gitaly-0"))
	f.Expect(f.listNames(&corev1.SecretList{}, releaseLabels)).
		To(ContainElements("prod-rails-secret", "prod-gitlab-initial-root-password"))
}

func TestPodFailures(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	for _, testCase := range []struct{ behavior, app, status, warning string }{
		{
			behavior: CrashLoop, app: "webservice",
			status:  `(?s)exitCode: 1\n.*` + Password + `.*CrashLoopBackOff`,
			warning: "Pod BackOff: Back-off restarting",
		},
		{behavior: OOMKill, app: "webservice", status: `(?s)exitCode: 137.*OOMKilled`, warning: "Pod BackOff"},
		{
			behavior: ImagePull, app: "webservice",
			status:  `reason: ImagePullBackOff`,
			warning: "Pod Failed: Failed to pull image",
		},
		{
			behavior: Unschedulable, app: "webservice",
			status:  `reason: Unschedulable`,
			warning: "Pod FailedScheduling: 0/3 nodes are available: 3 Insufficient",
		},
		{
			behavior: UnboundClaim, app: "gitaly",
			status:  `unbound immediate`,
			warning: "PersistentVolumeClaim ProvisioningFailed",
		},
		{behavior: Quota, app: "webservice", status: `^$`, warning: "ReplicaSet FailedCreate: Error creating: pods"},
		{
			behavior: DatabaseDown, app: "sidekiq",
			status:  `incomplete status: \[dependencies\]`,
			warning: "Pod BackOff: Back-off restarting failed container dep",
		},
		{behavior: SlowStart, app: "webservice", status: `unready status: \[webservice\]`},
	} {
		f.setBehavior(Instances, testCase.behavior)
		f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Preparing", rendered, notReady), testCase.behavior)
		f.Expect(f.formatPodStatuses(testCase.app)).To(MatchRegexp(testCase.status), testCase.behavior)
		if testCase.warning != "" {
			f.Expect(f.listWarnings()).To(ContainElement(HavePrefix(testCase.warning)))
		}
		if testCase.behavior == Quota {
			f.Expect(f.getWebservice().Status.Conditions).To(ContainElement(HaveField("Type", appsv1.DeploymentReplicaFailure)))
		}
		f.setBehavior(Instances, "")
		f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Running", ready), testCase.behavior)
	}
}

func TestMissingSecrets(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	f.patchInstanceSpec(`{license: {secretRef: {name: license, key: text}}}`)
	f.Expect(f.reconcileAndGetStatus(2)).To(haveStatus("Preparing", rendered, notReady))
	const mount = `Pod FailedMount: MountVolume.SetUp failed for volume "init-webservice-secrets" : `
	f.Expect(f.listWarnings()).To(ContainElement(mount + `secret "license" not found`))
	f.Expect(f.getWebservice().Status).To(HaveField("ReadyReplicas", int32(1)), "the old Pod still serves")
	f.addSecret("license", "other")
	f.runPasses(1)
	f.Expect(f.listWarnings()).To(ContainElement(mount + "references non-existent secret key: text"))

	f.patchInstanceSpec(`{license: null,
		chart: {values: {global: {extraEnvFrom: {TOKEN: {secretKeyRef: {name: token, key: text}}}}}}}`)
	f.Expect(f.reconcileAndGetStatus(2)).To(haveStatus("Preparing", notReady))
	f.Expect(f.formatPodStatuses("webservice")).To(ContainSubstring("CreateContainerConfigError"))
	f.addSecret("token", "text")
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Running", ready))
	f.Expect(f.listPods(client.MatchingLabels{"app": "webservice"})).To(HaveLen(1))
}

func TestBackDatedOutage(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	f.setBehavior(Instances, OOMKill)
	f.runPasses(1)
	f.patchObject(Instances, `metadata: {annotations: {`+DownForAnnotation+`: 3h}}`)
	since := meta.FindStatusCondition(f.reconcileAndGetStatus(1).Conditions, "Available").LastTransitionTime
	f.Expect(since.Time).To(BeTemporally("~", time.Now().Add(-3*time.Hour), time.Minute))
	f.Expect(f.getWebservice().Status.Conditions[0].LastTransitionTime.Time).To(BeTemporally("~", since.Time, time.Minute))
}

func TestRunDetectsChanges(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	operator, err := New(plane.Admin.Config, Options{Namespace: f.namespace, Interval: 10 * time.Millisecond})
	f.Expect(err).NotTo(HaveOccurred())
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		operator.RunLoop(ctx)
		close(stopped)
	}()
	f.patchInstanceSpec(`{version: {version: 10.3.0}}`)
	f.Eventually(f.getStatus, 20*time.Second).WithArguments(Instances).Should(haveStatus("Running", complete, ready))
	stop()
	<-stopped
}
