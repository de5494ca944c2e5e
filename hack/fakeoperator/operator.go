// Package fakeoperator simulates the GitLab Operator for the demo and the tests, along with the controllers and the
// kubelet that a bare API server lacks. It runs no container. It deliberately reproduces the inconsistencies of the
// real Operator's status.
//
// In each pass the controllers run before the Operator, so an applied workload becomes ready in the next pass.
package fakeoperator

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The resources that the fake Operator reconciles.
var (
	Instances = buildResource("gitlabcores")
	Siphons   = buildResource("siphons")
	Orbits    = buildResource("orbits")
)

const (
	fieldManager = "gitlabcore-controller"
	// resyncPeriod is the maximum time between two full passes of Run while no input changes.
	resyncPeriod = 30 * time.Second
	// workerCount is the number of objects that are reconciled concurrently.
	workerCount = 4
)

func buildResource(plural string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: "apps.gitlab.com", Version: "v2alpha1", Resource: plural}
}

// Options configures the fake Operator. The zero value reconciles all namespaces once per second.
type Options struct {
	// Interval is the delay between two passes.
	Interval time.Duration
	// Namespace restricts reconciliation to one namespace, unless it is empty.
	Namespace string
}

// Operator is the fake Operator. All its state is in the cluster.
type Operator struct {
	client  client.Client
	dynamic dynamic.Interface
	options Options
}

// New returns a fake Operator that authenticates with config.
func New(config *rest.Config, options Options) (*Operator, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	config.RateLimiter = nil
	// The API server derives the field manager from the user agent.
	config.UserAgent = fieldManager
	config.WarningHandler = rest.NoWarnings{}
	typedClient, err := client.New(config, client.Options{})
	if err != nil {
		return nil, err
	}
	dynamicClient, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return &Operator{client: typedClient, dynamic: dynamicClient, options: options}, nil
}

// RunLoop reconciles until ctx is canceled, and tolerates API server restarts. After a pass without writes, it only
// polls the inputs until they change or resyncPeriod elapses.
func (o *Operator) RunLoop(ctx context.Context) {
	var settledRevision string
	var resyncDeadline time.Time
	reconcileIfNeeded := func(ctx context.Context) error {
		snapshot, err := o.readSnapshot(ctx)
		if err != nil {
			return err
		}
		if snapshot.revision == settledRevision && !time.Now().After(resyncDeadline) {
			return nil
		}
		settledRevision = ""
		resyncDeadline = time.Now().Add(resyncPeriod)
		if err := o.reconcileAll(ctx, snapshot); err != nil {
			return err
		}
		if !snapshot.hasWrites.Load() {
			settledRevision = snapshot.revision
		}
		return nil
	}
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		err := reconcileIfNeeded(ctx)
		if err != nil && ctx.Err() == nil {
			slog.Warn("reconcile pass of the fake Operator failed", "error", err)
		}
	}, cmp.Or(o.options.Interval, time.Second))
}

// RunPass reconciles every object once.
func (o *Operator) RunPass(ctx context.Context) error {
	snapshot, err := o.readSnapshot(ctx)
	if err != nil {
		return err
	}
	return o.reconcileAll(ctx, snapshot)
}

func (o *Operator) reconcileAll(ctx context.Context, snapshot *clusterSnapshot) error {
	if err := o.listDependents(ctx, snapshot); err != nil {
		return err
	}
	collector := &writer{Operator: o, clusterSnapshot: snapshot, ctx: ctx}
	collector.collectGarbage()
	var group errgroup.Group
	group.SetLimit(workerCount)
	for _, obj := range snapshot.objects {
		if !obj.hasBehavior(Ignore) {
			group.Go(o.newPass(ctx, snapshot, obj).reconcileObject)
		}
	}
	return errors.Join(group.Wait(), collector.err)
}
