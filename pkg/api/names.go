package api

import (
	"k8s.io/apimachinery/pkg/util/validation"
)

const alphanumericEndsRule = "start and end with a letter or digit"

// The error messages for a name that IsValidName or IsValidNamespace rejects.
const (
	NameRule = "must be lowercase letters, digits, '-' and '.', " + alphanumericEndsRule +
		", and be at most 253 characters long"
	NamespaceRule = "must be lowercase letters, digits and '-', " + alphanumericEndsRule +
		", and be at most 63 characters long"
)

// IsValidName reports whether name is a DNS subdomain, as the name of an object has to be.
func IsValidName(name string) bool {
	return len(validation.IsDNS1123Subdomain(name)) == 0
}

// IsValidNamespace reports whether name is a DNS label, as the name of a namespace has to be.
func IsValidNamespace(name string) bool {
	return len(validation.IsDNS1123Label(name)) == 0
}
