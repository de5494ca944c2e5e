package fakeoperator

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Values of podState.name. The name of a Pod behavior, such as CrashLoop, is also valid.
const (
	healthy     = "healthy"
	succeeded   = "succeeded"
	exited      = "exited"
	failedMount = "failed-mount"
	configError = "config-error"
)

// podState is the simulated state of a Pod. message is the kubelet's error message, if that depends on the Pod spec.
type podState struct{ name, message string }

func (s podState) isScheduled() bool { return s.name != Unschedulable && s.name != UnboundClaim }

// computePodState returns the first failure in the startup sequence of a Pod with template, or the healthy state.
func (p *reconcilePass) computePodState(template corev1.PodTemplateSpec) podState {
	spec := template.Spec
	mainContainers := []string{components[0].app, siphonChart.components[0], orbitChart.components[0]}
	isMain := slices.Contains(mainContainers, spec.Containers[0].Name)
	needsDatabase := slices.ContainsFunc(
		spec.InitContainers,
		func(c corev1.Container) bool { return c.Name == dependenciesContainer },
	)
	mountFailure := p.findMountFailure(spec)
	envFailure := p.findEnvFailure(spec)
	for _, failure := range []struct {
		applies bool
		state   podState
	}{
		{isMain && p.hasBehavior(Quota), podState{name: Quota}},
		{isMain && p.hasBehavior(Unschedulable), podState{name: Unschedulable}},
		{mountFailure != "", podState{failedMount, mountFailure}},
		{needsDatabase && p.hasBehavior(DatabaseDown), podState{name: DatabaseDown}},
		{isMain && p.hasBehavior(ImagePull), podState{name: ImagePull}},
		{envFailure != "", podState{configError, envFailure}},
		{isMain && p.hasBehavior(OOMKill), podState{name: OOMKill}},
		{isMain && p.hasBehavior(CrashLoop), podState{name: CrashLoop}},
		{isMain && p.hasBehavior(SlowStart), podState{name: SlowStart}},
	} {
		if failure.applies {
			return failure.state
		}
	}
	return podState{name: healthy}
}

func (p *reconcilePass) findMountFailure(spec corev1.PodSpec) string {
	for _, volume := range spec.Volumes {
		if volume.Projected == nil {
			continue
		}
		prefix := fmt.Sprintf("MountVolume.SetUp failed for volume %q : ", volume.Name)
		for _, projection := range volume.Projected.Sources {
			secret, exists := p.sources[objectKey{"Secret", p.GetNamespace(), projection.Secret.Name}]
			if !exists {
				return prefix + fmt.Sprintf("secret %q not found", projection.Secret.Name)
			}
			for _, item := range projection.Secret.Items {
				if _, exists := secret.data[item.Key]; !exists {
					return prefix + "references non-existent secret key: " + item.Key
				}
			}
		}
	}
	return ""
}

func (p *reconcilePass) findEnvFailure(spec corev1.PodSpec) string {
	for _, variable := range spec.Containers[0].Env {
		if variable.ValueFrom == nil {
			continue
		}
		ref := variable.ValueFrom.SecretKeyRef
		secret, exists := p.sources[objectKey{"Secret", p.GetNamespace(), ref.Name}]
		if !exists {
			return fmt.Sprintf("secret %q not found", ref.Name)
		}
		if _, exists := secret.data[ref.Key]; !exists {
			return fmt.Sprintf("couldn't find key %s in Secret %s/%s", ref.Key, p.GetNamespace(), ref.Name)
		}
	}
	return ""
}
