package apply

import (
	"context"
	"errors"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/validation"
)

var errStaleCache = errors.New("the cached object differs from the stored one")

// CreateInstance creates the instance that the request names. It ignores the request's generation.
func (a *Applier) CreateInstance(ctx context.Context, request *api.ObjectRequest, dryRun bool) (Result, error) {
	if request.Err != nil {
		return Result{}, request.Err
	}
	schemas, err := a.catalog.GetCurrent(ctx)
	if err != nil {
		return Result{}, err
	}
	create := *request
	create.Generation = 0
	change := validation.NewChange(schemas, create.ObjectRef, &create, nil, nil)
	plan := a.newPlan(model.NewInstallation(create.Namespace, create.Name, schemas))
	plan.addSave(change, change.Err)
	return plan.runPlan(ctx, dryRun, "")
}

// ReplaceInstance replaces an instance's spec, and its labels if the request has any.
func (a *Applier) ReplaceInstance(ctx context.Context, request *api.ObjectRequest, dryRun bool) (Result, error) {
	if request.Err != nil {
		return Result{}, request.Err
	}
	schemas, err := a.catalog.GetCurrent(ctx)
	if err != nil {
		return Result{}, err
	}
	result, err := a.replaceFromCache(ctx, schemas, request, dryRun)
	if !errors.Is(err, errStaleCache) {
		return result, err
	}
	stored, err := a.store.GetObject(ctx, request.ObjectRef)
	if err != nil {
		return Result{}, a.preferForbidden(ctx, request.ObjectRef, false, err)
	}
	change := validation.NewChange(schemas, stored.ObjectRef, request, stored, nil)
	return a.planReplace(schemas, change).runSingleSave(ctx, dryRun, "")
}

// replaceFromCache saves a round trip by starting from the cached object, whose uid and generation the patch tests.
// It returns errStaleCache in place of any rejection that could come from an outdated cache entry.
func (a *Applier) replaceFromCache(
	ctx context.Context, schemas *catalog.Snapshot, request *api.ObjectRequest, dryRun bool,
) (Result, error) {
	cached := a.store.GetCached(request.ObjectRef, schemas)
	if cached == nil || !canTestCachedValues(cached) {
		return Result{}, errStaleCache
	}
	change := validation.NewChange(schemas, cached.ObjectRef, request, cached, nil)
	change.IsFromCache = true
	plan := a.planReplace(schemas, change)
	if plan.findFirstError() != nil {
		return Result{}, errStaleCache
	}
	return plan.runPlan(ctx, dryRun, "")
}

func (a *Applier) planReplace(schemas *catalog.Snapshot, change *validation.Change) *Plan {
	plan := a.newPlan(model.NewInstallation(change.Namespace, change.Name, schemas).WithObject(change.Stored))
	plan.addSave(change, checkReplace(change.Request, change.Stored, change.Err))
	return plan
}

// DeleteInstance deletes an instance, and leaves its add-ons. If uid is set, it deletes no other object of that name.
func (a *Applier) DeleteInstance(ctx context.Context, namespace, name, uid string, dryRun bool) (Result, error) {
	// Admission may quote the instance, so it is read for its passwords.
	plan, err := a.readPlan(ctx, namespace, name, nil, []*kind.Kind{kind.Instance})
	if err != nil {
		return Result{}, err
	}
	plan.addDelete(model.NewObjectRef(kind.Instance, namespace, name), uid, nil)
	return plan.runPlan(ctx, dryRun, "")
}

// DeleteWithAddons deletes all of an instance's add-ons, dependents first, and then the instance.
func (a *Applier) DeleteWithAddons(ctx context.Context, namespace, name, uid string, dryRun bool) (Result, error) {
	plan, err := a.readPlan(ctx, namespace, name, kind.Addons, kind.All)
	if err != nil {
		return Result{}, err
	}
	if err := plan.Current.FindForbiddenError(kind.All...); err != nil {
		return Result{}, err
	}
	if len(plan.Current.ListPreferred()) == 0 {
		return Result{}, plan.Current.GetReadError(kind.Instance)
	}
	instance := plan.Current.GetObject(kind.Instance)
	if instance != nil && uid != "" && uid != instance.UID {
		return Result{}, newUIDMismatchError(instance.ObjectRef)
	}
	for _, addonKind := range slices.Backward(kind.Addons) {
		for _, addon := range plan.Desired.ListByKind(addonKind) {
			plan.addAddonDelete(addonKind, addon, "")
		}
	}
	if instance != nil {
		plan.addDelete(instance.ObjectRef, instance.UID, nil)
	}
	return plan.runAfterDryRun(ctx, dryRun)
}
