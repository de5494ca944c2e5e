package store

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/kind"
)

// Scope selects the objects of a list or a watch. The zero value selects all that the user may list.
type Scope struct {
	Namespaces []string
	// TryClusterWide makes one cluster-wide request, and lists each of Namespaces only if that is forbidden.
	TryClusterWide bool
	// LabelSelector and Name filter instances. Add-ons are not filtered: their labels and names can differ from
	// their instance's.
	LabelSelector, Name string
	// SkipRevalidation disables the revalidation of a large list, which takes a request for each changed object.
	SkipRevalidation bool
	// SkipAddonPasswords disables redactAddonPasswords, for a caller that serves no status or lists the add-ons itself.
	SkipAddonPasswords bool

	// withoutSchemas disables the background refresh of the schemas, for a list that no write will follow.
	withoutSchemas bool
}

func (s Scope) buildListOptions(k *kind.Kind) (options metav1.ListOptions) {
	if k != kind.Instance {
		return options
	}
	if s.Name != "" {
		options.FieldSelector = fields.OneTermEqualSelector("metadata.name", s.Name).String()
	}
	options.LabelSelector = s.LabelSelector
	return options
}

// ValidateSelector returns the validation message for an invalid label selector, and "" for a valid one.
func ValidateSelector(selector string) string {
	_, err := labels.Parse(selector)
	if err == nil {
		return ""
	}
	const maxCauseLength = 300
	cause := credential.Redactor{}.RedactText(err.Error())
	return fmt.Sprintf("must be a label selector, such as tier=production,team!=a: %.*s", maxCauseLength, cause)
}
