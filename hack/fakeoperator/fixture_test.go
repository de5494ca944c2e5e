package fakeoperator_test

import (
	"fmt"
	"os"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kubectl-bridge/hack/controlplane"
	. "kubectl-bridge/hack/fakeoperator"
)

// The CRD directories of the three Operator releases.
const (
	earlierRelease = "../../crds/earlier"
	middleRelease  = "../../crds/middle"
	latestRelease  = "../../crds/latest"
)

const (
	secretRef = `{name: shared, key: password}`
	databases = `postgresql: {host: db, passwordSecretRef: ` + secretRef + `},
		redis: {host: redis, passwordSecretRef: ` + secretRef + `}`
	clickHouse = `clickhouse: {url: "http://ch", database: main, username: gitlab, passwordSecretRef: ` + secretRef + `}`
	siphonSpec = `{gitlabRef: {name: prod}, queue: {url: "nats://nats"},
		source: {host: db, passwordSecretRef: ` + secretRef + `},
		sink: {host: ch, database: main, username: siphon, passwordSecretRef: ` + secretRef + `}}`
	orbitSpec = `{gitlabRef: {name: prod}, siphonRef: {name: prod}, jwtSecretRef: ` + secretRef + `,
		datalake: {username: reader, passwordSecretRef: ` + secretRef + `},
		graph: {host: ch, database: orbit, username: writer, passwordSecretRef: ` + secretRef + `}}`
)

var (
	kinds = map[schema.GroupVersionResource]string{Instances: "GitLabCore", Siphons: "Siphon", Orbits: "Orbit"}
	// pinnedVersionSpecs contains, for each release, the spec field that selects chart 10.2.0.
	pinnedVersionSpecs = map[string]string{
		earlierRelease: `chart: {version: 10.2.0}`,
		middleRelease:  `version: {version: 10.2.0}`,
		latestRelease:  `version: {version: 19.2.0}`,
	}
	plane            *controlplane.Plane
	installedRelease string
)

