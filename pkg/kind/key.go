package kind

import (
	"cmp"
	"strings"
)

// ObjectKey identifies an object among those of its kind.
type ObjectKey struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// String returns "namespace/name".
func (k ObjectKey) String() string {
	return k.Namespace + "/" + k.Name
}

// CompareKeys orders keys by namespace, and then by name.
func CompareKeys(a, b ObjectKey) int {
	return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
}
