package apply

import (
	"context"
	"errors"
	"slices"
	"strings"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/validation"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const withheldMessage = "The cluster's message is withheld: it may quote a credential, " +
	"and you may not read the object that would identify it."

// sendWrite sends every write of a plan. It returns the object as written, if the API server returned one.
func (p *Plan) sendWrite(
	ctx context.Context, part *Part, ref model.ObjectRef, write kube.Write, dryRun bool,
) (*model.Object, error) {
	result, err := p.applier.client.SendWrite(ctx, ref.BuildKubeRef(), write, p.redactor, dryRun)
	// Admission may quote the stored object, whose passwords are unknown if the user may not read it.
	if part.Action == Delete && p.Current.FindForbiddenError(ref.Kind) != nil {
		if len(result.Warnings) > 0 {
			result.Warnings = []string{withheldMessage}
		}
		if problem.HasType(err, problem.Denied) {
			status := problem.FromError(err).Status
			err = problem.New(problem.Denied, "admission denied the request. %s", withheldMessage).WithStatus(status)
		}
	}
	part.addWarnings(result.Warnings...)
	if err != nil || result.Object == nil {
		return nil, err
	}
	if dryRun {
		return p.applier.store.ConvertResource(ref.Kind, result.Object), nil
	}
	object := p.applier.store.AddResource(ref.Kind, result.Object, p.Current.Schemas)
	p.desiredMutex.Lock()
	defer p.desiredMutex.Unlock()
	p.Desired = p.Desired.WithObject(object)
	// A link step changes the instance after its own save.
	if first := p.parts[0]; first.ref == ref && first.Item != nil {
		first.Item = object
	}
	return object, nil
}

func (p *Plan) sendChange(ctx context.Context, part *Part, change *validation.Change, dryRun bool) error {
	item, err := p.sendWrite(ctx, part, change.ObjectRef, buildWrite(change), dryRun)
	part.Item = item
	if rejection, isRejected := errors.AsType[*kube.RejectedError](err); isRejected {
		if removeUnknownLink(change, rejection.Causes) {
			return p.sendChange(ctx, part, change, dryRun)
		}
		return convertRejection(change, rejection)
	}
	switch {
	case errors.Is(err, kube.ErrPatchTestFailed) && change.IsFromCache:
		return errStaleCache
	case errors.Is(err, kube.ErrPatchTestFailed) && change.Stored != nil:
		return p.diagnoseFailedPatchTest(ctx, change, err)
	case problem.HasType(err, problem.NotFound):
		return newDeletedError(change)
	case problem.HasType(err, problem.AlreadyExists):
		return problem.New(problem.AlreadyExists,
			"%s already exists in the namespace %q. Read it, and replace that", change, change.Namespace)
	}
	return err
}

func (p *Plan) sendDelete(ctx context.Context, part *Part, uid string, dryRun bool) error {
	_, err := p.sendWrite(ctx, part, part.ref, kube.NewDelete(uid), dryRun)
	switch {
	case problem.HasType(err, problem.NotFound) && part.deleted != nil:
		return nil // Another client has deleted it since it was read.
	case problem.HasType(err, problem.NotFound):
		return part.ref.NewNotFoundError()
	case problem.HasType(err, problem.Conflict) && uid != "":
		return newUIDMismatchError(part.ref)
	}
	return err
}

// sendLink changes the instance's link from oldName to newName or, if that is empty, removes it. It patches only that
// field, so it neither conflicts with nor overwrites another client's edit.
func (p *Plan) sendLink(ctx context.Context, part *Part, oldName, newName string, dryRun bool) error {
	instance := p.Desired.GetObject(kind.Instance)
	linkField := part.ref.Kind.Link
	if newName != "" {
		patch := kube.NewSpecFieldPatch(instance.UID, linkField, jsonvalue.Map{"name": newName})
		_, err := p.sendWrite(ctx, part, instance.ObjectRef, patch, dryRun)
		if problem.HasType(err, problem.NotFound) {
			part.addWarnings("Someone has just deleted the instance, so " + part.ref.String() +
				" is left over. Delete it, or create the instance again.")
			return nil
		}
		return err
	}
	patch := kube.NewJSONPatch(
		kube.NewPatchOperation("test", instance.UID, "metadata", "uid"),
		kube.NewPatchOperation("test", oldName, "spec", linkField, "name"),
		kube.NewPatchOperation("remove", nil, "spec", linkField),
	)
	_, err := p.sendWrite(ctx, part, instance.ObjectRef, patch, dryRun)
	if errors.Is(err, kube.ErrPatchTestFailed) {
		return nil // Another client has changed the link since the read, and that value stays.
	}
	return problem.IgnoreTypes(err, problem.NotFound)
}

// diagnoseFailedPatchTest reads the object to find out which test operation failed, which patchErr does not say.
func (p *Plan) diagnoseFailedPatchTest(ctx context.Context, change *validation.Change, patchErr error) error {
	stored, err := p.applier.store.GetObject(ctx, change.ObjectRef)
	if problem.HasType(err, problem.NotFound) {
		return newDeletedError(change)
	}
	if problem.IgnoreTypes(err, problem.Forbidden) != nil {
		return err
	}
	expected := *change.Request
	expected.UID = change.Stored.UID
	if err := checkUpToDate(&expected, stored); err != nil {
		return err
	}
	if stored != nil && !change.LabelsDependOnStored {
		return patchErr // Every test would pass now, so the 422 had another cause.
	}
	return problem.New(problem.Conflict, "%s changed while it was being saved. %s", change, rereadHint)
}

// removeUnknownLink removes a link that the API server rejected as an unknown field, and reports whether there was one.
// While a schema is unpublished, this is the only way to find out that the CRD lacks the link.
func removeUnknownLink(change *validation.Change, causes []metav1.StatusCause) bool {
	for _, cause := range causes {
		field := strings.TrimPrefix(cause.Field, "spec.")
		if cause.Type == crd.UnknownField && crd.IsLink(field) && change.Spec[field] != nil {
			delete(change.Spec, field)
			return true
		}
	}
	return false
}

// convertRejection turns the causes of a rejection into field errors of the body.
// An admission denial keeps its message.
func convertRejection(change *validation.Change, rejection *kube.RejectedError) error {
	converted := *rejection.Problem
	isDenial := converted.Type == problem.Denied
	causes := rejection.Causes
	if isDenial {
		causes = slices.DeleteFunc(causes, func(cause metav1.StatusCause) bool { return cause.Field == "" })
	}
	converted.Errors = change.Schema.ConvertCauses(causes, change.Spec)
	if !isDenial && len(converted.Errors) > 0 {
		converted.Message = ""
	}
	return &converted
}
