// Command demo runs Bridge against a temporary control plane with sample objects.
//
// Usage: demo BINARY [flags of serve]
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
)

// reconcileInterval is long enough for a user to observe each step of an upgrade.
const reconcileInterval = 2 * time.Second

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: demo BINARY [flags of serve]")
		os.Exit(2)
	}
	log.SetLogger(logr.Discard()) // Without a logger, envtest prints a stack trace after 30 seconds.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := runDemo(ctx, os.Args[1], os.Args[2:])
	interrupted := ctx.Err() != nil
	stop()
	if interrupted {
		fmt.Println("\nThe demo has stopped, and its cluster has been deleted.")
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func runDemo(ctx context.Context, binary string, flags []string) (err error) {
	root, err := controlplane.FindRepositoryRoot()
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Starting etcd and a Kubernetes API server on loopback, with samples...")
	plane, err := controlplane.Start(controlplane.Options{CRDDirectory: filepath.Join(root, "crds", "middle")})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, plane.Stop()) }()

	kubeconfig := filepath.Join(plane.GetTempDir(), "kubeconfig")
	if err := plane.Admin.WriteKubeconfig(kubeconfig, defaultNamespace); err != nil {
		return err
	}
	operator, err := fakeoperator.New(plane.Admin.Config, fakeoperator.Options{Interval: reconcileInterval})
	if err != nil {
		return err
	}
	if err := addSamples(ctx, plane, kubeconfig, operator); err != nil {
		return err
	}

	var operatorGroup sync.WaitGroup
	defer operatorGroup.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	operatorGroup.Go(func() { operator.RunLoop(ctx) })
	return runBridge(ctx, binary, flags, kubeconfig, plane.Kubectl)
}
