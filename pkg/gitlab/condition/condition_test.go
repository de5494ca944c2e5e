package condition_test

import (
	"maps"
	"testing"

	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
)

func TestParseConditions(t *testing.T) {
	for status, expected := range map[string]condition.Set{
		`phase: Running`:   {},
		`conditions: none`: {},
		`conditions: [{type: A, status: "True", reason: B, message: C, lastTransitionTime: D, observedGeneration: 2}]`: {
			"A": {Type: "A", Status: "True", Reason: "B", Message: "C", LastTransitionTime: "D", ObservedGeneration: 2},
		},
		`conditions: [{type: A, status: true, observedGeneration: two}]`:  {"A": {Type: "A"}},
		`conditions: [{type: A, reason: First}, {type: A, reason: Last}]`: {"A": {Type: "A", Reason: "Last"}},
	} {
		if actual := condition.ParseConditions(jsonvaluetest.ParseMap(t, status)); !maps.Equal(actual, expected) {
			t.Errorf("%s: conditions are %+v, expected %+v", status, actual, expected)
		}
	}
}

func TestUnknownAndMissingConditionsAreNeitherTrueNorFalse(t *testing.T) {
	for _, status := range []string{"Unknown", ""} {
		c := condition.Condition{Status: status}
		if c.IsTrue() || c.IsFalse() {
			t.Errorf("status %q: IsTrue is %t and IsFalse is %t, expected false", status, c.IsTrue(), c.IsFalse())
		}
	}
}

func TestHasDecidingType(t *testing.T) {
	for status, expected := range map[string]bool{
		`conditions: [{type: Available, status: Unknown}]`:            true,
		`conditions: [{type: Available}]`:                             false,
		`conditions: [{type: UpgradeVersionsListed, status: "True"}]`: false,
	} {
		if actual := condition.ParseConditions(jsonvaluetest.ParseMap(t, status)).HasDecidingType(); actual != expected {
			t.Errorf("%s: HasDecidingType is %t, expected %t", status, actual, expected)
		}
	}
}

func TestGetReconcileState(t *testing.T) {
	const generation = 2
	for conditions, expected := range map[string]string{
		`[]`:                                 condition.Never,
		`[{type: A}]`:                        condition.Stale,
		`[{type: A, observedGeneration: 1}]`: condition.Stale,
		`[{type: A, observedGeneration: 3}]`: condition.Current,
		`[{type: A, observedGeneration: 1}, {type: B, observedGeneration: 2}]`: condition.Current,
	} {
		status := jsonvaluetest.ParseMap(t, "conditions: "+conditions)
		if actual := condition.GetReconcileState(status, generation); actual != expected {
			t.Errorf("%s: state is %q, expected %q", conditions, actual, expected)
		}
	}
}
