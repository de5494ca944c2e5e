package crd

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

// UnknownField is the type of a cause that names a field which the schema lacks.
const UnknownField metav1.CauseType = "UnknownField"

// FlatBodyHint is the hint for a request body that has the top-level fields of a manifest.
const FlatBodyHint = "bodies are flat: put the fields of spec at the top, beside name and labels, " +
	"and leave out apiVersion, kind and metadata"

// emptyFieldNames are the values of StatusCause.Field that identify no field. The message of such a cause may name the
// field.
var emptyFieldNames = []string{"", "<nil>", "patch"}

var (
	combinatorFailure = regexp.MustCompile(
		`^("(?:[^"\\]|\\.)*") must (?:not )?validate .*?\((oneOf|anyOf|allOf|not)\)`)
	numberFailure = regexp.MustCompile(`value must be of type \w+ (?:with format (\w+)|\(default format\)) in (.*)$`)

	combinatorMessages = map[string]string{
		"oneOf": "must match exactly one of the schemas in oneOf",
		"anyOf": "must match at least one of the schemas in anyOf",
		"allOf": "must match all the schemas in allOf",
		"not":   "must not match the schema under the keyword \"not\"",
	}
)

// ConvertCauses converts causes from the API server or from Validate to field errors. Their paths are relative to the
// flat body, and their messages omit the invalid value, which may be a credential.
func (s *Schema) ConvertCauses(causes []metav1.StatusCause, spec jsonvalue.Map) []problem.FieldError {
	var typeErrors, otherErrors []problem.FieldError
	for _, cause := range causes[:min(len(causes), problem.MaxFieldErrors)] {
		fieldError, ok := s.convertCause(cause, spec)
		if !ok {
			continue
		}
		if cause.Type == metav1.CauseTypeTypeInvalid {
			typeErrors = append(typeErrors, fieldError)
		} else {
			otherErrors = append(otherErrors, fieldError)
		}
	}
	// A type error suppresses the other errors at or under its path.
	otherErrors = slices.DeleteFunc(otherErrors, func(other problem.FieldError) bool {
		return slices.ContainsFunc(typeErrors, func(fieldError problem.FieldError) bool {
			return other.Path.HasPrefix(fieldError.Path)
		})
	})
	return problem.SortFieldErrors(append(typeErrors, otherErrors...))
}

func (s *Schema) convertCause(cause metav1.StatusCause, spec jsonvalue.Map) (problem.FieldError, bool) {
	name := cause.Field
	detail := stripValue(cause.Message)
	if slices.Contains(emptyFieldNames, name) {
		if strings.HasPrefix(detail, "some validation rules were not checked") {
			return problem.FieldError{}, false
		}
		name, detail = parseFieldFromMessage(detail)
	}
	path := resolveBodyPath(name, spec)
	if cause.Type != UnknownField {
		return problem.NewBodyError(path, "%s", formatCauseMessage(cause.Type, name, detail, s.findSubschema(path))), true
	}
	if len(path) == 0 {
		return problem.NewBodyError(path, "the schema has no %s", name), true
	}
	return problem.NewBodyError(path, "%s", s.formatUnknownFieldMessage(path)), true
}

// parseFieldFromMessage splits the detail of a cause into the field that it names, if any, and a message.
func parseFieldFromMessage(detail string) (name, message string) {
	if match := combinatorFailure.FindStringSubmatch(detail); match != nil {
		name, _ = strconv.Unquote(match[1])
		return name, combinatorMessages[match[2]]
	}
	if match := numberFailure.FindStringSubmatch(detail); match != nil {
		if match[1] == "int32" {
			return match[2], "must be an integer that fits in 32 bits"
		}
		return match[2], "must be an integer that fits in 64 bits"
	}
	name, rest, found := strings.Cut(detail, ": ")
	if found && strings.HasPrefix(name, "spec.") {
		return name, stripValue(rest)
	}
	return "", detail
}

// resolveBodyPath converts name, a field path in the resource, to a path in the flat body. It returns nil if the body
// has no such field.
func resolveBodyPath(name string, spec jsonvalue.Map) jsonvalue.Path {
	path, _ := resolveFieldPath(jsonvalue.Map{"spec": spec}, name)
	switch {
	case len(path) > 0 && path[0] == "spec":
		return path[1:]
	case len(path) > 1 && path[0] == "metadata" && IsEnvelopeField(jsonvalue.Get[string](path[1])):
		return path[1:]
	default:
		return nil
	}
}

func (s *Schema) formatUnknownFieldMessage(path jsonvalue.Path) string {
	key := jsonvalue.Get[string](path[len(path)-1])
	knownNames := jsonvalue.ListKeys(getProperties(s.findSubschema(path[:len(path)-1])))
	switch {
	case len(path) > 1:
	case s.forManifests && IsEnvelopeField(key):
		return "is not a known field. If it belongs under metadata, move it there"
	case s.forManifests:
	case key == "spec" || key == "metadata" || key == "apiVersion" || key == "kind":
		return "is not a known field: " + FlatBodyHint
	default:
		knownNames = append(slices.DeleteFunc(knownNames, IsLink), envelopeFields...)
	}
	if nearest := FindNearestName(key, knownNames); nearest != "" {
		return "is not a known field. The nearest is " + strconv.Quote(nearest)
	}
	return "is not a known field"
}

// FindNearestName returns the element of knownNames with the smallest edit distance to unknownName, ignoring case.
func FindNearestName(unknownName string, knownNames []string) string {
	const maxNameLength = 64
	unknownName = strings.ToLower(unknownName[:min(len(unknownName), maxNameLength)])
	nearest := ""
	minDistance := 0
	for _, name := range knownNames {
		lower := strings.ToLower(name)
		distance := 2 * levenshtein.ComputeDistance(unknownName, lower)
		// A substring ranks between one and two edits, so "password" suggests "passwordSecretRef" and not "host".
		if len(unknownName) > 3 && lower != unknownName &&
			(strings.Contains(lower, unknownName) || strings.Contains(unknownName, lower)) {
			distance = min(distance, 3)
		}
		if nearest == "" || distance < minDistance {
			nearest = name
			minDistance = distance
		}
	}
	return nearest
}
