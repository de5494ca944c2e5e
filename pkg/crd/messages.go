package crd

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/jsonvalue"
)

var (
	// causePrefix matches the error type at the start of a cause's message. The invalid value follows the types in the
	// first group.
	causePrefix = regexp.MustCompile(`^(?:(Invalid value|Unsupported value|Duplicate value|Not found|Too many|Too few)|` +
		`Required value|Forbidden|Too long|Too short)(?:: |$)`)
	typeErrorPattern = regexp.MustCompile(`^must be of type ([\w,-]+)(?:: "(\w+)")?`)
	// minimumOfOnePattern matches what Kubernetes 1.38 reports for a minLength, minItems or minProperties of 1.
	minimumOfOnePattern = regexp.MustCompile(`^must (?:be|have) at least 1 (?:character|item)$`)
	digitsPattern       = regexp.MustCompile(`\d+`)

	typeDescriptions = map[string]string{
		"string":         "a string",
		"integer":        "an integer",
		"int32":          "an integer",
		"int64":          "an integer",
		"number":         "a number",
		"float":          "a number",
		"double":         "a number",
		"boolean":        "true or false",
		"object":         "an object",
		"array":          "a list",
		"integer,string": "an integer or a string",
	}
	constraintReplacer = strings.NewReplacer(
		"should be less than or equal to", "must be at most",
		"should be greater than or equal to", "must be at least",
		"should be at least 1 chars long", "must not be empty",
		"should have at least 1 items", "must not be empty",
		"should have at least 1 properties", "must not be empty",
		"chars long", "characters long",
		"properties", "entries",
		"should", "must",
	)
)

// stripValue returns the part of a cause's message that comes after the quoted value.
func stripValue(message string) string {
	prefixMatch := causePrefix.FindStringSubmatch(message)
	if prefixMatch == nil {
		return message
	}
	rest := message[len(prefixMatch[0]):]
	if prefixMatch[1] == "" {
		return rest
	}
	// The value is a Go string or JSON. For a rule on an object there may be none.
	value, err := strconv.QuotedPrefix(rest)
	if err != nil || rest[0] != '"' {
		var raw json.RawMessage
		_ = json.NewDecoder(strings.NewReader(rest)).Decode(&raw) // If rest is not JSON, raw stays empty.
		value = string(raw)
	}
	after := rest[len(value):]
	if after == "" || strings.HasPrefix(after, ": ") {
		return strings.TrimPrefix(after, ": ")
	}
	return rest
}

// formatCauseMessage converts the detail from the schema validator to the message of a field error. The message of a
// CEL rule is returned unchanged.
func formatCauseMessage(cause metav1.CauseType, name, detail string, schema jsonvalue.Map) string {
	if _, constraint, fromSchema := strings.Cut(detail, name+" in body "); fromSchema {
		return formatConstraintMessage(constraint, schema)
	}
	enumValues, isEnum := strings.CutPrefix(detail, "supported values: ")
	switch {
	case isEnum:
		return "must be one of " + strings.ReplaceAll(enumValues, `"`, "")
	case cause == metav1.CauseTypeTooLong && digitsPattern.MatchString(detail):
		return "must be at most " + digitsPattern.FindString(detail) + " characters long"
	case minimumOfOnePattern.MatchString(detail):
		return "must not be empty"
	case detail != "":
		return detail
	case cause == metav1.CauseTypeFieldValueRequired:
		return "is required"
	case cause == metav1.CauseTypeFieldValueDuplicate:
		return "duplicates an earlier item"
	default:
		return "is not allowed"
	}
}

func formatConstraintMessage(constraint string, schema jsonvalue.Map) string {
	if pattern, ok := strings.CutPrefix(constraint, "should match '"); ok {
		return formatPatternMessage(strings.TrimSuffix(pattern, "'"), jsonvalue.Get[string](schema, "example"))
	}
	match := typeErrorPattern.FindStringSubmatch(constraint)
	if match == nil {
		return constraintReplacer.Replace(constraint)
	}
	expectedType, actualType := match[1], match[2]
	description, isType := typeDescriptions[expectedType]
	switch {
	case !isType:
		return fmt.Sprintf("must be in the format %q", expectedType)
	case expectedType == "string" && (actualType == "integer" || actualType == "number" || actualType == "boolean"):
		return "must be a string: put it in quotes"
	case actualType == "string" && expectedType != "object" && expectedType != "array":
		return "must be " + description + ", without quotes"
	default:
		return "must be " + description
	}
}
