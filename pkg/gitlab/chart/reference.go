package chart

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

// The values of Reference.Kind.
const (
	Secret    = "Secret"
	ConfigMap = "ConfigMap"
)

// Reference is an object in a spec that names a Secret or a ConfigMap, and optionally some of its keys.
type Reference struct {
	Path       jsonvalue.Path
	Kind, Name string
	Keys       []string
	Optional   bool

	// nameField is the field of the object at Path that contains Name.
	nameField string
}

// HasValidName reports whether Name is a valid object name. An invalid one is often a password, so it is never printed.
func (r Reference) HasValidName() bool {
	return len(validation.IsDNS1123Subdomain(r.Name)) == 0
}

// IsConfigSource reports whether the Operator itself reads the object, which then needs ConfigSourceLabel.
func (r Reference) IsConfigSource() bool {
	return r.Path.HasPrefix(jsonvalue.Path{"chart", "valuesFrom"}) ||
		r.Path.HasPrefix(jsonvalue.Path{"version", "versionRef"})
}

// IsPullSecret reports whether the Secret is an image pull secret.
func (r Reference) IsPullSecret() bool {
	return isPullSecret(r.Path)
}

// IsCertificate reports whether the Secret must contain tls.crt and tls.key.
func (r Reference) IsCertificate() bool {
	isTLSValue := r.Path.HasPrefix(ValuesPath) && r.Path[len(r.Path)-1] == "tls"
	return isTLSValue && r.nameField == "secretName" && len(r.Keys) == 0
}

// IsGenerated reports whether the chart of instance generates the Secret if it is missing.
func (r Reference) IsGenerated(instance string) bool {
	if r.Kind != Secret {
		return false
	}
	suffix, hasPrefix := strings.CutPrefix(r.Name, instance+"-")
	hasDefaultName := hasPrefix && slices.Contains(generatedSecretSuffixes, suffix)
	return hasDefaultName || slices.Contains(generatedSecretPaths, formatValuesPath(r.Path))
}

// formatValuesPath returns path as a dotted path relative to ValuesPath, or "" if it is outside the chart values.
func formatValuesPath(path jsonvalue.Path) string {
	if !path.HasPrefix(ValuesPath) {
		return ""
	}
	return path[len(ValuesPath):].String()
}

// isPullSecret reports whether path ends in pullSecretRef, or in an item of pullSecrets or imagePullSecrets.
func isPullSecret(path jsonvalue.Path) bool {
	lastSegment := path[len(path)-1]
	if _, isIndex := lastSegment.(int); !isIndex || len(path) < 2 {
		return lastSegment == "pullSecretRef"
	}
	listField := jsonvalue.Get[string](path[len(path)-2])
	return strings.HasSuffix(strings.ToLower(listField), "pullsecrets")
}

// parseReference returns the Reference that value represents at path. Name is empty if value is not a reference.
func parseReference(path jsonvalue.Path, value any) Reference {
	if len(path) == 0 || !path.IsReportable() {
		return Reference{}
	}
	object, isObject := value.(jsonvalue.Map)
	if !isObject {
		if path.HasPrefix(ValuesPath) && isPullSecret(path) { // Some subcharts take a pull secret as a string.
			return Reference{Path: slices.Clone(path), Kind: Secret, Name: jsonvalue.Get[string](value)}
		}
		return Reference{}
	}
	targetKind, nameField := detectReferenceKind(path, object)
	name := jsonvalue.Get[string](object, nameField)
	if name == "" {
		return Reference{}
	}
	return Reference{
		Path:      slices.Clone(path),
		Kind:      targetKind,
		Name:      name,
		Keys:      listReferencedKeys(object),
		Optional:  jsonvalue.Get[bool](object, "optional"),
		nameField: nameField,
	}
}

// detectReferenceKind returns the kind that object would refer to at path, and the field that would contain the name.
func detectReferenceKind(path jsonvalue.Path, object jsonvalue.Map) (targetKind, nameField string) {
	explicitKind := jsonvalue.Get[string](object, "kind")
	field := strings.ToLower(jsonvalue.Get[string](path[len(path)-1]))
	switch {
	case explicitKind == Secret, explicitKind == ConfigMap:
		return explicitKind, "name"
	case strings.HasSuffix(field, "secretref"), field == "secretkeyref", isPullSecret(path):
		return Secret, "name"
	case strings.HasSuffix(field, "configmapref"), field == "configmapkeyref":
		return ConfigMap, "name"
	case jsonvalue.Get[string](object, "secretName") != "":
		return Secret, "secretName"
	case jsonvalue.Get[string](object, "secret") != "":
		return Secret, "secret"
	}
	return ConfigMap, "configMap"
}

// listReferencedKeys returns the keys that object names, except empty, masked and templated ones.
func listReferencedKeys(object jsonvalue.Map) []string {
	var keys []string
	for _, field := range jsonvalue.ListKeys(object) {
		if field == "key" || strings.HasSuffix(field, "Key") || field == "clientCertificate" || field == "serverCA" {
			keys = append(keys, jsonvalue.Get[string](object, field))
		}
	}
	for _, key := range jsonvalue.Get[[]any](object, "keys") {
		keys = append(keys, jsonvalue.Get[string](key))
	}
	return slices.DeleteFunc(keys, func(key string) bool {
		return key == "" || credential.HasMask(key) || strings.Contains(key, "{{")
	})
}
