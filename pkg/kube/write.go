package kube

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"kubectl-bridge/pkg/jsonvalue"
)

const fieldManager = "kubectl-bridge"

// Write is a create, patch or delete request, which Client.Send executes.
type Write func(ctx context.Context, call *apiCall, dryRun []string) (*unstructured.Unstructured, error)

// NewCreate returns a Write that creates object.
// Strict field validation rejects an unknown field, which the API server would otherwise prune.
func NewCreate(object jsonvalue.Map) Write {
	return func(ctx context.Context, call *apiCall, dryRun []string) (*unstructured.Unstructured, error) {
		options := metav1.CreateOptions{
			DryRun:          dryRun,
			FieldManager:    fieldManager,
			FieldValidation: metav1.FieldValidationStrict,
		}
		return call.getDynamicResource().Create(ctx, &unstructured.Unstructured{Object: object}, options)
	}
}

// NewDelete returns a Write that deletes an object. A non-empty uid is a precondition.
func NewDelete(uid string) Write {
	return NewVersionedDelete(uid, "")
}

// NewVersionedDelete is NewDelete with resourceVersion as a second precondition, if it and uid are both non-empty.
func NewVersionedDelete(uid, resourceVersion string) Write {
	return func(ctx context.Context, call *apiCall, dryRun []string) (*unstructured.Unstructured, error) {
		options := metav1.DeleteOptions{DryRun: dryRun}
		if uid != "" {
			options.Preconditions = metav1.NewUIDPreconditions(uid)
			if resourceVersion != "" {
				options.Preconditions.ResourceVersion = &resourceVersion
			}
		}
		return nil, call.getDynamicResource().Delete(ctx, call.Name, options)
	}
}

// PatchOperation is one operation of a JSON patch.
type PatchOperation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

// NewPatchOperation returns a "test", "add" or "remove" operation on path. For "test", an absent field equals nil.
func NewPatchOperation(op string, value any, path ...any) PatchOperation {
	return PatchOperation{Op: op, Path: jsonvalue.Path(path).FormatPointer(), Value: value}
}

// NewJSONPatch returns a Write that applies operations. If a "test" operation fails, the error is ErrPatchTestFailed.
// Unlike an update, it does not depend on the resource version, so frequent status writes cannot make it fail.
func NewJSONPatch(operations ...PatchOperation) Write {
	return newPatch(types.JSONPatchType, operations, metav1.FieldValidationStrict)
}

// NewSpecFieldPatch returns a Write that sets spec.<field> to value on the object with uid.
// If the CRD lacks the field, nothing changes.
func NewSpecFieldPatch(uid, field string, value any) Write {
	merge := jsonvalue.Map{"metadata": jsonvalue.Map{"uid": uid}, "spec": jsonvalue.Map{field: value}}
	return newPatch(types.MergePatchType, merge, metav1.FieldValidationIgnore)
}

func newPatch(patchType types.PatchType, patch any, fieldValidation string) Write {
	return func(ctx context.Context, call *apiCall, dryRun []string) (*unstructured.Unstructured, error) {
		// A "test" operation compares encoded values, so they need the API server's escaping, which is encoding/json's.
		encoded, err := json.Marshal(patch)
		if err != nil {
			return nil, err
		}
		options := metav1.PatchOptions{DryRun: dryRun, FieldManager: fieldManager, FieldValidation: fieldValidation}
		return call.getDynamicResource().Patch(ctx, call.Name, patchType, encoded, options)
	}
}
