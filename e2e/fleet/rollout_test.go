package fleet_test

import (
	"context"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

const rolloutPath = "/api/v1/rollout"

type rollout struct {
	*Stream
	bridge *Bridge
}

// buildRolloutBody plans an upgrade of all instances in the namespace to their latest patch, and adds batch to the
// plan.
func buildRolloutBody(bridge *Bridge, batch int) Object {
	GinkgoHelper()
	return bridge.Post(planPath, buildPlanRequest("patch", ns.ListNames(Instance)...)).ExpectSuccess().With("batch", batch)
}

func startRollout(bridge *Bridge, body Object) rollout {
	GinkgoHelper()
	return rollout{bridge.OpenStream(http.MethodPost, rolloutPath, body), bridge}
}

// getStates returns the last state and message of each instance.
func (r rollout) getStates() Object {
	states := Object{}
	for _, event := range r.GetEvents() {
		if event.Name == "progress" {
			states[event.Data.GetString("name")] = event.Data.GetString("state") + ": " + event.Data.GetString("message")
		}
	}
	return states
}

// waitForEnd waits for the stream to end, checks its events against the OpenAPI document, and returns the last one.
func (r rollout) waitForEnd() Object {
	GinkgoHelper()
	Eventually(r.Ended).Should(BeClosed(), func() string { return EncodeJSON(r.getStates()) })
	schemas := map[string]string{"progress": "RolloutProgress", "problem": "RolloutProblem", "end": "RolloutEnd"}
	var last Event
	for _, event := range r.GetEvents() {
		if event.Name != ":" {
			last = event
			Expect(r.bridge.ValidateAgainstSchema(schemas[event.Name], event.Data)).To(Succeed())
		}
	}
	Expect(last.Name).To(Equal("end"))
	return last.Data
}

func (r rollout) getProblemTypes() (types []string) {
	for _, event := range r.GetEvents() {
		if event.Name == "problem" {
			types = append(types, event.Data.GetString("problem.type"))
		}
	}
	return types
}

func beInState(state, message string) OmegaMatcher {
	return SatisfyAll(HavePrefix(state+": "), ContainSubstring(message))
}

var patchRequests = relay.MatchMethod(http.MethodPatch)

var _ = Describe("A rollout through the API", Label("R8"), func() {
	var (
		bridge *Bridge
		proxy  *relay.RecordingProxy
	)
	BeforeEach(func() {
		installInstances("a", "b", "c")
		bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin)
	})

	It("ignores a status older than its write, and proceeds batch by batch", Label("R5"), func() {
		r := startRollout(bridge, buildRolloutBody(bridge, 2))
		Eventually(r.getStates).Should(HaveFields(Object{
			"a": beInState("upgrading", "has not responded"), "b": beInState("upgrading", "has not responded"),
			"c": beInState("queued", lastPatch),
		}))
		setBehavior("b", fakeoperator.SlowMigrations)
		runOperator(operator)
		Eventually(r.getStates).
			Should(HaveFields(Object{"a": beInState("done", lastPatch), "b": beInState("upgrading", "Migrate the database")}))
		Consistently(getRequestedVersions).Should(Equal([]string{lastPatch, lastPatch, initialVersion}))

		setBehavior("b", nil)
		Expect(r.waitForEnd()).To(Equal(Object{"ok": true, "message": "3 done."}))
		Expect(ns.GetObject(Instance, "c")).To(HaveAt("status.version", lastPatch))
	})

	It("completes running upgrades after a failure, and then starts no more regardless of the items",
		Label("R5", "R6"), func() {
			setBehavior("a", fakeoperator.FailMigrations)
			body := buildRolloutBody(bridge, 2)
			r := startRollout(bridge, body)
			Eventually(getRequestedVersions).Should(Equal([]string{lastPatch, lastPatch, initialVersion}))
			runOperator(operator)
			Expect(r.waitForEnd()).To(HaveFields(Object{"ok": false, "message": HavePrefix("1 done, 1 failed, 1 untouched.")}))
			Expect(r.getStates()).To(HaveFields(Object{
				"a": beInState("failed", "migration failed"), "b": beInState("done", ""), "c": beInState("untouched", ns.Name+"/a"),
			}))

			for _, retryBody := range []Object{body, buildRolloutBody(bridge, 2), body.With("items.0.action", "done")} {
				Expect(startRollout(bridge, retryBody).waitForEnd()).
					To(HaveFields(Object{"ok": false, "message": ContainSubstring("1 untouched")}))
			}
			Expect(proxy.ListRequests(patchRequests)).To(HaveLen(2))
		})

	It("counts an upgrade that is in progress against the batch, and fails one that exceeds the timeout",
		Label("R5", "R6"), func() {
			setVersion("c", lastPatch)
			r := startRollout(bridge, buildRolloutBody(bridge, 1).With("timeoutSeconds", 1))
			Expect(r.waitForEnd()).To(HaveAt("ok", false))
			Expect(r.getStates()).
				To(HaveFields(Object{"a": beInState("untouched", ""), "c": beInState("failed", "not ready within 1s")}))
			Expect(proxy.ListRequests(patchRequests)).To(BeEmpty())
		})

	It("waits for the Operator to see the workloads after an upgrade, and starts no more if one that was "+
		"done becomes unavailable", Label("R5"), func() {
		r := startRollout(bridge, buildRolloutBody(bridge, 1))
		Eventually(r.getStates).Should(HaveAt("a", beInState("upgrading", "")))
		reconcileUntil(Instance, "a", HaveAt("status.version", lastPatch))
		Eventually(r.getStates).Should(HaveAt("a", beInState("upgrading", "confirm")))
		Expect(getRequestedVersions()).To(Equal([]string{lastPatch, initialVersion, initialVersion}))

		Expect(operator.RunPass(context.Background())).To(Succeed())
		Eventually(r.getStates).Should(HaveFields(Object{"a": beInState("done", ""), "b": beInState("upgrading", "")}))
		setBehavior("a", fakeoperator.CrashLoop)
		runOperator(operator)
		Eventually(r.getStates).
			Should(HaveFields(Object{"a": beInState("upgrading", "workloads"), "b": beInState("done", "")}))
		Consistently(getRequestedVersions).Should(Equal([]string{lastPatch, lastPatch, initialVersion}))

		setBehavior("a", nil)
		Expect(r.waitForEnd()).To(HaveAt("ok", true))
	})

	DescribeTable("starts nothing beside an upgrade", Label("R5", "R6"), func(before, during string) {
		setBehavior("a", fakeoperator.SlowMigrations)
		setVersion("a", before)
		body := buildRolloutBody(bridge, 2)
		setVersion("a", during)
		r := startRollout(bridge, body)
		runOperator(operator)
		Eventually(r.getStates).Should(HaveAt("c", beInState("queued", "")))
		Consistently(getRequestedVersions).Should(Equal([]string{during, initialVersion, initialVersion}))
		setBehavior("a", nil)
		r.waitForEnd()
		Expect(getRequestedVersions()).To(Equal([]string{during, lastPatch, lastPatch}))
	},
		Entry("that was in progress, and may be the retry of a failed one", lastPatch, lastPatch),
		Entry("that another client has begun", initialVersion, nextMinor),
	)

	It("starts no more once the caller has disconnected, or Bridge stops", func() {
		r := startRollout(bridge, buildRolloutBody(bridge, 1))
		Eventually(r.getStates).Should(HaveAt("a", beInState("upgrading", "")))
		r.Close()
		Eventually(bridge.GetOutput).Should(MatchRegexp(`path=` + rolloutPath + ` status=200`))
		reconcileUntil(Instance, "a", HaveAt("status.version", lastPatch))
		Expect(operator.RunPass(context.Background())).To(Succeed()) // This pass confirms the workloads.

		r = startRollout(bridge, buildRolloutBody(bridge, 1))
		Eventually(r.getStates).Should(HaveAt("b", beInState("upgrading", "")))
		Eventually(bridge.Session.Terminate()).Should(gexec.Exit(0))
		Eventually(r.getStates).Should(HaveAt("c", beInState("untouched", "stopped")))
		Expect(getRequestedVersions()).To(Equal([]string{lastPatch, lastPatch, initialVersion}))
	})

	It("writes only what the current object allows", Label("R7"), func() {
		body := buildRolloutBody(bridge, 3).With("items.0.to", "10.5.0").With("items.1.uid", "another").
			With("items.2.action", "skip")
		r := startRollout(bridge, body)
		Expect(r.waitForEnd()).To(HaveAt("ok", false))
		Expect(r.getStates()).To(HaveFields(Object{
			"a": beInState("skipped", "not available"), "b": beInState("skipped", "created again"),
			"c": beInState("skipped", ""),
		}))
		Expect(proxy.ListRequests(patchRequests)).To(BeEmpty())
	})

	It("preserves a version that another client sets after the plan, or between its read and its write",
		Label("R7"), func() {
			body := buildRolloutBody(bridge, 1)
			setVersion("a", "10.2.1")
			proxy.InterceptOnce(patchRequests, relay.RunBefore(func() { setVersion("b", nextMinor) }))
			r := startRollout(bridge, body)
			runOperator(operator)
			Expect(r.waitForEnd()).To(HaveAt("ok", false))
			Expect(r.getStates()).To(HaveFields(Object{
				"a": beInState("skipped", "Another client has set the version to 10.2.1"), "b": beInState("skipped", nextMinor),
				"c": beInState("done", ""),
			}))
			Expect(getRequestedVersions()).To(Equal([]string{"10.2.1", nextMinor, lastPatch}))
		})

	It("fails on a deletion or another version during an upgrade", Label("R7"), func() {
		r := startRollout(bridge, buildRolloutBody(bridge, 2))
		Eventually(r.getStates).Should(HaveFields(Object{"a": beInState("upgrading", ""), "b": beInState("upgrading", "")}))
		ns.DeleteObject(Instance, "a")
		setVersion("b", initialVersion)
		Expect(r.waitForEnd()).To(HaveAt("ok", false))
		Expect(r.getStates()).To(HaveFields(Object{
			"a": beInState("failed", "deleted"), "b": beInState("failed", "Another client"), "c": beInState("untouched", ""),
		}))
		Expect(getRequestedVersions()).To(Equal([]string{lastPatch, initialVersion, initialVersion}))
	})

	It("fails on a write that admission rejects", Label("R5"), func() {
		body := buildRolloutBody(bridge, 1)
		proxy.InterceptOnce(patchRequests, relay.RespondWithStatus(403, metav1.StatusReasonForbidden,
			`admission webhook "freeze" denied the request: not today`))
		r := startRollout(bridge, body)
		Expect(r.waitForEnd()).To(HaveAt("ok", false))
		Expect(r.getStates()).To(HaveFields(Object{"a": beInState("failed", "not today"), "b": beInState("untouched", "")}))
	})

	DescribeTable(
		"preserves an instance in the batch after",
		Label("R6"),
		func(fault relay.Action) {
			proxy.InterceptOnce(patchRequests, fault)
			r := startRollout(bridge, buildRolloutBody(bridge, 1))
			Eventually(r.getStates).Should(HaveAt("a", beInState("upgrading", "")))
			Consistently(getRequestedVersions).Should(Equal([]string{lastPatch, initialVersion, initialVersion}))

			runOperator(operator)
			Expect(r.waitForEnd()).To(HaveAt("ok", true))
			Expect(ns.GetObject(Instance, "a")).To(HaveAt("metadata.generation", 2))
			// The watch may report the write before Bridge detects the lost response.
			if problems := r.getProblemTypes(); len(problems) > 0 {
				Expect(problems).To(HaveExactElements(HavePrefix("urn:bridge:"), ""))
			}
		},
		Entry("a lost response", relay.Action(relay.AbortResponse)),
		Entry("a lost request", relay.Action(relay.AbortRequest)),
		Entry(
			"a 429",
			relay.RespondWithStatus(429, metav1.StatusReasonTooManyRequests, "slow down").WithHeader("Retry-After", "1"),
		),
	)
})
