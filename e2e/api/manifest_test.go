package api_test

import (
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	. "kubectl-bridge/e2e/harness"
)

// parseDocuments splits a manifest into its objects.
func parseDocuments(manifest string) []Object {
	var documents []Object
	for _, text := range regexp.MustCompile(`(?m)^---$`).Split(manifest, -1) {
		if document := parseYAML(text); document != nil {
			documents = append(documents, document)
		}
	}
	return documents
}

var _ = describeOnCurrentCRDs("The manifest", Label("F7"), func() {
	names := map[Kind]string{Instance: "main", Siphon: "main-siphon", Orbit: "main-orbit"}
	BeforeEach(createMainWithAddOns)

	It("has the instance and its add-ons without server-set fields, and kubectl apply recreates them", func() {
		ns.SetField(Instance, "main", "spec.chart.values",
			Object{"text": "yes", "octal": "0755", "lines": "a\n---\nb\n", "float": "1.10"})
		ns.SetField(Instance, "main", "metadata",
			Object{"labels": Object{"tier": "prod"}, "annotations": Object{"note": "private"}})
		ns.SetStatus(Instance, "main", Object{"phase": "Running"})
		siphon.createObject("of-another", "other")
		var expected []Object
		for _, kind := range Kinds {
			expected = append(expected, ns.BuildManifest(kind, names[kind], ns.GetObject(kind, names[kind]).GetObject("spec")))
		}
		expected[0] = expected[0].With("metadata.labels.tier", "prod").With("metadata.annotations.note", "private")

		response := bridge.Get(mainPath + "/manifest")
		Expect(parseDocuments(response.Text)).To(Equal(expected))

		for kind, name := range names {
			ns.DeleteObject(kind, name)
		}
		runKubectl(response.Text, "apply", "-f", "-")
		for i, kind := range Kinds {
			Expect(ns.GetObject(kind, names[kind])).To(HaveAt("spec", expected[i].GetValue("spec")))
		}
	})

	DescribeTable("changes nothing when it is applied with the command in its first line", func(firstApply ...string) {
		spec := crdRelease.BuildInstance().With("chart.values.resources.limits", Object{"cpu": nil, "memory": "4Gi"})
		runKubectl(encodeYAML(ns.BuildManifest(Instance, "applied", spec).
			With("metadata.annotations", Object{"example.com/owner": "platform"}).
			With("metadata.labels.tier", "prod").
			With("metadata.finalizers", []string{"example.com/backup"})), append(firstApply, "-f", "-")...)
		finalizers := `[{"op": "add", "path": "/metadata/finalizers/-", "value": "example.com/operator"}]`
		runKubectl("", "patch", Instance.Plural, "applied", "--type=json", "--field-manager=operator", "--patch", finalizers)
		// A client-side apply has dropped the null.
		runKubectl("", "patch", Instance.Plural, "applied", "--type=json", "--patch",
			`[{"op": "add", "path": "/spec/chart/values/resources/limits/cpu", "value": null}]`)
		getComparableFields := func() Object {
			stored := ns.GetObject(Instance, "applied").Without("metadata.managedFields", "metadata.resourceVersion")
			annotations := stored.GetObject("metadata.annotations")
			delete(annotations, corev1.LastAppliedConfigAnnotation) // This is kubectl's own record.
			return stored.With("metadata.annotations", annotations)
		}
		before := getComparableFields()
		Expect(before).To(HaveAt("spec.chart.values.resources.limits", HaveKey("cpu")))

		manifest := bridge.Get(ns.BuildPath("gitlabs/applied/manifest")).Text
		command, _, _ := strings.Cut(manifest, "\n")
		Expect(command).To(HavePrefix("# kubectl apply "))
		runKubectl(manifest, strings.Fields(strings.Replace(command, "FILE", "-", 1))[2:]...)
		Expect(getComparableFields()).To(Equal(before))
	},
		Entry("after kubectl apply", "apply"),
		Entry("after a server-side apply", "apply", "--server-side"),
		Entry("after kubectl create", "create"),
	)

	It("has every add-on of a kind", func() {
		siphon.createObject("second", "main")
		Expect(parseDocuments(bridge.Get(mainPath + "/manifest").Text)).
			To(SatisfyAll(HaveLen(4), ContainElement(HaveAt("metadata.name", "second"))))
	})

	It("treats a credential in an annotation as a masked value, but not a word that a password equals",
		Label("C2"), func() {
			ns.SetField(Instance, "main", "spec.chart.values",
				Object{"password": "only-in-the-spec-7", "dbPassword": "platform"})
			ns.SetField(Instance, "main", "metadata.annotations", Object{
				"dsn": "postgres://app:" + password + "@db", "note": "it is only-in-the-spec-7", "owner": "platform",
			})
			Expect(bridge.Get(mainPath + "/manifest")).
				To(SatisfyAll(BeProblem(409, "hidden-values"), HaveEvery("errors", "location",
					ConsistOf("gitlab.annotations.dsn", "gitlab.annotations.note", "gitlab.chart.values.password",
						"gitlab.chart.values.dbPassword"))))

			response := bridge.Get(mainPath + "/manifest?omitHidden=true")
			Expect(response).NotTo(SatisfyAny(ContainText(password), ContainText("only-in-the-spec-7")))
			Expect(parseDocuments(response.Text)[0]).To(HaveAt("metadata.annotations", Object{"owner": "platform"}))
		})

	It("is a 409 that lists the masked values, unless they may be omitted", func() {
		ns.SetField(Instance, "main", "spec.chart.values", Object{"password": password, "host": "db"})
		ns.SetField(Siphon, "main-siphon", "spec.queue.url", "nats://"+password+"@nats.example.com")
		Expect(bridge.Get(mainPath + "/manifest")).
			To(SatisfyAll(BeProblem(409, "hidden-values"), ContainDetail("omitHidden"), Not(ContainText(password)),
				HaveEvery("errors", "location", ConsistOf("gitlab.chart.values.password", "siphon.queue.url"))))

		response := bridge.Get(mainPath + "/manifest?omitHidden=true")
		Expect(response).NotTo(SatisfyAny(ContainText(password), ContainText(Mask)))
		Expect(parseDocuments(response.Text)).To(HaveExactElements(
			HaveAt("spec.chart.values", Object{"host": "db"}), HaveAt("spec.queue.url", nil), HaveAt("kind", "Orbit")))
	})

	It("is marked as incomplete if an add-on cannot be listed", func() {
		manifest := startBridgeWithRules(Instance.BuildRule(), Siphon.BuildRule()).Get(mainPath + "/manifest").Text
		Expect(manifest).To(MatchRegexp(`(?m)^# .*Orbit.*omitted`))
		Expect(parseDocuments(manifest)).To(HaveExactElements(HaveAt("kind", "GitLabCore"), HaveAt("kind", "Siphon")))
	})

	It("is a 404 without the instance", func() {
		Expect(bridge.Get(ns.BuildPath("gitlabs/none/manifest"))).To(BeProblem(404, "not-found"))
	})
})
