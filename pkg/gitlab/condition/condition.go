// Package condition parses the status conditions that the GitLab Operator writes, and names their types and reasons.
// Operator releases differ, so a missing or malformed field parses as its zero value.
package condition

import (
	"slices"

	"kubectl-bridge/pkg/jsonvalue"
)

// The condition types that determine health.
const (
	TypeInitialized    = "Initialized"
	TypeAvailable      = "Available"
	TypeProgressing    = "Progressing"
	TypeUpgradeable    = "Upgradeable"
	TypeTablesResolved = "TablesResolved"
)

// TypeUpgradeVersionsListed is False if the Operator cannot list the available versions. It does not affect health.
const TypeUpgradeVersionsListed = "UpgradeVersionsListed"

// DecidingTypes lists the types that determine health. A type precedes those that its failure can make False.
var DecidingTypes = []string{TypeInitialized, TypeTablesResolved, TypeUpgradeable, TypeProgressing, TypeAvailable}

// The results of GetReconcileState.
const (
	// Never means that the status has no conditions.
	Never = "never"
	// Stale means that every condition is from an earlier generation.
	Stale = "stale"
	// Current means that at least one condition has observed the current generation.
	Current = "current"
)

// Condition is one entry of status.conditions.
type Condition struct {
	Type, Status, Reason, Message string
	// LastTransitionTime is not validated, and so may not be an RFC 3339 time.
	LastTransitionTime string
	ObservedGeneration int64
}

// IsTrue reports whether Status is "True".
func (c Condition) IsTrue() bool { return c.Status == "True" }

// IsFalse reports whether Status is "False". A missing or Unknown condition is neither true nor false.
func (c Condition) IsFalse() bool { return c.Status == "False" }

// Set maps each condition type to its condition.
type Set map[string]Condition

// ParseConditions returns the conditions in status. If a type occurs twice, the last entry is used.
func ParseConditions(status any) Set {
	conditions := Set{}
	for _, item := range jsonvalue.Get[[]any](status, "conditions") {
		parsed := Parse(item)
		conditions[parsed.Type] = parsed
	}
	return conditions
}

// Parse converts one item of status.conditions.
func Parse(item any) Condition {
	return Condition{
		Type:               jsonvalue.Get[string](item, "type"),
		Status:             jsonvalue.Get[string](item, "status"),
		Reason:             jsonvalue.Get[string](item, "reason"),
		Message:            jsonvalue.Get[string](item, "message"),
		LastTransitionTime: jsonvalue.Get[string](item, "lastTransitionTime"),
		ObservedGeneration: jsonvalue.Get[int64](item, "observedGeneration"),
	}
}

// SelectCurrent returns the conditions whose ObservedGeneration is at least generation. The Operator updates only the
// conditions that a reconciliation sets, so the others can stay at an earlier generation indefinitely.
func (s Set) SelectCurrent(generation int64) Set {
	current := Set{}
	for conditionType, c := range s {
		if c.ObservedGeneration >= generation {
			current[conditionType] = c
		}
	}
	return current
}

// HasType reports whether s has a condition of conditionType with a status.
func (s Set) HasType(conditionType string) bool {
	return s[conditionType].Status != ""
}

// HasDecidingType reports whether s has a condition of one of DecidingTypes.
func (s Set) HasDecidingType() bool {
	return slices.ContainsFunc(DecidingTypes, s.HasType)
}

// GetReconcileState returns Never, Stale or Current, according to whether status has observed generation.
func GetReconcileState(status any, generation int64) string {
	conditions := ParseConditions(status)
	switch {
	case len(conditions) == 0:
		return Never
	case len(conditions.SelectCurrent(generation)) == 0:
		return Stale
	}
	return Current
}
