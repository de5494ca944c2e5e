package leaks_test

import (
	"fmt"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("Credentials at random paths", func() {
	var (
		bridge *Bridge
		client Client
		proxy  *relay.RecordingProxy
		ns     *Namespace
	)
	BeforeEach(func() {
		bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin)
		client = bridge.WithoutSnapshotCheck()
		ns = cluster.CreateNamespace()
	})

	// forEachFixture calls check for each fixture, and also searches Bridge's log for leaks. series gives each spec
	// distinct fixtures.
	forEachFixture := func(series int, check func(fixture)) {
		GinkgoHelper()
		caseCount := GetIntSetting("BRIDGE_LEAK_CASES", 8)
		credentialCount := 0
		for caseIndex := series * caseCount; caseIndex < (series+1)*caseCount; caseIndex++ {
			s := newFixture(ns, caseIndex)
			check(s)
			s.assertNoLeakInText("the log", bridge.GetOutput())
			for _, p := range s.parts {
				credentialCount += len(p.secrets)
				ns.DeleteObject(p.kind, p.name)
			}
		}
		Expect(bridge.GetOutput()).To(ContainSubstring("/api/v1/"), "expected the log to contain requests")
		AddReportEntry("planted", credentialCount)
	}

	It("are masked in every read, and nothing else is", Label("C2"), func() {
		forEachFixture(0, func(s fixture) {
			for _, p := range s.parts {
				Expect(s.assertNoLeak(client.Get(p.path))).To(SatisfyAll(
					HaveFields(p.served), HaveNotices("hidden-values"),
					HaveAt("status.conditions.0.message", HaveSuffix(messageSuffix)),
				))
			}
			instance := s.parts[0]
			for _, list := range []string{ns.BuildPath("gitlabs"), "/api/v1/gitlabs"} {
				Expect(s.assertNoLeak(client.Get(list))).To(HaveAt("items.0", HaveFields(instance.served)))
			}
			Expect(s.assertNoLeak(client.Get(instance.path + "/events"))).
				To(HaveEvery("items", "message", SatisfyAll(HaveLen(3), HaveEach(HaveSuffix(messageSuffix)))))
			Expect(s.assertNoLeak(client.Get(instance.path + "/checks"))).To(HaveStatus(200))
			Expect(s.assertNoLeak(client.Get(instance.path + "/changes"))).To(HaveAt("items", HaveLen(3)))
			Expect(s.assertNoLeak(client.Get(instance.path + "/manifest"))).To(BeProblem(409, "hidden-values"))
			Expect(s.assertNoLeak(client.Get(instance.path + "/manifest?omitHidden=true")).Text).
				To(SatisfyAll(ContainSubstring("kind: Orbit"), Not(ContainSubstring(Mask))))
			Expect(s.assertNoLeak(client.Post(ns.BuildPath("preview"), s.buildDraft(client))).ExpectSuccess().GetList("parts")).
				To(HaveEach(HaveAt("problem", nil)))
		})
	})

	It("are masked on the stream", Label("C2", "F2"), func() {
		forEachFixture(1, func(s fixture) {
			stream := client.OpenWatch(ns.Name)
			defer stream.Close()
			for _, p := range s.parts {
				Expect(stream.WaitForEvent(p.kind, "snapshot").Data).To(HaveAt("items.0", HaveFields(p.served)))
				ns.SetStatus(p.kind, p.name, Object{"phase": p.buildQuotingMessage()})
				Expect(stream.WaitForEvent(p.kind, "changed").Data).To(HaveAt("item", HaveFields(p.served)))
				ns.DeleteObject(p.kind, p.name)
				stream.WaitForEvent(p.kind, "deleted")
				ns.CreateObject(p.kind, p.name, p.spec)
			}
			s.assertNoLeakInText("the stream", EncodeJSON(stream.GetEvents()))
		})
	})

	It("are all preserved by a save: as read, as YAML, and with other fields edited", Label("C3"), func() {
		forEachFixture(2, func(s fixture) {
			for _, p := range s.parts {
				before := ns.GetObject(p.kind, p.name)
				read := client.GetBody(p.path)
				s.assertNoLeak(client.Put(p.path, read)).ExpectSuccess()
				s.assertNoLeak(client.Put(p.path, NewYAMLBody(string(Must(yaml.Marshal(read)))))).ExpectSuccess()
				Expect(ns.GetObject(p.kind, p.name)).To(Equal(before))

				editSpec := func(spec Object) Object {
					return spec.With("chart.values", reverseLists(spec.GetValue("chart.values"))).With("chart.values.edited", true)
				}
				s.assertNoLeak(client.Put(p.path, editSpec(read).With("labels.tier", "test"))).ExpectSuccess()
				Expect(ns.GetObject(p.kind, p.name)).To(HaveFields(Object{
					"spec": editSpec(p.spec), "metadata.labels": before.GetObject("metadata.labels").With("tier", "test"),
				}))
			}
		})
	})

	It("are rejected when they are sent, and not repeated, even from a body that cannot be read", Label("C1"), func() {
		forEachFixture(3, func(s fixture) {
			for _, p := range s.parts {
				inline := p.spec.With("generation", 1).With("name", p.name)
				masks := strings.Count(EncodeJSON(p.served), "hidden-by-bridge") - 1 // The label is not sent.
				Expect(s.assertNoLeak(client.Put(p.path, inline))).
					To(SatisfyAll(BeProblem(422, "invalid"), HaveAt("errors", HaveLen(masks))))
				Expect(s.assertNoLeak(client.Post(ns.BuildPath("preview"), s.buildDraft(client).With(p.key, inline)))).
					To(HaveStatus(200))

				asJSON := EncodeJSON(inline)
				asYAML := string(Must(yaml.Marshal(inline)))
				cut := strings.Index(asJSON, p.secrets[0][:12]) + 12
				for _, broken := range []RawBody{
					NewJSONBody(asJSON[:cut]), NewYAMLBody(asJSON[:cut]), NewYAMLBody(asYAML + asYAML),
					NewYAMLBody("password: *" + p.markers[0]), NewYAMLBody("password: !!bool " + p.markers[0]),
				} {
					Expect(s.assertNoLeak(client.Put(p.path, broken))).To(BeProblem(400, "malformed"))
				}
			}
		})
	})

	It("stay masked when the sibling field that identified them is removed", Label("C2", "F8"), func() {
		forEachFixture(7, func(s fixture) {
			for _, p := range s.parts {
				// With a space, the secret key's form alone does not identify it.
				bucket := Object{"accesskey": p.generateSecret(allInfixes), "secretkey": p.generateSecret([]string{" "})}
				ns.SetField(p.kind, p.name, "spec.chart.values.bucket", bucket)
				draft := s.buildDraft(client).Without(p.key + ".chart.values.bucket.accesskey")
				rejection := BeInvalidAt("body.chart.values.bucket.secretkey")
				Expect(s.assertNoLeak(client.Post(ns.BuildPath("preview"), draft)).ExpectSuccess().GetList("parts")).
					To(ContainElement(HaveAt("problem", SatisfyAll(Not(BeNil()), rejection))))
				Expect(s.assertNoLeak(client.Put(p.path, draft.GetObject(p.key)))).To(rejection)
			}
		})
	})

	It("are redacted from admission messages", Label("C2", "V3"), func() {
		var current fixture
		for index, kind := range Kinds {
			ns.RegisterWebhook(kind, func(object Object) Admission {
				if object.GetValue("spec.chart.values.previewed") == nil && object.GetValue("metadata.labels.guarded") == nil {
					return Admission{}
				}
				p, admission := current.parts[index], Admission{Warnings: []string{messageSuffix}}
				for _, secret := range p.secrets {
					admission.Warnings = append(admission.Warnings, fmt.Sprintf("%q is weak", secret))
				}
				if object.GetValue("metadata.labels.guarded") != nil {
					admission.Code = http.StatusForbidden
					admission.Message = fmt.Sprintf("refusing %s, that is %v: %s", EncodeJSON(object), object["spec"],
						p.buildQuotingMessage())
				}
				return admission
			})
		}
		forEachFixture(4, func(s fixture) {
			current = s
			draft := s.buildDraft(client)
			Expect(s.assertNoLeak(client.Post(ns.BuildPath("preview"), draft)).ExpectSuccess().GetList("parts")).
				To(HaveEach(HaveAt("warnings", ContainElement(messageSuffix))))
			for _, p := range s.parts {
				body := draft.GetObject(p.key)
				warned := s.assertNoLeak(client.Put(p.path+"?dryRun=true", body))
				Expect(warned.Header.Values("Warning")).
					To(ContainElements(ContainSubstring(messageSuffix), ContainSubstring("is weak")))

				guarded := body.With("labels.guarded", "yes")
				Expect(s.assertNoLeak(client.Put(p.path, guarded))).
					To(SatisfyAll(BeProblem(403, "denied"), ContainDetail(messageSuffix)))
				Expect(s.assertNoLeak(client.Post(ns.BuildPath("preview"), draft.With(p.key, guarded))).ExpectSuccess().
					GetList("parts")).
					To(ContainElement(HaveAt("problem.status", 403)))
			}
		})
	})

	It("are redacted from the API server's errors, which quote whole objects", Label("C2", "D5"), func() {
		bridge, _, _ = cluster.StartBridgeWithInterceptor(OpenAPIRequests, RespondNotFound)
		client = bridge.WithoutSnapshotCheck()
		forEachFixture(5, func(s fixture) {
			for _, p := range s.parts {
				read := client.GetBody(p.path)
				Expect(s.assertNoLeak(client.Put(p.path, read.With("surprise", 1)))).To(BeInvalidAt("body.surprise"))
				Expect(s.assertNoLeak(client.Put(p.path, read.With("version.type", "Newest")))).To(BeInvalidAt("body.version.type"))
				Expect(s.assertNoLeak(client.Put(p.path, read.With("generation", 7)))).To(BeProblem(409, "conflict"))
			}
		})
	})

	It("are redacted from the errors of every call, including deletes and links", Label("C2", "L5"), func() {
		forEachFixture(6, func(s fixture) {
			for _, p := range s.parts {
				read := client.GetBody(p.path)
				for _, status := range []int{http.StatusForbidden, http.StatusInternalServerError} {
					removeRule := proxy.AddInterceptor(relay.MatchAll(relay.IsWrite, relay.MatchPath(p.kind.Plural)),
						relay.RespondWithStatus(status, metav1.StatusReasonUnknown, p.buildQuotingMessage()))
					Expect(s.assertNoLeak(client.Put(p.path, read.With("chart.values.edited", true)))).To(ContainDetail(messageSuffix))
					if p.kind != Siphon { // A Siphon cannot be deleted while its Orbit references it.
						Expect(s.assertNoLeak(client.Delete(p.path))).To(ContainDetail(messageSuffix))
					}
					removeRule()
				}
			}

			instance, orbit := s.parts[0], s.parts[2]
			ns.SetField(Instance, instance.name, "spec.orbitRef", nil)
			defer proxy.AddInterceptor(relay.MatchAll(relay.IsWrite, relay.MatchPath(Instance.Plural)),
				relay.RespondWithStatus(http.StatusForbidden, metav1.StatusReasonForbidden, instance.buildQuotingMessage()))()
			Expect(s.assertNoLeak(client.Put(orbit.path, client.GetBody(orbit.path)))).
				To(SatisfyAll(BeProblem(403, "partly-done"), ContainDetail(messageSuffix)))
		})
	})
})
