package preflight

import (
	"context"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// The values of KindReport.SchemaSource.
const (
	schemaBuiltIn     = "built-in"
	schemaFromCluster = "cluster"
	schemaUnpublished = "unpublished"
)

// Connection has the target from the kubeconfig, and Bridge's version.
type Connection struct {
	kube.Target
	Version string `json:"version"`
}

// ClusterReport has the user's identity and the kinds that the cluster serves (F1).
type ClusterReport struct {
	Connection
	// User is nil if SelfSubjectReview is forbidden or not served.
	User     *kube.User     `json:"user,omitempty"`
	Kinds    []KindReport   `json:"kinds"`
	Versions version.Scheme `json:"versions"`
}

// KindReport describes whether a kind is served, and how its schema differs from the built-in one.
type KindReport struct {
	Kind           string           `json:"kind"`
	CRD            string           `json:"crd"`
	Served         bool             `json:"served"`
	SchemaSource   string           `json:"definition"`
	Differences    []crd.Difference `json:"differences"`
	ShadowedFields []string         `json:"shadowedFields"`
	// LinkedFromInstance is set if the served CRD of the instance has a link to this kind, which Bridge maintains.
	LinkedFromInstance bool `json:"linkedFromInstance"`
}

// GetConnection returns the cluster that Bridge uses. It sends no request.
func (c *Checker) GetConnection() Connection {
	return Connection{Target: c.config.Client.Target, Version: c.config.BridgeVersion}
}

// DescribeCluster requests the user's identity and refreshes the schemas.
func (c *Checker) DescribeCluster(ctx context.Context) (*ClusterReport, error) {
	report := &ClusterReport{Connection: c.GetConnection()}
	var schemas *catalog.Snapshot
	group, ctx := parallel.WithContext(ctx)
	group.Go(func() (err error) {
		report.User, err = c.config.Client.GetCurrentUser(ctx)
		return problem.IgnoreTypes(err, problem.Forbidden, problem.NotServed)
	})
	group.Go(func() (err error) {
		schemas, err = c.config.Catalog.RefreshSnapshot(ctx)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	instanceEntry := schemas.Kinds[kind.Instance]
	report.Versions = version.DetectScheme(instanceEntry.Schema)
	for _, objectKind := range kind.All {
		kindReport := describeKind(schemas.Kinds[objectKind])
		kindReport.LinkedFromInstance = objectKind.LinkedFromInstance && instanceEntry.HasLinkTo(objectKind)
		report.Kinds = append(report.Kinds, kindReport)
	}
	return report, nil
}

func describeKind(entry catalog.Entry) KindReport {
	report := KindReport{Kind: entry.Kind.Name, CRD: entry.Kind.GetCRDName(), Served: entry.State != catalog.NotServed}
	switch {
	case entry.State == catalog.Unpublished:
		report.SchemaSource = schemaUnpublished
	case entry.IsBuiltIn():
		report.SchemaSource = schemaBuiltIn
	default:
		report.SchemaSource = schemaFromCluster
		report.Differences = entry.ListDifferences(catalog.LoadBuiltIn()[entry.Kind])
		report.ShadowedFields = entry.ListShadowedFields()
	}
	return report
}
