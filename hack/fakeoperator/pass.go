package fakeoperator

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// reconcilePass reconciles one instance or add-on once. It mutates only its own copies, because other goroutines read
// the clusterSnapshot concurrently.
type reconcilePass struct {
	writer
	*object
	original *object
	// workloads contains the workloads that the object owns, and the hook Jobs of an instance.
	workloads map[objectKey]client.Object
}

func (o *Operator) newPass(ctx context.Context, snapshot *clusterSnapshot, original *object) *reconcilePass {
	p := &reconcilePass{
		Operator:        o,
		clusterSnapshot: snapshot,
		ctx:             ctx,
		object: newObject(
			original.resource,
			original.DeepCopy(),
		),
		original:  original,
		workloads: map[objectKey]client.Object{},
	}
	for _, workload := range slices.Concat(snapshot.dependents[original.GetUID()], snapshot.dependents[""]) {
		isHook := original.resource == Instances &&
			workload.GetNamespace() == original.GetNamespace() &&
			workload.GetLabels()[releaseNameLabel] == original.GetName()
		if isHook || getControllerUID(workload) != "" {
			p.workloads[getObjectKey(workload)] = workload.DeepCopyObject().(client.Object)
		}
	}
	return p
}

func (p *reconcilePass) reconcileObject() error {
	if p.GetDeletionTimestamp() != nil {
		p.finalizeObject()
		return p.err
	}
	if p.resource != Orbits && !slices.Contains(p.GetFinalizers(), p.getFinalizerName()) {
		if !p.saveFinalizers(append(p.GetFinalizers(), p.getFinalizerName())) {
			return p.err
		}
	}
	p.runControllers()
	switch p.resource {
	case Instances:
		p.reconcileInstance()
	case Siphons:
		p.reconcileSiphon()
	case Orbits:
		p.reconcileOrbit()
	}
	p.saveStatus()
	return p.err
}

func (p *reconcilePass) getFinalizerName() string {
	return strings.ToLower(p.GetKind()) + ".apps.gitlab.com/finalizer"
}

// finalizeObject deletes the owned workloads in one pass and removes the finalizer in the next. Hook Jobs have no owner
// and are not deleted.
func (p *reconcilePass) finalizeObject() {
	owned := p.dependents[p.GetUID()]
	for _, workload := range owned {
		p.deleteObject(workload)
	}
	i := slices.Index(p.GetFinalizers(), p.getFinalizerName())
	if i >= 0 && len(owned) == 0 {
		p.saveFinalizers(slices.Delete(p.GetFinalizers(), i, i+1))
	}
}

func (p *reconcilePass) getResourceClient() dynamic.ResourceInterface {
	return p.dynamic.Resource(p.resource).Namespace(p.GetNamespace())
}

func (p *reconcilePass) saveFinalizers(finalizers []string) bool {
	p.SetFinalizers(finalizers)
	saved, err := p.getResourceClient().Update(p.ctx, p.Unstructured, metav1.UpdateOptions{})
	if err == nil {
		p.Unstructured = saved
	}
	return p.recordWrite(err)
}

func (p *reconcilePass) saveStatus() {
	// After a failed write, the status could report a change that was not applied.
	if p.err != nil || equality.Semantic.DeepEqual(p.status, p.original.status) {
		return
	}
	p.Object["status"], p.err = runtime.DefaultUnstructuredConverter.ToUnstructured(&p.status)
	if p.err != nil {
		return
	}
	_, err := p.getResourceClient().UpdateStatus(p.ctx, p.Unstructured, metav1.UpdateOptions{})
	if p.recordWrite(err) {
		p.recordConditionEvents()
	}
}
