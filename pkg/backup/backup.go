// Package backup reads the time of each instance's last backup from the status of its backup CronJob.
package backup

import (
	"context"
	"sync"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/duration"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// Collector lists the backup CronJobs of many instances. It is safe for concurrent use.
type Collector struct {
	client *kube.Client

	mutex    sync.Mutex
	statuses map[kind.ObjectKey]api.BackupStatus
	// listErrors has the result of each list request by namespace, which is metav1.NamespaceAll for the cluster.
	listErrors map[string]error
}

// NewCollector returns a Collector that has sent no request.
func NewCollector(client *kube.Client) *Collector {
	return &Collector{
		client:     client,
		statuses:   map[kind.ObjectKey]api.BackupStatus{},
		listErrors: map[string]error{},
	}
}

// ListCronJobs collects the CronJobs of namespace, which may be metav1.NamespaceAll. It returns an error only for an
// outage or a canceled ctx. After any other error, GetStatus reports the backups in namespace as unknown.
func (c *Collector) ListCronJobs(ctx context.Context, namespace string) error {
	ref := kube.Ref{Resource: kube.CronJobs, Namespace: namespace}
	_, err := c.client.ListObjects(ctx, ref, metav1.ListOptions{LabelSelector: chart.ReleaseNameLabel}, c.addCronJob)
	if problem.IsOutage(err) || ctx.Err() != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.listErrors[namespace] = err
	return nil
}

// RetryPerNamespace calls ListCronJobs for each of namespaces if the cluster-wide list was forbidden.
func (c *Collector) RetryPerNamespace(ctx context.Context, namespaces []string) error {
	c.mutex.Lock()
	clusterWideErr := c.listErrors[metav1.NamespaceAll]
	c.mutex.Unlock()
	if !problem.HasType(clusterWideErr, problem.Forbidden) {
		return nil
	}
	var lists parallel.Group
	lists.SetLimit(kube.MaxConcurrentRequests)
	for _, namespace := range namespaces {
		lists.Go(func() error { return c.ListCronJobs(ctx, namespace) })
	}
	return lists.Wait()
}

// addCronJob records the status of resource if it is a backup CronJob.
func (c *Collector) addCronJob(resource jsonvalue.Map) {
	if !chart.IsBackupCronJob(jsonvalue.Get[string](resource, "metadata", "name")) {
		return
	}
	// These two fields are unused, and would take most of the time of the conversion.
	delete(jsonvalue.Get[jsonvalue.Map](resource, "spec"), "jobTemplate")
	delete(jsonvalue.Get[jsonvalue.Map](resource, "metadata"), "managedFields")
	var cronJob batchv1.CronJob
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(resource, &cronJob); err != nil {
		return // The API server serves only objects that conform to batchv1.CronJob.
	}

	status := api.BackupStatus{IsSuspended: cronJob.Spec.Suspend != nil && *cronJob.Spec.Suspend}
	if lastSuccess := cronJob.Status.LastSuccessfulTime; lastSuccess != nil {
		status.LastSuccess = lastSuccess.UTC()
	}
	instanceKey := kind.ObjectKey{Namespace: cronJob.Namespace, Name: cronJob.Labels[chart.ReleaseNameLabel]}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.statuses[instanceKey] = status
}

// GetStatus returns the backup status of the instance at key, or nil if it has no backup CronJob.
// The age in the summary is relative to now.
func (c *Collector) GetStatus(key kind.ObjectKey, now time.Time) *api.BackupStatus {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err, wasListed := c.listErrors[key.Namespace]
	if !wasListed {
		err = c.listErrors[metav1.NamespaceAll]
	}
	if problem.HasType(err, problem.Forbidden) {
		return &api.BackupStatus{IsUnknown: true, Summary: "The last backup is unknown: you may not list CronJobs"}
	}
	if err != nil {
		return &api.BackupStatus{IsUnknown: true, Summary: "The last backup is unknown: " + err.Error()}
	}
	status, exists := c.statuses[key]
	if !exists {
		return nil
	}
	status.Summary = formatSummary(status, now)
	return &status
}

func formatSummary(status api.BackupStatus, now time.Time) string {
	summary := "No scheduled backup has succeeded yet"
	if !status.LastSuccess.IsZero() {
		age := max(now.Sub(status.LastSuccess), 0)
		summary = "The last backup succeeded " + duration.HumanDuration(age) + " ago"
	}
	if status.IsSuspended {
		summary += ", and the schedule is suspended"
	}
	return summary
}
