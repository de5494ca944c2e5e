package lint

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

const (
	// operatorDomain is the parent domain of the API group.
	operatorDomain = "gitlab.com"
	// maxTypoDistance is the highest Levenshtein distance at which a name counts as a typo of another.
	maxTypoDistance = 2
)

var kindNames = kind.MapKinds(func(k *kind.Kind) string { return k.Name })

// keywords are lower-case strings, of which a manifest that detectKind or resemblesSupportedAPIVersion accepts is
// likely to contain at least one.
var keywords = append(kind.MapKinds(func(k *kind.Kind) string { return strings.ToLower(k.Name) }),
	kind.GroupVersion.Group, kind.GroupVersion.Version, operatorDomain+"/v2")

// declarationPattern matches text that declares a supported kind or apiVersion, or a CRD. A syntax error is reported
// only in such text, because a directory can also have templates and other files that are not YAML.
var declarationPattern = regexp.MustCompile(`kind\W{1,8}(` + strings.Join(kindNames, "|") + `|` + crdKind + `)\b|` +
	regexp.QuoteMeta(kind.GroupVersion.String()))

// formatKindNames returns the names of the supported kinds as "A, B or C".
func formatKindNames() string {
	lastIndex := len(kindNames) - 1
	return strings.Join(kindNames[:lastIndex], ", ") + " or " + kindNames[lastIndex]
}

// containsKeyword reports whether text contains one of keywords, in any case.
func containsKeyword(text []byte) bool {
	if bytes.Contains(text, []byte(kind.GroupVersion.Group)) {
		return true // The common case avoids copying text.
	}
	text = bytes.ToLower(text)
	return slices.ContainsFunc(keywords, func(keyword string) bool { return bytes.Contains(text, []byte(keyword)) })
}

// mayContainSupportedKind reports whether text has a keyword, or an encoding or encryption that could conceal one.
func mayContainSupportedKind(text []byte) bool {
	return containsKeyword(text) ||
		hasNULByte(text) ||
		bytes.Contains(text, []byte(sopsValuePrefix))
}

// hasNULByte is false for all valid YAML and JSON in UTF-8. Decoding text with a NUL byte fails with an encoding error.
func hasNULByte(text []byte) bool {
	return bytes.IndexByte(text, 0) >= 0
}

// isSimilarName reports whether actual is within maxTypoDistance of expected, ignoring case.
func isSimilarName(actual, expected string) bool {
	if len(actual) > len(expected)+maxTypoDistance {
		return false
	}
	return levenshtein.ComputeDistance(strings.ToLower(actual), strings.ToLower(expected)) <= maxTypoDistance
}

// splitAPIVersion returns the group and the version in a manifest's apiVersion, in lower case.
func splitAPIVersion(content jsonvalue.Map) (group, version string) {
	group, version, _ = strings.Cut(strings.ToLower(jsonvalue.Get[string](content, "apiVersion")), "/")
	return group, version
}

// resemblesSupportedAPIVersion reports whether the apiVersion is kind.GroupVersion or a typo of it.
// It is false for the group's v1 versions, which have other kinds.
func resemblesSupportedAPIVersion(content jsonvalue.Map) bool {
	group, version := splitAPIVersion(content)
	if !strings.HasPrefix(version, "v2") {
		return false
	}
	return isSimilarName(group, kind.GroupVersion.Group) ||
		isSimilarName(group, operatorDomain) ||
		strings.HasSuffix(group, "."+operatorDomain)
}

// detectKind returns the supported kind that a manifest is intended to have, or nil. It tolerates typos in kind and
// apiVersion, so that they are reported and the manifest is not skipped.
func detectKind(content jsonvalue.Map) *kind.Kind {
	name := jsonvalue.Get[string](content, "kind")
	group, _ := splitAPIVersion(content)
	isGitLabGroup := strings.Contains(group, "gitlab") || isSimilarName(group, kind.GroupVersion.Group)
	for _, k := range kind.All {
		if isGitLabGroup && isSimilarName(name, k.Name) {
			return k
		}
		// Another project may define a kind Siphon or Orbit. The group of any CRD contains a dot.
		mayBeOtherProject := k != kind.Instance && strings.Contains(group, ".")
		if strings.EqualFold(name, k.Name) && !mayBeOtherProject {
			return k
		}
	}
	// GitLab is the kind of an instance in v1beta1.
	mayBeInstance := content["kind"] == nil || name == "GitLab"
	if mayBeInstance && resemblesSupportedAPIVersion(content) {
		return kind.Instance
	}
	return nil
}

// isMalformedList reports whether value contains supported manifests that manifest.ExpandLists does not yield: in a
// top-level sequence, under items without the kind List, or in a List whose items are misnamed or not a sequence.
func isMalformedList(value any) bool {
	if slices.ContainsFunc(jsonvalue.Get[[]any](value), resemblesSupportedManifest) {
		return true
	}
	members := []any{jsonvalue.Get[any](value, "items")}
	if strings.HasSuffix(strings.ToLower(jsonvalue.Get[string](value, "kind")), "list") {
		members = slices.AppendSeq(members, maps.Values(jsonvalue.Get[jsonvalue.Map](value)))
	}
	return slices.ContainsFunc(members, func(member any) bool {
		return resemblesSupportedManifest(member) ||
			slices.ContainsFunc(jsonvalue.Get[[]any](member), resemblesSupportedManifest)
	})
}

func resemblesSupportedManifest(value any) bool {
	content := jsonvalue.Get[jsonvalue.Map](value)
	if content["metadata"] == nil {
		return false
	}
	return detectKind(content) != nil || resemblesSupportedAPIVersion(content)
}
