package crd

import (
	"context"
	"regexp"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

var (
	// compileErrorPattern matches the error of a rule that needs a newer CEL library than Bridge has.
	compileErrorPattern = regexp.MustCompile(`^rule compile`)
	// evaluationErrorPattern matches the error of a rule that read a missing field, or a value of the wrong type.
	evaluationErrorPattern = regexp.MustCompile(` evaluating rule: |call arguments did not match a supported operator`)
)

// compileRules is slow, so it runs on first use. It returns nil if there are no rules.
func (s *Schema) compileRules() *cel.Validator {
	converted, _, err := convertToStructural(s.raw)
	if err != nil {
		return nil // New converted the spec, so the error is in the status. The API server still enforces the rules.
	}
	return cel.NewValidator(converted, true, celconfig.PerCallLimit)
}

// ValidateRules evaluates the CEL rules with the API server's library, for use when a dry run is not possible. Unlike
// the API server it continues if fields are invalid, so that all errors are reported together. For a create, stored is
// nil.
func (s *Schema) ValidateRules(name string, spec, stored jsonvalue.Map) []problem.FieldError {
	buildResource := func(spec jsonvalue.Map) jsonvalue.Map {
		return s.Kind.BuildManifest(jsonvalue.Map{"name": name}, s.ApplyDefaults(spec))
	}
	object := buildResource(spec)
	var old any
	var options []cel.Option
	if stored != nil {
		old = buildResource(stored)
		correlated := common.NewCorrelatedObject(object, old, &model.Structural{Structural: s.structural})
		options = append(options, cel.WithRatcheting(correlated))
	}
	errs, _ := s.getRuleValidator().Validate(
		context.Background(), nil, nil, object, old, celconfig.RuntimeCELCostBudget, options...)
	errs = slices.DeleteFunc(errs, func(err *field.Error) bool { return compileErrorPattern.MatchString(err.Detail) })
	isEvaluationError := func(err *field.Error) bool { return evaluationErrorPattern.MatchString(err.Detail) }
	if slices.ContainsFunc(errs, isEvaluationError) && len(s.ValidateSpec(spec, stored)) > 0 {
		errs = slices.DeleteFunc(errs, isEvaluationError) // The invalid field has an error of its own.
	}
	return s.ConvertCauses(convertToCauses(errs), spec)
}
