package server

import "kubectl-bridge/pkg/finding"

// ambiguityJSON is the documented JSON form of a finding in decode.Document.Ambiguities.
type ambiguityJSON struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func convertAmbiguities(ambiguities []finding.Finding) []ambiguityJSON {
	var converted []ambiguityJSON
	for _, ambiguity := range ambiguities {
		converted = append(converted, ambiguityJSON{Line: ambiguity.Position.Line, Message: ambiguity.Message})
	}
	return converted
}
