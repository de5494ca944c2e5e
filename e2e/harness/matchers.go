package harness

import (
	"fmt"
	"net/http"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/format"
	"github.com/onsi/gomega/types"
)

// projectionMatcher applies matcher to the result of project, and prints the whole actual value on failure.
type projectionMatcher struct {
	name    string
	project func(actual any) any
	matcher types.GomegaMatcher
}

func (a projectionMatcher) Match(actual any) (bool, error) {
	matches, err := a.matcher.Match(a.project(actual))
	if err != nil {
		return false, fmt.Errorf("%s: %w\nin%s", a.name, err, format.Object(actual, 1))
	}
	return matches, nil
}

func (a projectionMatcher) FailureMessage(actual any) string {
	return fmt.Sprintf("%s: %s\nin%s", a.name, a.matcher.FailureMessage(a.project(actual)), format.Object(actual, 1))
}

func (a projectionMatcher) NegatedFailureMessage(actual any) string {
	return fmt.Sprintf("%s: %s\nin%s", a.name, a.matcher.NegatedFailureMessage(a.project(actual)),
		format.Object(actual, 1))
}

func getBody(actual any) Object {
	if response, ok := actual.(*Response); ok {
		return response.Body
	}
	return toObject(actual)
}

func toMatcher(expected any) types.GomegaMatcher {
	if matcher, ok := expected.(types.GomegaMatcher); ok {
		return matcher
	}
	if expected == nil {
		return BeNil()
	}
	return Equal(normalizeValue(expected))
}

// HaveAt matches a Response or an Object by the value at path. expected is a matcher, or a value that is compared
// as JSON. A missing field is nil.
func HaveAt(path string, expected any) types.GomegaMatcher {
	return projectionMatcher{path, func(actual any) any { return getBody(actual).GetValue(path) }, toMatcher(expected)}
}

// HaveFields matches a response or an object that has each of the paths and values.
func HaveFields(fields Object) types.GomegaMatcher {
	var matchers []types.GomegaMatcher
	for path, expected := range fields {
		matchers = append(matchers, HaveAt(path, expected))
	}
	return SatisfyAll(matchers...)
}

// HaveEvery applies matcher to the values of field in the list at path, as Object.GetFieldValues returns them.
func HaveEvery(path, field string, matcher types.GomegaMatcher) types.GomegaMatcher {
	return projectionMatcher{path + "[]." + field, func(actual any) any {
		return getBody(actual).GetFieldValues(path, field)
	}, matcher}
}

// HaveStatus matches a response by its status.
func HaveStatus(expected any) types.GomegaMatcher {
	return projectionMatcher{"status", func(actual any) any {
		return int64(actual.(*Response).Status)
	}, toMatcher(expected)}
}

// BeProblem matches a problem document, or a Response with one, that has status and the type urn:bridge:<cause>.
func BeProblem(status int, cause string) types.GomegaMatcher {
	return SatisfyAll(HaveAt("type", "urn:bridge:"+cause), HaveAt("status", status))
}

// BeInvalidAt matches a 422 with one error at each of the locations, and no other.
func BeInvalidAt(locations ...string) types.GomegaMatcher {
	return SatisfyAll(BeProblem(http.StatusUnprocessableEntity, "invalid"),
		HaveEvery("errors", "location", ConsistOf(locations)))
}

// ContainDetail matches a problem whose detail has each of the texts.
func ContainDetail(texts ...string) types.GomegaMatcher {
	var matchers []types.GomegaMatcher
	for _, text := range texts {
		matchers = append(matchers, ContainSubstring(text))
	}
	return HaveAt("detail", SatisfyAll(matchers...))
}

// HaveNotices matches a body with notices of these codes, and no others.
func HaveNotices(codes ...string) types.GomegaMatcher {
	return HaveEvery("info.notices", "code", ConsistOf(codes))
}

// ContainText matches a Response that contains text in its headers or body.
func ContainText(text string) types.GomegaMatcher {
	return projectionMatcher{"headers and body", func(actual any) any {
		return actual.(*Response).FormatHeadersAndBody()
	}, ContainSubstring(text)}
}
