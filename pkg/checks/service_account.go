package checks

import (
	"cmp"
	"context"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
)

// checkHookServiceAccount checks that the ServiceAccount of the chart's hook Jobs exists.
func (c *Checker) checkHookServiceAccount(ctx context.Context, subject input) ([]finding.Finding, error) {
	instance := subject.installation.GetObject(kind.Instance)
	if instance == nil {
		return nil, nil
	}
	spec := instance.GetSpec()
	configured := chart.GetEffectiveValue(spec, chart.HookServiceAccountValue)
	hooksHaveSucceeded := instance.Info.Version.Running != "" && !health.IsJobFailure(instance.Info.Health.Reason, "")
	if configured.GetString() == "" && hooksHaveSucceeded {
		return nil, nil // The Operator's default works, and may differ from chart.HookServiceAccount.
	}
	name := cmp.Or(configured.GetString(), chart.HookServiceAccount)
	if !configured.IsDetermined || !api.IsValidName(name) {
		return nil, nil
	}
	if chart.GetEffectiveValue(spec, "shared-secrets.enabled").Value == false {
		return nil, nil
	}
	ref := kube.Ref{Resource: kube.ServiceAccounts, Namespace: instance.Namespace, Name: name}
	account, _, err := c.checkExists(ctx, newFinding("service-account", instance, configured.Path), "ServiceAccount", ref)
	if err != nil {
		return nil, err
	}
	if account.Result == finding.Missing {
		account = account.WithResult(finding.Warning,
			"%s The chart's hooks run under it, and fail after up to 10 minutes. Create it with the permissions of "+
				"the Operator's ServiceAccount, or set another in the chart value %s.",
			account.Message, chart.HookServiceAccountValue)
	}
	return []finding.Finding{account}, nil
}
