// Package preflight checks whether Bridge can work in a cluster: the connection, the CRDs and the user's permissions.
package preflight

import (
	"context"
	"slices"
	"strings"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/status"
	"kubectl-bridge/pkg/store"
)

// The areas of the findings in a Report, in addition to those of package status.
const (
	AreaConnection  = "connection"
	AreaCRDs        = "definitions"
	AreaPermissions = "rights"
)

// Config has the dependencies of a Checker.
type Config struct {
	Client  *kube.Client
	Catalog *catalog.Catalog
	Store   *store.Store
	Status  *status.Reporter
	Kubectl kubectl.Formatter
	// BridgeVersion is reported in Connection.
	BridgeVersion string
}

// Checker runs the preflight checks against one cluster.
type Checker struct {
	config Config
}

// New returns a Checker.
func New(config Config) *Checker {
	return &Checker{config: config}
}

// Report is the result of the check command.
type Report struct {
	Connection
	// OK is set if no finding is a failure.
	OK       bool            `json:"ok"`
	Findings status.Findings `json:"findings"`
	// Role is a manifest that grants the required permissions. It is empty if the user has them all.
	Role string `json:"role,omitempty"`
	// OptionalRole is the same for the permissions that only a diagnosis needs.
	OptionalRole string `json:"optionalRole,omitempty"`
}

// RunChecks checks the cluster, the user's permissions in the default namespace and, if instanceName is set, that
// instance. It reports a connection failure as a finding, not as an error.
func (c *Checker) RunChecks(ctx context.Context, instanceName string) (*Report, error) {
	report := &Report{Connection: c.GetConnection()}
	var (
		group            parallel.Group
		cluster          *ClusterReport
		permissions      Permissions
		instanceFindings []finding.Finding
	)
	group.Go(func() (err error) {
		cluster, err = c.DescribeCluster(ctx)
		return err
	})
	group.Go(func() (err error) {
		permissions, err = c.reviewPermissions(ctx, report.Namespace, allPermissions, nil)
		return err
	})
	if instanceName != "" {
		instanceFindings = c.checkInstance(ctx, report.Namespace, instanceName)
	}
	if err := group.Wait(); err != nil {
		report.Findings = status.Findings{buildConnectionFailure(report.Connection, err)}
		return report, ctx.Err()
	}

	permissionFindings, missingRoles := checkPermissions(cluster.Kinds, permissions)
	report.Findings = slices.Concat(
		buildConnectionFindings(cluster), checkCRDs(cluster.Kinds), permissionFindings, instanceFindings)
	report.OK = !slices.ContainsFunc(report.Findings, func(item finding.Finding) bool { return item.Result.IsFailure() })
	if err := report.addRoles(missingRoles, cluster.User); err != nil {
		return nil, err
	}
	return report, nil
}

func (c *Checker) checkInstance(ctx context.Context, namespace, name string) []finding.Finding {
	instanceStatus, err := c.config.Status.GetStatus(ctx, namespace, name)
	if err == nil {
		return instanceStatus.Findings
	}
	listCommand := c.config.Kubectl.FormatCommand("", "get", "gitlabcores", "-A")
	return []finding.Finding{{
		Code:        status.AreaInstance,
		Result:      finding.Failure,
		Message:     err.Error(),
		Remediation: "`" + listCommand + "` lists the instances. Pass the namespace with -n.",
	}}
}

func buildConnectionFailure(connection Connection, err error) finding.Finding {
	failure := problem.FromError(err)
	base := finding.Finding{Code: AreaConnection, Remediation: "Check that `kubectl version` works with the same flags."}
	if failure.Type == problem.Unauthorized {
		base.Remediation = "Log in again, as you do for kubectl."
	}
	return base.WithResult(finding.Failure, "%s (context %s): %v", connection.Server, connection.Context, failure)
}

func buildConnectionFindings(cluster *ClusterReport) []finding.Finding {
	base := finding.Finding{Code: AreaConnection}
	identity := base.WithResult(finding.Warning, "The API server does not report your user name")
	if user := cluster.User; user != nil {
		identity = base.WithResult(finding.OK, "You are %s (groups: %s)", user.Name, strings.Join(user.Groups, ", "))
	}
	connection := base.WithResult(finding.OK, "Reached %s (context %s)", cluster.Server, cluster.Context)
	return []finding.Finding{connection, identity}
}
