package apply

import (
	"context"
	"fmt"
	"strings"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
)

// CreateNamespace creates a namespace, and returns the API server's warnings.
func (a *Applier) CreateNamespace(ctx context.Context, namespace api.Namespace, dryRun bool) ([]string, error) {
	namePath := jsonvalue.Path{"name"}
	if message := namespace.ValidateName(); message != "" {
		return nil, problem.NewInvalid(problem.NewBodyError(namePath, "%s", message))
	}
	create := kube.NewCreate(jsonvalue.Map{
		"apiVersion": "v1", "kind": "Namespace", "metadata": jsonvalue.Map{"name": namespace.Name},
	})
	result, err := a.client.SendWrite(ctx, kube.Ref{Resource: kube.Namespaces}, create, credential.Redactor{}, dryRun)
	if !problem.HasType(err, problem.AlreadyExists) {
		return result.Warnings, err
	}
	if strings.HasPrefix(err.Error(), "object is being deleted") {
		return result.Warnings, problem.NewInvalid(problem.NewBodyError(namePath,
			"belongs to a namespace that is being deleted. Wait until it is gone, or choose another name"))
	}
	return result.Warnings, problem.New(problem.AlreadyExists, "the namespace %q already exists", namespace.Name)
}

// createMissingNamespace creates the plan's namespace if the dry run fails for lack of it, and for no other reason.
func (p *Plan) createMissingNamespace(ctx context.Context, dryRun bool) error {
	p.dryRunParts(ctx)
	if !problem.HasType(p.parts[0].err, problem.NamespaceNotFound) {
		return nil
	}
	p.validateCrossFieldRules()
	for _, part := range p.parts {
		part.err = problem.IgnoreTypes(part.err, problem.NamespaceNotFound)
	}
	isRejected := p.findFirstError() != nil
	for _, part := range p.parts {
		// Another dry run is useful only once the namespace exists.
		part.isDryRunDone = dryRun || isRejected
	}
	if isRejected {
		return nil
	}
	_, err := p.applier.CreateNamespace(ctx, api.Namespace{Name: p.Current.Namespace}, dryRun)
	if failure := problem.FromError(err); failure != nil && len(failure.Errors) > 0 {
		return problem.NewInvalid(problem.NewParameterError(problem.Path, "namespace", failure.Errors[0].Message))
	}
	if err == nil && !dryRun {
		p.completedWrites = append(p.completedWrites, fmt.Sprintf("the namespace %q was created", p.Current.Namespace))
	}
	return problem.IgnoreTypes(err, problem.AlreadyExists)
}
