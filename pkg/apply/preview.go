package apply

import (
	"context"
	"errors"

	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// PreviewPart is the expected outcome of one part of a draft.
type PreviewPart struct {
	Kind    string           `json:"kind"`
	Action  Action           `json:"action"`
	Problem *problem.Problem `json:"problem,omitempty"`
	// Verified says that the API server validated the part.
	Verified bool     `json:"verified"`
	Warnings []string `json:"warnings"`
	// RemovedCredentials has a JSON pointer into the stored body for each masked value that the save would remove.
	RemovedCredentials []string `json:"removedHidden"`
}

// PreviewParts dry-runs the plan, and returns the parts that would change or fail, in the order of kind.All.
func (p *Plan) PreviewParts(ctx context.Context) ([]PreviewPart, error) {
	p.dryRunParts(ctx)
	p.validateCrossFieldRules()
	for _, part := range p.parts {
		if problem.IsClusterFailure(part.err) || errors.Is(part.err, parallel.ErrPanic) {
			return nil, part.err
		}
	}
	var previews []PreviewPart
	for _, partKind := range kind.All {
		for _, part := range p.parts {
			isNoOp := part.State == Unchanged && part.err == nil
			if part.ref.Kind != partKind || isNoOp {
				continue
			}
			previews = append(previews, PreviewPart{
				Kind:               partKind.Name,
				Action:             part.Action,
				Problem:            problem.FromError(part.err),
				Verified:           part.isDryRunDone,
				Warnings:           part.Warnings,
				RemovedCredentials: part.findRemovedCredentials(),
			})
		}
	}
	return previews, ctx.Err()
}
