package fleet_test

import (
	"context"
	"fmt"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

const planPath = "/api/v1/rollout/plan"

// buildPlanRequest returns a plan request with the target to, for the instances names in the spec's namespace.
func buildPlanRequest(to string, names ...string) Object {
	var instances []Object
	for _, name := range names {
		instances = append(instances, Object{"namespace": ns.Name, "name": name})
	}
	return Object{"instances": instances, "to": to}
}

// getPlanItems returns the items by name.
func getPlanItems(bridge *Bridge, request Object) map[string]Object {
	GinkgoHelper()
	items := map[string]Object{}
	for _, item := range bridge.Post(planPath, request).ExpectSuccess().GetList("items") {
		items[item.GetString("name")] = item
	}
	return items
}

func haveDecision(action string, to any, reason string) OmegaMatcher {
	fields := Object{"action": action, "to": to}
	if reason != "" {
		fields["reason"] = ContainSubstring(reason)
	}
	return HaveFields(fields)
}

var _ = Describe("A label selector", Label("R1"), func() {
	It("filters both lists at the API server, also after a large list, and names the parameter if it is invalid", func() {
		RunConcurrently(110, func(i int) Object {
			return ns.CreateObject(Instance, fmt.Sprintf("i-%03d", i), Current.BuildInstance())
		})
		ns.SetField(Instance, "i-007", "metadata.labels", Object{"wave": ns.Name})
		bridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		for _, path := range []string{ns.BuildPath("gitlabs"), "/api/v1/gitlabs"} {
			Expect(bridge.Get(path)).To(HaveAt("items", HaveLen(110)))
			proxy.ClearRequests()
			Expect(bridge.Get(path + "?labelSelector=wave+in+(" + ns.Name + ")")).
				To(HaveEvery("items", "name", ConsistOf("i-007")))
			Expect(
				proxy.ListRequests(relay.MatchPath("gitlabcores")),
			).To(ConsistOf(HaveField("Query", HaveKey("labelSelector"))))
			Expect(bridge.Get(path + "?labelSelector=!wave")).To(HaveAt("items", HaveLen(109)))
			Expect(bridge.Get(path)).To(HaveAt("items", HaveLen(110)))
			Expect(bridge.Get(path + "?labelSelector=wave+in")).To(BeInvalidAt("query.labelSelector"))
		}
	})
})

var _ = Describe("A plan", Label("R4"), func() {
	It("reports what happens to each instance, and why, and writes nothing", func() {
		ns.CreateObject(Instance, "channel",
			buildMinimalSpec(Current).With("version", Object{"type": "Patch", "minor": "10.2"}))
		ns.CreateObject(Instance, "newest", buildMinimalSpec(Current).With("version.version", "10.5.0"))
		installInstances("plain", "flux", "applied", "broken", "leaving", "unlisted", "under-way", "failed")
		ns.SetField(Instance, "flux", "metadata.labels", Object{"kustomize.toolkit.fluxcd.io/name": "apps"})
		ns.SetField(Instance, "applied", "metadata.annotations",
			Object{"kubectl.kubernetes.io/last-applied-configuration": "{}"})
		setBehavior("broken", fakeoperator.FailRender)
		setBehavior("unlisted", fakeoperator.VersionsUnlisted)
		setBehavior("under-way", fakeoperator.SlowMigrations)
		setBehavior("failed", fakeoperator.FailMigrations)
		setVersion("under-way", "10.2.1")
		setVersion("failed", lastPatch)
		reconcileUntil(Instance, "failed", HaveAt("status.phase", "Failed"))
		ns.DeleteObject(Instance, "leaving")
		bridge := cluster.StartBridge(cluster.Admin)
		names := append(ns.ListNames(Instance), "absent")
		before := cluster.TakeSnapshot()

		Expect(bridge.Post(planPath, buildPlanRequest("patch", "plain", "flux", "plain", "absent"))).
			To(HaveEvery("items", "name", Equal([]string{"absent", "flux", "plain"})))
		items := getPlanItems(bridge, buildPlanRequest("patch", names...))
		Expect(items["plain"]).
			To(HaveFields(Object{
				"uid": ns.GetObject(Instance, "plain").GetString("metadata.uid"), "from": initialVersion, "backup": nil,
			}))
		for name, expected := range map[string]OmegaMatcher{
			"plain":     haveDecision("upgrade", lastPatch, ""),
			"applied":   haveDecision("upgrade", lastPatch, "its file"),
			"flux":      haveDecision("skip", lastPatch, "managed by Flux"),
			"broken":    haveDecision("skip", nil, "not healthy"),
			"leaving":   haveDecision("skip", nil, "being deleted"),
			"unlisted":  haveDecision("skip", nil, "cannot list"),
			"absent":    haveDecision("skip", nil, "no such instance"),
			"newest":    haveDecision("done", nil, "No upgrade is available"),
			"channel":   haveDecision("done", nil, "No patch is available"),
			"under-way": haveDecision("follow", "10.2.1", "in progress"),
			"failed":    haveDecision("blocked", lastPatch, "migration failed"),
		} {
			Expect(items[name]).To(expected, name)
		}

		items = getPlanItems(bridge, buildPlanRequest("latest", "plain", "channel"))
		Expect(items["plain"]).To(haveDecision("upgrade", nextMinor, ""))
		Expect(items["channel"]).To(SatisfyAll(haveDecision("skip", nextMinor, "channel"), HaveAt("needsPin", true)))
		Expect(getPlanItems(bridge, buildPlanRequest("latest", "channel").With("pin", true))["channel"]).
			To(haveDecision("upgrade", nextMinor, "no longer"))

		items = getPlanItems(bridge, buildPlanRequest("v10.4.0", "plain", "newest", "under-way"))
		Expect(items["plain"]).To(haveDecision("skip", nil, "Available versions: 10.2.1, 10.2.2, 10.3.0"))
		Expect(items["newest"]).To(haveDecision("done", nil, "higher than 10.4.0"))
		Expect(items["under-way"]).To(SatisfyAll(haveDecision("follow", "10.2.1", "again"), HaveAt("fallsShort", true)))
		Expect(cluster.TakeSnapshot()).To(Equal(before))
	})

	It("reports the last backup, a schedule that has never succeeded, and CronJobs that may not be listed", func() {
		other := newNamespace()
		other.CreateObject(Instance, "elsewhere", buildMinimalSpec(Current))
		ns.CreateObject(Instance, "saved", withBackups(buildMinimalSpec(Current)))
		ns.CreateObject(Instance, "unsaved", withBackups(buildMinimalSpec(Current)))
		setBehavior("unsaved", fakeoperator.FailBackups)
		installInstances("without")
		Expect(operator.RunPass(context.Background())).To(Succeed())

		user := cluster.CreateUser()
		cluster.GrantPermissions(user, ns.Name, Instance.BuildRule("list"),
			controlplane.NewRule("batch", []string{"cronjobs"}, "list"))
		cluster.GrantPermissions(user, other.Name, Instance.BuildRule("list"))
		request := buildPlanRequest("10.9.9", "saved", "unsaved", "without")
		request["instances"] = append(request["instances"].([]Object),
			Object{"namespace": other.Name, "name": "elsewhere"}, Object{"namespace": "default", "name": "forbidden"})
		items := getPlanItems(cluster.StartBridge(user), request)

		Expect(time.Parse(time.RFC3339, items["saved"].GetString("backup.lastSuccess"))).
			To(BeTemporally("~", time.Now(), time.Hour))
		Expect(items["saved"]).To(HaveAt("backup.summary", MatchRegexp(`succeeded \w+ ago`)))
		Expect(items["unsaved"]).To(HaveAt("backup", Object{"summary": "No scheduled backup has succeeded yet"}))
		Expect(items["without"]).To(HaveAt("backup", nil))
		Expect(items["elsewhere"]).
			To(HaveFields(Object{"backup.unknown": true, "backup.summary": ContainSubstring("may not list CronJobs")}))
		Expect(items["forbidden"]).To(haveDecision("skip", nil, "may not list instances"))
	})

	It("names each field of an invalid body, as a rollout does before its stream starts", Label("R8"), func() {
		bridge := cluster.StartBridge(cluster.Admin)
		Expect(bridge.Post(planPath, Object{"to": "10.2", "pin": "yes", "all": true})).
			To(BeInvalidAt("body.to", "body.pin", "body.all", "body.instances"))
		Expect(bridge.Post(planPath, buildPlanRequest("patch", "../x"))).To(BeInvalidAt("body.instances[0].name"))

		item := Object{"namespace": ns.Name, "name": "a", "action": "upgrade", "to": "latest"}
		Expect(bridge.Post(rolloutPath,
			Object{"items": []Object{item, item.With("action", "go")}, "batch": 0, "timeoutSeconds": "1h"})).
			To(BeInvalidAt("body.batch", "body.timeoutSeconds",
				"body.items[0].uid", "body.items[0].digest", "body.items[0].to", "body.items[1].action", "body.items[1].name"))
		Expect(bridge.Post(rolloutPath+"?dryRun=true", Object{"items": []Object{}})).To(BeInvalidAt("query.dryRun"))
	})
})
