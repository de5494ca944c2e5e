// Package diagnosis inspects the resources that the Operator creates for an instance. It explains why workloads are not
// ready, and lists events and the resources that remain after a deletion.
package diagnosis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/sanitize"
	"kubectl-bridge/pkg/store"
)

// Diagnoser diagnoses the instances of one cluster.
type Diagnoser struct {
	reader  sanitize.Reader
	store   *store.Store
	kubectl kubectl.Formatter
}

// New returns a Diagnoser.
func New(reader sanitize.Reader, objects *store.Store, formatter kubectl.Formatter) *Diagnoser {
	return &Diagnoser{reader: reader, store: objects, kubectl: formatter}
}

// Workloads has the workloads of an instance and its add-ons, failing ones first.
type Workloads struct {
	Items []*Workload `json:"items"`
	// ForbiddenResources has a message for each resource that the user may not list. If it has any, Items is incomplete.
	ForbiddenResources []string `json:"unread"`
	// RootPasswordCommand prints the initial password of the user root. It is set once the instance has run.
	RootPasswordCommand string `json:"rootPasswordCommand,omitempty"`
}

// DiagnoseInstance lists the workloads of an instance and explains their failures, in two rounds of requests (H4, H6).
func (d *Diagnoser) DiagnoseInstance(ctx context.Context, namespace, name string) (*Workloads, error) {
	pending := d.StartDiagnosis(ctx, namespace)
	installation, err := d.store.GetReadableInstallation(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	return pending.CompleteDiagnosis(ctx, installation)
}

// PendingDiagnosis is a diagnosis whose first round of requests is in flight.
type PendingDiagnosis struct {
	diagnoser *Diagnoser
	requests  listGroup
	lists     []*workloadList
}

type workloadList struct {
	kind     string
	resource schema.GroupVersionResource
	objects  []sanitize.Object
}

// StartDiagnosis starts to list workloads, so that the caller can read the installation concurrently.
// The names of the add-ons are not known yet, so it lists all the Operator's workloads in namespace.
func (d *Diagnoser) StartDiagnosis(ctx context.Context, namespace string) *PendingDiagnosis {
	pending := &PendingDiagnosis{diagnoser: d, lists: []*workloadList{
		{kind: kindDeployment, resource: kube.Deployments},
		{kind: kindStatefulSet, resource: kube.StatefulSets},
		{kind: kindJob, resource: kube.Jobs},
	}}
	pending.requests.SetLimit(kube.MaxConcurrentRequests)
	for _, list := range pending.lists {
		pending.requests.startList(list.resource, func() (err error) {
			ref := kube.Ref{Resource: list.resource, Namespace: namespace}
			list.objects, err = d.reader.ListObjects(ctx, ref, chart.ReleaseNamespaceLabel+"="+namespace)
			return err
		})
	}
	return pending
}

// CompleteDiagnosis waits for the first round, and diagnoses the workloads of installation with a second one.
func (p *PendingDiagnosis) CompleteDiagnosis(
	ctx context.Context,
	installation *model.Installation,
) (*Workloads, error) {
	if err := p.requests.Wait(); err != nil {
		return nil, err
	}
	sanitizer := sanitize.New(installation.BuildRedactor())
	var workloads []*Workload
	for _, list := range p.lists {
		for _, object := range list.objects {
			workload := decodeWorkload(sanitizer, list.kind, object)
			if owner := workload.findOwner(installation); owner != nil {
				workload.setOwner(owner)
				workloads = append(workloads, workload)
			}
		}
	}
	markSupersededJobs(workloads)
	if err := p.findFailures(ctx, installation.Namespace, sanitizer, workloads); err != nil {
		return nil, err
	}
	slices.SortFunc(workloads, func(a, b *Workload) int {
		return cmp.Or(stateOrder[a.State]-stateOrder[b.State], strings.Compare(a.Name, b.Name))
	})
	return &Workloads{
		Items:               workloads,
		ForbiddenResources:  append(p.requests.describeForbiddenResources(), installation.DescribeForbiddenAddons()...),
		RootPasswordCommand: p.diagnoser.buildRootPasswordCommand(installation),
	}, nil
}

// findFailures reads the Pods and warning events of the unready workloads, and sets their Failures.
func (p *PendingDiagnosis) findFailures(
	ctx context.Context, namespace string, sanitizer sanitize.Sanitizer, workloads []*Workload,
) error {
	unready := slices.DeleteFunc(slices.Clone(workloads), func(workload *Workload) bool { return !workload.IsUnready() })
	if len(unready) == 0 {
		return nil
	}
	reader := p.diagnoser.reader
	for _, workload := range unready {
		p.requests.startList(kube.Pods, func() error {
			pods, err := reader.ListObjects(ctx, kube.Ref{Resource: kube.Pods, Namespace: namespace}, workload.podSelector)
			for _, pod := range pods {
				workload.pods = append(workload.pods, sanitize.DecodeObject[corev1.Pod](sanitizer, pod))
			}
			return err
		})
	}
	// Events have no labels, and selecting them by Pod name would take a third round.
	var warnings []sanitize.Event
	p.requests.startList(kube.Events, func() (err error) {
		warnings, err = reader.ListEvents(ctx, namespace, "type=Warning")
		return err
	})
	if err := p.requests.Wait(); err != nil {
		return err
	}
	analyzer := failureAnalyzer{
		namespace: namespace, kubectl: p.diagnoser.kubectl, warnings: indexEvents(sanitizer, warnings),
	}
	for _, workload := range unready {
		workload.Failures = analyzer.findWorkloadFailures(workload)
		if len(workload.Failures) > 0 {
			workload.State = StateFailing
		}
	}
	return nil
}

// buildRootPasswordCommand returns "" if the instance has never run, or the name of the Secret is invalid.
func (d *Diagnoser) buildRootPasswordCommand(installation *model.Installation) string {
	instance := installation.GetObject(kind.Instance)
	if instance == nil || instance.Info.Version.Running == "" {
		return ""
	}
	secretName, key := chart.GetRootPasswordRef(installation.Name, instance.GetSpec())
	if !api.IsValidName(secretName) {
		return ""
	}
	template := fmt.Sprintf(`go-template={{index .data %q | base64decode}}`, key)
	return d.kubectl.FormatCommand(installation.Namespace, "get", "secret", secretName, "-o", template)
}
