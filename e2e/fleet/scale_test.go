package fleet_test

import (
	"context"
	"fmt"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/fakeoperator"
	"kubectl-bridge/hack/relay"
)

// listAllInstances returns the instances of all namespaces, sorted by namespace and name.
func listAllInstances() (all []Object) {
	for _, item := range Must(cluster.Dynamic.Resource(Instance.GetResource()).
		List(context.Background(), metav1.ListOptions{})).Items {
		all = append(all, item.Object)
	}
	return all
}

func countInstances(path string, value any) (count int) {
	for _, instance := range listAllInstances() {
		if instance.GetValue(path) == value {
			count++
		}
	}
	return count
}

// watchPeakConcurrency watches all instances directly. getPeak returns the maximum number of concurrent upgrades so
// far.
func watchPeakConcurrency() (getPeak func() int) {
	ctx, cancel := context.WithCancel(context.Background())
	DeferCleanup(cancel)
	var mu sync.Mutex
	maxConcurrent := 0
	instances := cluster.Dynamic.Resource(Instance.GetResource())
	go func() {
		for ; ctx.Err() == nil; time.Sleep(operatorInterval) {
			// Without a resource version, each watch starts with the stored objects.
			watcher, err := instances.Watch(ctx, metav1.ListOptions{})
			if err != nil {
				continue
			}
			upgrading := map[string]bool{}
			for event := range watcher.ResultChan() {
				if o, isObject := event.Object.(*unstructured.Unstructured); isObject {
					delete(upgrading, string(o.GetUID()))
					instance := Object(o.Object)
					if instance.GetString("spec.version.version") != instance.GetString("status.version") {
						upgrading[string(o.GetUID())] = true
					}
					mu.Lock()
					maxConcurrent = max(maxConcurrent, len(upgrading))
					mu.Unlock()
				}
			}
		}
	}()
	return func() int {
		mu.Lock()
		defer mu.Unlock()
		return maxConcurrent
	}
}

var _ = It("upgrades 40 instances in 10 namespaces five at a time, with 40 ms latency, through a "+
	"failure, Ctrl-C, a restart and a lost login",
	Label("R5", "R6"), func() {
		var teams []*Namespace
		for i := range 10 {
			team := createSecrets(cluster.CreateNamedNamespace(fmt.Sprint("fleet-", i)))
			RunConcurrently(4, func(j int) Object {
				return team.CreateObject(Instance, fmt.Sprint("gitlab-", j), buildMinimalSpec(Current))
			})
			teams = append(teams, team)
		}
		runOperator(Must(fakeoperator.New(cluster.Admin.Config, fakeoperator.Options{Interval: operatorInterval})))
		waitForCount := func(count func() int) AsyncAssertion {
			return Eventually(count, 2*DefaultTimeout, 100*time.Millisecond)
		}
		countStarted := func() int { return countInstances("spec.version.version", lastPatch) }
		waitForCount(func() int { return countInstances("status.phase", "Running") }).Should(Equal(40))
		getPeak := watchPeakConcurrency()

		link := Must(relay.New(cluster.GetAddress(), 40*time.Millisecond))
		DeferCleanup(link.Close)
		user := Must(cluster.CreateTokenUser("fleet"))
		cluster.GrantPermissions(user, "", Instance.BuildRule("get", "list", "watch", "patch"))
		user = user.WithAddress(link.GetAddress())
		kubeconfig := WriteKubeconfig(user.BuildKubeconfig(""))
		upgrade := []string{"upgrade", "--all", "-A", "--to", "patch", "--batch", "5", "--yes", "--kubeconfig", kubeconfig}
		// index is the zero-based position of the instance in the rollout order.
		setBehaviorAt := func(index int, behavior any) {
			teams[index/4].SetField(Instance, fmt.Sprint("gitlab-", index%4), "metadata.annotations",
				Object{fakeoperator.BehaviorAnnotation: behavior})
		}
		setBehaviorAt(6, fakeoperator.FailBatchedMigrations)
		for _, index := range []int{12, 22, 27} {
			setBehaviorAt(index, fakeoperator.SlowMigrations)
		}

		By("failing in the last step of one of the second batch, twice")
		for range 2 {
			stdout, stderr := expectExit(1, StartProcess(NewCommand(GetRaceBinaryPath(), upgrade...)))
			Expect(stderr).NotTo(ContainSubstring("DATA RACE"))
			Expect(stdout).
				To(SatisfyAll(ContainSubstring("Diagnosis of fleet-1/gitlab-2"),
					ContainSubstring("9 done, 1 failed, 30 untouched.")))
			Expect(countStarted()).To(Equal(10))
		}
		setBehaviorAt(6, nil)
		waitForCount(func() int { return countInstances("status.phase", "Running") }).Should(Equal(40))
		Eventually(func() Object { return teams[1].GetObject(Instance, "gitlab-2") }).
			Should(HaveEvery("status.conditions", "reason", ContainElement("UpgradeComplete")))

		By("pressing Ctrl-C in the third batch")
		session := StartProcess(NewCommand(GetRaceBinaryPath(), upgrade...))
		waitForCount(func() int { return countInstances("status.version", lastPatch) }).Should(Equal(14))
		_, stderr := expectExit(1, session.Interrupt())
		Expect(stderr).To(ContainSubstring("run the same command again"))
		Expect(stderr).NotTo(ContainSubstring("DATA RACE"))
		Expect(countStarted()).To(Equal(15))

		By("restarting the API server while the one still in progress is followed")
		session = StartProcess(NewCommand(GetRaceBinaryPath(), upgrade...))
		Eventually(newOutputGetter(session)).Should(ContainSubstring("fleet-3/gitlab-0  upgrading"))
		Expect(cluster.KillAPIServer()).To(Succeed())
		Eventually(newOutputGetter(session)).Should(ContainSubstring("is retrying"))
		Expect(cluster.StartAPIServer()).To(Succeed())
		Eventually(func() error { return cluster.InstallCRDs(Current.GetDirectory()) }).Should(Succeed())
		setBehaviorAt(12, nil)

		By("losing the login as the fifth ends")
		waitForCount(countStarted).Should(Equal(25))
		Expect(clientcmd.WriteToFile(*user.WithToken(user.Name, "expired").BuildKubeconfig(""), kubeconfig)).To(Succeed())
		setBehaviorAt(22, nil)
		Eventually(newOutputGetter(session)).Should(ContainSubstring("unauthorized"))
		link.CloseConnections()
		Expect(countStarted()).To(Equal(25))
		Expect(clientcmd.WriteToFile(*user.BuildKubeconfig(""), kubeconfig)).To(Succeed())
		setBehaviorAt(27, nil)

		stdout, _ := expectExit(0, session) // The race detector would make the exit code 66.
		Expect(stdout).To(HaveSuffix("40 done.\n"))
		Expect(listAllInstances()).To(HaveEach(HaveFields(Object{"status.version": lastPatch, "metadata.generation": 2})))
		Expect(getPeak()).To(Equal(5))
	})

