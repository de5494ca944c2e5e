package health_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

func postUpgrade(body Object) *Response {
	GinkgoHelper()
	return bridge.Post(mainPath+"/upgrade", body)
}

func buildUpgradeBody(minorAndPatch string) Object {
	return Object{"version": formatVersion(minorAndPatch)}
}

var _ = describeOnAllReleases("An upgrade", Label("H7"), func() {
	BeforeEach(startMain)

	It("sets the version if the CRD has it, and nothing else", Label("C3"), func() {
		before := ns.SetField(Instance, "main", "spec.chart.values.password", "stored-by-kubectl").GetObject("spec")
		runReconcilePasses(2)
		Expect(bridge.Post(mainPath+"/upgrade?dryRun=true", buildUpgradeBody("3.0"))).To(HaveStatus(200))
		for range 2 { // The request is idempotent.
			Expect(postUpgrade(buildUpgradeBody("3.0"))).
				To(HaveFields(Object{"generation": 3, "info.health.target": formatVersion("3.0")}))
		}
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", before.With(crdRelease.VersionPath, formatVersion("3.0"))))
		reconcileUntil(Instance, "main", haveReason("UpgradeComplete"))
		Expect(bridge.GetBody(mainPath)).To(SatisfyAll(haveHealth("ready", ""),
			HaveFields(Object{"info.version.chart": "10.3.0", "info.version.gitlab": "19.3.0"})))
	})

	It("includes the CRD's numbering, and the sorted available versions", func() {
		numbers := map[string]string{"earlier": "chart", "current": "chart", "latest": "gitlab"}[crdRelease.Name]
		Expect(bridge.GetBody("/api/v1/cluster")).
			To(HaveAt("versions", Object{"numbers": numbers, "offered": crdRelease.Name != "earlier"}))
		if crdRelease.Name != "earlier" {
			Expect(bridge.GetBody(mainPath)).To(HaveFields(Object{
				"info.version.upgrades":  []string{formatVersion("2.1"), formatVersion("2.2"), formatVersion("3.0")},
				"status.upgradeVersions": []string{formatVersion("2.2"), formatVersion("3.0"), formatVersion("2.1")},
			}))
			Expect(postUpgrade(buildUpgradeBody("5.0"))).
				To(SatisfyAll(BeInvalidAt("body.version"), ContainDetail("not available", formatVersion("3.0"))))
		}
	})

	It("is rejected for a lower version, an invalid body, and an instance that is being deleted", func() {
		Expect(postUpgrade(buildUpgradeBody("1.3"))).
			To(SatisfyAll(BeInvalidAt("body.version"), ContainDetail("must be higher")))
		Expect(postUpgrade(Object{"version": 10.3, "pinn": true})).To(BeInvalidAt("body.version", "body.pinn"))
		ns.DeleteObject(Instance, "main")
		Expect(postUpgrade(buildUpgradeBody("3.0"))).To(BeProblem(409, "being-deleted"))
	})

	Describe("beside another writer", Label("H8"), func() {
		upgradeWithConcurrentWrite := func(other func()) *Response {
			proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
			proxy.InterceptOnce(relay.IsWrite, relay.RunBefore(other))
			return proxiedBridge.WithoutSnapshotCheck().Post(mainPath+"/upgrade", buildUpgradeBody("2.1"))
		}

		It("preserves their edit of another field", func() {
			Expect(upgradeWithConcurrentWrite(func() { ns.SetField(Instance, "main", "spec.edition", "ce") })).To(
				HaveFields(Object{"edition": "ce", crdRelease.VersionPath: formatVersion("2.1")}))
		})

		It("does not overwrite the version that they set at the same moment", func() {
			Expect(upgradeWithConcurrentWrite(func() { setVersion(formatVersion("3.0")) })).To(BeProblem(409, "conflict"))
			Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec."+crdRelease.VersionPath, formatVersion("3.0")))
		})

		It("does not overwrite their upgrade, unless it has failed and the caller has seen that", func() {
			buildBodyWithDigest := func() Object {
				return buildUpgradeBody("2.1").With("digest", bridge.GetBody(mainPath).GetString("info.version.digest"))
			}
			before := buildBodyWithDigest()
			setBehavior(fakeoperator.FailMigrations)
			setVersion(formatVersion("3.0"))
			for _, body := range []Object{buildUpgradeBody("2.1"), before, buildBodyWithDigest()} {
				Expect(postUpgrade(body)).To(BeProblem(409, "conflict"))
			}
			reconcileUntil(Instance, "main", haveReason("MigrationsJobFailed"))
			Expect(postUpgrade(buildUpgradeBody("2.1"))).To(BeProblem(409, "conflict"))
			Expect(postUpgrade(buildBodyWithDigest().With("uid", "another"))).To(BeProblem(409, "replaced"))
			Expect(postUpgrade(buildBodyWithDigest())).To(HaveStatus(200))
		})
	})
})

var _ = describeOnRelease(Latest, "An upgrade replaces only with pin", Label("H7"), func() {
	DescribeTable("the version that follows", func(setting any, follows string) {
		startMain()
		ns.SetField(Instance, "main", "spec.version", nil)
		ns.SetField(Instance, "main", "spec.version", setting)
		// The status is not updated, so that every entry has the same available versions.
		Expect(bridge.GetBody(mainPath)).To(HaveAt("info.version.follows", ContainSubstring(follows)))
		Expect(postUpgrade(buildUpgradeBody("3.0"))).To(SatisfyAll(BeInvalidAt("body.pin"), ContainDetail(follows)))
		Expect(postUpgrade(buildUpgradeBody("3.0").With("pin", true))).
			To(HaveAt("version", Object{"type": "Static", "version": "19.3.0"}))
	},
		Entry("a channel", Object{"type": "Patch", "minor": "19.2"}, "Patch channel of 19.2"),
		Entry("a channel within a major", Object{"type": "Latest", "major": 19}, "Latest channel"),
		Entry("a ConfigMap", Object{"versionRef": Object{"name": "versions", "key": "gitlab"}}, "ConfigMap versions"),
		Entry("a chart version", Object{"chartVersion": "10.2.0"}, "chart version 10.2.0"),
		Entry("nothing", nil, "default"),
	)
})

var _ = describeOnRelease(Latest, "An upgrade", Label("H8"), func() {
	It("does not overwrite a higher chart version that the Operator has yet to see", func() {
		startMain()
		ns.SetField(Instance, "main", "spec.version", Object{"version": nil, "chartVersion": "10.3.0"})
		Expect(postUpgrade(buildUpgradeBody("2.1").With("pin", true))).
			To(SatisfyAll(BeProblem(409, "conflict"), ContainDetail("chart 10.3.0")))
	})
})
