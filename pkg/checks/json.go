package checks

import (
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
)

// Findings is a list of findings that encodes as the API's Check schema. Each must have Object.Kind set.
type Findings []finding.Finding

type checkJSON struct {
	Code    string         `json:"code"`
	Result  finding.Result `json:"state"`
	Kind    string         `json:"kind"`
	Message string         `json:"message"`
	Pointer string         `json:"pointer,omitempty"`
	Name    string         `json:"name,omitempty"`
	Key     string         `json:"key,omitempty"`
	Command string         `json:"command,omitempty"`
	URL     string         `json:"link,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (f Findings) MarshalJSON() ([]byte, error) {
	items := make([]checkJSON, len(f))
	for index, item := range f {
		items[index] = checkJSON{
			Code:    item.Code,
			Result:  item.Result,
			Kind:    item.Object.Kind.Name,
			Message: item.Message,
			Pointer: item.Path.FormatPointer(),
			Name:    item.Referent.Name,
			Key:     item.Referent.Key,
			Command: item.Command,
			URL:     item.URL,
		}
	}
	return jsonvalue.Encode(items), nil
}
