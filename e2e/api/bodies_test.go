package api_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnBothReleases("A body", Label("Bodies"), func() {
	It("is the spec beside an envelope, without annotations, managed fields or resource version", func() {
		createMain()
		ns.SetStatus(Instance, "main", Object{"phase": "Running"})
		stored := ns.SetField(Instance, "main", "metadata",
			Object{"labels": Object{"tier": "prod"}, "annotations": Object{"note": "private"}})

		Expect(bridge.GetBody(mainPath).Without("labelsVersion", "info.health", "info.version", "info.url", "info.edition")).
			To(Equal(stored.GetObject("spec").
				With("name", "main").With("namespace", ns.Name).With("uid", stored.GetValue("metadata.uid")).With("generation", 1).
				With("labels.tier", "prod").
				With("status", Object{"phase": "Running", "upgradeVersions": []any{}}).
				With("info", Object{
					"createdAt": stored.GetValue("metadata.creationTimestamp"), "reconciled": "never", "notices": []any{},
				})))
	})

	It("can be sent back unchanged with PUT, which changes nothing", func() {
		createMainAndSiphon()
		for _, path := range []string{mainPath, siphonPath} {
			read := bridge.GetBody(path)
			Expect(bridge.Put(path, read).ExpectSuccess()).To(Equal(read))
		}
	})

	It("needs a valid name on a POST", func() {
		for _, name := range []any{nil, "", "Main", "a/b", "..", 7, strings.Repeat("a", 254)} {
			Expect(bridge.Post(listPath, crdRelease.BuildInstance().With("name", name))).To(BeInvalidAt("body.name"), "%v", name)
		}
		Expect(bridge.Post(listPath, crdRelease.BuildInstance())).To(BeInvalidAt("body.name"))
	})

	It("may repeat the path's name and namespace, but not contradict them", func() {
		Expect(bridge.Post(listPath, buildMainBody().With("namespace", "default"))).To(BeInvalidAt("body.namespace"))
		created := bridge.Post(listPath, buildMainBody().With("namespace", ns.Name)).ExpectSuccess()

		Expect(bridge.Put(mainPath, created.With("name", "other").With("namespace", "default"))).
			To(BeInvalidAt("body.name", "body.namespace"))
		Expect(bridge.Put(siphonPath, crdRelease.BuildSiphon().With("namespace", "default"))).
			To(BeInvalidAt("body.namespace"))
		Expect(bridge.Put(mainPath, created.Without("name", "namespace"))).To(HaveStatus(200))
	})

	It("reports whether the Operator has seen its generation", func() {
		createMain()
		Expect(bridge.GetBody(mainPath)).To(HaveAt("info.reconciled", "never"))

		ns.SetStatus(Instance, "main", Object{"phase": "Running", "conditions": []Object{BuildCondition("Available", "", 1)}})
		read := bridge.GetBody(mainPath)
		Expect(read).To(HaveAt("info.reconciled", "current"))
		Expect(bridge.Put(mainPath, withSpecEdit(read))).
			To(HaveFields(Object{"info.reconciled": "stale", "status.phase": "Running"}))

		ns.SetStatus(Instance, "main", Object{"conditions": []Object{BuildCondition("Available", "", 2)}})
		Expect(bridge.GetBody(mainPath)).To(HaveAt("info.reconciled", "current"))
	})

	It("reports since when it is being deleted", func() {
		createMain()
		ns.StartDeletion(Instance, "main")
		Expect(bridge.GetBody(mainPath)).
			To(HaveAt("info.deletingSince", ns.GetObject(Instance, "main").GetString("metadata.deletionTimestamp")))
	})

	It("is listed by namespace, then name", func() {
		// etcd returns these in the opposite order, because "-" sorts before "/".
		later := cluster.CreateNamedNamespace(ns.Name + "-b")
		later.CreateObject(Instance, "a", nil)
		for _, name := range []string{"z", "m-2", "m", "m-10"} {
			ns.CreateObject(Instance, name, nil)
		}
		Expect(bridge.GetBody(listPath).GetFieldValues("items", "name")).To(Equal([]string{"m", "m-10", "m-2", "z"}))
		Expect(bridge.GetBody("/api/v1/gitlabs").GetFieldValues("items", "name")).
			To(Equal([]string{"m", "m-10", "m-2", "z", "a"}))
	})
})

var _ = describeOnCurrentCRDs("A body", Label("Bodies"), func() {
	It("has its read-only fields ignored", func() {
		withReadOnlyFields := func(body Object) Object {
			return body.With("$schema", "https://example.com/body.json").With("status.phase", "Running").
				With("info.reconciled", "current")
		}
		untouched := HaveFields(Object{"status": nil, "spec.status": nil, "spec.info": nil, "spec.orbitRef": nil})
		created := bridge.Post(listPath, withReadOnlyFields(buildMainBody()).With("orbitRef", "wished-for")).ExpectSuccess()
		bridge.Put(mainPath, withReadOnlyFields(created).With("orbitRef", "wished-for")).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(untouched)

		for _, a := range []addOn{siphon, orbit} {
			saved := bridge.Put(a.getPath(), withReadOnlyFields(a.buildBody()).With("name", "wished-for").
				With("gitlabRef", "other")).ExpectSuccess()
			bridge.Put(a.getPath(), saved.With("name", "wished-for").With("gitlabRef", "other")).ExpectSuccess()
			Expect(ns.GetObject(a.Kind, a.getName())).To(SatisfyAll(untouched, HaveAt("spec.gitlabRef.name", "main")))
		}
	})

	It("shows each link as the bare name", func() {
		createMainWithAddOns()
		Expect(bridge.GetBody(mainPath)).To(HaveAt("orbitRef", "main-orbit"))
		Expect(bridge.GetBody(siphonPath)).To(HaveAt("gitlabRef", "main"))
		Expect(bridge.GetBody(orbitPath)).To(HaveFields(Object{"gitlabRef": "main", "siphonRef": "main-siphon"}))
	})

	DescribeTable("names the tool that wrote the object", func(tool any, metadata string, command ...string) {
		manifest := ns.BuildManifest(Instance, "main", crdRelease.BuildInstance()).
			With("metadata", parseYAML(metadata).With("name", "main"))
		runKubectl(encodeYAML(manifest), append(command, "--validate=false", "-f", "-")...)
		Expect(bridge.GetBody(mainPath)).To(HaveAt("info.managedBy", tool))
	},
		Entry("Flux", "Flux", `labels: {kustomize.toolkit.fluxcd.io/name: apps}`, "apply", "--server-side",
			"--field-manager=kustomize-controller"),
		Entry("Argo CD, which applies as kubectl does", "Argo CD",
			`annotations: {argocd.argoproj.io/tracking-id: "apps:apps.gitlab.com/GitLabCore:a/main"}`,
			"apply", "--field-manager=argocd-controller"),
		Entry("Helm", "Helm",
			`{labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: apps}}`, "create",
			"--field-manager=helm"),
		Entry("kubectl apply", "kubectl apply", `{}`, "apply"),
		Entry("kubectl apply on the server's side", "kubectl apply", `{}`, "apply", "--server-side"),
		Entry("none for kubectl create", nil, `{}`, "create"),
	)
})
