package checks

import (
	"context"
	"fmt"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/sanitize"
)

// checkExists completes base with whether the object at ref exists. It also returns the object, if it was read.
func (c *Checker) checkExists(
	ctx context.Context, base finding.Finding, kindName string, ref kube.Ref,
) (finding.Finding, sanitize.Object, error) {
	object, err := c.getObject(ctx, ref)
	base.Referent.Name = ref.Name
	subject := fmt.Sprintf("The %s %q", kindName, ref.Name)
	location := ""
	if ref.Namespace != "" {
		location = fmt.Sprintf(" in the namespace %q", ref.Namespace)
	}
	switch {
	case err == nil:
		return base.WithResult(finding.OK, "%s exists%s.", subject, location), object, nil
	case problem.HasType(err, problem.NotFound, problem.NamespaceNotFound):
		return base.WithResult(finding.Missing, "%s does not exist%s.", subject, location), object, nil
	case problem.HasType(err, problem.NotServed):
		return base.WithResult(finding.Missing, "%s does not exist, and the cluster does not serve %s.",
			subject, ref.Resource.Group), object, nil
	}
	unknown := base.WithResult(finding.Unknown, "%s could not be checked: %v", subject, err)
	return unknown, object, ignoreReportableError(err)
}

// getObject returns problem.NotFound without a request if the name or the namespace of ref is invalid.
func (c *Checker) getObject(ctx context.Context, ref kube.Ref) (sanitize.Object, error) {
	hasValidNamespace := ref.Namespace == "" || api.IsValidNamespace(ref.Namespace)
	if !hasValidNamespace || !api.IsValidName(ref.Name) {
		return sanitize.Object{}, problem.New(problem.NotFound, "the name or the namespace is invalid")
	}
	return c.reader.GetObject(ctx, ref)
}
