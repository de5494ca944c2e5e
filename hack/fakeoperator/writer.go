package fakeoperator

import (
	"context"
	"errors"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// checksumAnnotation marks an object that the fake Operator created, and contains the checksum of its last write.
const checksumAnnotation = "fakeoperator.example.com/checksum"

// writer performs the writes of one goroutine in a pass, and accumulates their errors in err.
type writer struct {
	*Operator
	*clusterSnapshot
	ctx context.Context
	err error
}

// recordWrite records err, the result of a write, and reports whether the write succeeded. Errors caused by a
// concurrent change are ignored, because the next pass reads the new state.
func (w *writer) recordWrite(err error) bool {
	w.hasWrites.Store(true)
	isConcurrentChange := apierrors.IsConflict(err) ||
		apierrors.IsNotFound(err) ||
		apierrors.IsAlreadyExists(err) ||
		apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause)
	if !isConcurrentChange {
		w.err = errors.Join(w.err, err)
	}
	return err == nil
}

func (w *writer) createObject(obj client.Object) bool {
	return w.recordWrite(w.client.Create(w.ctx, obj))
}

func (w *writer) updateStatus(obj client.Object) bool {
	return w.recordWrite(w.client.Status().Update(w.ctx, obj))
}

// deleteObject deletes obj and its dependents immediately, because the cluster has no garbage collector or kubelet.
func (w *writer) deleteObject(obj client.Object) {
	for _, dependent := range w.dependents[obj.GetUID()] {
		w.deleteObject(dependent)
	}
	propagation := client.PropagationPolicy(metav1.DeletePropagationBackground)
	w.recordWrite(w.client.Delete(w.ctx, obj, client.GracePeriodSeconds(0), propagation))
}

// collectGarbage deletes objects whose owner no longer exists, such as the workloads of an Orbit, which has no
// finalizer.
func (w *writer) collectGarbage() {
	existingUIDs := map[types.UID]bool{"": true}
	for _, obj := range w.objects {
		existingUIDs[obj.GetUID()] = true
	}
	for _, dependents := range w.dependents {
		for _, dependent := range dependents {
			existingUIDs[dependent.GetUID()] = true
		}
	}
	for owner, dependents := range w.dependents {
		for _, dependent := range dependents {
			if !existingUIDs[owner] {
				w.deleteObject(dependent)
			}
		}
	}
}

// getGroupVersionKind also supports typed objects, which the client returns with an empty TypeMeta.
func (w *writer) getGroupVersionKind(obj client.Object) schema.GroupVersionKind {
	// All types in use are registered in the scheme.
	kind, _ := apiutil.GVKForObject(obj, w.client.Scheme())
	return kind
}

// buildOwnedMetadata returns the metadata of an object that has owner as its controller.
func (w *writer) buildOwnedMetadata(owner client.Object, name string, labels map[string]string) metav1.ObjectMeta {
	return metav1.ObjectMeta{
		Name: name, Namespace: owner.GetNamespace(), Labels: labels, Annotations: map[string]string{checksumAnnotation: ""},
		OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(owner, w.getGroupVersionKind(owner))},
	}
}

func getObjectKey(obj client.Object) objectKey {
	return objectKey{reflect.TypeOf(obj).Elem().Name(), obj.GetNamespace(), obj.GetName()}
}

func getControllerUID(obj client.Object) types.UID {
	if owner := metav1.GetControllerOfNoCopy(obj); owner != nil {
		return owner.UID
	}
	return ""
}
