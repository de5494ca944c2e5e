package manual_test

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
)

const printedURL = "http://127.0.0.1:8090"

// getCurlScript returns the only script in page that calls the API, with printedURL replaced by url.
func getCurlScript(page, url string) string {
	GinkgoHelper()
	var sessions []string
	Expect(readCodeBlocks(page, "sh")).To(ContainElement(ContainSubstring(printedURL), &sessions))
	Expect(sessions).To(HaveLen(1))
	return strings.ReplaceAll(sessions[0], printedURL, url)
}

var _ = Describe("The documented commands, run with the minimal Role", Ordered, ContinueOnFailure, func() {
	var (
		ns     *Namespace
		user   *controlplane.User
		bridge *Bridge
	)
	BeforeAll(func() {
		ns = cluster.CreateNamedNamespace("team-a")
		user = cluster.CreateUser()
		var role rbacv1.Role
		Expect(yaml.UnmarshalStrict([]byte(readCodeBlocks("docs/rbac.md", "yaml")[0]), &role)).To(Succeed())
		cluster.GrantPermissions(user, ns.Name, role.Rules...)
		bridge = cluster.StartBridge(user, "--namespace", ns.Name)
	})

	It("creates, changes, exports and removes, as the API's tour describes", func() {
		// Each response is followed by its status.
		const curl = `curl() { command curl -w '\nstatus %{http_code}\n' "$@"; }` + "\n"
		output := runScript(user, 0, curl+getCurlScript("docs/api.md", bridge.URL))
		Expect(regexp.MustCompile(`(?m)^status \d+$`).FindAllString(output, -1)).To(HaveExactElements(
			"status 201", "status 422", "status 200", "status 200", "status 200", "status 200", "status 204", "status 204",
			"status 204"), output)
		Expect(output).
			To(SatisfyAll(ContainSubstring("body.domian"), ContainSubstring("body.edition"),
				ContainSubstring("name: tour-orbit")))
		for _, kind := range Kinds {
			Expect(ns.ListNames(kind)).To(BeEmpty())
		}
		export := regexp.MustCompile(`(?s)# kubectl apply.*?\n(.*?)\nstatus 200`).FindStringSubmatch(output)[1]
		Expect(runScript(user, 0, "kubectl bridge validate --strict -f - <<'END'\n"+export+"\nEND")).
			To(ContainSubstring("Validated: 3."))
	})

	It("creates an instance that deploys and has no findings, as the README describes", Label("F10"), func() {
		namespace := cluster.CreateNamespace()
		namespace.CreateSecret("gitlab-postgresql", map[string]string{"password": "a"})
		namespace.CreateSecret("gitlab-redis", map[string]string{"password": "a"})
		admin := cluster.StartBridge(cluster.Admin).WithoutSnapshotCheck()
		runScript(user, 0, strings.ReplaceAll(getCurlScript("README.md", admin.URL), "team-a", namespace.Name))
		operator := Must(fakeoperator.New(cluster.Admin.Config, fakeoperator.Options{Namespace: namespace.Name}))
		Eventually(func() *Response {
			Expect(operator.RunPass(context.Background())).To(Succeed())
			return admin.Get(namespace.BuildPath("gitlabs/docs"))
		}).Should(HaveAt("info.health.state", "ready"))
		Expect(admin.Get(namespace.BuildPath("gitlabs/docs/checks"))).To(HaveEvery("items", "state", HaveEach("ok")))
	})

	It("validates, applies, waits and upgrades in waves, as the page on CI describes", Label("R3", "R5"), func() {
		ctx, stop := context.WithCancel(context.Background())
		DeferCleanup(stop)
		go Must(fakeoperator.New(cluster.Admin.Config,
			fakeoperator.Options{Interval: 50 * time.Millisecond, Namespace: ns.Name})).RunLoop(ctx)
		jobs := readCodeBlocks("docs/ci.md", "sh")
		checkout := GinkgoT().TempDir()
		Expect(jobs).To(HaveLen(3))
		Expect(os.Mkdir(filepath.Join(checkout, "deploy"), 0o700)).To(Succeed())
		writeManifest := func(spec Object) {
			manifest := ns.BuildManifest(Instance, "gitlab", spec).With("metadata.labels.wave", "production")
			Expect(os.WriteFile(filepath.Join(checkout, "deploy", "gitlab.yaml"), Must(yaml.Marshal(manifest)), 0o600)).
				To(Succeed())
		}
		runJob := func(index, exitCode int) string {
			GinkgoHelper()
			// The user may not list namespaces, so -A covers that of the context.
			return runScript(user, exitCode,
				"cd "+checkout+"; kubectl config set-context --current --namespace team-a\n"+jobs[index])
		}
		ns.CreateSecret("postgresql", map[string]string{"password": "made-up"})
		ns.CreateSecret("redis", map[string]string{"password": "made-up"})
		spec := Current.BuildInstance().
			With("redis", Object{"host": "redis.example.com", "passwordSecretRef": BuildSecretRef("redis", "password")}).
			With("objectStorage.connectionSecretRef", BuildSecretRef("redis", "password"))

		writeManifest(spec.With("edition", "gold"))
		Expect(runJob(0, 1)).To(ContainSubstring("spec.edition"))
		writeManifest(spec.Without("redis"))
		Expect(runJob(1, 1)).To(ContainSubstring("global.redis.host is required"))
		writeManifest(spec)
		runJob(0, 0)
		Expect(runJob(1, 0)).To(ContainSubstring("team-a/gitlab is ready at 10.2.0."))

		const password = "chart.values.postgresql.auth.password"
		ns.CreateObject(Instance, "research", spec.With(password, "stored-by-kubectl"))
		ns.SetField(Instance, "research", "metadata", Object{
			"labels": Object{
				"wave": "canary",
			},
			"annotations": Object{fakeoperator.BehaviorAnnotation: fakeoperator.FailMigrations},
		})
		Eventually(func() Object { return ns.GetObject(Instance, "research") }).Should(HaveAt("status.phase", "Running"))
		Expect(runJob(2, 1)).To(ContainSubstring("A database migration failed"))
		Expect(ns.GetObject(Instance, "gitlab")).To(HaveAt("spec.version.version", "10.2.0"))

		ns.SetField(Instance, "research", "metadata.annotations", nil)
		Eventually(func() Object { return ns.GetObject(Instance, "research") }).ShouldNot(HaveAt("status.phase", "Failed"))
		Expect(runJob(2, 0)).To(MatchRegexp(`gitlab +ready .* 10.2.2 .*\n.*research +ready .* 10.2.2 `))
		Expect(ns.GetObject(Instance, "research")).To(HaveAt("spec."+password, "stored-by-kubectl"))

		// The next spec requires a failing workload.
		ns.SetField(
			Instance,
			"research",
			"metadata.annotations",
			Object{fakeoperator.BehaviorAnnotation: fakeoperator.CrashLoop},
		)
		Eventually(func() Object { return ns.GetObject(Instance, "research") }).Should(HaveAt("status.phase", "Preparing"))
	})

	It("gets a complete diagnosis once the optional Role is added", Label("H6"), func() {
		var role rbacv1.Role
		Expect(yaml.UnmarshalStrict([]byte(readCodeBlocks("docs/rbac.md", "yaml")[1]), &role)).To(Succeed())
		workloads := ns.BuildPath("gitlabs/research/workloads")
		Expect(bridge.GetBody(workloads)).To(HaveAt("unread", Not(BeEmpty())))
		DeferCleanup(cluster.GrantPermissions(user, ns.Name, role.Rules...))
		Expect(bridge.GetBody(workloads)).To(HaveFields(Object{"unread": BeEmpty(), "items.0.state": "failing"}))
	})

	It("replaces add-ons, lists, streams, checks and previews", func() {
		client := bridge.WithoutSnapshotCheck()
		main := ns.BuildPath("gitlabs/main")
		stream := client.OpenWatch()
		for _, kind := range Kinds {
			stream.WaitForEvent(kind, "snapshot")
		}
		client.Post(ns.BuildPath("gitlabs"), Current.BuildInstance().With("name", "main")).ExpectSuccess()
		siphon := client.Put(main+"/siphon", Current.BuildSiphon()).ExpectSuccess()
		orbit := client.Put(main+"/orbit", Current.BuildOrbit()).ExpectSuccess()
		siphon = client.Put(main+"/siphon", siphon.With("sink.username", "other")).ExpectSuccess()
		orbit = client.Put(main+"/orbit", orbit.With("graph.username", "other")).ExpectSuccess()

		Expect(client.Get("/api/v1/gitlabs")).To(HaveEvery("items", "name", ContainElement("main")))
		Expect(client.Get(main + "/checks")).To(HaveStatus(200))
		preview := client.Post(ns.BuildPath("preview"),
			Object{"gitlab": client.GetBody(main), "siphon": siphon, "orbit": orbit}).ExpectSuccess()
		Expect(preview.GetList("parts")).
			To(SatisfyAll(HaveLen(3), HaveEach(HaveFields(Object{"verified": true, "problem": nil}))))
		for _, kind := range Kinds {
			stream.WaitForEvent(kind, "changed")
		}
	})

	It("passes `kubectl bridge check`, and serves through kubectl", func() {
		Expect(readCodeBlocks("README.md", "sh")).
			To(ContainElement("make install\nkubectl bridge check\nkubectl bridge serve\n"))
		kubeconfig := WriteKubeconfig(user.BuildKubeconfig(ns.Name))
		Expect(RunProcess(newShellCommand(kubeconfig, "kubectl bridge check")).ExitCode()).To(BeZero())
		Expect(LaunchBridge(newShellCommand(kubeconfig, "exec kubectl bridge serve --port 0 --no-open")).
			Get(ns.BuildPath("gitlabs"))).To(HaveStatus(200))
	})
})