func TestMain(m *testing.M) {
	var err error
	plane, err = controlplane.Start(controlplane.Options{})
	if err == nil {
		m.Run()
		err = plane.Stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// fixture is a namespace with a dedicated fake Operator. Each kind has at most one object in it, named prod.
type fixture struct {
	*WithT
	t         *testing.T
	namespace string
	client    client.Client
	operator  *Operator
}

func newFixture(t *testing.T, release string) *fixture {
	f := &fixture{WithT: NewWithT(t), t: t, namespace: "test-" + rand.String(8)}
	admin, err := client.New(plane.Admin.Config, client.Options{})
	f.Expect(err).NotTo(HaveOccurred())
	f.client = client.NewNamespacedClient(admin, f.namespace)
	f.Expect(admin.Create(t.Context(), &corev1.Namespace{Name: f.namespace})).To(Succeed())
	f.addSecret("shared", "password")
	f.operator, err = New(plane.Admin.Config, Options{Namespace: f.namespace})
	f.Expect(err).NotTo(HaveOccurred())
	if installedRelease != release {
		f.installRelease(release)
	}
	return f
}

// installRelease deletes the installed CRDs first, because an update of a CRD takes effect asynchronously.
func (f *fixture) installRelease(release string) {
	if installedRelease != "" {
		for resource := range kinds {
			list, err := plane.Dynamic.Resource(resource).List(f.t.Context(), metav1.ListOptions{})
			f.Expect(err).NotTo(HaveOccurred())
			for _, item := range list.Items {
				item.SetFinalizers(nil)
				getResourceClient := plane.Dynamic.Resource(resource).Namespace(item.GetNamespace())
				_, err := getResourceClient.Update(f.t.Context(), &item, metav1.UpdateOptions{})
				f.Expect(err).NotTo(HaveOccurred())
			}
			f.Expect(plane.RemoveCRD(resource.GroupResource().String())).To(Succeed())
		}
	}
	f.Expect(plane.InstallCRDs(release)).To(Succeed())
	installedRelease = release
}

// newRunningFixture returns a fixture whose instance runs chart 10.2.0, at generation 1.
func newRunningFixture(t *testing.T, release string) *fixture {
	f := newFixture(t, release)
	f.createObject(Instances, `{`+databases+`, `+pinnedVersionSpecs[release]+`}`)
	f.Expect(f.reconcileAndGetStatus(2).Phase).To(Equal("Running"))
	return f
}

func (f *fixture) getResourceClient(resource schema.GroupVersionResource) dynamic.ResourceInterface {
	return plane.Dynamic.Resource(resource).Namespace(f.namespace)
}

func (f *fixture) createObject(resource schema.GroupVersionResource, spec string) {
	f.t.Helper()
	obj := &unstructured.Unstructured{}
	manifest := fmt.Sprintf("{apiVersion: apps.gitlab.com/v2alpha1, kind: %s, metadata: {name: prod}, spec: %s}",
		kinds[resource], spec)
	f.Expect(yaml.Unmarshal([]byte(manifest), obj)).To(Succeed())
	options := metav1.CreateOptions{FieldValidation: "Strict"}
	f.Expect(f.getResourceClient(resource).Create(f.t.Context(), obj, options)).NotTo(BeNil())
}

func (f *fixture) patchObject(resource schema.GroupVersionResource, patch string) {
	f.t.Helper()
	body, err := yaml.YAMLToJSON([]byte(patch))
	f.Expect(err).NotTo(HaveOccurred())
	resourceClient := f.getResourceClient(resource)
	f.Expect(resourceClient.Patch(f.t.Context(), "prod", types.MergePatchType, body, metav1.PatchOptions{})).
		NotTo(BeNil())
}

func (f *fixture) patchInstanceSpec(spec string) { f.patchObject(Instances, "spec: "+spec) }

func (f *fixture) setBehavior(resource schema.GroupVersionResource, behavior string) {
	f.patchObject(resource, fmt.Sprintf("metadata: {annotations: {%s: %q}}", BehaviorAnnotation, behavior))
}

func (f *fixture) addSecret(name, key string) {
	newSecret := &corev1.Secret{Name: name, StringData: map[string]string{key: "placeholder"}}
	f.Expect(f.client.Create(f.t.Context(), newSecret)).To(Succeed())
}

type status struct {
	Phase, Version, ChartVersion string
	UpgradeVersions              []string
	Conditions                   []metav1.Condition
	// Summary has a line such as "Available True WorkloadsReady" for each condition, with the suffix " old" if its
	// observedGeneration is stale.
	Summary []string `json:"-"`
}

func (f *fixture) getStatus(resource schema.GroupVersionResource) (decoded status) {
	f.t.Helper()
	obj, err := f.getResourceClient(resource).Get(f.t.Context(), "prod", metav1.GetOptions{})
	f.Expect(err).NotTo(HaveOccurred())
	text, err := yaml.Marshal(obj.Object["status"])
	f.Expect(err).NotTo(HaveOccurred())
	f.Expect(yaml.Unmarshal(text, &decoded)).To(Succeed())
	for _, condition := range decoded.Conditions {
		line := fmt.Sprint(condition.Type, " ", condition.Status, " ", condition.Reason)
		if condition.ObservedGeneration != obj.GetGeneration() {
			line += " old"
		}
		decoded.Summary = append(decoded.Summary, line)
	}
	return decoded
}

// reconcileAndGetStatus runs count passes and returns the status of the instance.
func (f *fixture) reconcileAndGetStatus(count int) status {
	f.t.Helper()
	f.runPasses(count)
	return f.getStatus(Instances)
}

func (f *fixture) runPasses(count int) {
	f.t.Helper()
	for range count {
		f.Expect(f.operator.RunPass(f.t.Context())).To(Succeed())
	}
}

// listNames reads the matching objects into list and returns their names.
func (f *fixture) listNames(list client.ObjectList, options ...client.ListOption) (names []string) {
	f.t.Helper()
	f.Expect(f.client.List(f.t.Context(), list, options...)).To(Succeed())
	f.Expect(meta.EachListItem(list, func(item runtime.Object) error {
		names = append(names, item.(client.Object).GetName())
		return nil
	})).To(Succeed())
	return names
}

func (f *fixture) listPods(labels client.MatchingLabels) []corev1.Pod {
	var list corev1.PodList
	f.listNames(&list, labels)
	return list.Items
}

// listWarnings returns each Warning event as "Kind Reason: message".
func (f *fixture) listWarnings() (lines []string) {
	var list corev1.EventList
	f.listNames(&list, client.MatchingFields{"type": corev1.EventTypeWarning})
	for _, event := range list.Items {
		lines = append(lines, fmt.Sprintf("%s %s: %s", event.InvolvedObject.Kind, event.Reason, event.Message))
	}
	return lines
}

// haveStatus matches a status that has the given phase and whose Summary contains lines.
func haveStatus(phase string, lines ...string) OmegaMatcher {
	return And(HaveField("Phase", phase), HaveField("Summary", ContainElements(lines)))
}
