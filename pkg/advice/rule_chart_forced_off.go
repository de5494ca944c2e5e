package advice

import (
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
)

// checkForcedOffValues warns of each key of chart.AlwaysDisabledValues that chart.values sets to true.
func checkForcedOffValues(e *evaluator) {
	for _, dottedKey := range jsonvalue.ListKeys(chart.AlwaysDisabledValues) {
		setting := chart.GetInlineValue(e.spec, dottedKey)
		if setting.Value == true {
			e.addWarning("forced-off", setting.Path, "The Operator always sets %s to false, so %s will not be installed. "+
				"If you need it, install it separately. Remove this value.", dottedKey, chart.AlwaysDisabledValues[dottedKey])
		}
	}
}
