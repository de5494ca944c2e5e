package fakeoperator_test

import (
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"

	. "kubectl-bridge/hack/fakeoperator"
)

func TestEarlierRelease(t *testing.T) {
	f := newRunningFixture(t, earlierRelease)
	f.Expect(f.getStatus(Instances).Summary).To(ConsistOf(rendered, ready))
	jobs := f.listNames(&batchv1.JobList{})
	f.patchInstanceSpec(`{chart: {version: 10.1.3}}`)
	f.Expect(f.reconcileAndGetStatus(2)).To(And(haveStatus("Running", ready), HaveField("Version", "10.1.3")))
	f.Expect(f.listNames(&batchv1.JobList{})).To(Equal(jobs), "a lower version runs no migration")

	f.setBehavior(Instances, FailMigrations)
	f.patchInstanceSpec(`{chart: {version: 10.2.0}}`)
	f.Expect(f.reconcileAndGetStatus(3)).To(haveStatus("Failed", "Progressing False MigrationsJobFailed"))
	f.setBehavior(Instances, "")
	f.Expect(f.reconcileAndGetStatus(2).Phase).To(Equal("Failed"), "only a spec change triggers a retry")
	f.patchInstanceSpec(`{hostname: gitlab.example.org}`)
	f.Expect(f.reconcileAndGetStatus(6)).To(And(haveStatus("Running", complete), HaveField("Version", "10.2.0")))
}

func TestLatestRelease(t *testing.T) {
	f := newRunningFixture(t, latestRelease)
	beRunningVersion := func(gitLab, chart string) OmegaMatcher {
		return And(HaveField("Phase", "Running"), HaveField("Version", gitLab), HaveField("ChartVersion", chart))
	}
	f.Expect(f.getStatus(Instances)).
		To(And(beRunningVersion("19.2.0", "10.2.0"), HaveField("UpgradeVersions", []string{"19.2.2", "19.3.0", "19.2.1"})))
	f.patchInstanceSpec(`{version: {version: 10.3.0}}`)
	f.Expect(f.reconcileAndGetStatus(1)).To(haveStatus("Failed", "Initialized False VersionUnresolved"))
	f.patchInstanceSpec(`{version: {version: null, chartVersion: 10.3.0}}`)
	f.Expect(f.reconcileAndGetStatus(6)).To(beRunningVersion("19.3.0", "10.3.0"))
	f.patchInstanceSpec(`{version: null, ` + clickHouse + `}`)
	f.Expect(f.reconcileAndGetStatus(12)).To(beRunningVersion("19.5.0", "10.5.0"))

	f.createObject(Siphons, siphonSpec)
	f.runPasses(2)
	f.Expect(f.getStatus(Siphons)).
		To(And(beRunningVersion("19.5.0", "1.5.0"), haveStatus("Running", "FollowsRelease True FollowingRelease")))
	f.patchObject(Siphons, `spec: {version: {chartVersion: 1.4.0}}`)
	f.runPasses(2)
	f.Expect(f.getStatus(Siphons)).
		To(And(beRunningVersion("19.5.0", "1.4.0"), haveStatus("Running", "FollowsRelease False VersionPinned")))
}
