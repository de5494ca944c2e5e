package api_test

import (
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"

	. "kubectl-bridge/e2e/harness"
)

// runShell runs script in sh, with the real kubectl on the PATH and the admin's kubeconfig.
func runShell(script string) *gexec.Session {
	GinkgoHelper()
	command := NewCommand("sh")
	command.Stdin = strings.NewReader(script)
	command.Env = append(command.Environ(),
		"PATH="+filepath.Dir(cluster.Kubectl)+string(os.PathListSeparator)+os.Getenv("PATH"),
		"KUBECONFIG="+WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name)))
	return RunProcess(command)
}

// getStoredState returns the spec, labels, annotations and finalizers of each object in the namespace, by name.
func getStoredState() Object {
	state := Object{}
	for _, kind := range Kinds {
		for _, name := range ns.ListNames(kind) {
			stored := ns.GetObject(kind, name)
			state[name] = []any{
				stored.GetValue("spec"), stored.GetValue("metadata.labels"),
				stored.GetValue("metadata.annotations"), stored.GetValue("metadata.finalizers"),
			}
		}
	}
	return state
}

var _ = describeOnCurrentCRDs("The kubectl commands of a preview", Label("F8"), func() {
	const otherPassword = "An0therHorseBattery9"
	createFixture := func() {
		createMainWithAddOns()
		ns.SetField(Instance, "main", "metadata.annotations", Object{"note": "kept"})
		ns.SetField(Instance, "main", "metadata.labels", Object{"tier": "prod", "example.com/team": "a"})
		ns.SetField(Instance, "main", "spec.chart.values", Object{"old": Object{"a/b~c": 1}, "cpu": "2", "list": []any{1, 2}})
	}
	addCredentials := func() {
		ns.SetField(Instance, "main", "spec.chart.values", Object{"password": password, "users": []any{
			Object{"name": "one", "password": password + "1"}, Object{"name": "two", "password": otherPassword},
		}})
	}
	previewDraft := func(draft Object) Object { return bridge.Post(ns.BuildPath("preview"), draft).ExpectSuccess() }
	editInstance := func(path string, value any) func() Object {
		return func() Object { return Object{"gitlab": bridge.GetBody(mainPath).With(path, value)} }
	}

	// Each entry is saved through Bridge first, and that result is the expected one.
	DescribeTable("produce the result of a save", func(prepare func(), buildDraft func() Object, isApplicable bool) {
		resetFixture := func() {
			for _, kind := range Kinds {
				for _, name := range ns.ListNames(kind) {
					ns.DeleteObject(kind, name)
				}
			}
			createFixture()
			prepare()
		}
		resetFixture()
		before := getStoredState()
		bridge.Post(getApplyPath(), buildDraft()).ExpectSuccess()
		expected := getStoredState()
		Expect(expected).NotTo(Equal(before))

		resetFixture()
		response := bridge.Post(ns.BuildPath("preview"), buildDraft())
		Expect(response).NotTo(SatisfyAny(ContainText(password), ContainText(otherPassword)))
		header, _, _ := strings.Cut(response.ExpectSuccess().GetString("manifest"), "\n")
		Expect(strings.HasPrefix(header, "# kubectl apply")).To(Equal(isApplicable), header)
		session := runShell(response.ExpectSuccess().GetString("commands"))
		Expect(session).To(gexec.Exit(0), string(session.Err.Contents()))
		Expect(getStoredState()).To(Equal(expected))

		if isApplicable {
			resetFixture()
			manifest := previewDraft(buildDraft()).GetString("manifest")
			runKubectl(manifest, strings.Fields(strings.Replace(header, "FILE", "-", 1))[2:]...)
			Expect(getStoredState()).To(Equal(expected))
		}
	},
		Entry("for a removed label", func() {}, editInstance("labels", Object{"tier": "test"}), false),
		Entry("for the last label", func() {}, editInstance("labels", Object{}), false),
		Entry("for a first label", func() { ns.SetField(Instance, "main", "metadata.labels", nil) },
			editInstance("labels", Object{"tier": "test"}), true),
		Entry("for removed chart values", func() {},
			editInstance("chart.values", Object{"old": Object{}, "list": []any{2}}), false),
		Entry("for another version type", func() {}, editInstance("version", Object{"type": "Latest"}), false),
		Entry("for removed add-ons", func() {}, func() Object {
			return Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil, "orbit": nil}
		}, false),
		Entry("for new add-ons", func() {
			ns.DeleteObject(Orbit, "main-orbit")
			ns.DeleteObject(Siphon, "main-siphon")
			ns.SetField(Instance, "main", "spec.orbitRef", nil)
		}, func() Object {
			return Object{
				"gitlab": bridge.GetBody(mainPath), "siphon": crdRelease.BuildSiphon(), "orbit": crdRelease.BuildOrbit(),
			}
		}, true),
		Entry("for edits of every part", func() {}, buildEditedDraft, true),
		Entry("for text that the shell or YAML could interpret", func() {}, editInstance("chart.values.new", Object{
			"quote": "it's $(false) `false` \\n %s!", "lines": "a\n\tb\n", "yes": "no", "octal": "0755",
			"large": int64(9007199254740993), "null": nil,
		}), true),
		Entry("beside masked values", addCredentials, editInstance("domain", "example.org"), false),
		Entry("for a list with masked values", addCredentials, editInstance("chart.values.users", []any{
			Object{"name": "new"}, Object{"name": "two", "password": Mask, "admin": true},
		}), false),
	)

	It("create a missing namespace first", func() {
		name := ns.Name + "-commands"
		commands := bridge.Post("/api/v1/namespaces/"+name+"/preview", buildFullDraft()).ExpectSuccess().GetString("commands")
		Expect(runShell(commands)).To(gexec.Exit(0))
		Expect(cluster.AdoptNamespace(name).ListNames(Orbit)).To(ConsistOf("main-orbit"))
	})

	It("are given to a user who may only read", func() {
		createFixture()
		response := startBridgeWithRules(buildRulesForAllKinds("get", "list")...).
			Post(ns.BuildPath("preview"), buildEditedDraft())
		Expect(response.ExpectSuccess().GetString("commands")).To(ContainSubstring("/spec/chart/values/edited"))
	})

	It("overwrite and delete nothing that changed after the preview", func() {
		createFixture()
		edit := previewDraft(buildEditedDraft()).GetString("commands")
		removal := previewDraft(Object{"gitlab": bridge.GetBody(mainPath), "siphon": nil, "orbit": nil}).GetString("commands")
		ns.SetField(Orbit, "main-orbit", "spec.graph.ssl", true)
		Expect(runShell(removal)).To(gexec.Exit(1))
		Expect(ns.ListNames(Orbit)).To(ConsistOf("main-orbit"))

		before := getStoredState()
		Expect(runShell(edit)).To(gexec.Exit(1))
		Expect(getStoredState()).To(Equal(before))
	})

	It("are absent for an invalid or outdated draft, and for a change under a masked key", func() {
		createFixture()
		outdated := buildEditedDraft()
		ns.SetField(Instance, "main", "spec.chart.values.hosts", Object{"postgres://app:" + password + "@db": "a"})
		for _, draft := range []Object{
			outdated, editInstance("edition", "gold")(), editInstance("chart.values.hosts", Object{})(),
		} {
			Expect(previewDraft(draft)).To(
				HaveFields(Object{"commands": nil, "manifest": Not(ContainSubstring("kubectl"))}))
		}
	})
})
