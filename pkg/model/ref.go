package model

import (
	"fmt"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
)

// ObjectRef names an object or, without a name, all of a kind. Without a namespace it is cluster-wide.
type ObjectRef struct {
	Kind *kind.Kind
	kind.ObjectKey
}

// NewObjectRef returns the reference to one object.
func NewObjectRef(k *kind.Kind, namespace, name string) ObjectRef {
	return ObjectRef{Kind: k, Namespace: namespace, Name: name}
}

// BuildKubeRef returns the reference in the form that the API server client takes.
func (r ObjectRef) BuildKubeRef() kube.Ref {
	return kube.Ref{Resource: r.Kind.GetResource(), ObjectKey: r.ObjectKey}
}

// String returns the object's name for a message, such as: the Siphon "cdc".
func (r ObjectRef) String() string {
	return fmt.Sprintf("the %s %q", r.Kind.Noun, r.Name)
}

// NewNotFoundError returns the 404 for this object.
func (r ObjectRef) NewNotFoundError() error {
	return problem.New(problem.NotFound, "there is no %s %q in the namespace %q", r.Kind.Noun, r.Name, r.Namespace)
}
