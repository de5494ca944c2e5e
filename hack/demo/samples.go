package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
)

const defaultNamespace = "team-a"

// convergencePassCount is the number of passes that the fake Operator needs to start an instance, its Siphon and its
// Orbit in sequence.
const convergencePassCount = 6

var (
	//go:embed samples/secrets.yaml
	sampleSecrets []byte
	//go:embed samples/instances.yaml
	sampleInstances []byte
	//go:embed samples/unhealthy.yaml
	unhealthyInstances []byte
)

// addSamples creates the sample objects and reconciles them, so that they have a status when the web UI first loads.
func addSamples(
	ctx context.Context,
	plane *controlplane.Plane,
	kubeconfig string,
	operator *fakeoperator.Operator,
) error {
	runKubectl := func(input []byte, args ...string) error {
		// --cache-dir and KUBERC=off prevent kubectl from using the cache and preferences in ~/.kube.
		args = append(args, "--kubeconfig", kubeconfig, "--cache-dir", plane.GetTempDir())
		command := exec.CommandContext(ctx, plane.Kubectl, args...)
		command.Env = append(os.Environ(), "KUBERC=off")
		command.Stdin = bytes.NewReader(input)
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("adding the samples: %w: %s", err, output)
		}
		return nil
	}
	for _, namespace := range []string{"production", "staging", defaultNamespace} {
		if err := runKubectl(nil, "create", "namespace", namespace); err != nil {
			return err
		}
		if err := runKubectl(sampleSecrets, "create", "--namespace", namespace, "--filename", "-"); err != nil {
			return err
		}
	}
	for _, samples := range [][]byte{sampleInstances, unhealthyInstances} {
		if err := runKubectl(samples, "create", "--filename", "-"); err != nil {
			return err
		}
	}
	if err := runPasses(ctx, operator); err != nil {
		return err
	}
	// These two instances must be running before their failures are injected.
	err := errors.Join(
		runKubectl(nil, "patch", "gitlabcore", "rehearsal", "--namespace", "staging",
			"--type", "merge", "--patch", `{"spec": {"version": {"version": "10.3.0"}}}`),
		runKubectl(nil, "annotate", "gitlabcore", "support", "--namespace", "production",
			fakeoperator.BehaviorAnnotation+"="+fakeoperator.OOMKill, fakeoperator.DownForAnnotation+"=3h"),
	)
	if err != nil {
		return err
	}
	return runPasses(ctx, operator)
}

func runPasses(ctx context.Context, operator *fakeoperator.Operator) error {
	for range convergencePassCount {
		if err := operator.RunPass(ctx); err != nil {
			return err
		}
	}
	return nil
}
