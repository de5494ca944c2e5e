package fakeoperator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	renderFailed = "RenderFailed"
	// downgradeRejected is a fictitious reason. The real one is undocumented, so Bridge must not depend on it.
	downgradeRejected = "DowngradeRefused"
	// maxReleaseNameLength is Helm's limit on the length of a release name.
	maxReleaseNameLength = 53
)

func (p *reconcilePass) reconcileInstance() {
	desired, err := p.resolveDesiredChart()
	if !p.checkVersionResolved(err) {
		return
	}
	if !slices.Contains(chartVersions, desired) {
		p.reportBlocked(
			failed,
			initialized,
			"ChartPullFailed",
			fmt.Sprintf("The chart gitlab cannot be pulled: version %q not found.", desired),
		)
		return
	}
	deployed := p.getDeployedChart()
	isVerifying := desired == deployed && p.isBatchedCheckPending()
	isUpgrade := deployed != "" && (isNewer(desired, deployed) || isVerifying)
	p.status.TargetVersion = p.release.formatVersion(desired)
	if isUpgrade && p.hasBehavior(NoUpgradePath) {
		p.reportBlocked(failed, upgradeable, "MissingIntermediateChart",
			fmt.Sprintf("A chart that is needed between %s and %s is missing.",
				p.status.Version, p.status.TargetVersion))
		return
	}
	values, ok := p.renderChart()
	if !ok {
		return
	}
	if !p.runHooks() {
		return
	}
	if isUpgrade {
		p.advanceUpgrade(values, getNextVersion(deployed, desired), desired)
		return
	}
	if isNewer(deployed, desired) && p.release != earlierRelease {
		p.setCondition(upgradeable, false, downgradeRejected,
			fmt.Sprintf("%s is lower than %s, which runs.", p.status.TargetVersion, p.status.Version))
		desired = deployed
	}
	p.reportVersionsListed()
	workloads := p.buildGitLabWorkloads(values, desired)
	if deployed == "" {
		// The template of a Job is immutable, so the Job's name includes a hash of the template.
		template := p.buildMigrationsTemplate(values, desired)
		job := p.newJob(p.GetName()+"-migrations-"+computeDigest(jobHashLength, p.GetUID(), template), template)
		p.deleteSupersededJobs(job)
		workloads = append(workloads, job)
	}
	areWorkloadsReady := p.deployWorkloads(desired, workloads)
	if areWorkloadsReady || deployed != "" {
		p.reportVersion(desired)
	}
}

// checkVersionResolved reports VersionUnresolved and returns false if err, from version resolution, is not nil.
func (p *reconcilePass) checkVersionResolved(err error) bool {
	if err == nil {
		return true
	}
	return p.reportBlocked(
		failed,
		initialized,
		"VersionUnresolved",
		fmt.Sprintf("The version cannot be resolved: %v.", err),
	)
}

// renderChart returns the merged chart values. On failure it sets Initialized to False and returns false.
func (p *reconcilePass) renderChart() (map[string]any, bool) {
	values, err := p.buildValues(p.object)
	if err != nil {
		reason := "ValuesReferenceNotFound"
		if errors.Is(err, errInvalidValues) {
			reason = "ValuesReferenceInvalid"
		}
		return nil, p.reportBlocked(failed, initialized, reason, fmt.Sprintf("Chart values cannot be read: %v.", err))
	}
	if cause := p.findRenderFailure(values); cause != "" {
		return nil, p.reportBlocked(failed, initialized, renderFailed, "The chart cannot be rendered: "+cause)
	}
	return values, true
}

// findRenderFailure returns the error message that Helm would produce for values, or "" if the chart renders.
func (p *reconcilePass) findRenderFailure(values map[string]any) string {
	switch {
	case p.hasBehavior(FailRender):
		return "template: templates/deployment.yaml:12:18: nil pointer evaluating interface {}.enabled"
	case strings.Contains(p.GetName(), ".") || len(p.GetName()) > maxReleaseNameLength:
		return fmt.Sprintf("release name %q is invalid", p.GetName())
	case p.resource != Instances:
		return ""
	case getString(values, "global.psql.host") == "":
		return "execution error at (gitlab/templates/NOTES.txt): global.psql.host is required"
	case getString(values, "global.redis.host") == "":
		return "execution error at (gitlab/templates/NOTES.txt): global.redis.host is required"
	}
	return ""
}

// deployWorkloads applies all workloads of an object that is not being upgraded, and reports whether they are ready.
func (p *reconcilePass) deployWorkloads(chartVersion string, workloads []client.Object) bool {
	p.setRendered(chartVersion)
	if !p.applyWorkloads(preparing, workloads...) {
		return false
	}
	p.pruneWorkloads(workloads)
	if unready := p.findUnreadyWorkload(workloads); unready != "" {
		return p.reportBlocked(preparing, available, "WorkloadsNotReady", unready+" is not ready.")
	}
	isSnapshotting := p.resource == Siphons && p.hasBehavior(Snapshot)
	if isSnapshotting && p.areConditionsTrue(available) {
		return p.reportBlocked(
			preparing,
			available,
			"WorkloadsNotReady",
			"Deployment "+workloads[0].GetName()+" is not ready.",
		)
	}
	p.status.Phase = running
	p.setCondition(available, true, "WorkloadsReady", "All workloads are ready.")
	return true
}

func (p *reconcilePass) setRendered(chartVersion string) {
	p.setCondition(initialized, true, "ChartRendered", fmt.Sprintf("Chart %s is rendered.", chartVersion))
}
