package advice_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
)

const valuesPointer = "/chart/values"

// createRunningInstance creates an instance with spec and status, and returns it as a draft.
func createRunningInstance(spec, status Object) Object {
	GinkgoHelper()
	ns.CreateObject(Instance, "main", spec.Without("name"))
	ns.SetStatus(Instance, "main",
		status.With("conditions", append(status.GetList("conditions"), BuildCondition("Available", "", 1))))
	return Object{"gitlab": bridge.GetBody(ns.BuildPath("gitlabs/main"))}
}

var _ = Describe("Advice", Label("F10"), func() {
	It("is not reported for a complete and correct instance, before or after it is saved", func() {
		Expect(previewFindings(buildCompleteDraft())).To(BeEmpty())
		bridge.Post(ns.BuildPath("apply"), buildCompleteDraft()).ExpectSuccess()
		Expect(getStoredFindings(bridge, "main")).To(BeEmpty())
	})

	DescribeTable("is reported for a misconfiguration, and not for similar valid drafts",
		func(draft Object, expectedFinding types.GomegaMatcher, draftsWithoutFinding ...Object) {
			Expect(previewFindings(draft)).To(ConsistOf(SatisfyAll(expectedFinding, HaveAt("state", "warning"))))
			for _, draft := range draftsWithoutFinding {
				Expect(previewFindings(draft)).To(BeEmpty(), EncodeJSON(draft))
			}
			Expect(bridge.Post(ns.BuildPath("apply"), draft)).To(HaveStatus(200))
		},
		Entry("for no PostgreSQL", buildInstanceDraft().Without("gitlab.postgresql"),
			matchFinding("no-postgresql", "/postgresql", "will not be deployed"),
			withValues(buildInstanceDraft().Without("gitlab.postgresql"), `global: {psql: {host: db}}`),
			withValues(buildInstanceDraft().Without("gitlab.postgresql"), `global: {psql: {main: {host: db}}}`),
			withValuesFrom(buildInstanceDraft().Without("gitlab.postgresql")),
			buildInstanceDraft().Without("gitlab.postgresql").With("gitlab.version.version", "9.11.0")),
		Entry("for no Redis", buildInstanceDraft().Without("gitlab.redis"),
			matchFinding("no-redis", "/redis", "global.redis.host"),
			withValues(buildInstanceDraft().Without("gitlab.redis"), `global: {redis: {host: redis}}`),
			withValuesFrom(buildInstanceDraft().Without("gitlab.redis"))),
		Entry("for a GitLab version instead of a chart version",
			buildInstanceDraft().With("gitlab.version.version", "19.4.1"),
			matchFinding("numbering", "/version/version", "GitLab 19.4 is chart 10.4"),
			buildInstanceDraft().With("gitlab.version.version", "11.0.0")),
		Entry("for a GitLab minor version instead of a chart minor version",
			buildInstanceDraft().With("gitlab.version", Object{"type": "Patch", "minor": "19.4"}),
			matchFinding("numbering", "/version/minor", "chart 10.4"),
			buildInstanceDraft().With("gitlab.version", Object{"type": "Patch", "minor": "10.4"})),
		Entry("for a field that a value overrides",
			withValues(buildInstanceDraft(), `global: {hosts: {domain: example.org}}`),
			matchFinding("overridden", "/domain", "global.hosts.domain"),
			withValues(buildInstanceDraft(), `global: {hosts: {domain: example.com}, psql: {port: 6432, password: {}}}`),
			withValues(buildInstanceDraft().Without("gitlab.domain"), `global: {hosts: {domain: example.org}}`)),
		Entry("for fields that a null removes", withValues(buildInstanceDraft(), `global: {psql: null}`),
			matchFinding("overridden", "/postgresql/host", "global.psql ")),
		Entry("for a value that is forced off", withValues(buildInstanceDraft(), `gitlab-runner: {install: true}`),
			matchFinding("forced-off", valuesPointer+"/gitlab-runner/install", "GitLab Runner"),
			withValues(buildInstanceDraft(), `gitlab-runner: {install: false}`)),
		Entry("for a misspelled top-level key", withValues(buildInstanceDraft(), `globl: {time_zone: UTC}`),
			matchFinding("misspelled", valuesPointer+"/globl", "Did you mean global?"),
			withValues(buildInstanceDraft(),
				`{somethingElse: 1, gitlab-zoekt: {}, global: {pod: {}, pdb: {}, rails: {}, hosts: {ssh: a}, psql: {ssl: {}}}}`)),
		Entry("for a misspelled nested key", withValues(buildInstanceDraft(), `global: {hosts: {doman: example.com}}`),
			matchFinding("misspelled", valuesPointer+"/global/hosts/doman", "global.hosts.domain")),
		Entry("for a reference under extraEnv",
			withValues(buildInstanceDraft(), `gitlab: {sidekiq: {extraEnv: {TOKEN: {secret: jwt, key: key}}}}`),
			matchFinding("extra-env", valuesPointer+"/gitlab/sidekiq/extraEnv/TOKEN", "extraEnvFrom", "secretKeyRef"),
			withValues(buildInstanceDraft(),
				`global: {extraEnv: {MODE: fast}, extraEnvFrom: {TOKEN: {secretKeyRef: {name: jwt, key: key}}}}`)),
		Entry("for a Siphon without ClickHouse", buildCompleteDraft().Without("gitlab.clickhouse"),
			SatisfyAll(matchFinding("no-clickhouse", "/clickhouse", "Siphon"),
				HaveAt("link", HavePrefix("https://docs.gitlab.com/"))),
			buildInstanceDraft().Without("gitlab.clickhouse"), withValuesFrom(buildCompleteDraft().Without("gitlab.clickhouse")),
			withValues(buildCompleteDraft().Without("gitlab.clickhouse"), `global: {clickhouse: {enabled: true}}`)),
		Entry("for Orbit on Community Edition", buildCompleteDraft().With("gitlab.edition", "ce"),
			matchFinding("orbit-edition", "/edition"),
			buildCompleteDraft().Without("orbit").With("gitlab.edition", "ce"),
			withValuesFrom(buildCompleteDraft().With("gitlab.edition", "ce"))),
		Entry("for Orbit below GitLab 19.4", buildCompleteDraft().With("gitlab.version.version", "10.3.9"),
			matchFinding("orbit-version", "/version/version", "19.4", "19.3"),
			buildCompleteDraft().Without("orbit").With("gitlab.version.version", "10.3.9"),
			buildCompleteDraft().With("gitlab.version", Object{"type": "Latest", "major": 10})),
	)

	It("recommends extraEnvFrom for an inline password under extraEnv", Label("C1"), func() {
		Expect(bridge.Post(ns.BuildPath("apply"),
			withValues(buildInstanceDraft(), `global: {extraEnv: {SMTP_PASSWORD: `+password+`}}`))).
			To(SatisfyAll(ContainDetail("extraEnvFrom", "secretKeyRef"), Not(ContainDetail("{secret: NAME"))))
	})

	It("is reported for a version below the running one", func() {
		draft := createRunningInstance(buildInstanceDraft().GetObject("gitlab"),
			Object{"phase": "Running", "version": "10.4.0"})
		Expect(previewFindings(draft.With("gitlab.version.version", "10.3.5"))).
			To(ConsistOf(matchFinding("downgrade", "/version/version", "10.4.0", "rejects")))
		Expect(previewFindings(draft.With("gitlab.version", Object{"type": "Patch", "minor": "10.3"}))).
			To(ConsistOf(matchFinding("downgrade", "/version/minor")))
		Expect(previewFindings(draft.With("gitlab.version", Object{"type": "Patch", "minor": "10.4"}))).To(BeEmpty())
		Expect(previewFindings(draft.With("gitlab.version.version", "10.10.0"))).To(BeEmpty())
	})

	It("is reported for any change of the spec while an upgrade runs", func() {
		draft := createRunningInstance(buildInstanceDraft().GetObject("gitlab"), Object{
			"phase": "Upgrading", "version": "10.3.0",
			"conditions": []Object{BuildCondition("Initialized", "", 1), BuildCondition("Progressing", "", 1)},
		})
		Expect(previewFindings(withValues(draft, `global: {time_zone: UTC}`))).
			To(ConsistOf(matchFinding("upgrading", "", "10.4.0", "migration")))
		Expect(previewFindings(draft.With("gitlab.labels.tier", "gold"))).To(BeEmpty())
		Expect(getStoredFindings(bridge, "main")).To(BeEmpty())

		ns.SetStatus(Instance, "main",
			Object{"phase": "Running", "version": "10.4.0", "conditions": []Object{BuildCondition("Available", "", 1)}})
		Expect(previewFindings(withValues(draft, `global: {time_zone: UTC}`))).To(BeEmpty())
	})

	It("is printed by check with its path, and does not change the exit code", func() {
		draft := withValues(buildInstanceDraft(), `globl: {}`)
		createRunningInstance(draft.GetObject("gitlab"), Object{"phase": "Running", "version": "10.4.0"})
		session := RunProcess(NewCommand(GetBinaryPath(), "check", "main", "--kubeconfig",
			WriteKubeconfig(cluster.Admin.BuildKubeconfig(ns.Name))))
		Expect(session.ExitCode()).To(BeZero())
		Expect(string(session.Out.Contents())).
			To(MatchRegexp(`warn +Did you mean global\?.*\n +At chart.values.globl of the GitLabCore`))
	})

	Describe("on another release", func() {
		startBridgeWithSchema := func(schema Object) {
			previous := bridge
			cluster.ApplySchema(Instance, schema)
			bridge = cluster.StartBridge(cluster.Admin)
			DeferCleanup(func() {
				bridge = previous
				cluster.ApplySchema(Instance, Current.ReadSchema(Instance))
			})
		}

		It("uses GitLab version numbers on the latest release", func() {
			startBridgeWithSchema(Latest.ReadSchema(Instance))
			Expect(previewFindings(buildInstanceDraft())).
				To(ConsistOf(matchFinding("numbering", "/version/version", "Chart 10.4 is GitLab 19.4")))
			Expect(previewFindings(buildInstanceDraft().With("gitlab.version", Object{"chartVersion": "19.4.0"}))).
				To(ConsistOf(matchFinding("numbering", "/version/chartVersion")))
			Expect(previewFindings(buildInstanceDraft().With("gitlab.version", Object{"chartVersion": "10.4.0"}))).To(BeEmpty())
			Expect(previewFindings(buildInstanceDraft().With("gitlab.version.version", "19.4.0"))).To(BeEmpty())
		})

		It("warns that the earlier release applies a downgrade", func() {
			startBridgeWithSchema(Earlier.ReadSchema(Instance))
			spec := Earlier.BuildInstance().With("redis", buildInstanceDraft().GetValue("gitlab.redis"))
			draft := createRunningInstance(spec, Object{"phase": "Running", "version": "10.2.0"})
			Expect(previewFindings(draft.With("gitlab.chart.version", "10.1.0"))).
				To(ConsistOf(matchFinding("downgrade", "/chart/version", "can break")))
		})

		It("omits version and database findings for an unknown release", func() {
			startBridgeWithSchema(Current.ReadSchema(Instance).With("properties.spec.properties.version.properties.train",
				Object{"type": "string"}))
			Expect(previewFindings(buildInstanceDraft().With("gitlab.version.version", "19.4.0").Without("gitlab.redis"))).
				To(BeEmpty())
		})
	})
})

