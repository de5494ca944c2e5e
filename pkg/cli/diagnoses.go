package cli

import (
	"context"
	"io"
	"time"

	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/status"
)

const (
	// maxDiagnoses limits the instances that are diagnosed after a failed wait or upgrade.
	maxDiagnoses = 5
	// diagnosisTimeout bounds those diagnoses. The exit code does not depend on them.
	diagnosisTimeout = 15 * time.Second
)

// printDiagnoses diagnoses the first maxDiagnoses instances of keys, and prints their warnings and failures.
func printDiagnoses(ctx context.Context, out io.Writer, reporter *status.Reporter, keys ...kind.ObjectKey) {
	ctx, cancel := context.WithTimeout(ctx, diagnosisTimeout)
	defer cancel()
	keys = keys[:min(len(keys), maxDiagnoses)]
	statuses := make([]*status.Status, len(keys))
	errs := make([]error, len(keys))
	var group parallel.Group
	for index, key := range keys {
		group.Go(func() error {
			statuses[index], errs[index] = reporter.GetStatus(ctx, key.Namespace, key.Name)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		printer.PrintLine(out, "There is no diagnosis: %v", problem.FromError(err))
		return
	}
	for index, key := range keys {
		if errs[index] != nil {
			printer.PrintLine(out, "There is no diagnosis of %s: %v", key, errs[index])
			continue
		}
		printer.PrintDiagnosis(out, statuses[index], "Diagnosis of "+key.String())
	}
}
