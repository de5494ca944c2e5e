package status

import (
	"context"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/store"
)

// Summary is the health and version of an instance and its add-ons, without their specs.
type Summary struct {
	Namespace string        `json:"namespace"`
	Name      string        `json:"name"`
	Labels    jsonvalue.Map `json:"labels,omitempty"`
	// Info is nil if the instance was deleted and its add-ons remain.
	Info   *model.Info    `json:"info,omitempty"`
	Addons []AddonSummary `json:"addons"`
	// ForbiddenKinds names the kinds of add-ons that the user may not list.
	ForbiddenKinds []string `json:"unread,omitempty"`
}

// AddonSummary is the health of one add-on.
type AddonSummary struct {
	Kind string     `json:"kind"`
	Name string     `json:"name"`
	Info model.Info `json:"info"`
}

// SummaryList has the summaries of the instances in a scope.
type SummaryList struct {
	Items []Summary `json:"items"`
	// Partial is set if a scope of all namespaces covered only those in which the user may list instances.
	Partial bool `json:"partial,omitzero"`
}

// ListSummaries takes one round of requests, with one list of each kind (R2).
func (r *Reporter) ListSummaries(ctx context.Context, scope store.Scope) (*SummaryList, error) {
	overview, err := r.store.GetOverview(ctx, scope)
	if err != nil {
		return nil, err
	}
	list := &SummaryList{Items: []Summary{}, Partial: overview.IsPartial && len(scope.Namespaces) == 0}
	for _, installation := range overview.Items {
		list.Items = append(list.Items, buildSummary(installation))
	}
	return list, nil
}

func buildSummary(installation *model.Installation) Summary {
	summary := Summary{Namespace: installation.Namespace, Name: installation.Name, Addons: []AddonSummary{}}
	if instance := installation.GetObject(kind.Instance); instance != nil {
		summary.Labels = instance.GetLabels()
		summary.Info = &instance.Info
	}
	for _, addonKind := range kind.Addons {
		for _, addon := range installation.ListByKind(addonKind) {
			summary.Addons = append(summary.Addons, AddonSummary{Kind: addonKind.Name, Name: addon.Name, Info: addon.Info})
		}
		if installation.FindForbiddenError(addonKind) != nil {
			summary.ForbiddenKinds = append(summary.ForbiddenKinds, addonKind.Name)
		}
	}
	return summary
}
