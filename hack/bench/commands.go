package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/fakeoperator"
)

// timeCommand runs command and returns its duration. It fails unless the output contains expectedOutput.
func timeCommand(command *exec.Cmd, expectedOutput string) time.Duration {
	start := time.Now()
	output, err := command.CombinedOutput()
	duration := time.Since(start)
	// The status command exits with 1 for an unavailable instance, so only the output is checked.
	assertTrue(bytes.Contains(output, []byte(expectedOutput)),
		"%s: error: %v; expected %q in the output: %.500s", command, err, expectedOutput, output)
	return duration
}

// commandTimer runs program with args and returns its duration. It fails unless the output contains expectedOutput.
type commandTimer func(expectedOutput, program string, args ...string) time.Duration

// newCommandTimer runs all programs as user with one HOME directory, so kubectl's cache is warm after the first run.
func (f *fixture) newCommandTimer(user *controlplane.User, namespace string) commandTimer {
	template := f.buildCommand(user, f.binary, "--namespace", namespace)
	return func(expectedOutput, program string, args ...string) time.Duration {
		command := exec.Command(program, slices.Concat(args, template.Args[1:])...)
		command.Env = template.Env
		return timeCommand(command, expectedOutput)
	}
}

const fleetNamespace = "fleet"

// growFleet adds running instances with both add-ons, with indexes from oldSize to newSize-1.
func (f *fixture) growFleet(oldSize, newSize int) {
	f.ensureInstances(fleetNamespace, newSize)
	if oldSize == 0 {
		for name, key := range f.listExampleSecrets() {
			f.createSecret(fleetNamespace, name, key)
		}
	}
	runConcurrently(oldSize, newSize, writerCount, func(i int) { f.createAddOns(fleetNamespace, formatInstanceName(i)) })
	fmt.Fprintf(os.Stderr, "Starting %d instances...\n", newSize-oldSize)
	f.runOperatorPasses(fleetNamespace, 6)
}

// runOperatorPasses runs the fake Operator synchronously for passCount passes, so that it uses no CPU during a
// measurement.
func (f *fixture) runOperatorPasses(namespace string, passCount int) {
	operator := must(fakeoperator.New(f.Admin.Config, fakeoperator.Options{Namespace: namespace}))
	for range passCount {
		failOnError(operator.RunPass(background))
	}
}

func compareFleetStatus(f *fixture) result {
	const count = 40
	f.growFleet(0, count)
	timeProgram := f.newCommandTimer(f.getHighLatencyUser(), fleetNamespace)
	last := formatInstanceName(count - 1)
	return f.compareTrials(10,
		func() time.Duration { return timeProgram(last, f.binary, "status") },
		func() time.Duration {
			return timeProgram(last+"-orbit", f.Kubectl, "get", "gitlabcores,siphons,orbits")
		},
	).withBaselineName("kubectl").expectSpeedup(2)
}

func compareInstanceStatus(f *fixture) result {
	f.ensureCrashingInstance()
	timeProgram := f.newCommandTimer(f.getHighLatencyUser(), unhealthyNamespace)
	return f.compareTrials(10,
		func() time.Duration { return timeProgram("keeps crashing", f.binary, "status", firstInstance) },
		func() time.Duration {
			return timeProgram(firstInstance, f.Kubectl, "get", "gitlabcore", firstInstance, "-o", "yaml") +
				timeProgram("CrashLoopBackOff", f.Kubectl,
					"get", "deployments,statefulsets,jobs,pods", "-l", "release="+firstInstance) +
				timeProgram("BackOff", f.Kubectl, "get", "events", "--field-selector", "type=Warning") +
				timeProgram("gitlab-postgresql", f.Kubectl, "get", "secret", "gitlab-postgresql")
		}).withBaselineName("kubectl").expectSpeedup(3)
}

func newCommandOperation(name, namespace, expected string, args ...string) operation {
	return operation{name, func(f *fixture, _ *server, _ int) time.Duration {
		return f.newCommandTimer(f.Admin, namespace)(expected, f.binary, args...)
	}}
}
