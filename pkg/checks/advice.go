package checks

import (
	"context"
	"reflect"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// evaluateAdvice runs the rules of package advice on the specs, with the claims of the user's other instances (F10).
func (c *Checker) evaluateAdvice(ctx context.Context, subject input) ([]finding.Finding, error) {
	installation, stored := subject.installation, subject.storedInstance
	entry := installation.Schemas.Kinds[kind.Instance]
	ruleInput := advice.Installation{
		Namespace:         installation.Namespace,
		Name:              installation.Name,
		Specs:             map[*kind.Kind]jsonvalue.Map{},
		SpecsAreDefaulted: true,
		Schema:            entry.Schema,
		SchemaIsGuessed:   entry.State == catalog.Unpublished,
		IsNew:             stored == nil,
	}
	var kinds []*kind.Kind
	for _, object := range installation.ListPreferred() {
		ruleInput.Specs[object.Kind] = object.GetSpec()
		kinds = append(kinds, object.Kind)
	}
	if stored != nil {
		ruleInput.Running = *stored.Info.Version
	}
	if stored != nil && stored.Info.Health.State == health.Progressing {
		storedSpec := entry.ApplyDefaults(stored.GetSpec())
		desiredSpec := entry.ApplyDefaults(ruleInput.Specs[kind.Instance])
		if !reflect.DeepEqual(storedSpec, desiredSpec) {
			ruleInput.EditedWhileUpgradingTo = stored.Info.Health.Target
		}
	}
	claims, err := c.claims.findClaims(ctx, installation.Namespace, kinds)
	if err != nil {
		return nil, err
	}
	ruleInput.Claims = claims
	return advice.EvaluateRules(ruleInput), nil
}
