// Package credential finds, masks and restores the credentials that are written inline in a spec.
//
// Reads and writes use the same rules, which docs/security.md lists. They apply to single values and never to a whole
// map, so a reference such as {secret: pg, key: password} stays readable.
package credential

import (
	"cmp"
	"slices"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

// MaskText replaces a credential in a response.
const MaskText = "<hidden-by-bridge>"

// maskPrefix also starts the masks of keys, which are numbered so that they stay distinct.
const maskPrefix = "<hidden-by-bridge"

// HasMask reports whether a text contains the mask of a value or of a key.
func HasMask(text string) bool {
	return strings.Contains(text, maskPrefix)
}

// Match is one masked value or key.
type Match struct {
	// Path is the path of the value or key in the masked object.
	Path jsonvalue.Path
	// Secrets are the substrings to redact from messages. It is empty for a value that only repeats the secret of another
	// match.
	Secrets []string

	// isSecretName is true if the value is in a field that holds the name of a Secret.
	isSecretName bool
}

// Mask returns value with each credential masked, and the matches sorted by path. It does not modify value.
func Mask(value jsonvalue.Map) (jsonvalue.Map, []Match) {
	return maskObject(value, field{}, nil)
}

// MaskLabels is Mask for labels, where a key does not indicate a credential: "license: premium" is not a secret.
func MaskLabels(labels jsonvalue.Map) (jsonvalue.Map, []Match) {
	return maskObject(labels, field{key: "labels"}, nil)
}

// MaskWithSecrets is like Mask, and also masks the values that contain one of secrets.
func MaskWithSecrets(value jsonvalue.Map, secrets []string) (jsonvalue.Map, []Match) {
	return maskObject(value, field{}, slices.Clone(secrets))
}

// maskObject masks the values that the rules recognize, and then the values that contain one of their secrets.
func maskObject(value jsonvalue.Map, root field, secrets []string) (jsonvalue.Map, []Match) {
	w := &walker{}
	w.replace = func(f field, value any) any {
		secrets := f.extractSecrets(value)
		text, isString := value.(string)
		if isString && secrets == nil {
			secrets = extractSubstrings(text, findSecrets(text, configText))
		}
		if secrets == nil {
			return nil
		}
		w.recordMatch(Match{Secrets: secrets, isSecretName: f.findRule() == unlessSecretName})
		return MaskText
	}
	masked, _ := w.walkObject(value, root)

	for _, match := range w.matches {
		secrets = append(secrets, match.Secrets...)
	}
	// Masking every "gitlab" in a spec would reveal that it is the password.
	secrets = slices.DeleteFunc(secrets, isCommonWord)
	if len(secrets) > 0 {
		searcher := newSecretSearcher(secrets)
		w.valuesOnly = true
		w.replace = func(_ field, value any) any {
			text := formatScalar(value)
			if text == MaskText || len(searcher.findSpans(text)) == 0 {
				return nil
			}
			w.recordMatch(Match{})
			return MaskText
		}
		masked, _ = w.walkObject(masked, root)
	}
	slices.SortFunc(w.matches, func(a, b Match) int { return a.comparePath(b.Path) })
	return masked, w.matches
}

// comparePath orders the path of m relative to path, segment by segment.
func (m Match) comparePath(path jsonvalue.Path) int {
	return slices.CompareFunc(m.Path, path, func(a, b any) int {
		return cmp.Or(
			jsonvalue.Get[int](a)-jsonvalue.Get[int](b),
			strings.Compare(jsonvalue.Get[string](a), jsonvalue.Get[string](b)),
		)
	})
}

// formatScalar returns a string unchanged, and a number in its JSON encoding.
func formatScalar(value any) string {
	if text, isString := value.(string); isString {
		return text
	}
	return string(jsonvalue.Encode(value))
}
