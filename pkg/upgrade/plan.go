package upgrade

import (
	"errors"
	"fmt"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/version"
)

// Plan has an item for each instance, sorted by namespace and name.
type Plan struct {
	Items []api.RolloutItem `json:"items"`
	// IsPartial is true if a scope of all namespaces covered only those in which the user may list instances.
	IsPartial bool `json:"-"`

	target            string
	hasNamedInstances bool
}

// CountItems returns the number of items that have action.
func (p *Plan) CountItems(action api.RolloutAction) (count int) {
	for _, item := range p.Items {
		if item.Action == action {
			count++
		}
	}
	return count
}

// CheckCompleteness returns an error if an instance would not reach the target even if every planned upgrade succeeded.
// allowSkipped accepts skipped instances, unless they were named in the request or every instance is skipped.
func (p *Plan) CheckCompleteness(allowSkipped bool) error {
	if blocked, exists := p.findFirstItem(api.ActionBlocked); exists {
		return fmt.Errorf("%s blocks the rollout. %s. Fix the instance, or exclude it", blocked.ObjectKey, blocked.Reason)
	}
	for _, item := range p.Items {
		if p.hasNamedInstances && item.Action == api.ActionSkip {
			return fmt.Errorf("%s was named, but is skipped. %s", item.ObjectKey, item.Reason)
		}
		if item.MissesTarget {
			return fmt.Errorf("%s does not reach %s. %s", item.ObjectKey, p.target, item.Reason)
		}
	}
	skippedCount := p.CountItems(api.ActionSkip)
	if skippedCount == len(p.Items) {
		return errors.New("every instance is skipped")
	}
	// Without this check, a mistyped or unreleased version could succeed.
	hasTargetVersion := func(item api.RolloutItem) bool { return item.From == p.target || item.To == p.target }
	if version.IsValid(p.target) && !slices.ContainsFunc(p.Items, hasTargetVersion) {
		return fmt.Errorf("no instance runs %s or has it among its available versions", p.target)
	}
	if skipped, exists := p.findFirstItem(api.ActionSkip); exists && !allowSkipped {
		return fmt.Errorf("the plan skips %d of %d instances, starting with %s. If that is expected, pass --allow-skipped",
			skippedCount, len(p.Items), skipped.ObjectKey)
	}
	return nil
}

func (p *Plan) findFirstItem(action api.RolloutAction) (item api.RolloutItem, exists bool) {
	for _, item := range p.Items {
		if item.Action == action {
			return item, true
		}
	}
	return api.RolloutItem{}, false
}
