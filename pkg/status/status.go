// Package status reports the state of instances: a summary of many, or the health, failure causes, checks and recent
// changes of one (R2).
package status

import (
	"context"

	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/store"
)

// Reporter reports on the instances of one cluster.
type Reporter struct {
	store     *store.Store
	diagnoser *diagnosis.Diagnoser
	checker   *checks.Checker
}

// New returns a Reporter.
func New(objects *store.Store, diagnoser *diagnosis.Diagnoser, checker *checks.Checker) *Reporter {
	return &Reporter{store: objects, diagnoser: diagnoser, checker: checker}
}

// Status is the detailed state of one instance and its add-ons.
type Status struct {
	Summary
	// Findings have the codes AreaHealth and AreaInstance.
	Findings Findings `json:"findings"`
	Changes  *Changes `json:"changes"`
}

// GetStatus takes two rounds of requests: first the objects and their workloads, and then what those refer to.
func (r *Reporter) GetStatus(ctx context.Context, namespace, name string) (*Status, error) {
	pendingDiagnosis := r.diagnoser.StartDiagnosis(ctx, namespace)
	installation, managedFields, err := r.readInstallation(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	var (
		group         parallel.Group
		workloads     *diagnosis.Workloads
		checkFindings checks.Findings
	)
	group.Go(func() (err error) {
		workloads, err = pendingDiagnosis.CompleteDiagnosis(ctx, installation)
		return err
	})
	group.Go(func() (err error) {
		checkFindings, err = r.checker.CheckInstallation(ctx, installation, installation.GetObject(kind.Instance))
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return &Status{
		Summary:  buildSummary(installation),
		Findings: append(buildHealthFindings(installation, workloads), convertCheckFindings(checkFindings)...),
		Changes:  buildChanges(installation, managedFields),
	}, nil
}

func (r *Reporter) readInstallation(
	ctx context.Context, namespace, name string,
) (*model.Installation, store.ManagedFields, error) {
	installation, managedFields, err := r.store.GetWithManagedFields(ctx, namespace, name)
	if err != nil {
		return nil, nil, err
	}
	return installation, managedFields, installation.CheckReadable()
}
