package api_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
)

// getChecks returns the checks of an instance that have the code.
func getChecks(b *Bridge, instance, code string) []Object {
	GinkgoHelper()
	checks := b.GetBody(ns.BuildPath("gitlabs", instance, "checks")).GetList("items")
	return slices.DeleteFunc(checks, func(check Object) bool { return check.GetString("code") != code })
}

func beCheck(name, state string) types.GomegaMatcher {
	return HaveFields(Object{"name": name, "state": state})
}

// beFailedCheck matches a check whose state is not "ok" and whose message contains all of substrings.
func beFailedCheck(substrings ...string) types.GomegaMatcher {
	matchers := []types.GomegaMatcher{Not(HaveAt("state", "ok"))}
	for _, substring := range substrings {
		matchers = append(matchers, HaveAt("message", ContainSubstring(substring)))
	}
	return SatisfyAll(matchers...)
}

// buildGatewayCRD returns a minimal Gateway API CRD with the fields that the checks read.
func buildGatewayCRD(kind, plural, scope string) Object {
	return parseYAML(fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: %[2]s.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, for a test", gateway.networking.k8s.io/bundle-version: v1.4.1}
spec:
  group: gateway.networking.k8s.io
  names: {kind: %[1]s, plural: %[2]s}
  scope: %[3]s
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`, kind, plural, scope))
}

var _ = describeOnCurrentCRDs("The checks", Label("F5"), func() {
	It("report each Secret and key as present, missing or empty, and block no save", func() {
		createMain()
		bridge.Put(siphonPath, crdRelease.BuildSiphon().With("queue.tls.secretName", "nats-tls")).ExpectSuccess()
		bridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess()
		ns.CreateSecret("postgresql", map[string]string{"password": password})
		ns.CreateSecret("source", map[string]string{"password": ""})
		ns.CreateSecret("sink", map[string]string{"another": password})

		Expect(bridge.Get(mainPath + "/checks")).NotTo(ContainText(password))
		Expect(getChecks(bridge, "main", "secret")).To(ContainElements(
			HaveFields(Object{
				"kind": "GitLabCore", "pointer": HavePrefix("/postgresql/passwordSecretRef"), "name": "postgresql",
				"key":   "password",
				"state": "ok"}),
			HaveFields(Object{"kind": "Siphon", "pointer": HavePrefix("/source/passwordSecretRef"), "state": "empty"}),
			HaveFields(Object{"name": "sink", "key": "password", "state": "missing", "message": ContainSubstring("key")}),
			HaveFields(Object{"kind": "Orbit", "name": "jwt", "state": "missing"}),
			beCheck("nats-tls", "missing"), beCheck("graph", "missing"), beCheck("datalake", "missing"),
		))
	})

	It("find references of every form, ConfigMaps included", func() {
		ns.CreateObject(Instance, "main", parseYAML(`
version: {versionRef: {name: versions, key: gitlab}}
certificates: {customCAs: [{secret: ca-secret}, {configMap: ca-map, keys: [ca.crt]}]}
components: {openbao: {enabled: false, serviceAccount: {name: no-secret}}}
chart: {valuesFrom: [{kind: Secret, name: secret-values}, {kind: ConfigMap, name: plain-values}]}`))
		ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main").
			With("tables.pullSecretRef.name", "registry"))
		ns.CreateSecret("secret-values", map[string]string{"values.yaml": "a: 1"})
		runKubectl("", "create", "configmap", "versions", "--from-literal=gitlab=10.2.0")
		runKubectl("", "label", "configmap/versions", "secret/secret-values", "operator.gitlab.com/config-source=true")
		runKubectl("", "create", "configmap", "ca-map", "--from-literal=ca.crt=")

		Expect(getChecks(bridge, "main", "config-map")).
			To(ConsistOf(beCheck("versions", "ok"), beCheck("ca-map", "empty"), beCheck("plain-values", "missing")))
		Expect(getChecks(bridge, "main", "secret")).To(ConsistOf(
			beCheck("ca-secret", "missing"), beCheck("secret-values", "ok"), beCheck("registry", "missing"),
			beCheck("source", "missing"),
			beCheck("sink", "missing")))
	})

	It("report why something could not be checked", func() {
		createMain()
		Expect(getChecks(startBridgeWithRules(Instance.BuildRule("get")), "main", "secret")).
			To(ConsistOf(SatisfyAll(beCheck("postgresql", "unknown"), beFailedCheck("forbidden"))))
		Expect(startBridgeWithRules().Get(mainPath + "/checks")).To(BeProblem(403, "forbidden"))
	})

	DescribeTable("report a link", func(invalidate func(), code, substrings string) {
		createMainWithAddOns()
		Expect(getChecks(bridge, "main", code)).NotTo(ContainElement(beFailedCheck()))
		invalidate()
		Expect(getChecks(bridge, "main", code)).To(ContainElement(beFailedCheck(substrings)))
	},
		Entry("to a Siphon that is deleted", func() { ns.DeleteObject(Siphon, "main-siphon") }, "link", "main-siphon"),
		Entry("to a deleted Orbit", func() { ns.DeleteObject(Orbit, "main-orbit") }, "link", "main-orbit"),
		Entry("that was never created", func() {
			ns.SetField(Instance, "main", "spec.orbitRef", nil)
		}, "link", "not connected"),
		Entry("that is duplicated", func() { siphon.createObject("twin", "main") }, "duplicate", "twin"),
	)

	It("report a name too long for an add-on, while it can be changed", func() {
		maxLengthName := strings.Repeat("x", 24)
		previewName := func(name string) *Response {
			return bridge.Post(ns.BuildPath("preview"), Object{"gitlab": Object{"name": name}})
		}
		Expect(previewName(maxLengthName)).NotTo(HaveEvery("checks", "code", ContainElement("name-length")))
		Expect(previewName(maxLengthName + "x").ExpectSuccess().GetList("checks")).
			To(ContainElement(SatisfyAll(HaveAt("code", "name-length"), beFailedCheck("Siphon"))))

		ns.CreateObject(Instance, maxLengthName+"x", nil)
		Expect(getChecks(bridge, maxLengthName+"x", "name-length")).To(BeEmpty())
	})

	It("report an Operator that has not responded", func() {
		createMain()
		Eventually(getChecks).WithArguments(bridge, "main", "operator").WithPolling(time.Second).
			Should(ContainElement(beFailedCheck("Operator")))

		ns.SetStatus(Instance, "main", Object{"conditions": []Object{BuildCondition("Available", "", 1)}})
		Expect(getChecks(bridge, "main", "operator")).NotTo(ContainElement(beFailedCheck()))
	})

	It("check for the Gateway API, its version and the named class or Gateway, if networking is used", func() {
		createMain()
		ns.CreateObject(Instance, "by-class", Object{}.With("networking.gatewayClass.name", "envoy"))
		ns.CreateObject(Instance, "by-gateway",
			Object{}.With("networking.gateway", Object{"name": "edge", "namespace": "default"}))
		Expect(getChecks(bridge, "main", "gateway-api")).To(BeEmpty())
		Expect(getChecks(bridge, "by-class", "gateway-api")).To(ConsistOf(HaveAt("state", "missing")))

		Expect(cluster.InstallCRDs(writeCRDs(
			buildGatewayCRD("GatewayClass", "gatewayclasses", "Cluster"),
			buildGatewayCRD("Gateway", "gateways", "Namespaced")))).To(Succeed())
		DeferCleanup(cluster.RemoveCRD, "gatewayclasses.gateway.networking.k8s.io")
		DeferCleanup(cluster.RemoveCRD, "gateways.gateway.networking.k8s.io")
		Expect(getChecks(bridge, "by-class", "gateway-api")).
			To(ConsistOf(HaveFields(Object{"state": "ok", "message": ContainSubstring("v1.4.1")})))
		Expect(getChecks(bridge, "by-class", "gateway-class")).To(ConsistOf(beCheck("envoy", "missing")))
		Expect(getChecks(bridge, "by-gateway", "gateway")).To(ConsistOf(beCheck("edge", "missing")))

		runKubectl(`{"apiVersion": "gateway.networking.k8s.io/v1", "kind": "GatewayClass", "metadata": {"name": "envoy"}}
			{"apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway", `+
			`"metadata": {"name": "edge", "namespace": "default"}}`,
			"create", "--validate=false", "-f", "-")
		Expect(getChecks(bridge, "by-class", "gateway-class")).To(ConsistOf(beCheck("envoy", "ok")))
		Expect(getChecks(bridge, "by-gateway", "gateway")).To(ConsistOf(beCheck("edge", "ok")))
		Expect(getChecks(startBridgeWithRules(buildRulesForAllKinds()...), "by-class", "gateway-class")).
			To(ConsistOf(beCheck("envoy", "unknown")))
	})
})

var _ = describeOnCurrentCRDs("A password used as a Secret name", Label("C4"), func() {
	const invalidName, fieldPath = "Tr0ub4dor&3", "postgresql.passwordSecretRef.name"

	It("is rejected at its field, and not repeated", func() {
		createMain()
		Expect([]*Response{
			bridge.Post(listPath, crdRelease.BuildInstance().With("name", "new").With(fieldPath, invalidName)),
			bridge.Put(mainPath, bridge.GetBody(mainPath).With(fieldPath, invalidName)),
		}).To(HaveEach(SatisfyAll(BeInvalidAt("body."+fieldPath), ContainDetail("Secret"), Not(ContainText("Tr0ub4dor")))))
		Expect(bridge.Put(siphonPath, crdRelease.BuildSiphon().With("queue.tls.secretName", invalidName))).
			To(BeInvalidAt("body.queue.tls.secretName"))
	})

	It("is a failed check if it is already stored, and blocks no other edit", func() {
		ns.CreateObject(Instance, "main", crdRelease.BuildInstance().With(fieldPath, invalidName))
		Expect(getChecks(bridge, "main", "secret")).
			To(ConsistOf(HaveFields(Object{"state": "missing", "pointer": HavePrefix("/postgresql")})))
		Expect(bridge.Get(mainPath + "/checks")).NotTo(ContainText("Tr0ub4dor"))
		Expect(bridge.Put(mainPath, withSpecEdit(bridge.GetBody(mainPath)))).To(HaveStatus(200))
	})
})
