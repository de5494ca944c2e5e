package fakeoperator

import (
	"errors"
	"fmt"
	"slices"
	"unicode"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const applyFailed = "ApplyFailed"

// applyWorkloads writes the workloads that differ from the stored ones. If one is rejected, it reports ApplyFailed
// with the given phase and returns false.
func (p *reconcilePass) applyWorkloads(phase string, workloads ...client.Object) bool {
	if err := p.upsertWorkloads(workloads); err != nil {
		return p.reportBlocked(phase, available, applyFailed, fmt.Sprintf("An object cannot be applied: %v", err))
	}
	return true
}

// upsertWorkloads returns the first rejection, simulated or real, and writes no workload after it.
func (p *reconcilePass) upsertWorkloads(workloads []client.Object) error {
	if p.hasBehavior(FailApply) {
		return errors.New(`admission webhook "policy.example.com" denied the request: ` +
			"images must come from an approved registry")
	}
	if p.resource == Instances && unicode.IsDigit(rune(p.GetName()[0])) {
		serviceName := p.GetName() + "-webservice-default"
		return apierrors.NewInvalid(schema.GroupKind{Kind: "Service"}, serviceName, field.ErrorList{
			field.Invalid(field.NewPath("metadata", "name"), serviceName, validation.IsDNS1035Label(serviceName)[0]),
		})
	}
	for _, workload := range workloads {
		if err := p.upsertWorkload(workload); err != nil {
			return err
		}
	}
	return nil
}

// upsertWorkload creates or updates workload. It returns only Invalid and Forbidden errors, and records others in
// p.err.
func (p *reconcilePass) upsertWorkload(workload client.Object) error {
	checksum := computeDigest(10, workload)
	stored := p.workloads[getObjectKey(workload)]
	if _, isJob := stored.(*batchv1.Job); isJob {
		return nil // The template of a Job is immutable.
	}
	if stored != nil && stored.GetAnnotations()[checksumAnnotation] == checksum {
		return nil
	}
	workload = workload.DeepCopyObject().(client.Object)
	workload.GetAnnotations()[checksumAnnotation] = checksum
	var err error
	if stored == nil {
		err = p.client.Create(p.ctx, workload)
	} else {
		workload.SetResourceVersion(stored.GetResourceVersion())
		err = p.client.Update(p.ctx, workload)
	}
	if apierrors.IsInvalid(err) || apierrors.IsForbidden(err) {
		return err
	}
	// The copy has no status and so counts as not ready, which is also correct after a failed write.
	p.workloads[getObjectKey(workload)] = workload
	p.recordWrite(err)
	return nil
}

// pruneWorkloads deletes the stored workloads that are not in desired, except Jobs, which record earlier attempts.
func (p *reconcilePass) pruneWorkloads(desired []client.Object) {
	for key, stored := range p.workloads {
		isDesired := slices.ContainsFunc(desired, func(workload client.Object) bool { return getObjectKey(workload) == key })
		if key.kind != "Job" && !isDesired {
			p.deleteObject(stored)
		}
	}
}

// deleteSupersededJobs deletes the other Jobs that have the same app label as job.
func (p *reconcilePass) deleteSupersededJobs(job *batchv1.Job) {
	for key, stored := range p.workloads {
		isOtherJob := key.kind == "Job" && key.name != job.Name
		if isOtherJob && stored.GetLabels()["app"] == job.Labels["app"] {
			p.deleteObject(stored)
		}
	}
}

// findUnreadyWorkload returns "Kind name" of the first workload that is not ready, or "" if all are ready.
func (p *reconcilePass) findUnreadyWorkload(workloads []client.Object) string {
	for _, workload := range workloads {
		key := getObjectKey(workload)
		if !isWorkloadReady(p.workloads[key]) {
			return key.kind + " " + key.name
		}
	}
	return ""
}

func isWorkloadReady(workload client.Object) bool {
	switch workload := workload.(type) {
	case *appsv1.Deployment:
		return workload.Status.ObservedGeneration == workload.Generation &&
			workload.Status.ReadyReplicas == *workload.Spec.Replicas &&
			workload.Status.UnavailableReplicas == 0
	case *appsv1.StatefulSet:
		return workload.Status.ObservedGeneration == workload.Generation &&
			workload.Status.ReadyReplicas == *workload.Spec.Replicas
	case *batchv1.Job:
		return workload.Status.Succeeded > 0
	}
	return workload != nil
}
