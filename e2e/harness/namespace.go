package harness

import (
	"context"
	"path"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/dynamic"
)

// Namespace reads and writes the cluster directly, without Bridge, as kubectl or the Operator does.
type Namespace struct {
	Name    string
	cluster *Cluster
}

// CreateNamespace creates a namespace with a random name.
func (c *Cluster) CreateNamespace() *Namespace {
	GinkgoHelper()
	return c.CreateNamedNamespace("team-" + rand.String(6))
}

// CreateNamedNamespace creates the namespace name. Cleanup deletes it with its instances and add-ons.
func (c *Cluster) CreateNamedNamespace(name string) *Namespace {
	GinkgoHelper()
	namespace := &corev1.Namespace{Name: name}
	Must(c.Client.CoreV1().Namespaces().Create(context.Background(), namespace, metav1.CreateOptions{}))
	return c.AdoptNamespace(name)
}

// AdoptNamespace wraps the existing namespace name, and registers the same cleanup as CreateNamedNamespace.
func (c *Cluster) AdoptNamespace(name string) *Namespace {
	adopted := &Namespace{Name: name, cluster: c}
	DeferCleanup(adopted.finalizeNamespace)
	return adopted
}

// finalizeNamespace deletes the namespace and its objects, because envtest runs no namespace controller.
func (n *Namespace) finalizeNamespace() {
	RunConcurrently(len(Kinds), func(i int) bool {
		for _, item := range n.cluster.listMetadata(Kinds[i].GetResource(), n.Name) {
			if item.DeletionTimestamp == nil {
				n.DeleteObject(Kinds[i], item.Name)
			}
			if len(item.Finalizers) > 0 {
				n.RemoveFinalizers(Kinds[i], item.Name)
			}
		}
		return true
	})
	n.StartTermination()
	namespaces := n.cluster.Client.CoreV1().Namespaces()
	namespace := Must(namespaces.Get(context.Background(), n.Name, metav1.GetOptions{}))
	namespace.Spec.Finalizers = nil
	Must(namespaces.Finalize(context.Background(), namespace, metav1.UpdateOptions{}))
}

// StartTermination deletes the namespace, which then stays in the phase Terminating.
func (n *Namespace) StartTermination() {
	GinkgoHelper()
	Expect(n.cluster.Client.CoreV1().Namespaces().Delete(context.Background(), n.Name, metav1.DeleteOptions{})).
		To(Succeed())
}

// BuildPath returns a path of Bridge's API in the namespace, such as BuildPath("gitlabs/main/siphon").
func (n *Namespace) BuildPath(elements ...string) string {
	return path.Join("/api/v1/namespaces", n.Name, path.Join(elements...))
}

// GetResourceClient returns the admin's client for a kind in the namespace.
func (n *Namespace) GetResourceClient(kind Kind) dynamic.ResourceInterface {
	return n.cluster.Dynamic.Resource(kind.GetResource()).Namespace(n.Name)
}

// BuildManifest returns the manifest of an object in the namespace. A nil spec is omitted.
func (n *Namespace) BuildManifest(kind Kind, name string, spec Object) Object {
	manifest := Object{
		"apiVersion": kind.GetResource().GroupVersion().String(), "kind": kind.Name,
		"metadata": Object{"name": name, "namespace": n.Name},
	}
	if spec == nil {
		return manifest
	}
	return manifest.With("spec", spec)
}

// CreateObject creates an object, and returns it as stored.
func (n *Namespace) CreateObject(kind Kind, name string, spec Object) Object {
	GinkgoHelper()
	object := &unstructured.Unstructured{Object: toObject(n.BuildManifest(kind, name, spec))}
	return Must(n.GetResourceClient(kind).
		Create(context.Background(), object, metav1.CreateOptions{FieldValidation: "Strict"})).Object
}

// GetObject returns the stored object, or nil if it does not exist.
func (n *Namespace) GetObject(kind Kind, name string) Object {
	GinkgoHelper()
	object, err := n.GetResourceClient(kind).Get(context.Background(), name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	}
	return Must(object, err).Object
}

// ListNames lists the objects of a kind.
func (n *Namespace) ListNames(kind Kind) []string {
	names := []string{}
	for _, item := range n.cluster.listMetadata(kind.GetResource(), n.Name) {
		names = append(names, item.Name)
	}
	return names
}

// SetField merges a value into an object at a path, such as "spec.domain"; nil removes the field.
func (n *Namespace) SetField(kind Kind, name, path string, value any) Object {
	GinkgoHelper()
	return n.applyMergePatch(kind, name, Object{}.With(path, value))
}

// SetStatus merges fields into an object's status.
func (n *Namespace) SetStatus(kind Kind, name string, status Object) Object {
	GinkgoHelper()
	return n.applyMergePatch(kind, name, Object{"status": status}, "status")
}

func (n *Namespace) applyMergePatch(kind Kind, name string, patch Object, subresource ...string) Object {
	GinkgoHelper()
	options := metav1.PatchOptions{FieldValidation: "Strict"}
	return Must(n.GetResourceClient(kind).
		Patch(context.Background(), name, types.MergePatchType, []byte(EncodeJSON(patch)), options, subresource...)).Object
}

// DeleteObject deletes an object.
func (n *Namespace) DeleteObject(kind Kind, name string) {
	GinkgoHelper()
	Expect(n.GetResourceClient(kind).Delete(context.Background(), name, metav1.DeleteOptions{})).To(Succeed())
}

// AddFinalizer adds a finalizer to the object, so that a delete only sets its deletionTimestamp.
func (n *Namespace) AddFinalizer(kind Kind, name string) {
	GinkgoHelper()
	n.SetField(kind, name, "metadata.finalizers", []string{"example.com/hold"})
}

// RemoveFinalizers removes an object's finalizers.
func (n *Namespace) RemoveFinalizers(kind Kind, name string) {
	GinkgoHelper()
	n.SetField(kind, name, "metadata.finalizers", nil)
}

// StartDeletion adds a finalizer and deletes the object, which then remains with a deletionTimestamp.
func (n *Namespace) StartDeletion(kind Kind, name string) {
	GinkgoHelper()
	n.AddFinalizer(kind, name)
	n.DeleteObject(kind, name)
}

// CreateSecret creates a Secret.
func (n *Namespace) CreateSecret(name string, data map[string]string) {
	GinkgoHelper()
	secret := &corev1.Secret{Name: name, StringData: data}
	Must(n.cluster.Client.CoreV1().Secrets(n.Name).Create(context.Background(), secret, metav1.CreateOptions{}))
}
