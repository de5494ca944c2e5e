package apply

import (
	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/validation"
)

// The last sentences of error messages.
const (
	retryHint  = "Send the same request again to finish"
	rereadHint = "Read it again, and make your change to that"
)

// checkReplace returns the conflict between request and stored or, if there is none, validationErr.
func checkReplace(request *api.ObjectRequest, stored *model.Object, validationErr error) error {
	if err := checkUpToDate(request, stored); err != nil {
		return err
	}
	return validationErr
}

// checkUpToDate rejects a request whose uid, generation or labelsVersion is not that of stored, which may be nil.
func checkUpToDate(request *api.ObjectRequest, stored *model.Object) error {
	if stored == nil {
		return nil
	}
	if request.Generation == 0 {
		return problem.New(problem.GenerationRequired,
			"a replace needs the generation that you read, so that it cannot overwrite someone else's change. "+
				"Read the %s, edit that, and send it back", stored.Kind.Noun)
	}
	if request.UID != "" && request.UID != stored.UID {
		return problem.New(problem.Replaced,
			"%s was deleted and created again since you read it. %s", stored, rereadHint)
	}
	if request.Generation != stored.Generation {
		return problem.New(problem.Conflict,
			"%s is at generation %d, and you sent %d. %s", stored, stored.Generation, request.Generation, rereadHint)
	}
	checksLabels := request.LabelsVersion != "" && request.HasEditedLabels()
	if checksLabels && request.LabelsVersion != jsonvalue.ComputeDigest(stored.GetLabels()) {
		return problem.New(problem.Conflict, "the labels of %s have changed since you read it. %s", stored, rereadHint)
	}
	return nil
}

// newDeletedError is the error for a replace of an object that no longer exists.
// It is a 404 for an instance, and a 409 for an add-on.
func newDeletedError(change *validation.Change) error {
	if change.Kind == kind.Instance {
		return change.NewNotFoundError()
	}
	return problem.New(problem.Replaced,
		"the %s that you read has been deleted. To create it again, send the body without its generation",
		change.Kind.Noun)
}

func newUIDMismatchError(ref model.ObjectRef) error {
	return problem.New(problem.Replaced,
		"%s does not have the expected uid, so it was not deleted. Read it again before you decide", ref)
}
