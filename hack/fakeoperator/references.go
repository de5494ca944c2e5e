package fakeoperator

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// secretReference identifies one key of a Secret, or the whole Secret if key is empty.
type secretReference struct{ name, key string }

// findSecretReferences returns the Secret references in the spec fields. It omits pullSecretRef, because a missing pull
// Secret does not block a Pod.
func findSecretReferences(fields map[string]any) (references []secretReference) {
	if fields["enabled"] == false {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		nested, _ := fields[name].(map[string]any)
		switch {
		case name == "chart" || name == "pullSecretRef":
		case name == "secretName":
			references = append(references, secretReference{name: getString(fields, name)})
		case strings.HasSuffix(strings.ToLower(name), "secretref"):
			references = append(references, secretReference{getString(nested, "name"), getString(nested, "key")})
		default:
			references = append(references, findSecretReferences(nested)...)
		}
	}
	return references
}

// listRailsSecrets returns the Secrets that Rails mounts. A chart value takes precedence over the equivalent spec
// field.
func (p *reconcilePass) listRailsSecrets(values map[string]any) (references []secretReference) {
	for _, path := range []string{"psql.password", "redis.auth", "gitlab.license", "appConfig.object_store.connection"} {
		fields := getMap(values, "global."+path)
		if getString(fields, "secret") != "" {
			references = append(references, secretReference{getString(fields, "secret"), getString(fields, "key")})
		}
	}
	for _, field := range []string{"clickhouse", "components", "openbao"} {
		references = append(references, findSecretReferences(getMap(p.Object, "spec."+field))...)
	}
	for _, authority := range getMapList(p.Object, "spec.certificates.customCAs") {
		if name := getString(authority, "secret"); name != "" {
			references = append(references, secretReference{name: name})
		}
	}
	return references
}

// mountSecrets adds one projected volume, as the chart does.
func mountSecrets(template *corev1.PodTemplateSpec, volume string, references ...secretReference) {
	projected := &corev1.ProjectedVolumeSource{}
	for _, ref := range references {
		secret := &corev1.SecretProjection{Name: ref.name}
		if ref.key != "" {
			secret.Items = []corev1.KeyToPath{{Key: ref.key, Path: computeDigest(8, len(projected.Sources)) + "/" + ref.key}}
		}
		projected.Sources = append(projected.Sources, corev1.VolumeProjection{Secret: secret})
	}
	spec := &template.Spec
	spec.Volumes = append(spec.Volumes, corev1.Volume{Name: volume, Projected: projected})
	spec.Containers[0].VolumeMounts = append(
		spec.Containers[0].VolumeMounts,
		corev1.VolumeMount{Name: volume, MountPath: "/etc/" + volume},
	)
}

func addSecretEnv(template *corev1.PodTemplateSpec, variable string, ref secretReference) {
	selector := &corev1.SecretKeySelector{Name: ref.name, Key: ref.key}
	container := &template.Spec.Containers[0]
	container.Env = append(
		container.Env,
		corev1.EnvVar{Name: variable, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: selector}},
	)
}

// addExtraEnvFrom adds to template the required Secret references in global.extraEnvFrom and gitlab.<app>.extraEnvFrom.
func addExtraEnvFrom(template *corev1.PodTemplateSpec, values map[string]any, app string) {
	variables := map[string]any{}
	mergeValues(variables, getMap(values, "global.extraEnvFrom"))
	mergeValues(variables, getMap(values, "gitlab."+app+".extraEnvFrom"))
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		entry, _ := variables[name].(map[string]any)
		ref := getMap(entry, "secretKeyRef")
		if ref != nil && ref["optional"] != true {
			addSecretEnv(template, name, secretReference{getString(ref, "name"), getString(ref, "key")})
		}
	}
}
