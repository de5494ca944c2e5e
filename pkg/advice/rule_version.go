package advice

import "kubectl-bridge/pkg/gitlab/chart"

// checkEditDuringUpgrade warns if the spec is changed while an upgrade is running.
func checkEditDuringUpgrade(e *evaluator) {
	if e.EditedWhileUpgradingTo == "" {
		return
	}
	e.addWarning("upgrading", nil, "An upgrade to %s is running. Saving any change now makes the Operator start "+
		"its migration Jobs again. Wait until the upgrade has ended, unless the upgrade requires this change.",
		e.EditedWhileUpgradingTo)
}

// checkDesiredVersion warns if the spec's version has the wrong numbering, or is lower than the running version.
func checkDesiredVersion(e *evaluator) {
	desired := e.findDesiredVersion()
	switch {
	case desired == nil:
		return
	case desired.hasWrongNumbering():
		reportWrongNumbering(e, desired)
	case isLowerVersion(desired.components, parseVersion(desired.runningVersion)):
		reportDowngrade(e, desired)
	}
}

func reportWrongNumbering(e *evaluator, desired *desiredVersion) {
	major := desired.components[0]
	actual := formatMinorVersion(major, desired.components)
	if desired.isChartVersion {
		e.addWarning("numbering", desired.path, "This looks like a version of GitLab, but the field takes the "+
			"chart's version, so the Operator will not find it. GitLab %s is chart %s.",
			actual, formatMinorVersion(major-chart.MajorVersionOffset, desired.components))
		return
	}
	e.addWarning("numbering", desired.path, "This looks like a version of the chart, but the field takes "+
		"GitLab's version, so the Operator will not deploy it. Chart %s is GitLab %s.",
		actual, formatMinorVersion(major+chart.MajorVersionOffset, desired.components))
}

func reportDowngrade(e *evaluator, desired *desiredVersion) {
	// The Operator release that has spec.chart.version does not reject a downgrade.
	consequence := "The Operator rejects a downgrade, and keeps running %[1]s."
	if desired.path[0] == "chart" {
		consequence = "This Operator applies it without rolling back the database, which can break GitLab."
	}
	e.addWarning("downgrade", desired.path, "This version is below the running version, %[1]s. "+consequence+
		" Set %[1]s or a higher version. To downgrade, restore a backup.", desired.runningVersion)
}
