package fakeoperator_test

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "kubectl-bridge/hack/fakeoperator"
)

const (
	rendered    = "Initialized True ChartRendered"
	ready       = "Available True WorkloadsReady"
	notReady    = "Available False WorkloadsNotReady"
	hasPath     = "Upgradeable True UpgradePathValid"
	complete    = "Progressing False UpgradeComplete"
	staleSuffix = " old"
)

var upgradeSteps = []string{
	"RunningPreMigrations",
	"UpgradingRails",
	"RunningPostMigrations",
	"RollingOutWorkloads",
	"WaitingForBatchedMigrations",
}

func TestInstallAndRollout(t *testing.T) {
	f := newFixture(t, middleRelease)
	f.createObject(Instances, `{version: {version: 10.2.0}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Failed", "Initialized False RenderFailed"))
	f.patchInstanceSpec(`{chart: {values: {global: {psql: {host: db}, redis: {host: redis}}}}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Preparing", rendered, notReady))
	f.Expect(f.reconcileAndGetStatus(1)).
		To(And(haveStatus("Running", rendered, ready), HaveField("UpgradeVersions", []string{"10.2.2", "10.3.0", "10.2.1"})))
	f.patchInstanceSpec(`{domain: example.org}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Preparing", rendered, notReady))
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Running", rendered, ready))
}

func TestOperatorFailures(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	for behavior, expected := range map[string]OmegaMatcher{
		Ignore:     haveStatus("Running", rendered+staleSuffix, ready+staleSuffix),
		FailRender: haveStatus("Failed", "Initialized False RenderFailed", ready+staleSuffix),
		FailHooks:  haveStatus("Preparing", "Initialized False HooksFailed", ready+staleSuffix),
		FailApply:  haveStatus("Preparing", rendered, "Available False ApplyFailed"),
		VersionsUnlisted: And(
			haveStatus("Running", "UpgradeVersionsListed False ListingFailed"),
			HaveField("UpgradeVersions", BeEmpty()),
		),
	} {
		f.setBehavior(Instances, behavior)
		f.patchInstanceSpec(`{domain: ` + behavior + `.example.org}`)
		f.Expect(f.reconcileAndGetStatus(2)).To(expected, behavior)
		f.setBehavior(Instances, "")
		f.Expect(f.reconcileAndGetStatus(2)).To(haveStatus("Running", rendered, ready), behavior)
	}
	f.Expect(f.listWarnings()).
		To(ContainElement(MatchRegexp(`^Job FailedCreate: .*serviceaccount "gitlab-manager" not found`)))
}

func TestConfigSourceLabel(t *testing.T) {
	f := newFixture(t, middleRelease)
	config := &corev1.ConfigMap{
		Name: "config", Data: map[string]string{"version": "10.3.0\n", "values.yaml": "- a list"},
	}
	f.Expect(f.client.Create(t.Context(), config)).To(Succeed())
	f.createObject(Instances, `{`+databases+`, chart: {valuesFrom: [{kind: ConfigMap, name: config}]}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Failed", "Initialized False ValuesReferenceNotFound"))
	f.patchInstanceSpec(`{version: {versionRef: {name: config, key: version}}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Failed", "Initialized False VersionUnresolved"))
	config.Labels = map[string]string{"operator.gitlab.com/config-source": "true"}
	f.Expect(f.client.Update(t.Context(), config)).To(Succeed())
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Failed", "Initialized False ValuesReferenceInvalid"))
	config.Data["values.yaml"] = "global: {time_zone: UTC}"
	f.Expect(f.client.Update(t.Context(), config)).To(Succeed())
	f.Expect(f.reconcileAndGetStatus(2)).To(And(haveStatus("Running", ready), HaveField("Version", "10.3.0")))
}

func TestUpgrade(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	f.patchInstanceSpec(`{version: {type: Previous, version: null}}`)
	for _, hop := range []struct{ version, phase, line string }{
		{"10.3.0", "Upgrading", "Progressing True AdvancingVersion"}, {"10.4.1", "Running", complete},
	} {
		for i, reason := range upgradeSteps {
			f.Expect(f.reconcileAndGetStatus(1)).
				To(haveStatus("Upgrading", rendered, hasPath, "Progressing True "+reason, ready+staleSuffix))
			var webservice appsv1.Deployment
			f.Expect(f.client.Get(t.Context(), client.ObjectKey{Name: "prod-webservice-default"}, &webservice)).To(Succeed())
			f.Expect(webservice.Spec.Paused).To(Equal(i == 0))
		}
		f.Expect(f.reconcileAndGetStatus(1)).
			To(And(haveStatus(hop.phase, hop.line, ready+staleSuffix), HaveField("Version", hop.version)))
	}
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Running", complete, ready))
}

func TestFailedMigration(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	f.setBehavior(Instances, FailMigrations)
	f.patchInstanceSpec(`{version: {version: 10.3.0}}`)
	f.Expect(f.reconcileAndGetStatus(2)).To(haveStatus("Upgrading", "Progressing True RetryingPreMigrations"))
	failed := f.reconcileAndGetStatus(1)
	f.Expect(failed).To(haveStatus("Failed", "Progressing False MigrationsJobFailed", ready+staleSuffix))
	var firstJobs []string
	f.Expect(f.listNames(&batchv1.JobList{})).To(ContainElement(HaveSuffix("-pre"), &firstJobs))
	f.Expect(meta.FindStatusCondition(failed.Conditions, "Progressing").Message).
		To(ContainSubstring(`"` + firstJobs[0] + `"`))
	f.Expect(f.listPods(client.MatchingLabels{"job-name": firstJobs[0]})).
		To(And(HaveLen(2), HaveEach(HaveField("Status.Phase", corev1.PodFailed))))

	f.patchInstanceSpec(`{domain: example.org}`)
	f.Expect(f.reconcileAndGetStatus(3)).To(haveStatus("Failed", "Progressing False MigrationsJobFailed"))
	var allJobs []string
	f.Expect(f.listNames(&batchv1.JobList{})).To(ContainElement(HaveSuffix("-pre"), &allJobs))
	f.Expect(allJobs).To(And(HaveLen(2), ContainElement(firstJobs[0])))

	f.patchInstanceSpec(`{version: {version: 10.2.0}}`)
	f.Expect(f.reconcileAndGetStatus(2)).
		To(haveStatus("Running", rendered, ready, "Progressing False MigrationsJobFailed"+staleSuffix))
}

func TestUpgradeRecovers(t *testing.T) {
	for behavior, expected := range map[string]OmegaMatcher{
		SlowMigrations:  haveStatus("Upgrading", "Progressing True RunningPreMigrations"),
		RetryMigrations: haveStatus("Upgrading", "Progressing True RetryingPreMigrations"),
		FailMigrations:  haveStatus("Failed", "Progressing False MigrationsJobFailed"),
		FailApply:       haveStatus("Upgrading", rendered, "Available False ApplyFailed"),
		FailBatchedMigrations: And(
			haveStatus("Running", "Progressing False BatchedMigrationsCheckFailed"),
			HaveField("Version", "10.3.0"),
		),
	} {
		t.Run(behavior, func(t *testing.T) {
			f := newRunningFixture(t, middleRelease)
			f.setBehavior(Instances, behavior)
			f.patchInstanceSpec(`{version: {version: 10.3.0}}`)
			f.Expect(f.reconcileAndGetStatus(8)).To(expected)
			f.setBehavior(Instances, "")
			f.Expect(f.reconcileAndGetStatus(7)).To(And(haveStatus("Running", complete, ready), HaveField("Version", "10.3.0")))
		})
	}
}

func TestRejectedVersions(t *testing.T) {
	f := newRunningFixture(t, middleRelease)
	f.setBehavior(Instances, NoUpgradePath)
	f.patchInstanceSpec(`{version: {version: 10.5.0}}`)
	const noPath = "Upgradeable False MissingIntermediateChart"
	f.Expect(f.reconcileAndGetStatus(1)).
		To(haveStatus("Failed", noPath, rendered+staleSuffix, ready+staleSuffix,
			"UpgradeVersionsListed True VersionsListed"+staleSuffix))
	f.patchInstanceSpec(`{version: {version: 10.2.0}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Running", noPath+staleSuffix, rendered, ready))
	f.patchInstanceSpec(`{version: {version: 10.1.3}}`)
	f.Expect(f.reconcileAndGetStatus(1)).
		To(And(haveStatus("Running", "Upgradeable False DowngradeRefused", ready), HaveField("Version", "10.2.0")))
	f.patchInstanceSpec(`{version: {version: 19.2.0}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Failed", "Initialized False ChartPullFailed", ready+staleSuffix))
}

func TestAddOns(t *testing.T) {
	f := newFixture(t, middleRelease)
	beWaiting := func(reason string) OmegaMatcher { return haveStatus("Preparing", "Initialized False "+reason) }
	f.createObject(Orbits, orbitSpec)
	f.runPasses(1)
	f.Expect(f.getStatus(Orbits)).To(beWaiting("GitLabNotFound"))
	f.createObject(Instances, `{`+databases+`, `+pinnedVersionSpecs[middleRelease]+`}`)
	f.setBehavior(Instances, Ignore)
	f.runPasses(1)
	f.Expect(f.getStatus(Orbits)).To(beWaiting("SiphonNotFound"))
	f.createObject(Siphons, siphonSpec)
	f.runPasses(1)
	f.Expect(f.getStatus(Siphons)).To(beWaiting("GitLabClickHouseNotConfigured"))
	f.Expect(f.getStatus(Orbits)).To(beWaiting("GitLabVersionPending"))
	f.patchInstanceSpec(`{` + clickHouse + `}`)
	f.setBehavior(Instances, "")
	f.runPasses(2)
	f.Expect(f.getStatus(Siphons)).To(beWaiting("GitLabNotReady"))
	f.runPasses(2)
	f.Expect(f.getStatus(Siphons)).To(haveStatus("Running", ready, "TablesResolved True TablesResolved"))
	f.Expect(f.getStatus(Orbits)).To(beWaiting("SiphonReleasePending"))
	f.runPasses(2)
	f.Expect(f.getStatus(Orbits)).To(haveStatus("Running", rendered, ready))

	f.setBehavior(Siphons, Snapshot)
	for _, line := range []string{notReady, ready, notReady} {
		f.runPasses(1)
		f.Expect(f.getStatus(Siphons).Summary).To(ContainElement(line))
	}
	f.setBehavior(Siphons, FailTables)
	f.patchInstanceSpec(`{version: {version: 10.3.0}}`)
	f.Expect(f.reconcileAndGetStatus(2)).To(haveStatus("Upgrading", "Progressing True WaitingForAddOns"))
	f.Expect(f.getStatus(Siphons)).To(haveStatus("Failed", "TablesResolved False TablesUnavailable"))
	f.setBehavior(Siphons, "")
	f.Expect(f.reconcileAndGetStatus(2)).To(haveStatus("Upgrading", "Progressing True RunningPreMigrations"))
}
