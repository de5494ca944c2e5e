package api

import (
	"k8s.io/apimachinery/pkg/api/validate/content"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

const (
	labelValueRule = "must be at most 63 letters, digits, '-', '_' and '.', and " + alphanumericEndsRule
	labelKeyRule   = "is not a valid label key: it " + labelValueRule + ". It may follow a domain and a slash"
)

// ValidateLabelSyntax returns an error under "labels" for each key or value that Kubernetes would reject.
func ValidateLabelSyntax(labels jsonvalue.Map) []problem.FieldError {
	reader := newFieldReader(nil)
	validateLabelSyntax(reader, labels)
	return *reader.errors
}

// validateLabelSyntax accepts a mask, which is later replaced by the stored key or value.
func validateLabelSyntax(reader fieldReader, labels jsonvalue.Map) {
	for key, value := range labels {
		if reader.isFull() {
			return
		}
		stringValue, isString := value.(string)
		switch {
		case len(content.IsLabelKey(key)) > 0 && !credential.HasMask(key):
			reader.addError(labelKeyRule, "labels", key)
		case !isString:
			reader.addError(mustBeQuotedString, "labels", key)
		case len(content.IsLabelValue(stringValue)) > 0 && !credential.HasMask(stringValue):
			reader.addError(labelValueRule, "labels", key)
		}
	}
}
