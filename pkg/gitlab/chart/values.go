package chart

import (
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

// ValuesPath is the path of the chart values in a spec.
var ValuesPath = jsonvalue.Path{"chart", "values"}

// ParsePath splits dottedPath at its dots. No key in this package's tables contains a dot.
func ParsePath(dottedPath string) (path jsonvalue.Path) {
	for key := range strings.SplitSeq(dottedPath, ".") {
		if key != "" {
			path = append(path, key)
		}
	}
	return path
}

// Setting is a chart value, as far as the spec alone determines it.
type Setting struct {
	Value any
	// Path is the path in the spec that determines Value, or nil.
	Path jsonvalue.Path
	// IsDetermined is false if valuesFrom could override Value. Bridge does not read the objects in valuesFrom.
	IsDetermined bool
}

// GetString returns Value if it is a string, and otherwise "".
func (s Setting) GetString() string {
	return jsonvalue.Get[string](s.Value)
}

// GetEffectiveValue returns the value that the chart receives at dottedPath.
// chart.values overrides chart.valuesFrom, which overrides the typed fields.
func GetEffectiveValue(spec jsonvalue.Map, dottedPath string) Setting {
	if inline := GetInlineValue(spec, dottedPath); inline.IsDetermined {
		return inline
	}
	setting := Setting{IsDetermined: !HasValuesFrom(spec)}
	for _, typed := range TypedFields {
		if typed.Value == dottedPath && typed.GetValue(spec) != nil {
			setting.Value = typed.GetValue(spec)
			setting.Path = ParsePath(typed.Field)
		}
	}
	return setting
}

// GetInlineValue returns the value at dottedPath in chart.values. IsDetermined is true if chart.values sets it, or
// removes it with a null at or above dottedPath.
func GetInlineValue(spec jsonvalue.Map, dottedPath string) Setting {
	path := ParsePath(dottedPath)
	object := jsonvalue.Get[jsonvalue.Map](ValuesPath.Resolve(spec))
	for index, key := range path {
		value, isSet := object[jsonvalue.Get[string](key)]
		if !isSet {
			break
		}
		object = jsonvalue.Get[jsonvalue.Map](value)
		if object == nil || index == len(path)-1 {
			return Setting{
				Value:        path[index+1:].Resolve(value),
				Path:         ValuesPath.Join(path[:index+1]...),
				IsDetermined: true,
			}
		}
	}
	return Setting{}
}

// HasValuesFrom reports whether a spec takes chart values from ConfigMaps or Secrets.
func HasValuesFrom(spec jsonvalue.Map) bool {
	return len(jsonvalue.Get[[]any](spec, "chart", "valuesFrom")) > 0
}

// GetValue returns the chart value that the Operator derives from f.Field in spec, or nil.
func (f TypedField) GetValue(spec jsonvalue.Map) any {
	value := ParsePath(f.Field).Resolve(spec)
	if f.IsToggle && value != nil {
		return true
	}
	return value
}

// UsesCertManager reports whether cert-manager may be issuing the certificates of an instance's ingresses or Gateway.
func UsesCertManager(spec jsonvalue.Map) bool {
	return jsonvalue.Get[any](spec, "networking", "certManager") != nil ||
		requestsCertificate(GetEffectiveValue(spec, "global.ingress").Value)
}

// requestsCertificate reports whether the chart values of an ingress request a certificate from cert-manager.
func requestsCertificate(ingress any) bool {
	for key := range jsonvalue.Get[jsonvalue.Map](ingress, "annotations") {
		if strings.HasPrefix(key, "cert-manager.io/") || key == "kubernetes.io/tls-acme" {
			return true
		}
	}
	return jsonvalue.Get[bool](ingress, "configureCertmanager")
}
