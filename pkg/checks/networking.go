package checks

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/sanitize"
)

const bundleVersionAnnotation = "gateway.networking.k8s.io/bundle-version"

// networkDependency is a GatewayClass, Gateway or issuer that spec.networking refers to.
type networkDependency struct {
	code, kindName string
	path           jsonvalue.Path
	ref            kube.Ref
	// conditionType is the condition that must be true, and impact describes the consequence if it is not.
	conditionType, impact string
}

// checkNetworking checks that the Gateway API is installed, and that each networkDependency exists and is usable.
func (c *Checker) checkNetworking(ctx context.Context, subject input) ([]finding.Finding, error) {
	instance := subject.installation.GetObject(kind.Instance)
	if instance == nil {
		return nil, nil
	}
	spec := instance.GetSpec()
	if _, hasNetworking := spec["networking"].(jsonvalue.Map); !hasNetworking {
		return nil, nil
	}
	sanitizer := sanitize.New(subject.installation.BuildRedactor())
	dependencies := listNetworkDependencies(spec, instance.Namespace)
	findings := make([]finding.Finding, 1+len(dependencies))
	group, ctx := parallel.WithContext(ctx)
	group.Go(func() (err error) {
		findings[0], err = c.checkGatewayAPI(ctx, instance, sanitizer)
		return err
	})
	for index, dependency := range dependencies {
		group.Go(func() (err error) {
			findings[1+index], err = c.checkNetworkDependency(ctx, instance, dependency, sanitizer)
			return err
		})
	}
	return findings, group.Wait()
}

// listNetworkDependencies returns the dependencies that spec names. namespace is that of the instance.
func listNetworkDependencies(spec jsonvalue.Map, namespace string) []networkDependency {
	const unreachable = "GitLab will not be reachable"
	gatewayNamespace := cmp.Or(jsonvalue.Get[string](spec, "networking", "gateway", "namespace"), namespace)
	issuer := networkDependency{
		code: "issuer", kindName: "Issuer", conditionType: "Ready", impact: "GitLab will get no certificates",
		path: jsonvalue.Path{"networking", "certManager", "issuerRef"},
		ref:  kube.Ref{Resource: kube.Issuers, Namespace: namespace},
	}
	if issuer.path.Join("kind").Resolve(spec) == "ClusterIssuer" {
		issuer.kindName = "ClusterIssuer"
		issuer.ref = kube.Ref{Resource: kube.ClusterIssuers}
	}
	dependencies := []networkDependency{
		{
			code: "gateway-class", kindName: "GatewayClass", conditionType: "Accepted", impact: unreachable,
			path: jsonvalue.Path{"networking", "gatewayClass"},
			ref:  kube.Ref{Resource: kube.GatewayClasses},
		},
		{
			code: "gateway", kindName: "Gateway", conditionType: "Accepted", impact: unreachable,
			path: jsonvalue.Path{"networking", "gateway"},
			ref:  kube.Ref{Resource: kube.Gateways, Namespace: gatewayNamespace},
		},
		issuer,
	}
	for index, dependency := range dependencies {
		dependencies[index].ref.Name = jsonvalue.Get[string](dependency.path.Resolve(spec), "name")
	}
	return slices.DeleteFunc(dependencies, func(dependency networkDependency) bool { return dependency.ref.Name == "" })
}

func (c *Checker) checkNetworkDependency(
	ctx context.Context, instance *model.Object, dependency networkDependency, sanitizer sanitize.Sanitizer,
) (finding.Finding, error) {
	base := newFinding(dependency.code, instance, dependency.path)
	result, object, err := c.checkExists(ctx, base, dependency.kindName, dependency.ref)
	if err != nil {
		return result, err
	}
	if result.Result == finding.Missing {
		result.Message += " " + dependency.impact + " until it does. Create it, or reference another."
		return result, nil
	}
	required := sanitizer.GetCondition(object, dependency.conditionType)
	cause := cmp.Or(required.Message, required.Reason, required.Status)
	if required.IsTrue() || cause == "" {
		return result, nil
	}
	return result.WithResult(finding.Warning,
		"The %s %q is not %s (%s), so %s. Ask its owner to fix it, or reference another.",
		dependency.kindName, dependency.ref.Name, strings.ToLower(dependency.conditionType), cause, dependency.impact), nil
}

func (c *Checker) checkGatewayAPI(
	ctx context.Context, instance *model.Object, sanitizer sanitize.Sanitizer,
) (finding.Finding, error) {
	base := newFinding("gateway-api", instance, jsonvalue.Path{"networking"})
	notInstalled := base.WithResult(finding.Missing, "The Gateway API is not installed, and networking needs it.")
	crd, err := c.reader.GetObject(ctx, kube.Ref{Resource: kube.CRDs, Name: kube.Gateways.GroupResource().String()})
	switch {
	case err == nil:
		version := cmp.Or(sanitizer.GetAnnotation(crd, bundleVersionAnnotation), "unknown")
		return base.WithResult(finding.OK, "The Gateway API is installed, in version %s.", version), nil
	case problem.HasType(err, problem.NotFound):
		return notInstalled, nil
	case !problem.HasType(err, problem.Forbidden):
		return base, err
	}
	// Most users may not read CRDs, but a request for Gateways also shows whether the resource is served.
	probeErr := c.reader.ProbeResource(ctx, kube.Ref{Resource: kube.Gateways, Namespace: instance.Namespace})
	switch {
	case probeErr == nil:
		return base.WithResult(finding.OK, "The Gateway API is installed. Its version could not be checked: %v", err), nil
	case problem.HasType(probeErr, problem.NotServed):
		return notInstalled, nil
	}
	unknown := base.WithResult(finding.Unknown, "The Gateway API could not be checked: %v", err)
	return unknown, ignoreReportableError(probeErr)
}
