package definitions_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

var _ = Describe("Schema constructs that crds/ does not use", Label("D1", Unusual.Name), func() {
	var (
		bridge *Bridge
		proxy  *relay.RecordingProxy
	)
	BeforeEach(func() { bridge, proxy = cluster.StartBridgeWithProxy(cluster.Admin) })

	It("are stored, served and saved again as they were sent", Label("V4"), func() {
		spec := Object{
			"selector":  Object{"app.kubernetes.io/name": "gitlab", "a~b": "c"},
			"routes":    Object{"gitlab.example.com": Object{"port": 443, "weight": 0}},
			"log.level": "debug", "surge": "25%", "note": nil, "replicas": nil, "mode": "fast", "ratio": 0.5,
			"listeners": []Object{{"name": "web", "protocol": "TCP"}, {"name": "web", "protocol": "UDP"}},
			"grid":      []any{[]any{1, nil}, []any{}}, "anything": []any{"a", Object{"b": nil}},
			"tuning":   Object{"workers": 2, "undeclared": Object{"deep": true}},
			"template": Object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": Object{"name": "extra"}},
		}
		Expect(bridge.Post(listPath, spec.With("name", "main"))).To(HaveStatus(201))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", spec))
		Expect(bridge.Put(mainPath, bridge.GetBody(mainPath).With("surge", 3))).To(HaveStatus(200))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", spec.With("surge", 3)))
	})

	It("have a null pruned or defaulted if it is not allowed", Label("V2"), func() {
		Expect(bridge.Post(listPath, Object{"name": "main", "mode": nil, "surge": nil, "note": nil})).To(HaveStatus(201))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", Object{"mode": "safe", "note": nil, "replicas": 2}))
	})

	It("are rejected by Bridge at the exact path", Label("V1"), func() {
		Expect(dryRunCreate(bridge, Object{
			"name":     "main",
			"selector": Object{"app.kubernetes.io/name": "far too long a value", "app": "fine"},
			"routes": Object{
				"a": Object{"port": 80}, "a.port": Object{"port": 0}, "a.b": Object{}, "c[0]": Object{"port": 80, "prot": 1},
			},
			"log.level": "loud", "surge": true, "note": 5, "zones": []string{"a", "a"},
			"listeners": []Object{{"name": "web"}, {"name": "web", "protocol": "TCP"}},
			"grid":      [][]int{{0}, {0, -1}}, "tuning": Object{"workers": 0, "cache": Object{"size": 1}},
		})).To(beInvalidAtPointers(
			"/selector/app.kubernetes.io~1name", "/routes/a.port/port", "/routes/a.b/port", "/routes/c[0]/prot",
			"/log.level", "/surge", "/note", "/zones/1", "/listeners/1", "/grid/1/1", "/tuning/workers", "/tuning/cache/size",
		))
		Expect(proxy.ListRequests(postRequests)).To(BeEmpty())
	})

	It("have the API server's rules located under dotted keys", Label("V3"), func() {
		routes := Object{"a": Object{"port": 80}, "a.example.com": Object{"port": 22}}
		Expect(dryRunCreate(bridge, Object{"name": "main", "routes": routes})).
			To(SatisfyAll(beInvalidAtPointers("/routes/a.example.com/port"), ContainDetail("reserved for SSH")))
	})

	It("are documented in the dialect of OpenAPI 3.1", Label("V4"), func() {
		Expect(getDocumentedSchema(bridge, Instance).GetObject("properties")).To(HaveFields(Object{
			"note.type":                            []string{"string", "null"},
			"surge.anyOf":                          []Object{{"type": "integer"}, {"type": "string"}},
			"ratio.exclusiveMinimum":               0,
			"listeners.x-kubernetes-list-map-keys": []string{"name", "protocol"},
		}))
		Expect(bridge.ValidateAgainstSchema("GitLab", Object{"name": "main", "surge": 1, "note": nil})).To(Succeed())
		Expect(bridge.ValidateAgainstSchema("GitLab", Object{"name": "main", "ratio": 0})).NotTo(Succeed())
	})

	It("preserve a forbidden value in a keyed list that is reordered, but not in an atomic one that changed",
		Label("V2"), func() {
			applySchema(Instance, permissiveSchema)
			old, allowed := Object{"name": "old", "protocol": "TCP", "port": 80}, Object{"name": "new", "port": 8080}
			ns.CreateObject(Instance, "main", Object{"listeners": []Object{old}, "steps": []Object{{"run": "x"}}})
			applySchema(Instance, Unusual.ReadSchema(Instance))
			client := cluster.StartBridge(cluster.Admin).WithoutBodyValidation()

			saved := client.Put(mainPath, client.GetBody(mainPath).With("listeners", []Object{allowed, old})).ExpectSuccess()
			Expect(client.Put(mainPath, saved.With("listeners.1.port", 81))).To(beInvalidAtPointers("/listeners/1/port"))
			Expect(client.Put(mainPath, saved.With("steps", []Object{{"run": "x"}, {"run": "make"}}))).
				To(beInvalidAtPointers("/steps/0/run"))
		})
})

var _ = Describe("A spec that preserves unknown fields", Label("D1"), func() {
	DescribeTable("accepts any field but the envelope's and the links, and no credential",
		Label("C1"), func(schema Object) {
			applySchema(Instance, schema)
			bridge := cluster.StartBridge(cluster.Admin)
			spec := Object{"whatever": Object{"deep": []any{1, nil}}, "size": 2}
			created := bridge.Post(listPath, spec.With("name", "main").With("orbitRef", "other").With("info.managedBy", "me")).
				ExpectSuccess()
			Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec", spec))

			ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
			Expect(bridge.Put(mainPath, created.With("whatever.password", "hunter2"))).
				To(beInvalidAtPointers("/whatever/password"))
			Expect(bridge.Put(mainPath+"/orbit", Current.BuildOrbit())).To(HaveStatus(200))
			Expect(bridge.Put(mainPath, bridge.GetBody(mainPath).Without("whatever"))).To(HaveAt("orbitRef", "main-orbit"))
			Expect(ns.GetObject(Instance, "main")).
				To(HaveAt("spec", Object{"size": 2, "orbitRef": Object{"name": "main-orbit"}}))
		},
		Entry("as a whole", permissiveSchema),
		Entry("beside declared ones", permissiveSchema.With(specFieldsPrefix+"size", Object{"type": "integer"})),
		Entry("because the whole resource does", FreeFormSchema),
	)

	It("still has its declared fields checked", Label("V1"), func() {
		applySchema(Instance, permissiveSchema.With(specFieldsPrefix+"size", Object{"type": "integer"}))
		Expect(dryRunCreate(cluster.StartBridge(cluster.Admin), Object{"name": "main", "size": "big", "other": 1})).
			To(BeInvalidAt("body.size"))
	})
})
