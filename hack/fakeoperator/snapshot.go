package fakeoperator

import (
	"context"
	"fmt"
	"sync/atomic"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// objectKey identifies an object of a built-in kind.
type objectKey struct{ kind, namespace, name string }

// configSource contains the labels and data of a Secret or a ConfigMap.
type configSource struct {
	labels, data map[string]string
}

// clusterSnapshot is the state of the cluster at the start of a pass.
type clusterSnapshot struct {
	release release
	objects []*object
	sources map[objectKey]configSource
	// revision changes whenever release, objects or sources change.
	revision string

	// dependents indexes the objects that the fake Operator created by the UID of their controller. Hook Jobs and
	// PersistentVolumeClaims have the key "".
	dependents map[types.UID][]client.Object
	hasWrites  atomic.Bool
}

// readSnapshot reads the inputs of a pass: the release, instances, add-ons, Secrets and ConfigMaps.
func (o *Operator) readSnapshot(ctx context.Context) (*clusterSnapshot, error) {
	snapshot := &clusterSnapshot{sources: map[objectKey]configSource{}, dependents: map[types.UID][]client.Object{}}
	var revisions []string
	for _, resource := range []schema.GroupVersionResource{Instances, Siphons, Orbits} {
		list, err := o.dynamic.Resource(resource).Namespace(o.options.Namespace).List(ctx, metav1.ListOptions{})
		if apierrors.IsNotFound(err) {
			continue // The kind is not served.
		}
		if err != nil {
			return nil, err
		}
		for i := range list.Items {
			snapshot.objects = append(snapshot.objects, newObject(resource, &list.Items[i]))
			revisions = append(revisions, list.Items[i].GetResourceVersion())
		}
	}
	if len(snapshot.objects) == 0 {
		return snapshot, nil
	}
	var err error
	if snapshot.release, err = o.detectRelease(ctx); err != nil {
		return nil, err
	}
	err = o.visitObjects(ctx, func(item client.Object) {
		source := configSource{labels: item.GetLabels(), data: map[string]string{}}
		switch item := item.(type) {
		case *corev1.ConfigMap:
			source.data = item.Data
		case *corev1.Secret:
			for name, value := range item.Data {
				source.data[name] = string(value)
			}
		}
		snapshot.sources[getObjectKey(item)] = source
		revisions = append(revisions, item.GetResourceVersion())
	}, &corev1.SecretList{}, &corev1.ConfigMapList{})
	snapshot.revision = fmt.Sprint(snapshot.release, revisions)
	return snapshot, err
}

// listDependents fills snapshot.dependents. It skips objects without checksumAnnotation, so that tests can create
// workloads that the fake Operator ignores.
func (o *Operator) listDependents(ctx context.Context, snapshot *clusterSnapshot) error {
	return o.visitObjects(ctx, func(item client.Object) {
		if _, isManaged := item.GetAnnotations()[checksumAnnotation]; isManaged {
			snapshot.dependents[getControllerUID(item)] = append(snapshot.dependents[getControllerUID(item)], item)
		}
	}, &appsv1.DeploymentList{}, &appsv1.StatefulSetList{}, &batchv1.JobList{}, &batchv1.CronJobList{},
		&appsv1.ReplicaSetList{}, &corev1.PodList{}, &corev1.PersistentVolumeClaimList{})
}

func (o *Operator) visitObjects(ctx context.Context, visit func(client.Object), lists ...client.ObjectList) error {
	for _, list := range lists {
		if err := o.client.List(ctx, list, client.InNamespace(o.options.Namespace)); err != nil {
			return err
		}
		err := meta.EachListItem(list, func(item runtime.Object) error {
			visit(item.(client.Object))
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// findReferencedObject returns the object of resource that referenceField (such as gitlabRef) of referrer names, or
// nil.
func (s *clusterSnapshot) findReferencedObject(
	referrer *object,
	referenceField string,
	resource schema.GroupVersionResource,
) *object {
	for _, obj := range s.objects {
		if obj.resource == resource &&
			obj.GetNamespace() == referrer.GetNamespace() &&
			obj.GetName() == referrer.getSpecString(referenceField+".name") {
			return obj
		}
	}
	return nil
}

// readConfig returns the value of dataKey for valuesFrom or versionRef. The Operator treats an object without
// configSourceLabel as not found.
func (s *clusterSnapshot) readConfig(sourceKey objectKey, dataKey string) (string, error) {
	source := s.sources[sourceKey]
	if source.labels[configSourceLabel] != "true" {
		return "", fmt.Errorf("%s %q not found", sourceKey.kind, sourceKey.name)
	}
	value, exists := source.data[dataKey]
	if !exists {
		return "", fmt.Errorf("%s %q has no key %q", sourceKey.kind, sourceKey.name, dataKey)
	}
	return value, nil
}
