package health

import (
	"maps"
	"slices"
	"strings"

	"kubectl-bridge/pkg/gitlab/condition"
	"kubectl-bridge/pkg/jsonvalue"
)

// OutdatedMessage replaces the message of a failure that predates the current spec. That message may quote a password
// that has since been removed from the spec, and that Bridge therefore cannot redact.
const OutdatedMessage = "The message is omitted: it is about an earlier spec, and may quote a password."

var (
	// valueQuotingReasons are the failures whose messages can quote the spec or the objects rendered from it.
	valueQuotingReasons = []string{
		"RenderFailed", condition.ReasonApplyFailed, condition.ReasonHooksFailed,
		"ChartPullFailed", "ValuesReferenceInvalid",
	}
	// nameOnlyReasons are those of False conditions whose messages name only workloads, Jobs and versions.
	nameOnlyReasons = []string{
		"WorkloadsNotReady", condition.ReasonUpgradeComplete, condition.ReasonMigrationsFailed,
		condition.ReasonBatchedMigrationsFailed, condition.ReasonNoUpgradePath,
	}
)

// isOutdatedFailure reports whether c may quote a spec older than generation.
func isOutdatedFailure(c condition.Condition, generation int64) bool {
	return slices.Contains(valueQuotingReasons, c.Reason) && c.ObservedGeneration < generation && generation > 1
}

// OmitOutdatedMessages returns status with OutdatedMessage in each failure that predates generation.
func OmitOutdatedMessages(status any, generation int64) any {
	return replaceMessages(status, OutdatedMessage, func(c condition.Condition) bool {
		return isOutdatedFailure(c, generation)
	})
}

// ReplaceAllMessages returns status with replacement as the message of each condition that has one.
func ReplaceAllMessages(status any, replacement string) any {
	return replaceMessages(status, replacement, func(condition.Condition) bool { return true })
}

// replaceMessages returns status with replacement as the message of each selected condition, without modifying status.
// This does not affect the State, Reason or Target of the Result, which depend on no message.
func replaceMessages(status any, replacement string, isSelected func(condition.Condition) bool) any {
	isReplaced := func(item any) bool {
		c := condition.Parse(item)
		return c.Message != "" && isSelected(c)
	}
	items := jsonvalue.Get[[]any](status, "conditions")
	if !slices.ContainsFunc(items, isReplaced) {
		return status
	}
	items = slices.Clone(items)
	for index, item := range items {
		if isReplaced(item) {
			fields := maps.Clone(jsonvalue.Get[jsonvalue.Map](item))
			fields["message"] = replacement
			items[index] = fields
		}
	}
	copied := maps.Clone(jsonvalue.Get[jsonvalue.Map](status))
	copied["conditions"] = items
	return copied
}

// IsOutdatedEvent reports whether an event of the object with this status is a failure that may predate generation.
// An event has no generation, and no field records when a value was removed from the spec. So a failure is current
// only if a condition of the current generation has its message.
func IsOutdatedEvent(reason, message string, status any, generation int64) bool {
	if message == "" || !isOutdatedFailure(condition.Condition{Reason: reason}, generation) {
		return false
	}
	for _, c := range condition.ParseConditions(status).SelectCurrent(generation) {
		if strings.Contains(c.Message, message) {
			return false
		}
	}
	return true
}

// MayQuoteAddons reports whether an instance's status has a message that can quote an add-on's settings.
// It is false for the conditions of a healthy instance, and for those of a rollout or an upgrade in progress.
func MayQuoteAddons(status any, state State) bool {
	return slices.ContainsFunc(jsonvalue.Get[[]any](status, "conditions"), func(item any) bool {
		c := condition.Parse(item)
		if c.Message == "" || c.Message == OutdatedMessage {
			return false
		}
		return state.IsBroken() || state == Unknown || !isNormalOperation(c)
	})
}

// isNormalOperation reports whether c is a condition of normal operation, whose message quotes no add-on's settings.
func isNormalOperation(c condition.Condition) bool {
	if c.Type == condition.TypeUpgradeVersionsListed || slices.Contains(nameOnlyReasons, c.Reason) {
		return true
	}
	return c.IsTrue() && c.Reason != "WaitingForAddOns"
}
