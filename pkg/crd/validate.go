package crd

import (
	"context"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel/common"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/problem"
)

// ValidateSpec checks a spec against the field constraints, in the API server's own steps and order.
// It does not evaluate the CEL rules. For a create, stored is nil.
func (s *Schema) ValidateSpec(spec, stored jsonvalue.Map) []problem.FieldError {
	object, unknown := s.coerceSpec(spec)
	var causes []metav1.StatusCause
	for _, name := range unknown {
		// A field that is stored is known to the API server, even if this schema is outdated.
		_, isStored := resolveFieldPath(jsonvalue.Map{"spec": stored}, name)
		if !isStored && len(causes) < problem.MaxFieldErrors {
			causes = append(causes, metav1.StatusCause{Type: UnknownField, Field: name})
		}
	}

	errs := s.validateConstraints(object, stored)
	// API servers differ on whether int32 is a constraint, so an overflow defers all errors to the API server.
	// The API server stops at an unknown field, so in that case the errors other than overflows are returned here.
	nonOverflowErrors := slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool {
		return isOverflow(err, object)
	})
	if len(nonOverflowErrors) < len(errs) && !s.withoutServer {
		if len(causes) == 0 {
			return nil
		}
		errs = nonOverflowErrors
	}
	return s.ConvertCauses(append(causes, convertToCauses(errs)...), spec)
}

func convertToCauses(errs field.ErrorList) (causes []metav1.StatusCause) {
	for _, err := range errs[:min(len(errs), problem.MaxFieldErrors)] {
		cause := metav1.StatusCause{Type: metav1.CauseType(err.Type), Field: err.Field, Message: err.ErrorBody()}
		causes = append(causes, cause)
	}
	return causes
}

// ApplyDefaults returns a spec as the API server would store it. It shares its free-form parts with the original.
func (s *Schema) ApplyDefaults(spec jsonvalue.Map) jsonvalue.Map {
	object, _ := s.coerceSpec(spec)
	return jsonvalue.Get[jsonvalue.Map](object, "spec")
}

// coerceSpec returns a resource with a pruned and defaulted copy of the spec, and the unknown fields.
func (s *Schema) coerceSpec(spec jsonvalue.Map) (object jsonvalue.Map, unknown []string) {
	object = jsonvalue.Get[jsonvalue.Map](copyDeclaredFields(jsonvalue.Map{"spec": spec}, s.structural))
	pruneOptions := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
	unknown = pruning.PruneWithOptions(object, s.structural, true, pruneOptions)
	defaulting.PruneNonNullableNullsWithoutDefaults(object, s.structural)
	// The error is ignored because objectmeta.Validate reports malformed metadata of an embedded resource.
	coerceOptions := objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true}
	_, unknownInMetadata := objectmeta.CoerceWithOptions(nil, object, s.structural, false, coerceOptions)
	unknown = append(unknown, unknownInMetadata...)
	defaulting.Default(object, s.structural)
	return object, unknown
}

// copyDeclaredFields copies the parts of value that pruning and defaulting may modify. Free-form values, which are
// most of a spec, are shared with the original.
func copyDeclaredFields(value any, schema *structural.Structural) any {
	object, isObject := value.(jsonvalue.Map)
	switch {
	case !isObject || schema.XEmbeddedResource || schema.AdditionalProperties != nil:
		return runtime.DeepCopyJSONValue(value)
	case schema.XPreserveUnknownFields && len(schema.Properties) == 0 && object != nil:
		return value
	}
	copied := make(jsonvalue.Map, len(object))
	for key, member := range object {
		property := schema.Properties[key]
		copied[key] = copyDeclaredFields(member, &property)
	}
	return copied
}

func (s *Schema) validateConstraints(object, stored jsonvalue.Map) field.ErrorList {
	var errs field.ErrorList
	listsWereValid := true
	if stored == nil {
		truncateInvalidItems(object, nil, s.structural)
		errs = validation.ValidateCustomResource(nil, object, s.validator)
	} else {
		old, _ := s.coerceSpec(stored)
		truncateInvalidItems(object, old, s.structural)
		correlated := common.NewCorrelatedObject(object, old, &model.Structural{Structural: s.structural})
		errs = validation.ValidateCustomResourceUpdate(nil, object, old, s.validator, validation.WithRatcheting(correlated))
		listsWereValid = len(listtype.ValidateListSetsAndMaps(nil, s.structural, old)) == 0
	}
	errs = append(errs, objectmeta.Validate(context.Background(), nil, object, s.structural, false)...)
	if listsWereValid {
		errs = append(errs, listtype.ValidateListSetsAndMaps(nil, s.structural, object)...)
	}
	return errs
}

func isOverflow(err *field.Error, object jsonvalue.Map) bool {
	_, name, isInt32 := strings.Cut(err.Detail, "with format int32 in ")
	if !isInt32 {
		return false
	}
	path, _ := resolveFieldPath(object, name)
	_, isInteger := path.Resolve(object).(int64)
	return isInteger
}
