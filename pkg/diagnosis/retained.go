package diagnosis

import (
	"context"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/kube"
)

// RetainedResources names the resources that the chart generated for an instance, and that remain after its deletion.
type RetainedResources struct {
	VolumeClaims []string `json:"volumeClaims"`
	Secrets      []string `json:"secrets"`
	// ForbiddenResources has a message for each resource that the user may not list.
	ForbiddenResources []string `json:"unread"`
}

// ListRetainedResources lists them by release label. It does not read the instance, so it also shows what a new
// instance with this name would inherit (H9).
func (d *Diagnoser) ListRetainedResources(ctx context.Context, namespace, name string) (*RetainedResources, error) {
	retained := new(RetainedResources)
	if len(content.IsLabelValue(name)) > 0 {
		return retained, nil // An instance whose name is not a valid label value was never deployed.
	}
	selector := chart.ChartReleaseLabel + "=" + name
	var requests listGroup
	requests.startList(kube.VolumeClaims, func() (err error) {
		ref := kube.Ref{Resource: kube.VolumeClaims, Namespace: namespace}
		retained.VolumeClaims, err = d.reader.ListNames(ctx, ref, selector)
		return err
	})
	requests.startList(kube.Secrets, func() (err error) {
		retained.Secrets, err = d.reader.ListNames(ctx, kube.Ref{Resource: kube.Secrets, Namespace: namespace}, selector)
		return err
	})
	if err := requests.Wait(); err != nil {
		return nil, err
	}
	retained.ForbiddenResources = requests.describeForbiddenResources()
	return retained, nil
}