var _ = Describe("Every page", func() {
	listPages := func() []string {
		return append(Must(filepath.Glob(GetRepositoryPath("*.md"))),
			Must(filepath.Glob(GetRepositoryPath("docs", "*.md")))...)
	}
	findMatches := func(page, pattern string) (found []string) {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(Must(os.ReadFile(page))), -1) {
			found = append(found, match[1])
		}
		return found
	}

	It("names only make targets that exist", func() {
		help := string(Must(exec.Command("make", "-C", GetRepositoryPath(), "help").Output()))
		for _, page := range listPages() {
			for _, target := range findMatches(page, "(?m)(?:^|`)make ([a-z-]+)") {
				Expect(help+"  help ").To(ContainSubstring("  "+target+" "), page)
			}
		}
	})

	It("links only to files and headings that exist", func() {
		formatAnchor := func(heading string) string {
			return strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
		}
		for _, page := range listPages() {
			for _, link := range findMatches(page, `\]\(([^):]+)\)`) {
				file, fragment, _ := strings.Cut(link, "#")
				target := filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page)))
				Expect(target).To(BeAnExistingFile(), page)
				if fragment != "" {
					Expect(findMatches(target, `(?m)^#+ (.*)`)).To(ContainElement(WithTransform(formatAnchor, Equal(fragment))), page)
				}
			}
		}
	})
})
