package apply

import (
	"context"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// maxDeleteAttempts bounds the deletes that are sent with a resource version, which every status write changes.
const maxDeleteAttempts = 3

// checkDeletePrecondition returns a conflict if the spec or the labels of stored have changed. stored may be nil.
func checkDeletePrecondition(expected api.DeletePrecondition, stored *model.Object) error {
	// A deletion raises the generation.
	if stored == nil || stored.IsDeleting() {
		return nil
	}
	if expected.Generation != 0 && expected.Generation != stored.Generation {
		return problem.New(problem.Conflict, "%s is at generation %d, expected %d, so it was not deleted. "+
			"Read it again before you decide", stored, stored.Generation, expected.Generation)
	}
	if expected.LabelsVersion != "" && expected.LabelsVersion != jsonvalue.ComputeDigest(stored.GetLabels()) {
		return problem.New(problem.Conflict, "the labels of %s have changed since you read it, so it was not deleted. "+
			"Read it again before you decide", stored)
	}
	return nil
}

// setPrecondition makes the deletion of a part conditional, and rejects it if the object has already changed.
func (p *Part) setPrecondition(precondition api.DeletePrecondition) {
	p.precondition = precondition
	if p.err == nil {
		p.err = checkDeletePrecondition(precondition, p.deleted)
	}
}

// sendConditionalDelete deletes part.deleted while it satisfies part.precondition. The API server cannot test a
// generation in a delete, so this tests the resource version, and checks a fresh read whenever that has changed.
func (p *Plan) sendConditionalDelete(ctx context.Context, part *Part) error {
	current := part.deleted
	for range maxDeleteAttempts {
		_, err := p.sendWrite(ctx, part, part.ref, kube.NewVersionedDelete(current.UID, current.ResourceVersion), false)
		if !problem.HasType(err, problem.Conflict) {
			return problem.IgnoreTypes(err, problem.NotFound)
		}
		current, err = p.readDeletedObject(ctx, part)
		if err != nil {
			return err
		}
		if current == nil {
			break
		}
		if err := checkDeletePrecondition(part.precondition, current); err != nil {
			return err
		}
	}
	// Frequent status writes must not block a delete, so the last attempt relies on the preceding read.
	return p.sendDelete(ctx, part, part.deleted.UID, false)
}
