package agreement_test

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// The outcomes of a case on which Bridge and the API server agree.
const (
	accepted         = "accepted"
	ratcheted        = "accepted only because the invalid value was stored"
	rejectedByBridge = "rejected by Bridge"
	rejectedByServer = "rejected by the API server"
)

// envelopeFields are the top-level fields of a body that are not spec fields.
var envelopeFields = []string{
	"$schema", "name", "namespace", "uid", "generation", "labels", "labelsVersion", "status", "info",
}

// containsSpec matches a request that gives the API server a spec to validate.
func containsSpec(r relay.Request) bool {
	return r.Method != http.MethodGet && bytes.Contains(r.Body, []byte(`spec"`))
}

// caseResult is one spec, with the responses of the API server and of Bridge.
type caseResult struct {
	spec, schema node
	server       serverResult
	bridge       *Response
	wasForwarded bool
}

// getExpectedOutcome returns the expected outcome, and the fields at which errors are expected.
func (t caseResult) getExpectedOutcome() (outcome string, fields []string) {
	// The keys of an object in a field of another type are not separate errors.
	unknown := slices.DeleteFunc(slices.Clone(t.server.Unknown), t.isInsideMistypedValue)
	constraintFields := slices.Concat(unknown, t.server.Constraints)
	all := slices.Concat(constraintFields, t.server.Overflows, t.server.Rules)
	isLeftToServer := len(unknown) == 0 && hasInt32Overflow(t.spec, t.schema) && t.wasForwarded
	switch {
	case len(all) == 0:
		return accepted, nil
	case len(constraintFields) == 0 || isLeftToServer:
		return rejectedByServer, all
	default:
		return rejectedByBridge, constraintFields
	}
}

func (t caseResult) isInsideMistypedValue(field string) bool {
	return slices.ContainsFunc(t.server.Messages, func(serverMessage string) bool {
		messageField, message, _ := strings.Cut(serverMessage, ": ")
		return strings.HasPrefix(field, normalizeField(messageField)+".") && strings.Contains(message, " must be of type ")
	})
}

// checkOutcome returns the outcome, or an error that describes how Bridge differs from the API server.
func (t caseResult) checkOutcome() (string, error) {
	outcome, fields := t.getExpectedOutcome()
	if outcome == accepted {
		served := t.bridge.Body.Without(envelopeFields...).Without(linkFields...)
		if t.bridge.Status >= http.StatusMultipleChoices ||
			EncodeJSON(served) != EncodeJSON(t.server.Spec.Without(linkFields...)) {
			return "", fmt.Errorf("the API server would store %s", EncodeJSON(t.server.Spec))
		}
		return outcome, nil
	}
	if t.bridge.Body.GetString("type") != "urn:bridge:invalid" {
		return "", fmt.Errorf("the API server rejects the fields %v, but Bridge returned no validation error", fields)
	}
	var reportedFields []string
	for _, pointer := range t.bridge.Body.GetFieldValues("errors", "pointer") {
		segments := parsePointer(pointer)
		if !isResolvablePath(t.spec, segments) {
			return "", fmt.Errorf("pointer %s does not resolve in the body", pointer)
		}
		reportedFields = append(reportedFields, normalizeField(strings.Join(append([]string{"spec"}, segments...), ".")))
	}
	reportedFields = slices.DeleteFunc(reportedFields, func(field string) bool {
		if t.isInsideMistypedValue(field) {
			return true
		}
		return t.server.Undecodable != "" && field != t.server.Undecodable
	})
	expected := sortUnique(fields)
	actual := sortUnique(reportedFields)
	if !slices.Equal(expected, actual) {
		return "", fmt.Errorf("the API server rejects the fields %v, but Bridge rejects %v", expected, actual)
	}
	if t.wasForwarded != (outcome == rejectedByServer) {
		return "", fmt.Errorf("expected the outcome %q", outcome)
	}
	return outcome, nil
}

func sortUnique(fields []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(fields)))
}

func parsePointer(pointer string) []string {
	segments := strings.Split(pointer, "/")[1:]
	for i, segment := range segments {
		segments[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(segment)
	}
	return segments
}

// isResolvablePath reports whether every one of segments exists in value. The last segment may name a missing
// field. It detects a key that was split at its dots, which normalizeField cannot.
func isResolvablePath(value any, segments []string) bool {
	if len(segments) == 0 {
		return true
	}
	switch value := value.(type) {
	case node:
		member, exists := value[segments[0]]
		if !exists {
			return len(segments) == 1 && !strings.Contains(segments[0], ".")
		}
		return isResolvablePath(member, segments[1:])
	case []any:
		index, err := strconv.Atoi(segments[0])
		if err != nil || index >= len(value) {
			return false
		}
		return isResolvablePath(value[index], segments[1:])
	}
	return false
}
