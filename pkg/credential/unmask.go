package credential

import (
	"slices"

	"kubectl-bridge/pkg/jsonvalue"
)

// InvalidSecretName is the field error for a Secret name that is not a DNS subdomain, which is often the password.
const InvalidSecretName = "must be lowercase letters, digits, '-' and '.'. " +
	"It names a Secret, and the password itself goes into that Secret"

const (
	inlineCredential = "looks like a credential, and Bridge stores none inline. Put it in a Secret, and refer to that " +
		"with a secretRef field or, where the chart takes one, with {secret: NAME, key: KEY}. " +
		"For an environment variable, use extraEnvFrom. For any other chart value, use valuesFrom, " +
		`with a Secret that has the label operator.gitlab.com/config-source: "true"`
	// extraEnv accepts only strings, so a reference there would be stored but never resolved.
	inlineVariable = "looks like a credential, and Bridge stores none inline. Put it in a Secret, " +
		"and move the variable from extraEnv to extraEnvFrom, with the value {secretKeyRef: {name: NAME, key: KEY}}"
	noStoredValue = "is a mask with no stored value. Refer to a Secret here, or omit the field"
	noStoredItem  = "is a mask in a list item that matches no single stored item. " +
		"Keep the item's name as it was read, or refer to a Secret in place of the mask"
	partlyMasked = "has a mask inside other text. Send the mask alone to keep the stored value, or replace all of it"
	wouldReveal  = "is masked because of another field, and this change would reveal it. Remove or replace this value too"
)

// maxViolations bounds the work for a body with many credentials. No response lists more field errors.
const maxViolations = 200

// Violation is an inline credential in a request, or a mask that cannot be resolved.
type Violation struct {
	Path    jsonvalue.Path
	Message string
}

// MaskFunc is Mask or MaskLabels.
type MaskFunc func(jsonvalue.Map) (jsonvalue.Map, []Match)

// Unmask returns a copy of submitted with each mask replaced by the corresponding value of stored, and the violations
// in submitted. For a create, stored is nil.
//
// A preview shows the result even if there are violations, so a value is restored only if maskFunc masks it again.
func Unmask(submitted, stored jsonvalue.Map, maskFunc MaskFunc) (jsonvalue.Map, []Violation) {
	maskedStored, _ := maskFunc(stored)
	r := &restorer{blockedPointers: map[string]bool{}}
	var result jsonvalue.Map
	// Not restoring one value can remove the reason for masking another, so repeat until no value is revealed.
	for hasRevealedValues := true; hasRevealedValues; {
		r.restoredPaths = nil
		r.violations = nil
		result = r.restoreObject(make(jsonvalue.Path, 0, 16), submitted, stored, maskedStored, noStoredValue)
		hasRevealedValues = r.blockRevealedValues(result, maskFunc)
	}
	_, inlineMatches := maskFunc(submitted)
	for _, match := range inlineMatches {
		switch {
		case slices.Contains(match.Path, "extraEnv"):
			r.addViolation(match.Path, inlineVariable)
		case match.isSecretName:
			r.addViolation(match.Path, InvalidSecretName)
		default:
			r.addViolation(match.Path, inlineCredential)
		}
	}
	return result, r.violations
}

// restorer traverses three values in parallel: the submitted one, the stored one, and the stored one after masking.
type restorer struct {
	// blockedPointers has the JSON pointers of the masks that must not be restored.
	blockedPointers map[string]bool

	restoredPaths []jsonvalue.Path
	violations    []Violation
}

// blockRevealedValues adds the restored values that would not be masked in result to blockedPointers, and reports
// whether it added any.
func (r *restorer) blockRevealedValues(result jsonvalue.Map, maskFunc MaskFunc) bool {
	if len(r.restoredPaths) == 0 {
		return false
	}
	_, matches := maskFunc(result)
	previousCount := len(r.blockedPointers)
	for _, path := range r.restoredPaths {
		_, isMasked := slices.BinarySearchFunc(matches, path, Match.comparePath)
		if !isMasked || previousCount >= maxViolations {
			r.blockedPointers[path.FormatPointer()] = true
		}
	}
	return len(r.blockedPointers) > previousCount
}

func (r *restorer) addViolation(path jsonvalue.Path, message string) {
	if len(r.violations) < maxViolations {
		r.violations = append(r.violations, Violation{slices.Clone(path), message})
	}
}

// restoreValue restores one value. missingMessage is the violation for a mask that has no stored value.
func (r *restorer) restoreValue(path jsonvalue.Path, submitted, stored, maskedStored any, missingMessage string) any {
	switch sent := submitted.(type) {
	case jsonvalue.Map:
		storedObject := jsonvalue.Get[jsonvalue.Map](stored)
		return r.restoreObject(path, sent, storedObject, jsonvalue.Get[jsonvalue.Map](maskedStored), missingMessage)
	case []any:
		return r.restoreList(path, sent, jsonvalue.Get[[]any](stored), jsonvalue.Get[[]any](maskedStored), missingMessage)
	case string:
		switch {
		case !HasMask(sent), sent == stored:
		case sent != MaskText:
			r.addViolation(path, partlyMasked)
		case maskedStored != MaskText:
			r.addViolation(path, missingMessage)
		case r.blockedPointers[path.FormatPointer()]:
			r.addViolation(path, wouldReveal)
		default:
			r.restoredPaths = append(r.restoredPaths, slices.Clone(path))
			return stored
		}
	}
	return submitted
}

func (r *restorer) restoreObject(
	path jsonvalue.Path, submitted, stored, maskedStored jsonvalue.Map, missingMessage string,
) jsonvalue.Map {
	storedKeys := map[string]string{}
	for key, mask := range buildKeyMasks(stored) {
		storedKeys[mask] = key
	}
	result := make(jsonvalue.Map, len(submitted))
	for visibleKey, value := range submitted {
		key, isMask := storedKeys[visibleKey]
		if !isMask {
			key = visibleKey
			_, isStored := stored[key]
			if !isStored && HasMask(key) {
				r.addViolation(append(path, visibleKey), missingMessage)
			}
		}
		result[key] = r.restoreValue(append(path, visibleKey), value, stored[key], maskedStored[visibleKey], missingMessage)
	}
	return result
}

func (r *restorer) restoreList(
	path jsonvalue.Path, submitted, stored, maskedStored []any, missingMessage string,
) []any {
	storedIndexes := matchItems(submitted, stored, maskedStored)
	unmatchedMessage := missingMessage
	if len(stored) > 0 {
		unmatchedMessage = noStoredItem
	}
	result := make([]any, len(submitted))
	for index, item := range submitted {
		if storedIndex, matched := storedIndexes[index]; matched {
			result[index] = r.restoreValue(append(path, index), item,
				stored[storedIndex], maskedStored[storedIndex], missingMessage)
		} else {
			result[index] = r.restoreValue(append(path, index), item, nil, nil, unmatchedMessage)
		}
	}
	return result
}
