package kube_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"

	"kubectl-bridge/pkg/kube/kubetest"
)

func TestIsAllowedSendsResourceAttributes(t *testing.T) {
	allowed := authorizationv1.ResourceAttributes{
		Verb: "get", Group: instance.Resource.Group, Resource: instance.Resource.Resource, Namespace: "team", Name: "main",
	}
	client := kubetest.NewClient(t, func(w http.ResponseWriter, r *http.Request) {
		var review authorizationv1.SelfSubjectAccessReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			t.Error(err)
			return
		}
		if review.APIVersion != "authorization.k8s.io/v1" || review.Kind != "SelfSubjectAccessReview" {
			t.Errorf("request type is %+v, expected a SelfSubjectAccessReview", review.TypeMeta)
		}
		review.Status.Allowed = *review.Spec.ResourceAttributes == allowed
		_ = json.NewEncoder(w).Encode(review)
	})
	for verb, expected := range map[string]bool{"get": true, "delete": false} {
		actual, err := client.IsAllowed(t.Context(), verb, instance)
		if err != nil || actual != expected {
			t.Errorf("IsAllowed(%q) is %t with error %v, expected %t", verb, actual, err, expected)
		}
	}
}

func TestGetCurrentUser(t *testing.T) {
	client := kubetest.NewClient(t, func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"apiVersion":"authentication.k8s.io/v1","kind":"SelfSubjectReview",
			"status":{"userInfo":{"username":"alice","groups":["admins"]}}}`)
	})
	user, err := client.GetCurrentUser(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if user.Name != "alice" || !slices.Equal(user.Groups, []string{"admins"}) {
		t.Errorf("user is %+v, expected alice in the group admins", user)
	}
}
