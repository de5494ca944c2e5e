package health

import "strings"

// DescribeHealth formats the result as one line: the summary, and then the current step of an upgrade or the detail.
func (h Result) DescribeHealth() string {
	if h.State == Ready && !h.IsConfirmed() {
		return "The upgrade has ended. Waiting for the Operator to confirm that the workloads are ready"
	}
	if h.State == Progressing && !strings.HasPrefix(h.Step, "Retrying") {
		for _, step := range h.Steps {
			if step.State == "current" {
				return h.Summary + ". " + step.Title
			}
		}
	}
	if h.Detail == "" || h.State == Ready || h.State == Waiting {
		return h.Summary
	}
	return h.Summary + ". " + strings.TrimSuffix(h.Detail, ".")
}
