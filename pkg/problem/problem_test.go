package problem_test

import (
	"errors"
	"strings"
	"testing"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

func TestMarshalJSON(t *testing.T) {
	requiredError := problem.NewBodyError(jsonvalue.Path{"a/b", 0}, "is required")
	writeTimeout := problem.New(problem.Timeout, "timed out.")
	writeTimeout.MayHaveWritten = true
	for _, test := range []struct {
		problem  *problem.Problem
		expected string
	}{
		{
			problem.NewInvalid(requiredError, requiredError),
			`"detail":"a/b[0]: is required",` +
				`"errors":[{"location":"body.a/b[0]","message":"is required","pointer":"/a~1b/0"}]}`,
		},
		{
			problem.NewInvalid(problem.NewParameterError(problem.Query, "uid", "is empty")),
			`"errors":[{"location":"query.uid","message":"is empty"}]}`,
		},
		{
			problem.NewInvalid(problem.NewBodyError(jsonvalue.Path{"x://u:pw@h"}, "is invalid")),
			`"location":"body.<hidden-by-bridge>"`,
		},
		{problem.FromError(errors.New("x://u:pw@h")), `unexpectedly: x://u:<hidden-by-bridge>@h"}`},
		{
			problem.New(problem.Timeout, "timed out.").WithWriteOutcome(),
			`timed out. The change was not made.","outage":true}`,
		},
		{writeTimeout.WithWriteOutcome(), `send it again.","outage":true,"mayHaveWritten":true}`},
	} {
		actual := string(jsonvalue.Encode(test.problem))
		if !strings.Contains(actual, test.expected) {
			t.Errorf("got %s, expected it to contain %s", actual, test.expected)
		}
	}
}

func TestFieldErrorsAreLimited(t *testing.T) {
	for keyLength, expected := range map[int]int{1: problem.MaxFieldErrors, 1 << 20: 1} {
		var errs []problem.FieldError
		for index := range 300 {
			errs = append(errs, problem.FieldError{Path: jsonvalue.Path{strings.Repeat("k", keyLength), index}})
		}
		if actual := len(problem.NewInvalid(errs...).Errors); actual != expected {
			t.Errorf("with keys of %d bytes, got %d errors, expected %d", keyLength, actual, expected)
		}
	}
}
