package api_test

import (
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = describeOnCurrentCRDs("A credential in a request", Label("C1"), func() {
	It("is rejected at every path in one response, by the exact pointer, and not logged", func() {
		createMain()
		values := Object{"a.b/c~d": Object{"password": password}, "token": password}
		response := bridge.Put(mainPath, bridge.GetBody(mainPath).With("chart.values", values).
			With("labels.note", "glpat-"+password))

		Expect(response).To(SatisfyAll(BeProblem(422, "invalid"), Not(ContainText(password)),
			HaveEvery("errors", "pointer",
				ConsistOf("/chart/values/a.b~1c~0d/password", "/chart/values/token", "/labels/note"))))
		Expect(bridge.GetOutput()).NotTo(ContainSubstring(password))
	})

	It("is not repeated by an error about something else", func() {
		createMain()
		Expect([]*Response{
			bridge.Put(siphonPath, crdRelease.BuildSiphon().With("queue.url", "https://me:"+password+"@nats.example.com")),
			bridge.Post(listPath, Object{"name": "new", "edition": "glpat-" + password}),
			bridge.Post(listPath, Object{"name": "glpat-" + password}),
			bridge.Post(listPath, Object{"name": "new", "glpat-" + password: true}),
			bridge.Post(listPath, Object{"name": "new"}.With("postgresql.password", password)),
			bridge.Post(listPath, Object{"name": "new"}.With("chart.values", Object{"glpat-" + password: true})),
		}).To(HaveEach(SatisfyAll(BeProblem(422, "invalid"), Not(ContainText(password)))))
	})

	It("is rejected even if it equals the stored one, which would otherwise confirm a guess", func() {
		spec := Object{}.With("chart.values.password", password)
		ns.CreateObject(Instance, "main", spec)
		Expect(bridge.Put(mainPath, spec.With("generation", 1))).To(BeInvalidAt("body.chart.values.password"))
	})
})

var _ = describeOnCurrentCRDs("A credential that kubectl stored", Label("C2"), func() {
	var verbose *Bridge
	var proxy *relay.RecordingProxy
	notLeakPassword := Not(ContainText(password))

	BeforeEach(func() {
		// kubectl apply also copies the spec into an annotation.
		buildManifestWithPassword := func(kind Kind, name string, spec Object) string {
			return encodeYAML(ns.BuildManifest(kind, name, spec.With("chart.values.db.password", password)))
		}
		runKubectl(strings.Join([]string{
			buildManifestWithPassword(Instance, "main", crdRelease.BuildInstance().With("orbitRef.name", "main-orbit")),
			buildManifestWithPassword(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main")),
			buildManifestWithPassword(Orbit, "main-orbit", crdRelease.BuildOrbitSpec("main", "main-siphon")),
		}, "---\n"), "apply", "--validate=false", "-f", "-")

		verbose, proxy = cluster.StartBridgeWithProxy(cluster.Admin)
		DeferCleanup(func() { Expect(verbose.GetOutput()).NotTo(ContainSubstring(password)) })
	})

	It("is in no read, list, stream, export, check or preview, nor in the status that quotes it", func() {
		ns.SetStatus(Instance, "main",
			Object{"conditions": []Object{BuildCondition("Initialized", "cannot log in with "+password+" as root", 1)}})
		for _, path := range []string{mainPath, siphonPath, orbitPath} {
			Expect(verbose.Get(path)).
				To(SatisfyAll(notLeakPassword, HaveAt("chart.values.db.password", Mask), HaveNotices("hidden-values")))
		}
		Expect(verbose.GetBody(mainPath)).To(HaveAt("status.conditions.0.message", "cannot log in with "+Mask+" as root"))
		Expect([]*Response{
			verbose.Get(listPath), verbose.Get("/api/v1/gitlabs"), verbose.Get(mainPath + "/checks"),
			verbose.Get(mainPath + "/manifest?omitHidden=true"),
			verbose.Post(ns.BuildPath("preview"),
				Object{"gitlab": verbose.GetBody(mainPath), "siphon": verbose.GetBody(siphonPath)}),
		}).To(HaveEach(SatisfyAll(HaveStatus(200), notLeakPassword)))

		stream := verbose.OpenWatch(ns.Name)
		for _, kind := range Kinds {
			Expect(stream.WaitForEvent(kind, "snapshot").Data).To(HaveAt("items.0.chart.values.db.password", Mask))
		}
		ns.SetField(Instance, "main", "spec.edition", "ce")
		ns.DeleteObject(Instance, "main")
		stream.WaitForEvent(Instance, "deleted")
		Expect(EncodeJSON(stream.GetEvents())).NotTo(ContainSubstring(password))
	})

	It("is in no event that quotes it", func() {
		recordEvent(ns.GetObject(Instance, "main"), "Failed", "the password "+password+" was refused", time.Now())
		recordEvent(ns.GetObject(Siphon, "main-siphon"), "Failed", "the password "+password+" was refused", time.Now())

		Expect(verbose.Get(mainPath + "/events")).To(HaveEvery("items", "message",
			SatisfyAll(HaveLen(2), HaveEach("the password "+Mask+" was refused"))))
	})

	It("is in no denial or warning that quotes it, for every type of write", func() {
		for _, code := range []int32{403, 0} {
			quotePassword := func(object Object) Admission {
				message := "weak: " + object.GetString("spec.chart.values.db.password")
				return Admission{Code: code, Message: message, Warnings: []string{message}}
			}
			dismissFirst := ns.RegisterWebhook(Instance, quotePassword)
			dismissSecond := ns.RegisterWebhook(Orbit, quotePassword)

			Expect([]*Response{
				verbose.Put(mainPath, withSpecEdit(verbose.GetBody(mainPath))),
				verbose.Put(orbitPath, withSpecEdit(verbose.GetBody(orbitPath))),
				verbose.Post(ns.BuildPath("preview"), Object{"gitlab": verbose.GetBody(mainPath).With("edition", "ce")}),
				verbose.Delete(orbitPath),
				verbose.Delete(mainPath),
			}).To(HaveEach(SatisfyAll(notLeakPassword, ContainText("weak: "+Mask))))
			dismissFirst()
			dismissSecond()
		}
	})

	It("is in no denial of a save that removes it, or that links the instance", func() {
		ns.SetField(Instance, "main", "spec.orbitRef", nil)
		ns.SetField(Orbit, "main-orbit", "spec.chart", nil)
		ns.RegisterWebhook(Instance, func(Object) Admission { return Admission{Code: 403, Message: "was " + password} })

		Expect([]*Response{
			verbose.Put(mainPath, verbose.GetBody(mainPath).Without("chart")),
			verbose.Put(orbitPath, verbose.GetBody(orbitPath)),
		}).To(HaveEach(SatisfyAll(HaveStatus(403), notLeakPassword)))
	})

	It("is in no error of the API server that quotes the whole object", func() {
		quoted := strconv.Quote(EncodeJSON(ns.GetObject(Instance, "main")))
		for code, reason := range map[int]metav1.StatusReason{
			403: metav1.StatusReasonForbidden, 422: metav1.StatusReasonInvalid,
			500: metav1.StatusReasonInternalError} {
			remove := proxy.AddInterceptor(instanceWrite, relay.RespondWithStatus(code, reason, "patch: Invalid value: "+quoted))
			Expect(verbose.Put(mainPath, withSpecEdit(verbose.GetBody(mainPath)))).
				To(SatisfyAll(HaveStatus(BeNumerically(">=", 400)), notLeakPassword))
			remove()
		}
	})
})

var _ = describeOnCurrentCRDs("An instance's password that its add-on's status quotes", Label("C2"), func() {
	It("is masked from a Bridge that has read nothing yet", func() {
		createMainAndSiphon()
		ns.SetField(Instance, "main", "spec.chart.values.password", password)
		quotePassword := func() {
			ns.SetStatus(Siphon, "main-siphon",
				Object{"conditions": []Object{BuildCondition("Initialized", "cannot use "+password, 1)}})
		}
		quotePassword()
		Expect(cluster.StartBridge(cluster.Admin).GetBody(siphonPath)).
			To(HaveAt("status.conditions.0.message", "cannot use "+Mask))

		// Delay the list of instances, so that the list of add-ons always arrives first.
		slow, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		proxy.AddInterceptor(
			relay.MatchAll(relay.MatchPath("/gitlabcores"), relay.MatchNot(relay.IsWatch)),
			relay.DelayRequest(10*highLatency),
		)
		stream := slow.OpenWatch(ns.Name)
		Expect(stream.WaitForEvent(Siphon, "snapshot").Data).
			To(HaveAt("items.0.status.conditions.0.message", "cannot use "+Mask))
		Expect(EncodeJSON(stream.GetEvents())).NotTo(ContainSubstring(password))
	})
})

var _ = describeOnCurrentCRDs("A credential that serves as a key", Label("C2", "C3"), func() {
	It("is masked, and preserved", func() {
		values := Object{"runners": Object{"glrt-" + password: Object{"tags": "linux"}}}
		ns.CreateObject(Instance, "main", Object{}.With("chart.values", values))
		read := bridge.Get(mainPath)
		Expect(read).
			To(SatisfyAll(Not(ContainText(password)), HaveAt("chart.values.runners", HaveKey(HavePrefix("<hidden-by-bridge:")))))

		bridge.Put(mainPath, read.Body.With("edition", "ce")).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.chart.values", values))
	})
})
