package agreement_test

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	kjson "k8s.io/apimachinery/pkg/util/json"

	. "kubectl-bridge/e2e/harness"
)

// serverResult is the API server's validation result for an object. Field paths are normalized by normalizeField.
type serverResult struct {
	// Spec is the spec that the API server would store, or nil after an error.
	Spec Object
	// The paths of unknown fields, of field constraint violations, and of cross-field rule violations.
	Unknown, Constraints, Rules []string
	// Overflows are the fields that exceed the format int32, which only some API server versions reject.
	Overflows []string
	// Undecodable is the field at which the API server stopped decoding, so that it validated no other field.
	Undecodable string
	Messages    []string
}

var (
	brackets       = strings.NewReplacer("[", ".", "]", "")
	fieldInMessage = regexp.MustCompile(`(?:"| in |: )(spec[^" :]*)`)
)

// normalizeField converts brackets to dots, because the API server reports one field as both m.a.b and m[a.b].
func normalizeField(field string) string {
	return brackets.Replace(field)
}

// encodeLikeKubectl returns object as JSON after a decoding round trip, which converts 2e3 to 2000.
func encodeLikeKubectl(object Object) string {
	return EncodeJSON(object.Without())
}

// sendDryRun sends object to the API server with fieldValidation=Warn, because Strict would reject unknown fields
// without reporting the other errors.
func (c *comparison) sendDryRun(ns *Namespace, object node, replace bool) serverResult {
	GinkgoHelper()
	method, name := http.MethodPost, ""
	if replace {
		method, name = http.MethodPut, c.objectName
	}
	result := cluster.Client.Discovery().RESTClient().Verb(method).
		AbsPath("apis", c.kind.GetResource().GroupVersion().String(), "namespaces", ns.Name, c.kind.Plural, name).
		Param("dryRun", "All").Param("fieldValidation", "Warn").
		SetHeader("Content-Type", "application/json").SetHeader("Accept", "application/json").
		Body([]byte(encodeLikeKubectl(object))).Do(context.Background())

	var r serverResult
	if rejection, ok := errors.AsType[*apierrors.StatusError](result.Error()); ok {
		r.parseRejection(rejection, c.ruleMessages)
	} else {
		var accepted Object
		Expect(kjson.Unmarshal(Must(result.Raw()), &accepted)).To(Succeed())
		r.Spec = accepted.GetObject("spec")
	}
	for _, warning := range result.Warnings() {
		if quoted, ok := strings.CutPrefix(warning.Text, "unknown field "); ok {
			r.Unknown = append(r.Unknown, normalizeField(Must(strconv.Unquote(quoted))))
			r.Messages = append(r.Messages, warning.Text)
		}
	}
	return r
}

func (r *serverResult) parseRejection(rejection *apierrors.StatusError, ruleMessages []string) {
	if !apierrors.IsInvalid(rejection) {
		// An embedded resource that cannot be decoded is a 400, which names the field only in its text.
		r.Messages = append(r.Messages, rejection.Error())
		r.Undecodable = fieldInMessage.FindStringSubmatch(rejection.Error())[1]
		r.Constraints = append(r.Constraints, r.Undecodable)
		return
	}
	for _, cause := range rejection.Status().Details.Causes {
		r.Messages = append(r.Messages, cause.Field+": "+cause.Message)
		field := cause.Field
		match := fieldInMessage.FindStringSubmatch(cause.Message)
		if field == "<nil>" && match != nil {
			field = match[1]
		}
		switch {
		case strings.Contains(cause.Message, "some validation rules were not checked"):
		case strings.Contains(cause.Message, "with format int32"):
			r.Overflows = append(r.Overflows, normalizeField(field))
		case slices.ContainsFunc(ruleMessages, func(message string) bool {
			return strings.HasSuffix(cause.Message, message)
		}):
			r.Rules = append(r.Rules, normalizeField(field))
		default:
			r.Constraints = append(r.Constraints, normalizeField(field))
		}
	}
}

// collectRuleMessages returns the messages of all the cross-field rules in a schema.
func collectRuleMessages(schema node) []string {
	var messages []string
	for _, slot := range listSlots(schema, nil, nil) {
		if rule, ok := slot.value.(node); ok && rule["rule"] != nil {
			messages = append(messages, rule["message"].(string))
		}
	}
	return messages
}
