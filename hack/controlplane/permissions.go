package controlplane

import (
	"context"
	"fmt"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
)

// NewRule returns an RBAC rule that allows verbs on resources of an API group.
func NewRule(group string, resources []string, verbs ...string) rbacv1.PolicyRule {
	return rbacv1.PolicyRule{APIGroups: []string{group}, Resources: resources, Verbs: verbs}
}

// GrantPermissions binds rules to user in namespace, or cluster-wide if namespace is empty. It and revoke both poll the
// authorizer for the first verb and resource of rules[0], so no other grant may include that permission.
func (p *Plane) GrantPermissions(
	user *User,
	namespace string,
	rules ...rbacv1.PolicyRule,
) (revoke func() error, err error) {
	ctx := context.Background()
	rbac := p.Client.RbacV1()
	meta := metav1.ObjectMeta{Name: "grant-" + rand.String(8)}
	role := &rbacv1.ClusterRole{ObjectMeta: meta, Rules: rules}
	if _, err := rbac.ClusterRoles().Create(ctx, role, metav1.CreateOptions{}); err != nil {
		return nil, err
	}

	subjects := []rbacv1.Subject{{APIGroup: rbacv1.GroupName, Kind: rbacv1.UserKind, Name: user.Name}}
	roleRef := rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: meta.Name}
	unbind := rbac.ClusterRoleBindings().Delete
	if namespace == "" {
		binding := &rbacv1.ClusterRoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: roleRef}
		_, err = rbac.ClusterRoleBindings().Create(ctx, binding, metav1.CreateOptions{})
	} else {
		binding := &rbacv1.RoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: roleRef}
		_, err = rbac.RoleBindings(namespace).Create(ctx, binding, metav1.CreateOptions{})
		unbind = rbac.RoleBindings(namespace).Delete
	}
	if err != nil {
		return nil, err
	}

	revoke = func() error {
		if err := unbind(ctx, meta.Name, metav1.DeleteOptions{}); err != nil {
			return err
		}
		return p.waitForAuthorization(user, namespace, rules[0], false)
	}
	return revoke, p.waitForAuthorization(user, namespace, rules[0], true)
}

func (p *Plane) waitForAuthorization(user *User, namespace string, rule rbacv1.PolicyRule, expectedAllowed bool) error {
	attributes := &authorizationv1.ResourceAttributes{
		Namespace: namespace, Group: rule.APIGroups[0], Resource: rule.Resources[0], Verb: rule.Verbs[0],
	}
	if len(rule.ResourceNames) > 0 {
		attributes.Name = rule.ResourceNames[0]
	}
	review := &authorizationv1.SubjectAccessReview{
		Spec: authorizationv1.SubjectAccessReviewSpec{User: user.Name, ResourceAttributes: attributes},
	}
	err := waitUntil(func(ctx context.Context) (bool, error) {
		response, err := p.Client.AuthorizationV1().SubjectAccessReviews().Create(ctx, review, metav1.CreateOptions{})
		return err == nil && response.Status.Allowed == expectedAllowed, err
	})
	if err != nil {
		return fmt.Errorf("waiting for the permissions of %s to change: %w", user.Name, err)
	}
	return nil
}
