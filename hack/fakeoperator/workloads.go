package fakeoperator

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apiresource "k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

const (
	releaseNameLabel      = "operator.gitlab.com/release-name"
	releaseNamespaceLabel = "operator.gitlab.com/release-namespace"
	configSourceLabel     = "operator.gitlab.com/config-source"
	// configChecksumAnnotation on a Pod template triggers a rollout when the chart values change.
	configChecksumAnnotation = "checksum/config"
	// jobHashLength limits Job names to 63 characters for the longest valid instance name.
	jobHashLength = 5
)

// buildWorkloadMetadata returns the metadata of a workload. The Operator's labels are set on the workload only, not on
// template.
func (p *reconcilePass) buildWorkloadMetadata(name string, template corev1.PodTemplateSpec) metav1.ObjectMeta {
	operatorLabels := labels.Set{releaseNameLabel: p.GetName(), releaseNamespaceLabel: p.GetNamespace()}
	return p.buildOwnedMetadata(p.Unstructured, name, labels.Merge(template.Labels, operatorLabels))
}

func buildPodTemplate(
	podLabels map[string]string,
	image string,
	initContainers, containers []string,
) corev1.PodTemplateSpec {
	template := corev1.PodTemplateSpec{Labels: podLabels}
	for _, name := range initContainers {
		template.Spec.InitContainers = append(template.Spec.InitContainers, corev1.Container{Name: name, Image: image})
	}
	for _, name := range containers {
		template.Spec.Containers = append(template.Spec.Containers, corev1.Container{
			Name:  name,
			Image: image,
			Env:   []corev1.EnvVar{{Name: "STARTUP_OPTIONS", Value: Password}},
			Resources: corev1.ResourceRequirements{
				Limits: corev1.ResourceList{corev1.ResourceMemory: apiresource.MustParse("2Gi")},
			},
		})
	}
	return template
}

func buildSelector(template corev1.PodTemplateSpec) *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: maps.Clone(template.Labels)}
}

func (p *reconcilePass) newDeployment(name string, replicas int32, template corev1.PodTemplateSpec) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: p.buildWorkloadMetadata(name, template),
		Spec:       appsv1.DeploymentSpec{Replicas: &replicas, Selector: buildSelector(template), Template: template},
	}
}

func (p *reconcilePass) newStatefulSet(name, claim string, template corev1.PodTemplateSpec) *appsv1.StatefulSet {
	storage := corev1.ResourceList{corev1.ResourceStorage: apiresource.MustParse("50Gi")}
	return &appsv1.StatefulSet{
		ObjectMeta: p.buildWorkloadMetadata(name, template),
		Spec: appsv1.StatefulSetSpec{
			Replicas: new(int32(1)), ServiceName: name, Selector: buildSelector(template), Template: template,
			VolumeClaimTemplates: []corev1.PersistentVolumeClaim{{
				Name: claim,
				Spec: corev1.PersistentVolumeClaimSpec{
					AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}, StorageClassName: new(storageClass),
					Resources: corev1.VolumeResourceRequirements{Requests: storage},
				},
			}},
		},
	}
}

func (p *reconcilePass) newJob(name string, template corev1.PodTemplateSpec) *batchv1.Job {
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return &batchv1.Job{
		ObjectMeta: p.buildWorkloadMetadata(name, template),
		Spec:       batchv1.JobSpec{BackoffLimit: new(int32(1)), Template: template},
	}
}

func (p *reconcilePass) newCronJob(name, schedule string, template corev1.PodTemplateSpec) *batchv1.CronJob {
	job := p.newJob(name, template)
	return &batchv1.CronJob{
		ObjectMeta: job.ObjectMeta,
		Spec:       batchv1.CronJobSpec{Schedule: schedule, JobTemplate: batchv1.JobTemplateSpec{Spec: job.Spec}},
	}
}
