package chart

import (
	"reflect"
	"regexp"
	"slices"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// stringMapKeyPattern matches the fields whose keys are user-defined, and so can resemble those of a reference.
var stringMapKeyPattern = regexp.MustCompile(`(?i)(labels|annotations|nodeSelector|^extraEnv)$`)

// FindReferences returns the references in spec that are in effect.
// It detects them by their structure, so a new field in schema needs no new code.
func FindReferences(spec jsonvalue.Map, schema *crd.Schema) (references []Reference) {
	var excludedPath jsonvalue.Path
	jsonvalue.Walk(schema.ApplyDefaults(spec), func(path jsonvalue.Path, value any) {
		if excludedPath != nil && path.HasPrefix(excludedPath) {
			return
		}
		if len(path) > 0 && path.IsReportable() && isExcludedSubtree(spec, path, value) {
			excludedPath = slices.Clone(path)
			return
		}
		reference := parseReference(path, value)
		if reference.Name == "" {
			return
		}
		if !schema.DeclaresPath(path) && !reference.isRequiredByValues(spec, schema.Kind) {
			return
		}
		if key := defaultSecretKeys[formatValuesPath(path)]; key != "" && len(reference.Keys) == 0 {
			reference.Keys = []string{key}
		}
		references = append(references, reference)
	})
	return references
}

// isExcludedSubtree reports whether value, at path in spec, is disabled, overridden, or a map with user-defined keys.
func isExcludedSubtree(spec jsonvalue.Map, path jsonvalue.Path, value any) bool {
	key := jsonvalue.Get[string](path[len(path)-1])
	object, isObject := value.(jsonvalue.Map)
	if !isObject {
		// The chart does not support global.extraEnv as a list, so the references in such a list have no effect.
		return key == "extraEnv" && path.HasPrefix(ValuesPath.Join("global"))
	}
	valuesPath := formatValuesPath(path)
	if stringMapKeyPattern.MatchString(key) || isDisabled(spec, valuesPath, object) {
		return true
	}
	return valuesPath == "" && isNameOverridden(spec, path, object)
}

// isDisabled reports whether spec disables the feature that object configures.
// valuesPath is the dotted path of object in the chart values, or "" for a typed field.
func isDisabled(spec jsonvalue.Map, valuesPath string, object jsonvalue.Map) bool {
	switch {
	case object["enabled"] == false, object["install"] == false, object["useSecret"] == false:
		return true
	case valuesPath == "gitlab-runner": // The Operator never installs it: see AlwaysDisabledValues.
		return true
	case slices.Contains(disabledByDefault, valuesPath) && object["enabled"] != true:
		return true
	}
	return isDisabledByToggle(spec, valuesPath)
}

// isNameOverridden reports whether chart.values overrides the name in object, the typed field at path, with another.
func isNameOverridden(spec jsonvalue.Map, path jsonvalue.Path, object jsonvalue.Map) bool {
	namePath := path.String() + ".name"
	return slices.ContainsFunc(TypedFields, func(typed TypedField) bool {
		if typed.Field != namePath {
			return false
		}
		inline := GetInlineValue(spec, typed.Value)
		return inline.IsDetermined && !reflect.DeepEqual(inline.Value, object["name"])
	})
}

// isRequiredByValues reports whether the object that r names in the chart values of kind k must already exist.
// It is false for a template, and for a name without keys if the chart or cert-manager may create the object.
func (r Reference) isRequiredByValues(spec jsonvalue.Map, k *kind.Kind) bool {
	switch {
	case !r.HasValidName():
		return r.Kind == Secret && r.Name == credential.MaskText // A stored invalid Secret name is masked (rule C4).
	case len(r.Keys) > 0, r.IsPullSecret():
		return true
	case r.IsCertificate() && r.Path[len(r.Path)-2] == "ingress":
		if HasValuesFrom(spec) || GetInlineValue(spec, "global.ingress.enabled").Value == false {
			return false
		}
		ingress := r.Path[:len(r.Path)-1].Resolve(spec)
		return !UsesCertManager(spec) && !requestsCertificate(ingress)
	}
	return r.Kind == Secret && k == kind.Instance
}