var _ = It("plans 1,000 instances from one list, and follows them with one watch", Label("R9"), func() {
	installInstances("model")
	status := ns.GetObject(Instance, "model").GetObject("status")
	ns.DeleteObject(Instance, "model")
	ns.RemoveFinalizers(Instance, "model")
	RunConcurrently(10, func(i int) bool {
		team := cluster.CreateNamedNamespace(fmt.Sprint("large-", i))
		for j := range 100 {
			team.CreateObject(Instance, fmt.Sprint("gitlab-", j), Current.BuildInstance())
			team.SetStatus(Instance, fmt.Sprint("gitlab-", j), status)
		}
		return true
	})
	user, proxy := newProxiedUser(cluster.Admin)
	getRequestPaths := func(matches ...relay.Matcher) (getRequestPaths []string) {
		for _, request := range proxy.ListRequests(append(matches, relay.MatchNot(OpenAPIRequests))...) {
			getRequestPaths = append(getRequestPaths, request.Path)
		}
		return getRequestPaths
	}
	const instances, cronJobs = "/apis/apps.gitlab.com/v2alpha1/gitlabcores", "/apis/batch/v1/cronjobs"

	stdout, _ := expectExit(0, startCommandAsUser(user, "upgrade", "--all", "-A", "--to", "patch", "--dry-run"))
	Expect(stdout).To(ContainSubstring("1000 to upgrade"))
	Expect(getRequestPaths()).To(ConsistOf(instances, cronJobs, HaveSuffix("/siphons"), HaveSuffix("/orbits")))

	By("doing the same through the API, if a list this large is otherwise revalidated")
	bridge := cluster.StartBridge(user)
	var refs []Object
	for _, item := range bridge.WithoutOpenAPIValidation().GetBody("/api/v1/gitlabs")["items"].([]any) {
		refs = append(refs, Object{"namespace": item.(map[string]any)["namespace"], "name": item.(map[string]any)["name"]})
	}
	proxy.ClearRequests()
	plan := bridge.WithoutSnapshotCheck().Post(planPath, Object{"instances": refs, "to": "patch"}).ExpectSuccess()
	Expect(getRequestPaths()).To(ConsistOf(instances, cronJobs, HaveSuffix("/siphons"), HaveSuffix("/orbits")))

	proxy.ClearRequests()
	r := startRollout(bridge, plan.With("batch", 50))
	Eventually(func() []string { return getRequestPaths(patchRequests) }).Should(HaveLen(50))
	Eventually(r.getStates).Should(HaveLen(100)) // States are keyed by name, and all ten namespaces use the same names.
	Expect(getRequestPaths(relay.IsWatch)).To(ConsistOf(instances))
	// Each write follows one read of the instance and of each kind of add-on.
	Expect(getRequestPaths()).To(HaveLen(2 + 4*50))
})
