package api_test

import (
	"context"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ktypes "k8s.io/apimachinery/pkg/types"

	. "kubectl-bridge/e2e/harness"
)

func buildObjectReference(object Object) corev1.ObjectReference {
	return corev1.ObjectReference{
		APIVersion: object.GetString("apiVersion"), Kind: object.GetString("kind"),
		UID:       ktypes.UID(object.GetString("metadata.uid")),
		Namespace: object.GetString("metadata.namespace"), Name: object.GetString("metadata.name"),
	}
}

// recordEvent records a warning about a stored object, seen three times.
func recordEvent(object Object, reason, message string, lastSeen time.Time) {
	GinkgoHelper()
	Must(cluster.Client.CoreV1().Events(ns.Name).Create(context.Background(), &corev1.Event{
		GenerateName: "event-", InvolvedObject: buildObjectReference(object),
		Type: corev1.EventTypeWarning, Reason: reason, Message: message, Count: 3, LastTimestamp: metav1.NewTime(lastSeen),
	}, metav1.CreateOptions{}))
}

var _ = describeOnCurrentCRDs("Events", Label("F3"), func() {
	noon := time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	BeforeEach(createMainWithAddOns)

	It("are those of the instance and its add-ons, newest first", func() {
		Expect(bridge.GetBody(mainPath + "/events")).To(HaveAt("items", []any{}))
		recordEvent(ns.GetObject(Siphon, "main-siphon"), "Second", "", noon.Add(time.Minute))
		recordEvent(ns.GetObject(Instance, "main"), "First", "", noon)
		recordEvent(ns.GetObject(Orbit, "main-orbit"), "Third", "the <graph> is behind", noon.Add(time.Hour))
		recordEvent(ns.CreateObject(Instance, "other", nil), "OfAnother", "", noon)
		recordEvent(siphon.createObject("other-siphon", "other"), "OfAnother", "", noon)
		recordEvent(ns.BuildManifest(Kind{Name: "Runner"}, "main", nil), "OfANamesake", "", noon)

		events := bridge.GetBody(mainPath + "/events")
		Expect(events.GetFieldValues("items", "reason")).To(Equal([]string{"Third", "Second", "First"}))
		Expect(events).To(HaveAt("items.0", Object{
			"kind": "Orbit", "name": "main-orbit", "type": "Warning", "reason": "Third",
			"message": "the <graph> is behind", "count": 3, "lastSeen": "2026-03-01T13:00:00Z",
		}))
	})

	It("of one second are in the order of their writing", func() {
		for _, reason := range []string{"A", "B", "C", "D", "E"} {
			recordEvent(ns.GetObject(Instance, "main"), reason, "", noon)
		}
		Expect(bridge.GetBody(mainPath+"/events").GetFieldValues("items", "reason")).
			To(Equal([]string{"E", "D", "C", "B", "A"}))
	})

	It("include those of the newer API, which stores time and count in other fields", func(ctx context.Context) {
		instance := ns.GetObject(Instance, "main")
		recordEvent(instance, "Old", "", noon.Add(time.Minute))
		for reason, series := range map[string]*eventsv1.EventSeries{
			"Once": nil, "Repeated": {Count: 5, LastObservedTime: metav1.NewMicroTime(noon.Add(time.Hour))},
		} {
			Must(cluster.Client.EventsV1().Events(ns.Name).Create(ctx, &eventsv1.Event{
				GenerateName: "event-", Regarding: buildObjectReference(instance),
				EventTime: metav1.NewMicroTime(noon), Series: series, Type: corev1.EventTypeNormal, Reason: reason,
				Action: "Deploy", ReportingController: "example.com/operator", ReportingInstance: "operator",
			}, metav1.CreateOptions{}))
		}

		Expect(bridge.GetBody(mainPath + "/events").GetList("items")).To(HaveExactElements(
			HaveFields(Object{"reason": "Repeated", "count": 5}), HaveAt("reason", "Old"),
			HaveFields(Object{"reason": "Once", "count": 1})))
	})

	It("need the instance, and the permission to list them", func() {
		Expect(bridge.Get(ns.BuildPath("gitlabs/none/events"))).To(BeProblem(404, "not-found"))
		Expect(startBridgeWithRules(buildRulesForAllKinds()...).Get(mainPath + "/events")).
			To(SatisfyAll(BeProblem(403, "forbidden"), ContainDetail("events")))
	})
})
