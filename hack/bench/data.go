package main

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"kubectl-bridge/hack/controlplane"
)

const (
	instances = "gitlabcores"
	siphons   = "siphons"
	orbits    = "orbits"

	// firstInstance is the name of the instance that single-instance rows use.
	firstInstance = "gitlab-0"

	valuesSize  = 3000
	writerCount = 8
)

var (
	groupVersion = schema.GroupVersion{Group: "apps.gitlab.com", Version: "v2alpha1"}
	kinds        = map[string]string{instances: "GitLabCore", siphons: "Siphon", orbits: "Orbit"}
	words        = strings.Fields(`global ingress replicas resources limits memory cpu image tag annotations tolerations
		timeout workers queue storage class size enabled host port region bucket cache metrics logging level pool probe`)
)

// readExamples returns the example spec of each CRD by plural name, so that the benchmark does not hard-code spec
// fields.
func readExamples(crdDirectory string) map[string]object {
	examples := map[string]object{}
	for _, crd := range must(controlplane.ReadCRDs(crdDirectory)) {
		example := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"].Example
		examples[crd.Spec.Names.Plural] = timedResponse{body: example.Raw}.decodeObject()
	}
	return examples
}

// generateValues returns about size bytes of pseudorandom chart values. They differ for each index, so that gzip ratios
// are realistic.
func (f *fixture) generateValues(index, size int) object {
	random := rand.New(rand.NewPCG(f.seed, uint64(index)))
	pickWord := func() string { return words[random.IntN(len(words))] }
	values := object{}
	for size > 0 {
		section := object{
			pickWord(): random.IntN(100000),
			pickWord(): random.IntN(2) == 0,
			pickWord(): fmt.Sprintf("%s-%x.%s.example.com", pickWord(), random.Uint32(), pickWord()),
			pickWord(): []any{pickWord(), fmt.Sprintf("%dMi", random.IntN(4096))},
			pickWord(): object{
				pickWord(): fmt.Sprintf("%s %s %x", pickWord(), pickWord(), random.Uint64()),
				pickWord(): random.IntN(100),
			},
		}
		name := fmt.Sprint(pickWord(), len(values))
		values[name] = section
		size -= len(name) + len(must(json.Marshal(section))) + len(`"":,`)
	}
	return values
}

// buildSpec returns the example spec of the CRD named plural, overridden by fields.
func (f *fixture) buildSpec(plural string, fields object) object {
	spec := maps.Clone(f.examples[plural])
	maps.Copy(spec, fields)
	return spec
}

func buildManifest(plural, name string, spec object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: object{
		"apiVersion": groupVersion.String(), "kind": kinds[plural], "metadata": object{"name": name}, "spec": spec,
	}}
}

func formatInstanceName(index int) string { return fmt.Sprintf("gitlab-%d", index) }

func (f *fixture) getResourceClient(namespace, plural string) dynamic.ResourceInterface {
	return f.Dynamic.Resource(groupVersion.WithResource(plural)).Namespace(namespace)
}

func (f *fixture) createObject(namespace, plural string, obj *unstructured.Unstructured) {
	must(f.getResourceClient(namespace, plural).Create(context.Background(), obj, metav1.CreateOptions{}))
}

func (f *fixture) createNamespace(name string) {
	namespace := &corev1.Namespace{Name: name}
	must(f.Client.CoreV1().Namespaces().Create(context.Background(), namespace, metav1.CreateOptions{}))
}

// createInstance creates the instance with index. An odd index adds the last-applied-configuration annotation of
// kubectl apply.
func (f *fixture) createInstance(namespace string, index int) {
	spec := f.buildSpec(instances, object{"chart": object{"values": f.generateValues(index, valuesSize)}})
	obj := buildManifest(instances, formatInstanceName(index), spec)
	if index%2 == 1 {
		obj.SetAnnotations(map[string]string{corev1.LastAppliedConfigAnnotation: string(must(obj.MarshalJSON()))})
	}
	f.createObject(namespace, instances, obj)
}

// ensureInstances creates instances until namespace contains count of them, and returns namespace.
func (f *fixture) ensureInstances(namespace string, count int) string {
	if f.instanceCounts[namespace] == 0 {
		f.createNamespace(namespace)
	}
	if count-f.instanceCounts[namespace] > 1000 {
		fmt.Fprintf(os.Stderr, "Creating %d instances...\n", count)
	}
	runConcurrently(f.instanceCounts[namespace], count, writerCount, func(i int) { f.createInstance(namespace, i) })
	f.instanceCounts[namespace] = max(count, f.instanceCounts[namespace])
	return namespace
}

func (f *fixture) createSecret(namespace, name, key string) {
	secret := &corev1.Secret{Name: name, StringData: map[string]string{key: "bench"}}
	must(f.Client.CoreV1().Secrets(namespace).Create(context.Background(), secret, metav1.CreateOptions{}))
}

func (f *fixture) createAddOns(namespace, instance string) {
	owner := object{"name": instance}
	siphonSpec := f.buildSpec(siphons, object{"gitlabRef": owner})
	orbitSpec := f.buildSpec(orbits, object{"gitlabRef": owner, "siphonRef": object{"name": instance + "-siphon"}})
	f.createObject(namespace, siphons, buildManifest(siphons, instance+"-siphon", siphonSpec))
	f.createObject(namespace, orbits, buildManifest(orbits, instance+"-orbit", orbitSpec))
}

// findSecretKeys maps the name of each Secret that value references to the referenced key.
func findSecretKeys(value any) map[string]string {
	fields, _ := value.(object)
	if key, isReference := fields["key"].(string); isReference {
		return map[string]string{fields["name"].(string): key}
	}
	keys := map[string]string{}
	for _, field := range fields {
		maps.Copy(keys, findSecretKeys(field))
	}
	return keys
}

// listExampleSecrets returns the names and keys of the Secrets that the example specs reference.
func (f *fixture) listExampleSecrets() map[string]string {
	return findSecretKeys(
		object{instances: f.examples[instances], siphons: f.examples[siphons], orbits: f.examples[orbits]},
	)
}

// ensureBaseNamespace creates a namespace with ten instances and returns its name. The first instance has both add-ons
// and all referenced Secrets.
func (f *fixture) ensureBaseNamespace() string {
	const namespace = "complete"
	if f.instanceCounts[namespace] == 0 {
		f.createAddOns(f.ensureInstances(namespace, 10), firstInstance)
		for name, key := range f.listExampleSecrets() {
			f.createSecret(namespace, name, key)
		}
	}
	return namespace
}
