package advice

import "kubectl-bridge/pkg/gitlab/chart"

// checkPinnedImages warns of each chart value that sets an image tag, which an upgrade does not change.
func checkPinnedImages(e *evaluator) {
	for _, image := range chart.FindPinnedImages(e.spec) {
		e.addWarning("pinned-image", image.Path, "%s, not even for a security release. "+
			"Remove this value to follow the chart's version, or change it with each upgrade.", image.DescribePin())
	}
}
