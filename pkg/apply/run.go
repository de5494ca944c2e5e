package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// runSingleSave runs a plan that saves one object. A missing write permission takes precedence over its rejection.
func (p *Plan) runSingleSave(ctx context.Context, dryRun bool, resumeHint string) (Result, error) {
	if part := p.parts[0]; part.err != nil {
		return Result{}, p.applier.preferForbidden(ctx, part.ref, part.Action == Create, part.err)
	}
	return p.runPlan(ctx, dryRun, resumeHint)
}

// runAfterDryRun runs a plan of several objects. If it has more than one step, all are dry-run before any is written.
func (p *Plan) runAfterDryRun(ctx context.Context, dryRun bool) (Result, error) {
	if len(p.steps) > 1 {
		p.dryRunParts(ctx)
	}
	isRejected := p.findFirstError() != nil
	result, err := p.runPlan(ctx, dryRun, retryHint)
	if err == nil {
		return result, nil
	}
	if isRejected {
		err = p.wrapPartialFailure(err, "the draft was rejected")
	}
	failure := *problem.FromError(err)
	failure.Errors = p.collectFieldErrors()
	failure.Parts = result.Parts
	return result, &failure
}

// collectFieldErrors returns the field errors of all parts, with paths from the top of the draft.
func (p *Plan) collectFieldErrors() (fieldErrors []problem.FieldError) {
	for _, part := range p.parts {
		if part.err == nil {
			continue
		}
		for _, fieldError := range problem.FromError(part.err).Errors {
			if fieldError.Source == problem.Path {
				fieldError.Source = problem.Body
				fieldError.Path = jsonvalue.Path{kind.Instance.Slug, "name"}
			} else {
				fieldError.Path = jsonvalue.Path{part.ref.Kind.Slug}.Join(fieldError.Path...)
			}
			fieldErrors = problem.LimitFieldErrors(append(fieldErrors, fieldError))
		}
	}
	return fieldErrors
}

// dryRunParts dry-runs all parts concurrently, except those that already have an error or a dry run.
func (p *Plan) dryRunParts(ctx context.Context) {
	var dryRuns parallel.Group
	for _, part := range p.parts {
		if part.isDryRunDone {
			continue
		}
		dryRuns.Go(func() error {
			for _, step := range p.steps {
				if step.part != part || part.err != nil {
					continue
				}
				step.executeStep(ctx, true)
				part.isDryRunDone = problem.IgnoreTypes(part.err, problem.Invalid, problem.Denied, problem.AlreadyExists) == nil
			}
			return nil
		})
	}
	_ = dryRuns.Wait() // Each error is in its part.
}

// runPlan sends the steps in order, and stops after the first that fails. If any part has an error, it sends none.
// resumeHint tells the caller how to finish a plan that failed after its first write.
func (p *Plan) runPlan(ctx context.Context, dryRun bool, resumeHint string) (Result, error) {
	ctx = context.WithoutCancel(ctx) // A client that disconnects must not interrupt a sequence of writes.
	err := p.runSteps(ctx, dryRun, resumeHint)
	if err == nil && !dryRun && slices.ContainsFunc(p.steps, step.canBreakLinks) {
		p.verifyLinks(ctx)
	}
	for _, part := range p.parts {
		p.finishPart(ctx, part)
	}
	return Result{Parts: p.parts}, err
}

func (p *Plan) runSteps(ctx context.Context, dryRun bool, resumeHint string) error {
	if err := p.findFirstError(); err != nil {
		return err
	}
	for remaining := p.steps; len(remaining) > 0; {
		batch := remaining[:countConcurrentSteps(remaining)]
		remaining = remaining[len(batch):]
		if batch[0].verb == verbDelete && !dryRun {
			if err := p.waitForFinalizers(ctx, batch[0].part); err != nil {
				return err
			}
		}
		if err := p.runBatch(ctx, batch, dryRun, resumeHint); err != nil {
			return err
		}
	}
	return nil
}

// countConcurrentSteps returns how many of the first steps can be sent at once, which is at least 1.
// Those are the replaces that change no link: they neither depend on an earlier write nor enable a later one.
func countConcurrentSteps(steps []step) int {
	firstOrdered := slices.IndexFunc(steps, func(s step) bool {
		return s.verb != verbSave || s.part.Action != Replace || s.part.isRelinked
	})
	if firstOrdered < 0 {
		return len(steps)
	}
	return max(firstOrdered, 1)
}

// runBatch sends steps concurrently, and returns an error if any of them fails.
func (p *Plan) runBatch(ctx context.Context, steps []step, dryRun bool, resumeHint string) error {
	var writes parallel.Group
	for _, step := range steps {
		if dryRun && step.part.isDryRunDone {
			continue
		}
		writes.Go(func() error {
			step.executeStep(ctx, dryRun)
			return nil
		})
	}
	_ = writes.Wait() // Each error is in its part.
	for _, step := range steps {
		if step.part.err == nil {
			p.recordSuccess(step, dryRun)
		}
	}
	// A write without a response is reported first, since the caller has to find out whether it was applied.
	failedIndex := slices.IndexFunc(steps, func(s step) bool {
		return s.part.err != nil && problem.FromError(s.part.err).MayHaveWritten
	})
	if failedIndex < 0 {
		failedIndex = slices.IndexFunc(steps, func(s step) bool { return s.part.err != nil })
	}
	if failedIndex < 0 {
		return nil
	}
	failed := steps[failedIndex]
	description := fmt.Sprintf("%s %s failed. %s", failed.verb.gerund, failed.part.ref, resumeHint)
	return p.wrapPartialFailure(failed.part.err, description)
}

// executeStep sends the step, and records any error or panic in its part.
func (s step) executeStep(ctx context.Context, dryRun bool) {
	s.part.err = parallel.CatchPanic(func() error { return s.send(ctx, dryRun) })
}

func (p *Plan) recordSuccess(step step, dryRun bool) {
	format := "%s was %s"
	if dryRun {
		format = "%s would be %s"
	}
	part := step.part
	p.completedWrites = append(p.completedWrites, fmt.Sprintf(format, part.ref, step.verb.pastParticiple))
	part.State = Done
	if part.deleted != nil && part.deleted.HasFinalizers {
		part.State = Deleting
	}
}

// finishPart sets the state of a failed part, and prepares the Item of a successful one for the response.
func (p *Plan) finishPart(ctx context.Context, part *Part) {
	if part.err != nil {
		part.State = Failed
	}
	if part.State == Untouched || part.State == Failed {
		part.Item = nil // It may be from a dry run.
	}
	if part.Item == nil {
		return
	}
	// The passwords of add-ons that the plan has read are already known.
	isUnread := func(addonKind *kind.Kind) bool { return !p.Desired.WasRead(addonKind) }
	if slices.ContainsFunc(kind.Addons, isUnread) {
		part.Item = p.applier.store.WithAddonPasswordsRedacted(ctx, part.Item)
	}
	part.Item = p.Desired.WithNotices(part.Item)
}

// wrapPartialFailure prefixes err with the writes that succeeded before it, if any. It keeps the HTTP status of err.
func (p *Plan) wrapPartialFailure(err error, description string) error {
	if len(p.completedWrites) == 0 {
		return err
	}
	failure := *problem.FromError(err)
	failure.Type = problem.PartlyDone
	failure.Message = fmt.Sprintf("%s, but %s. The cause: %v", strings.Join(p.completedWrites, " and "), description, err)
	return &failure
}
