package upgrade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/backup"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// planInputs is what BuildPlan reads from the cluster.
type planInputs struct {
	instances *store.List
	// addonLists has a list for each of kind.Addons. It is nil for a kind that is forbidden or not served.
	addonLists []*store.List
	backups    *backup.Collector
	scheme     version.Scheme
}

// BuildPlan returns the plan for request.Instances or, if there are none, for all instances in scope.
// It writes nothing (R4), and sends one list request for each kind and one for CronJobs (R9).
func (s *Service) BuildPlan(ctx context.Context, request api.RolloutPlanRequest, scope store.Scope) (*Plan, error) {
	namedKeys := slices.Compact(slices.SortedFunc(slices.Values(request.Instances), kind.CompareKeys))
	if len(namedKeys) > 0 {
		scope = store.NewInstanceScope(namedKeys...)
	}
	inputs, err := s.readPlanInputs(ctx, scope)
	if err != nil {
		return nil, err
	}

	plan := &Plan{
		IsPartial:         inputs.instances.IsPartial && len(scope.Namespaces) == 0,
		target:            request.To,
		hasNamedInstances: len(namedKeys) > 0,
	}
	addonsByInstance := groupByInstance(inputs.addonLists)
	foundKeys := map[kind.ObjectKey]bool{}
	for _, instance := range inputs.instances.Items {
		key := instance.ObjectKey
		_, isNamed := slices.BinarySearchFunc(namedKeys, key, kind.CompareKeys)
		if plan.hasNamedInstances && !isNamed {
			continue
		}
		target := Target{
			Version:          cmp.Or(request.VersionOverrides[key], request.To),
			Pin:              request.Pin,
			LacksVersionList: !inputs.scheme.ListsAvailable,
		}
		plan.Items = append(plan.Items, BuildItem(instance, addonsByInstance[key], target))
		foundKeys[key] = true
	}
	if err := addBackupStatuses(ctx, plan.Items, inputs.backups); err != nil {
		return nil, err
	}
	for _, key := range namedKeys {
		if !foundKeys[key] {
			reason := DescribeMissingInstance(inputs.instances, key)
			plan.Items = append(plan.Items, api.RolloutItem{ObjectKey: key, Action: api.ActionSkip, Reason: reason})
		}
	}
	slices.SortFunc(plan.Items, func(a, b api.RolloutItem) int { return kind.CompareKeys(a.ObjectKey, b.ObjectKey) })
	return plan, nil
}

// readPlanInputs sends all its requests concurrently.
func (s *Service) readPlanInputs(ctx context.Context, scope store.Scope) (*planInputs, error) {
	scope.SkipRevalidation = true
	scope.SkipAddonPasswords = true // A plan contains no condition message that could quote a password.
	inputs := &planInputs{addonLists: make([]*store.List, len(kind.Addons)), backups: backup.NewCollector(s.client)}
	reads, ctx := parallel.WithContext(ctx)
	reads.Go(func() (err error) {
		inputs.instances, err = s.store.ListAllNamespaces(ctx, kind.Instance, scope)
		return err
	})
	reads.Go(func() error {
		schemas, err := s.catalog.GetCurrent(ctx)
		if err != nil {
			return err
		}
		inputs.scheme = version.DetectScheme(schemas.Kinds[kind.Instance].Schema)
		return nil
	})
	reads.Go(func() error {
		if len(scope.Namespaces) == 1 {
			return inputs.backups.ListCronJobs(ctx, scope.Namespaces[0])
		}
		return inputs.backups.ListCronJobs(ctx, metav1.NamespaceAll)
	})
	for index, addonKind := range kind.Addons {
		reads.Go(func() (err error) {
			inputs.addonLists[index], err = s.store.ListAllNamespaces(ctx, addonKind, scope)
			return problem.IgnoreTypes(err, problem.Forbidden, problem.NotServed)
		})
	}
	return inputs, reads.Wait()
}

// groupByInstance returns the add-ons in lists by the key of their instance. It ignores nil lists.
func groupByInstance(lists []*store.List) map[kind.ObjectKey][]*model.Object {
	addons := map[kind.ObjectKey][]*model.Object{}
	for _, list := range lists {
		if list == nil {
			continue
		}
		for _, addon := range list.Items {
			key := addon.GetInstanceKey()
			addons[key] = append(addons[key], addon)
		}
	}
	return addons
}

// addBackupStatuses sets the Backup field of each of items, which must be sorted by namespace.
func addBackupStatuses(ctx context.Context, items []api.RolloutItem, backups *backup.Collector) error {
	now := time.Now()
	namespaces := make([]string, len(items))
	for index, item := range items {
		namespaces[index] = item.Namespace
	}
	if err := backups.RetryPerNamespace(ctx, slices.Compact(namespaces)); err != nil {
		return err
	}
	for index, item := range items {
		items[index].Backup = backups.GetStatus(item.ObjectKey, now)
	}
	return nil
}

// DescribeMissingInstance returns the reason why list has no instance at key.
func DescribeMissingInstance(list *store.List, key kind.ObjectKey) string {
	if !list.CoversNamespace(key.Namespace) {
		return fmt.Sprintf("You may not list instances in the namespace %q", key.Namespace)
	}
	return fmt.Sprintf("There is no such instance in the namespace %q", key.Namespace)
}
