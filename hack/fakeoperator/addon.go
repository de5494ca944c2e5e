package fakeoperator

import (
	"cmp"
	"fmt"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// addOnChart describes a fictitious add-on chart. components[0] is the main workload.
type addOnChart struct {
	name, latestVersion string
	components          []string
}

var (
	siphonChart = addOnChart{name: "siphon", latestVersion: "1.4.0", components: []string{"producer", "consumer"}}
	orbitChart  = addOnChart{name: "orbit", latestVersion: "1.2.0", components: []string{"webserver", "indexer"}}
)

func (p *reconcilePass) reconcileSiphon() {
	instance := p.findReferencedObject(p.object, "gitlabRef", Instances)
	if instance != nil && p.release != earlierRelease {
		// Unreadable values are a failure of the instance, which checkInstanceReady reports below.
		values, err := p.buildValues(instance)
		if err == nil && getField(values, "global.clickhouse.enabled") != true {
			p.reportWaiting("GitLabClickHouseNotConfigured", "The GitLabCore %q has no ClickHouse.", instance.GetName())
			return
		}
	}
	if !p.checkInstanceReady(instance) {
		return
	}
	if p.hasBehavior(FailTables) {
		p.reportBlocked(failed, tablesResolved, "TablesUnavailable", "The table definitions cannot be read from their image.")
		return
	}
	p.setCondition(tablesResolved, true, "TablesResolved", "The table definitions are resolved.")
	if !p.deployAddOn(siphonChart, instance) {
		return
	}
	namePrefix := strings.ReplaceAll(p.GetName(), "-", "_")
	p.status.GitLabVersion = instance.status.GitLabVersion
	p.status.Publication = namePrefix + "_publication"
	p.status.ReplicationSlot = namePrefix + "_slot"
	p.status.StreamName = namePrefix + "_stream"
	p.status.TablesSource = "ImageVolume"
	p.status.TableCount = 42
}

func (p *reconcilePass) reconcileOrbit() {
	instance := p.findReferencedObject(p.object, "gitlabRef", Instances)
	siphonName := p.getSpecString("siphonRef.name")
	siphon := p.findReferencedObject(p.object, "siphonRef", Siphons)
	isSiphonMissing := siphonName != "" && siphon == nil
	if instance != nil && isSiphonMissing {
		p.reportWaiting("SiphonNotFound", "The Siphon %q does not exist.", siphonName)
		return
	}
	if !p.checkInstanceReady(instance) {
		return
	}
	if siphon != nil && siphon.status.Version == "" {
		p.reportWaiting("SiphonReleasePending", "Waiting for the Siphon %q to be deployed.", siphonName)
		return
	}
	if p.deployAddOn(orbitChart, instance) {
		p.status.GRPCEndpoint = fmt.Sprintf("%s.%s.svc:50054", p.GetName(), p.GetNamespace())
	}
}

// reportWaiting sets Initialized to False and returns false. The phase is Preparing both for a transient wait and for
// one that requires user action.
func (p *reconcilePass) reportWaiting(reason, format, name string) bool {
	return p.reportBlocked(preparing, initialized, reason, fmt.Sprintf(format, name))
}

func (p *reconcilePass) checkInstanceReady(instance *object) bool {
	name := p.getSpecString("gitlabRef.name")
	switch {
	case instance == nil:
		return p.reportWaiting("GitLabNotFound", "The GitLabCore %q does not exist.", name)
	case instance.status.Phase != "" && !instance.areConditionsTrue(available):
		return p.reportWaiting("GitLabNotReady", "Waiting for the GitLabCore %q to be ready.", name)
	case instance.status.Version == "":
		return p.reportWaiting("GitLabVersionPending", "Waiting for the GitLabCore %q to report its version.", name)
	}
	return true
}

func (p *reconcilePass) deployAddOn(chart addOnChart, instance *object) bool {
	pinned, err := p.getPinnedVersion()
	if !p.checkVersionResolved(err) {
		return false
	}
	values, ok := p.renderChart()
	if !ok {
		return false
	}
	pinned = cmp.Or(p.getSpecString("version.chartVersion"), pinned)
	desired := cmp.Or(pinned, chart.latestVersion)
	if p.release == latestRelease && pinned == "" {
		desired = fmt.Sprintf("1.%d.0", parseVersion(instance.status.Version).Minor())
		message := fmt.Sprintf("The chart follows GitLab %s.", instance.status.Version)
		p.setCondition(followsRelease, true, "FollowingRelease", message)
	} else if p.release == latestRelease {
		p.setCondition(followsRelease, false, "VersionPinned", fmt.Sprintf("The chart is pinned to %s.", pinned))
	}
	var workloads []client.Object
	for _, component := range chart.components {
		workloads = append(workloads, p.buildAddOnDeployment(chart.name, component, desired, values))
	}
	if !p.deployWorkloads(desired, workloads) {
		return false
	}
	p.status.Version = desired
	if p.release == latestRelease {
		p.status.Version = instance.status.Version
		p.status.ChartVersion = desired
	}
	return true
}

func (p *reconcilePass) buildAddOnDeployment(chart, component, version string, values map[string]any) client.Object {
	labels := map[string]string{
		"app.kubernetes.io/name": chart, "app.kubernetes.io/instance": p.GetName(), "app.kubernetes.io/component": component,
	}
	template := buildPodTemplate(
		labels,
		fmt.Sprintf("registry.example.com/%s:%s", chart, version),
		nil,
		[]string{component},
	)
	template.Annotations = map[string]string{configChecksumAnnotation: computeDigest(10, values)}
	for _, reference := range findSecretReferences(getMap(p.Object, "spec")) {
		if reference.key == "" {
			mountSecrets(&template, fmt.Sprintf("tls-%d", len(template.Spec.Volumes)), reference)
		} else {
			addSecretEnv(&template, fmt.Sprintf("SECRET_%d", len(template.Spec.Containers[0].Env)), reference)
		}
	}
	return p.newDeployment(p.GetName()+"-"+component, 1, template)
}
