package status

import (
	"cmp"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
)

// Findings is a list of findings that encodes as in the JSON output of the status and check commands.
// The Code of each is its area, which is a section of the report, and its Result is OK, Warning or Failure.
type Findings []finding.Finding

type findingJSON struct {
	Area    string         `json:"area"`
	Result  finding.Result `json:"result"`
	Message string         `json:"message"`
	Details []string       `json:"details,omitempty"`
	Fix     string         `json:"fix,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (f Findings) MarshalJSON() ([]byte, error) {
	items := make([]findingJSON, len(f))
	for index, item := range f {
		items[index] = findingJSON{
			Area: item.Code, Result: item.Result, Message: item.Message, Details: item.Details, Fix: GetFix(item),
		}
	}
	return jsonvalue.Encode(items), nil
}

// GetFix returns the remediation of item or, if it has none, its command.
func GetFix(item finding.Finding) string {
	return cmp.Or(item.Remediation, item.Command)
}
