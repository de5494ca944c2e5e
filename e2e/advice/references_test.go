package advice_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "kubectl-bridge/e2e/harness"
)

func getSecretData(name string) map[string][]byte {
	return Must(cluster.Client.CoreV1().Secrets(ns.Name).Get(context.Background(), name, metav1.GetOptions{})).Data
}

var _ = Describe("A missing Secret in the chart values", Label("F5", "F10"), func() {
	DescribeTable("is reported", func(text, pointer, command string) {
		Expect(previewFindings(withValues(buildInstanceDraft(), text))).To(ConsistOf(SatisfyAll(
			matchFinding("secret", valuesPointer+pointer, `"absent"`), HaveAt("state", "missing"),
			HaveAt("command", ContainSubstring(command)))))
	},
		Entry("for TLS", `global: {ingress: {tls: {secretName: absent}}}`, "/global/ingress/tls", "create secret tls absent"),
		Entry("for pulling", `global: {image: {pullSecrets: [{name: absent}]}}`, "/global/image/pullSecrets/0",
			"docker-registry absent"),
		Entry("without a key", `global: {gitlab: {license: {secret: absent}}}`, "/global/gitlab/license",
			"--from-file=license=FILE"),
		Entry("with an unknown key", `global: {appConfig: {lfs: {connection: {secret: absent}}}}`,
			"/global/appConfig/lfs/connection",
			"--from-file=KEY=FILE"),
	)

	It("is reported if it lacks the keys of a TLS or image pull Secret", func() {
		Expect(previewFindings(withValues(buildInstanceDraft(),
			`global: {ingress: {tls: {secretName: jwt}}, image: {pullSecrets: [{name: jwt}]}}`))).
			To(SatisfyAll(HaveLen(2), HaveEach(HaveAt("message", ContainSubstring("its Secret type requires")))))
	})

	It("is not reported for a field that a value overrides", func() {
		draft := withValues(buildInstanceDraft().With("gitlab.redis.passwordSecretRef.name", "absent"),
			`global: {redis: {auth: {secret: redis}}}`)
		Expect(previewFindings(draft)).To(ConsistOf(HaveAt("code", "overridden")))
	})

	DescribeTable("is not reported", func(text string) {
		Expect(previewFindings(withValues(buildInstanceDraft(), text))).To(BeEmpty())
	},
		Entry("if the chart generates it",
			`global: {shell: {authToken: {secret: absent, key: k}}, initialRootPassword: {secret: absent}}`),
		Entry("if it has a generated name",
			`global: {extraEnvFrom: {A: {secretKeyRef: {name: main-gitaly-secret, key: token}}}}`),
		Entry("if cert-manager issues it",
			`global: {ingress: {annotations: {cert-manager.io/issuer: a}, tls: {secretName: absent}}}`),
		Entry("if its feature is off", `global: {smtp: {enabled: false, password: {secret: absent}}}`),
		Entry("if its feature is off by default", `global: {smtp: {password: {secret: absent}}}`),
		Entry("if its component is off",
			`{global: {kas: {enabled: false}}, gitlab: {kas: {ingress: {tls: {secretName: absent}}}}}`),
		Entry("if it is a template", `global: {gitlab: {license: {secret: "{{ .Release.Name }}"}}}`),
	)
})

var _ = Describe("The command of a check", Label("F11"), func() {
	const promptInput = `a pass'word "with" $(all) \n sorts ` + password
	var directory string

	// runFixCommands expects count findings for draft, runs the command of each, and expects that none remains.
	runFixCommands := func(draft Object, count int) {
		GinkgoHelper()
		checks := previewFindings(draft)
		Expect(checks).To(HaveLen(count))
		for _, check := range checks {
			session := runShell(directory, promptInput+"\n", check.GetString("command"))
			Expect(string(session.Out.Contents()) + string(session.Err.Contents())).NotTo(ContainSubstring(password))
		}
		Expect(previewFindings(draft)).To(BeEmpty())
	}

	BeforeEach(func() {
		directory = GinkgoT().TempDir()
		Expect(os.WriteFile(filepath.Join(directory, "FILE"), []byte(`{"auths": {}}`), 0o600)).To(Succeed())
	})

	It("creates a Secret with each of its keys from a prompt, exactly as typed", func() {
		runFixCommands(buildInstanceDraft().With("gitlab.postgresql.passwordSecretRef", BuildSecretRef("new", "one")).
			With("gitlab.redis.passwordSecretRef", BuildSecretRef("new", "two")), 2)
		Expect(getSecretData("new")).To(Equal(map[string][]byte{"one": []byte(promptInput), "two": []byte(promptInput)}))
	})

	It("adds a missing key or fills an empty one, and preserves the others", func() {
		ns.CreateSecret("partial", map[string]string{"kept": "as it is", "blank": ""})
		runFixCommands(buildInstanceDraft().With("gitlab.postgresql.passwordSecretRef", BuildSecretRef("partial", "blank")).
			With("gitlab.license.secretRef", BuildSecretRef("partial", "license")), 2)
		Expect(getSecretData("partial")).To(Equal(map[string][]byte{
			"kept": []byte("as it is"), "blank": []byte(promptInput), "license": []byte(`{"auths": {}}`),
		}))
	})

	It("creates nothing if the prompt receives no input", func() {
		draft := buildInstanceDraft().With("gitlab.redis.passwordSecretRef.name", "new")
		runShell(directory, "", "! "+previewFindings(draft)[0].GetString("command"))
		Expect(previewFindings(draft)).To(ConsistOf(HaveAt("message", ContainSubstring("does not exist"))))
	})

	It("creates a pull Secret from a file", func() {
		runFixCommands(withValues(buildInstanceDraft(), `global: {image: {pullSecrets: [{name: registry}]}}`), 1)
	})

	It("labels a values or version source, whose check fails without the label", Label("F5"), func() {
		runShell(directory, "", "kubectl create configmap versions --from-literal=gitlab=10.4.0")
		draft := buildInstanceDraft().
			With("gitlab.version", Object{"versionRef": Object{"name": "versions", "key": "gitlab"}}).
			With("gitlab.chart.valuesFrom", []Object{{"kind": "Secret", "name": "more"}})
		Expect(previewFindings(draft)).To(ContainElement(SatisfyAll(
			matchFinding("config-map", "/version/versionRef", "operator.gitlab.com/config-source=true"),
			HaveAt("state", "missing"))))
		runFixCommands(draft, 2)
	})

	It("is omitted for a key that no Secret can have", func() {
		Expect(previewFindings(buildInstanceDraft().
			With("gitlab.redis.passwordSecretRef", BuildSecretRef("new", "a'; touch x; '")))).
			To(ConsistOf(HaveFields(Object{"state": "missing", "command": nil})))
	})
})

