package fakeoperator

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// component is a workload of the GitLab chart.
type component struct {
	app string
	// suffix is appended to app in the workload's name.
	suffix string
	// selector contains the selector labels other than app and release.
	selector       map[string]string
	initContainers []string
	sidecars       []string
	// runsRails is true for a Rails component, which mounts the Secrets that the spec references.
	runsRails bool
}

const (
	dependenciesContainer = "dependencies"
	// maxReplicas caps minReplicas from the chart values, to bound the cost of a pass.
	maxReplicas = 3
)

var (
	defaultInitContainers = []string{"certificates", "configure"}
	railsInitContainers   = []string{"certificates", "configure", dependenciesContainer}

	components = []component{
		{
			app: "webservice", suffix: "-default", selector: map[string]string{"gitlab.com/webservice-name": "default"},
			initContainers: railsInitContainers, sidecars: []string{"gitlab-workhorse"}, runsRails: true,
		},
		{
			app: "sidekiq", suffix: "-all-in-1-v2", selector: map[string]string{"queue-pod-name": "all-in-1"},
			initContainers: railsInitContainers, runsRails: true,
		},
		{app: "gitlab-shell", initContainers: defaultInitContainers},
		{app: "gitlab-exporter", initContainers: defaultInitContainers},
		{app: "toolbox", initContainers: defaultInitContainers, runsRails: true},
		{app: "kas", initContainers: []string{"certificates"}},
		{app: "gitaly", initContainers: defaultInitContainers},
	}
)

func (p *reconcilePass) buildChartLabels(app string) map[string]string {
	return map[string]string{"app": app, "release": p.GetName()}
}

// buildGitLabWorkloads renders an instance's workloads, without its Jobs.
func (p *reconcilePass) buildGitLabWorkloads(values map[string]any, chartVersion string) (workloads []client.Object) {
	for _, c := range components {
		settings := getMap(values, "gitlab."+c.app)
		if settings["enabled"] == false {
			continue
		}
		name := p.GetName() + "-" + c.app + c.suffix
		template := p.buildComponentTemplate(c, values, chartVersion)
		if c.app == "gitaly" {
			workloads = append(workloads, p.newStatefulSet(name, "repo-data", template))
			continue
		}
		replicas, _ := settings["minReplicas"].(int64)
		workloads = append(workloads, p.newDeployment(name, int32(min(max(replicas, 1), maxReplicas)), template))
		if c.app == "toolbox" && getField(settings, "backups.cron.enabled") == true {
			schedule := cmp.Or(getString(settings, "backups.cron.schedule"), "0 1 * * *")
			workloads = append(workloads, p.newCronJob(name+"-backup", schedule, template))
		}
	}
	return workloads
}

func (p *reconcilePass) buildMigrationsTemplate(values map[string]any, chartVersion string) corev1.PodTemplateSpec {
	return p.buildComponentTemplate(
		component{app: "migrations", initContainers: defaultInitContainers, runsRails: true},
		values,
		chartVersion,
	)
}

func (p *reconcilePass) buildComponentTemplate(
	c component,
	values map[string]any,
	chartVersion string,
) corev1.PodTemplateSpec {
	edition := cmp.Or(getString(values, "global.edition"), "ee")
	image := fmt.Sprintf("registry.example.com/%s-%s:v%s", c.app, edition, getGitLabVersion(chartVersion))
	containers := append([]string{c.app}, c.sidecars...)
	template := buildPodTemplate(labels.Merge(p.buildChartLabels(c.app), c.selector), image, c.initContainers, containers)
	if c.runsRails {
		template.Annotations = map[string]string{configChecksumAnnotation: computeDigest(10, values)}
		mountSecrets(&template, "init-"+c.app+"-secrets", p.listRailsSecrets(values)...)
		addExtraEnvFrom(&template, values, c.app)
	}
	return template
}
