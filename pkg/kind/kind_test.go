package kind_test

import (
	"fmt"
	"slices"
	"testing"

	"kubectl-bridge/pkg/kind"
)

// The order of writes depends on the order of kind.All, which the compiler cannot check.
func TestEachAddonIsCompleteAndFollowsItsPrerequisite(t *testing.T) {
	for _, k := range kind.Addons {
		if slices.Contains([]string{k.Name, k.Plural, k.Noun, k.Slug, k.Schema, k.Link}, "") || k.MaxNameLength == 0 {
			t.Errorf("%+v has an empty field", k)
		}
		if k.Prerequisite == nil {
			continue
		}
		if slices.Index(kind.All, k.Prerequisite) > slices.Index(kind.All, k) {
			t.Errorf("%s precedes its prerequisite %s in kind.All", k.Name, k.Prerequisite.Name)
		}
		if !slices.Contains(k.ListLinkTargets(), k.Prerequisite) {
			t.Errorf("the link targets of %s lack its prerequisite %s", k.Name, k.Prerequisite.Name)
		}
		if !slices.Contains(k.Prerequisite.ListDependents(), k) {
			t.Errorf("the dependents of %s lack %s", k.Prerequisite.Name, k.Name)
		}
	}
}

func TestCompareKeysOrdersByNamespaceThenName(t *testing.T) {
	keys := []kind.ObjectKey{{Namespace: "a-b", Name: "a"}, {Namespace: "a", Name: "z"}, {Namespace: "a", Name: "b"}}
	slices.SortFunc(keys, kind.CompareKeys)
	const expected = "[a/b a/z a-b/a]"
	if actual := fmt.Sprint(keys); actual != expected {
		t.Errorf("sorted keys are %s, expected %s", actual, expected)
	}
}
