package api_test

import (
	"net/http"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// expectFieldError calls save with a body that violates one constraint at path. It asserts that Bridge returns a
// 422 without sending the body to the API server.
func expectFieldError(save func(Client) *Response, path, expectedMessage string) {
	GinkgoHelper()
	proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
	response := save(proxiedBridge.Client)

	Expect(response).
		To(SatisfyAll(BeInvalidAt(formatLocation(path)), ContainDetail(strings.TrimPrefix(formatLocation(path), "body."))))
	Expect(response).To(HaveFields(Object{
		"errors.0.pointer": "/" + strings.ReplaceAll(path, ".", "/"),
		"errors.0.message": SatisfyAll(ContainSubstring(expectedMessage),
			Not(MatchRegexp(`spec\.|in body|Invalid value|\^`))),
	}))
	Expect(proxy.ListRequests(relay.MatchPath(ns.Name), relay.MatchNot(relay.MatchMethod(http.MethodGet)))).To(BeEmpty())
}

var listIndex = regexp.MustCompile(`\.(\d+)`)

// formatLocation formats path as the location of a field error: a.0.b becomes body.a[0].b.
func formatLocation(path string) string {
	return "body." + listIndex.ReplaceAllString(path, "[$1]")
}

var _ = describeOnCurrentCRDs("A field constraint", Label("V1"), func() {
	DescribeTable("of an instance is enforced by Bridge", func(path string, value any, expectedMessage string) {
		valid := crdRelease.BuildInstance().
			With("chart.valuesFrom", []Object{{"kind": "Secret", "name": "a"}, {"kind": "ConfigMap", "name": "b"}})
		spec := valid.With(path, value)
		Expect(dryRunCreate(Instance, valid)).To(Succeed())
		Expect(dryRunCreate(Instance, spec)).NotTo(Succeed())
		expectFieldError(func(c Client) *Response {
			return c.Post(listPath, spec.With("name", "main"))
		}, path, expectedMessage)
	},
		Entry("a required field", "postgresql.passwordSecretRef.key", nil, "required"),
		Entry("a type", "postgresql", "db.example.com", "must be"),
		Entry("a quoted boolean", "upgrade.skipBatchedMigrationCheck", "true", "true"),
		Entry("a number for a string", "version.version", 10.2, "must be a string"),
		Entry("an enum", "edition", "ultimate", "ce, ee"),
		Entry("a pattern", "domain", "Not A Domain", "must be"),
		Entry("a minimum length", "postgresql.host", "", "empty"),
		Entry("a maximum length", "postgresql.host", strings.Repeat("a", 254), "253"),
		Entry("a minimum", "version.major", 0, "1"),
		Entry("an enum within a list", "chart.valuesFrom.1.kind", "Vault", "ConfigMap"),
		Entry("a free-form object", "chart.values", []int{1}, "must be"),
		Entry("an unknown field, with the nearest name", "domian", "example.com", "domain"),
		Entry("an unknown field in another case", "postgresql.Host", "db", "host"),
		Entry("an unknown field within a list", "chart.valuesFrom.0.optinal", true, "optional"),
	)

	It("is enforced on an Orbit", func() {
		createMainAndSiphon()
		expectFieldError(func(c Client) *Response {
			return c.Put(orbitPath, crdRelease.BuildOrbit().Without("graph.host"))
		}, "graph.host", "required")
	})
})

var _ = describeOnBothReleases("A field constraint", Label("V1"), func() {
	BeforeEach(func() { createMain() })

	DescribeTable("of a Siphon is enforced by Bridge", func(path string, value any, expectedMessage string) {
		expectFieldError(func(c Client) *Response {
			return c.Put(siphonPath, crdRelease.BuildSiphon().With(path, value))
		}, path, expectedMessage)
	},
		Entry("a prefix", "queue.url", "http://nats.example.com", "must start with nats://"),
		Entry("a maximum", "source.port", 65536, "65535"),
		Entry("a fraction", "source.port", 54.5, "an integer"),
	)

	It("is reported with all the others, on a create and on a replace", func() {
		invalidate := func(body Object) Object {
			return body.With(crdRelease.DomainPath, "-").With("edition", "x").With("redis", Object{}).With("extra", 1).
				Without("postgresql.host")
		}
		all := BeInvalidAt("body."+crdRelease.DomainPath, "body.edition", "body.redis.host", "body.redis.passwordSecretRef",
			"body.extra",
			"body.postgresql.host")

		Expect(bridge.Post(listPath, invalidate(crdRelease.BuildInstance()).With("name", "new"))).To(all)
		Expect(bridge.Put(mainPath, invalidate(bridge.GetBody(mainPath)))).To(all)
		Expect(bridge.Put(siphonPath, Object{})).To(BeInvalidAt("body.source", "body.queue", "body.sink"))
	})

	It("accepts the fields of its own release, and not the other's", func() {
		other := map[string]CRDRelease{Current.Name: Earlier, Earlier.Name: Current}[crdRelease.Name]
		Expect(bridge.Put(mainPath, bridge.GetBody(mainPath).With(other.DomainPath, "example.org"))).
			To(BeInvalidAt("body." + other.DomainPath))
	})

	It("informs the sender of a whole manifest that bodies are flat", func() {
		haveFlatBodyError := SatisfyAll(BeProblem(422, "invalid"), ContainDetail("flat"))
		Expect(bridge.Post(listPath, ns.BuildManifest(Instance, "new", crdRelease.BuildInstance()))).To(haveFlatBodyError)
		Expect(bridge.Put(mainPath, NewYAMLBody(encodeYAML(ns.GetObject(Instance, "main"))))).To(haveFlatBodyError)
		Expect(bridge.Put(siphonPath, ns.BuildManifest(Siphon, "new", crdRelease.BuildSiphonSpec("main")))).
			To(haveFlatBodyError)
	})
})

var _ = describeOnCurrentCRDs("What the API server accepts", Label("V2"), func() {
	DescribeTable("Bridge accepts, and stores identically", func(text string) {
		spec := parseYAML(text)
		reference := ns.CreateObject(Instance, "theirs", spec)
		Expect(bridge.Post(listPath, spec.With("name", "main"))).To(HaveStatus(201))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", reference.GetValue("spec")))
	},
		Entry("an empty spec", `{}`),
		Entry("a rule that holds only after defaulting", `version: {version: 10.2.0}`),
		Entry("null for an optional field", `{domain: null, redis: null}`),
		Entry("null for a field with a default", `{edition: null, version: {type: null, version: 10.2.0}}`),
		Entry("null, and empty collections, in free-form values",
			`chart: {values: {a: null, b: {}, c: [], d: [null], "": ""}}`),
		Entry("a length in characters, not bytes",
			`{postgresql: {host: `+strings.Repeat("é", 253)+`, passwordSecretRef: {name: a, key: b}}}`),
		Entry("a version with every part", `version: {version: 10.2.0-rc.1+build.5}`),
	)

	It("includes an integer with a decimal point", func() {
		Expect(bridge.Post(listPath, NewJSONBody(`{"name": "main", "version": {"type": "Latest", "major": 10.0}}`))).
			To(HaveAt("version.major", 10))
	})
})

var _ = describeOnOwnCluster("A value that a tightened CRD no longer allows", Current.GetDirectory, func() {
	It("is preserved by a replace, wherever the API server lets it", Label("V2"), func() {
		const long = "a-long-name.example.com"
		sources := []Object{{"kind": "Secret", "name": long}}
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With("domain", long).With("chart.valuesFrom", sources))

		tightened := readCRD(Instance).
			With(specSchema+".properties.domain.maxLength", 15).
			With(specSchema+".properties.chart.properties.valuesFrom.items.properties.name.maxLength", 15)
		Expect(cluster.InstallCRDs(writeCRDs(tightened))).To(Succeed())
		Eventually(dryRunCreate).WithArguments(Instance, Object{"domain": long}).ShouldNot(Succeed())
		client := cluster.StartBridge(cluster.Admin).WithoutBodyValidation()

		saved := client.Put(mainPath, withSpecEdit(client.GetBody(mainPath))).ExpectSuccess()
		Expect(saved).To(HaveFields(Object{"domain": long, "generation": 2}))

		Expect(client.Put(mainPath, saved.With("domain", "b"+long))).To(BeInvalidAt("body.domain"))
		Expect(client.Post(listPath, Object{"name": "new", "domain": long})).To(BeInvalidAt("body.domain"))
		// The API server does not ratchet the unchanged items of a list that changed.
		Expect(client.Put(mainPath, saved.With("chart.valuesFrom", append(sources, Object{"kind": "Secret", "name": "b"})))).
			To(BeInvalidAt("body.chart.valuesFrom[0].name"))
	})
})
