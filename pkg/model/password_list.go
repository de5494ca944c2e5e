package model

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"kubectl-bridge/pkg/kind"
)

// PasswordList is sorted oldest first. It is immutable, so a different pointer means that a password was added.
type PasswordList []string

// MergePasswords returns the union of the list, which may be nil, and more passwords.
func (l *PasswordList) MergePasswords(more []string) []string {
	var all []string
	if l != nil {
		all = slices.Clip(*l)
	}
	return append(all, sets.List(sets.New(more...).Delete(all...))...)
}

// PasswordLookup returns the passwords that are known for an instance and its add-ons, or nil.
type PasswordLookup func(instance kind.ObjectKey) *PasswordList
