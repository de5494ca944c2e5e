package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/hack/controlplane"
)

// writeManifests writes count instances that produce no findings, one per file, and returns their directory.
func (f *fixture) writeManifests(count int) string {
	directory := must(os.MkdirTemp(f.GetTempDir(), "manifests-"))
	for index := range count {
		name := formatInstanceName(index)
		spec := f.buildSpec(instances, object{
			"domain": name + ".example.com", "chart": object{"values": f.generateValues(index, 2000)},
			"postgresql": object{"host": name + "-postgresql", "passwordSecretRef": object{"name": name, "key": "password"}},
		})
		delete(spec, "clickhouse")
		content := must(yaml.Marshal(buildManifest(instances, name, spec)))
		failOnError(os.WriteFile(filepath.Join(directory, name+".yaml"), content, 0o600))
	}
	return directory
}

func ensureTool(name string) string {
	build := exec.Command(filepath.Join(must(controlplane.FindRepositoryRoot()), "hack", "tool.sh"), name)
	build.Stderr = os.Stderr
	return strings.TrimSpace(string(must(build.Output())))
}

func (f *fixture) newValidateTrial(directory string, count int) trial {
	return func() time.Duration {
		command := exec.Command(f.binary, "validate", "-f", directory, "--crds", f.crdDirectory)
		return timeCommand(command, fmt.Sprintf("Validated: %d. Errors: 0.", count))
	}
}

func compareWithKubeconform(f *fixture) result {
	count := f.scaleCount(1000)
	schemaDirectory := must(os.MkdirTemp(f.GetTempDir(), "schemas-"))
	toolPath := ensureTool("kubeconform")
	directory := f.writeManifests(count)
	for _, crd := range must(controlplane.ReadCRDs(f.crdDirectory)) {
		schema := encodeJSON(jsonType, crd.Spec.Versions[0].Schema.OpenAPIV3Schema)
		failOnError(os.WriteFile(filepath.Join(schemaDirectory, crd.Spec.Names.Singular+".json"), schema.data, 0o600))
	}
	return f.compareTrials(10, f.newValidateTrial(directory, count), func() time.Duration {
		schemaLocation := filepath.Join(schemaDirectory, "{{.ResourceKind}}.json")
		command := exec.Command(toolPath, "-summary", "-schema-location", schemaLocation, directory)
		return timeCommand(command, fmt.Sprintf("Valid: %d, Invalid: 0", count))
	}).withBaselineName("kubeconform").expectSpeedup(1)
}

func compareWithKubectlValidate(f *fixture) result {
	count := f.scaleCount(1000)
	toolPath := ensureTool("kubectl-validate")
	directory := f.writeManifests(count)
	return f.compareTrials(3, f.newValidateTrial(directory, count), func() time.Duration {
		// With a built-in Kubernetes version and no kubeconfig, kubectl-validate sends no requests.
		command := exec.Command(toolPath, "--version", "1.30", "--local-crds", f.crdDirectory, directory)
		command.Env = []string{"HOME=" + f.GetTempDir()}
		return timeCommand(command, formatInstanceName(count-1)+".yaml\x1b[0m...\x1b[32mOK")
	}).withBaselineName("kubectl-validate").expectSpeedup(20)
}
