// Package checks verifies what an instance and its add-ons depend on in the cluster: Secrets, ConfigMaps, Gateway API
// resources, the Operator and each other (F5). No check blocks a write.
//
// To add a check, write a checkFunc in a file of its own, and list it in CheckInstallation.
package checks

import (
	"context"
	"slices"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/sanitize"
	"kubectl-bridge/pkg/store"
)

// Checker runs the checks against one cluster.
type Checker struct {
	reader  sanitize.Reader
	store   *store.Store
	kubectl kubectl.Formatter
	claims  *claimFinder
}

// New returns a Checker.
func New(reader sanitize.Reader, objects *store.Store, formatter kubectl.Formatter) *Checker {
	return &Checker{reader: reader, store: objects, kubectl: formatter, claims: newClaimFinder(objects)}
}

// input is what each check receives.
type input struct {
	installation *model.Installation
	// storedInstance is the instance in the cluster, or nil. For a draft, it differs from the one in installation.
	storedInstance *model.Object
}

// checkFunc returns an error only if the whole request must fail. It reports a forbidden read as finding.Unknown.
type checkFunc func(context.Context, input) ([]finding.Finding, error)

// CheckInstance reads an instance and its add-ons, and runs all checks on them.
func (c *Checker) CheckInstance(ctx context.Context, namespace, name string) (Findings, error) {
	installation, err := c.store.GetReadableInstallation(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	return c.CheckInstallation(ctx, installation, installation.GetObject(kind.Instance))
}

// CheckInstallation runs all checks concurrently, in one round of requests. installation may be the result of a draft.
// storedInstance is the instance in the cluster, or nil if there is none.
func (c *Checker) CheckInstallation(
	ctx context.Context, installation *model.Installation, storedInstance *model.Object,
) (Findings, error) {
	checkFuncs := []checkFunc{
		checkOperator, checkLinks, c.evaluateAdvice, c.checkReferences, c.checkNetworking, c.checkHookServiceAccount,
	}
	results := make([][]finding.Finding, len(checkFuncs))
	group, ctx := parallel.WithContext(ctx)
	for index, runCheck := range checkFuncs {
		group.Go(func() (err error) {
			results[index], err = runCheck(ctx, input{installation: installation, storedInstance: storedInstance})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(results...), nil
}

// newFinding returns a finding without a result, about the field at path in object.
func newFinding(code string, object *model.Object, path jsonvalue.Path) finding.Finding {
	return finding.Finding{Code: code, Object: finding.Object{Kind: object.Kind, ObjectKey: object.ObjectKey}, Path: path}
}

// ignoreReportableError returns nil for the errors that one check reports as its finding, and err otherwise.
func ignoreReportableError(err error) error {
	return problem.IgnoreTypes(err, problem.NotFound, problem.NotServed, problem.Forbidden)
}
