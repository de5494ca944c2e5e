package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

const (
	// finalizerTimeout is how long a plan waits for a finalizer before it leaves the rest to a repeated request.
	finalizerTimeout      = 3 * time.Second
	finalizerPollInterval = 200 * time.Millisecond
)

// waitForFinalizers waits until the objects of other kinds that were deleted before next are gone, since their
// finalizers may still need it.
func (p *Plan) waitForFinalizers(ctx context.Context, next *Part) error {
	for _, part := range p.parts {
		if part.State != Deleting || part.Kind == next.Kind {
			continue
		}
		isGone := func(context.Context) (bool, error) {
			current, err := p.readDeletedObject(ctx, part)
			return current == nil, err
		}
		err := wait.PollUntilContextTimeout(ctx, finalizerPollInterval, finalizerTimeout, true, isGone)
		if wait.Interrupted(err) {
			return problem.New(problem.PartlyDone,
				"%s, but a finalizer still holds %s. Not touched yet: %s. Send the request again to go on",
				strings.Join(p.completedWrites, " and "), p.formatParts(Deleting), p.formatParts(Untouched),
			).WithStatus(problem.BeingDeleted.Status)
		}
		if err != nil {
			return p.wrapPartialFailure(err, fmt.Sprintf("waiting for the deletion of %s failed. %s", part.ref, retryHint))
		}
		part.State = Done
	}
	return nil
}

// readDeletedObject returns the current state of part.deleted, or nil if it is gone. It lists, because deleting an
// add-on does not require the permission to get it.
func (p *Plan) readDeletedObject(ctx context.Context, part *Part) (*model.Object, error) {
	objects, _, err := p.applier.store.ListCollection(ctx, model.NewObjectRef(part.ref.Kind, p.Current.Namespace, ""))
	index := slices.IndexFunc(objects, func(object *model.Object) bool { return object.UID == part.deleted.UID })
	if err != nil || index < 0 {
		return nil, err
	}
	return objects[index], nil
}

// formatParts names the parts that are in a state.
func (p *Plan) formatParts(state PartState) string {
	var names []string
	for _, part := range p.parts {
		if part.State == state {
			names = append(names, part.ref.String())
		}
	}
	return strings.Join(names, " and ")
}
