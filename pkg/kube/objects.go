package kube

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

// Ref identifies an object or, if Name is empty, a collection. If Namespace is empty, it is cluster-wide.
type Ref struct {
	Resource schema.GroupVersionResource
	kind.ObjectKey
}

// Result is the API server's response to a request for one object. A rejected write can have Warnings too.
type Result struct {
	Object   jsonvalue.Map
	Warnings []string
}

// GetObject reads the object that ref identifies.
func (c *Client) GetObject(ctx context.Context, ref Ref) (jsonvalue.Map, error) {
	call := &apiCall{Ref: ref}
	result, err := c.requestObject(ctx, call, func(ctx context.Context) (*unstructured.Unstructured, error) {
		return call.getDynamicResource().Get(ctx, ref.Name, metav1.GetOptions{})
	})
	return result.Object, err
}

// SendWrite applies write to ref.
// Admission messages can quote the stored object, so redactor must have its credentials.
func (c *Client) SendWrite(
	ctx context.Context, ref Ref, write Write, redactor credential.Redactor, dryRun bool,
) (Result, error) {
	var dryRunOption []string
	if dryRun {
		dryRunOption = []string{metav1.DryRunAll}
	}
	call := &apiCall{Ref: ref, isWrite: !dryRun, redactor: redactor}
	return c.requestObject(ctx, call, func(ctx context.Context) (*unstructured.Unstructured, error) {
		return write(ctx, call, dryRunOption)
	})
}

// AuthorizeWrite returns the API server's 401 or 403 if the user may not patch ref or, if isCreate is true, create it.
// It sends a dry run that always fails after authorization and before admission.
func (c *Client) AuthorizeWrite(ctx context.Context, ref Ref, isCreate bool) error {
	write := NewJSONPatch(NewPatchOperation("test", "", "metadata", "name"))
	if isCreate {
		write = NewCreate(jsonvalue.Map{"apiVersion": "none", "kind": "None"})
	}
	_, err := c.SendWrite(ctx, ref, write, credential.Redactor{}, true)
	if errors.Is(err, ErrPatchTestFailed) {
		return nil
	}
	return problem.IgnoreTypes(err, problem.Invalid, problem.NotFound, problem.NamespaceNotFound, problem.NotServed)
}

// requestObject runs send as call, and returns the object and the redacted warnings of the response.
func (c *Client) requestObject(
	ctx context.Context, call *apiCall, send func(context.Context) (*unstructured.Unstructured, error),
) (Result, error) {
	var result Result
	err := c.executeCall(ctx, call, func(ctx context.Context) error {
		response, err := send(ctx)
		if response != nil {
			result.Object = response.Object
		}
		return err
	})
	// As in kubectl, a Warning header that cannot be parsed is ignored.
	warnings, _ := utilnet.ParseWarningHeaders(call.recorder.header["Warning"])
	for _, warning := range warnings {
		result.Warnings = append(result.Warnings, call.redactor.RedactText(warning.Text))
	}
	return result, err
}