var _ = Describe("The checks of an instance's other dependencies", Label("F10"), func() {
	installCRD := func(group, kind, plural, scope string) {
		GinkgoHelper()
		runShell("", fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[3]s.%[1]s, annotations: {api-approved.kubernetes.io: "unapproved, for a test"}}
spec:
  group: %[1]s
  names: {kind: %[2]s, plural: %[3]s}
  scope: %[4]s
  versions: [{name: v1, served: true, storage: true, schema: `+
			`{openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
`, group, kind, plural, scope), "kubectl create -f - && kubectl wait --for condition=Established crd "+plural+"."+group)
		DeferCleanup(cluster.RemoveCRD, plural+"."+group)
	}
	createObject := func(group, kind, name, condition, status string) {
		GinkgoHelper()
		runShell("", EncodeJSON(Object{
			"apiVersion": group + "/v1", "kind": kind, "metadata": Object{"name": name},
			"status": Object{"conditions": []Object{{"type": condition, "status": status, "message": "Waiting for controller"}}},
		}), "kubectl create --validate=false -f -")
	}

	It("report an issuer that is missing, and a class or Gateway that is not accepted", func() {
		const gateways = "gateway.networking.k8s.io"
		installCRD(gateways, "GatewayClass", "gatewayclasses", "Cluster")
		installCRD(gateways, "Gateway", "gateways", "Namespaced")
		createObject(gateways, "GatewayClass", "pending", "Accepted", "Unknown")
		createObject(gateways, "Gateway", "refused", "Accepted", "False")
		createObject(gateways, "Gateway", "edge", "Accepted", "True")
		Expect(previewFindings(buildInstanceDraft().With("gitlab.networking.gatewayClass.name", "pending"))).
			To(ConsistOf(matchFinding("gateway-class", "/networking/gatewayClass", "not accepted", "Waiting for controller")))
		Expect(previewFindings(buildInstanceDraft().With("gitlab.networking.gateway.name", "refused"))).
			To(ConsistOf(matchFinding("gateway", "/networking/gateway", "not accepted")))

		draft := buildInstanceDraft().With("gitlab.networking.gateway.name", "edge").
			With("gitlab.networking.certManager.issuerRef.name", "acme")
		Expect(previewFindings(draft)).
			To(ConsistOf(matchFinding("issuer", "/networking/certManager/issuerRef", "does not serve cert-manager.io")))
		installCRD("cert-manager.io", "Issuer", "issuers", "Namespaced")
		installCRD("cert-manager.io", "ClusterIssuer", "clusterissuers", "Cluster")
		createObject("cert-manager.io", "ClusterIssuer", "acme", "Ready", "True")
		Expect(previewFindings(draft)).
			To(ConsistOf(matchFinding("issuer", "/networking/certManager/issuerRef", `The Issuer "acme" does not exist in`)))
		Expect(previewFindings(draft.With("gitlab.networking.certManager.issuerRef.kind", "ClusterIssuer"))).To(BeEmpty())
	})

	It("report the hooks' ServiceAccount, unless valuesFrom may name another or the hooks have run", func() {
		Expect(previewFindings(withValues(buildInstanceDraft(), `shared-secrets: {serviceAccount: {name: other}}`))).
			To(ConsistOf(matchFinding("service-account", valuesPointer+"/shared-secrets/serviceAccount/name", `"other"`)))

		runShell("", "", "kubectl delete serviceaccount gitlab-manager")
		Expect(previewFindings(buildInstanceDraft())).
			To(ConsistOf(matchFinding("service-account", "", `"gitlab-manager"`, "hooks")))
		Expect(previewFindings(withValuesFrom(buildInstanceDraft()))).To(BeEmpty())
		Expect(previewFindings(createRunningInstance(buildInstanceDraft().GetObject("gitlab"),
			Object{"phase": "Running", "version": "10.4.0"}))).To(BeEmpty())
	})
})