var _ = Describe("An unquoted YAML scalar that changes type or value", Label("V7"), func() {
	const unquoted = "gitlab:\n  name: main\n  chart:\n    values:\n      tag: 14.10\n      sha: 1234e56\n      y: 1\n"
	quoted := strings.NewReplacer("14.10", `"14.10"`, "1234e56", `"1234e56"`, " y:", ` "y":`).Replace(unquoted)

	It("is advice in a preview, has its lines where text is parsed, and is a warning on a save", func() {
		Expect(previewFindings(NewYAMLBody(unquoted))).To(ContainElements(
			matchFinding("yaml", valuesPointer+"/tag", "quotes"), matchFinding("yaml", valuesPointer+"/sha"),
			matchFinding("yaml", valuesPointer+"/true", "the key y")))
		Expect(bridge.Post("/api/v1/yaml/parse", NewYAMLBody(unquoted)).ExpectSuccess().GetList("advice")).
			To(HaveExactElements(HaveAt("line", 5), HaveAt("line", 6), HaveAt("line", 7)))
		Expect(bridge.Post("/api/v1/yaml/draft", NewYAMLBody("global:\n  tag: 14.10"))).To(HaveAt("advice.0.line", 2))
		Expect(bridge.Post(ns.BuildPath("apply"), NewYAMLBody(unquoted)).Header.Values("Warning")).
			To(ContainElement(ContainSubstring("line 5")))
	})

	It("is not reported in quotes, and its value is never repeated", func() {
		Expect(previewFindings(NewYAMLBody(quoted))).NotTo(ContainElement(HaveAt("code", "yaml")))
		Expect(bridge.Post(ns.BuildPath("apply"), NewYAMLBody(quoted)).Header.Values("Warning")).To(BeEmpty())
		Expect(bridge.Post(ns.BuildPath("preview"), NewYAMLBody(unquoted+"      password: 0914275\n"))).
			NotTo(ContainText("914275"))
	})
})
