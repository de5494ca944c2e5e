package kube

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	selfSubjectReviews       = authenticationv1.SchemeGroupVersion.WithResource("selfsubjectreviews")
	selfSubjectAccessReviews = authorizationv1.SchemeGroupVersion.WithResource("selfsubjectaccessreviews")
)

// User is the identity that the API server authenticated.
type User struct {
	Name   string   `json:"name"`
	Groups []string `json:"groups"`
}

// GetCurrentUser returns the client's identity, from a SelfSubjectReview.
func (c *Client) GetCurrentUser(ctx context.Context) (*User, error) {
	review := &authenticationv1.SelfSubjectReview{Kind: "SelfSubjectReview"}
	if err := c.createReview(ctx, selfSubjectReviews, review); err != nil {
		return nil, err
	}
	return &User{Name: review.Status.UserInfo.Username, Groups: review.Status.UserInfo.Groups}, nil
}

// IsAllowed reports whether the identity may use verb on ref, according to a SelfSubjectAccessReview.
// If ref.Name is empty, the review is for the collection.
func (c *Client) IsAllowed(ctx context.Context, verb string, ref Ref) (bool, error) {
	review := &authorizationv1.SelfSubjectAccessReview{Kind: "SelfSubjectAccessReview"}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Verb:      verb,
		Group:     ref.Resource.Group,
		Resource:  ref.Resource.Resource,
		Namespace: ref.Namespace,
		Name:      ref.Name,
	}
	if err := c.createReview(ctx, selfSubjectAccessReviews, review); err != nil {
		return false, err
	}
	return review.Status.Allowed, nil
}

// createReview posts review to resource, and decodes the response into review.
// The API server does not store a review, so the call is retried like a read.
func (c *Client) createReview(ctx context.Context, resource schema.GroupVersionResource, review runtime.Object) error {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(review)
	if err != nil {
		return err
	}
	request := &unstructured.Unstructured{Object: fields}
	request.SetAPIVersion(resource.GroupVersion().String())
	call := &apiCall{Ref: Ref{Resource: resource}}
	result, err := c.requestObject(ctx, call, func(ctx context.Context) (*unstructured.Unstructured, error) {
		return call.getDynamicResource().Create(ctx, request, metav1.CreateOptions{})
	})
	if err != nil {
		return err
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(result.Object, review)
}
