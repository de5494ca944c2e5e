package credential

import (
	"fmt"
	"maps"
	"slices"

	"kubectl-bridge/pkg/jsonvalue"
)

// walker replaces the scalars in a JSON value, and masks the keys that are credentials. It copies only what it changes.
type walker struct {
	// replace is called for each string and number. It returns the new value, or nil to keep the old one.
	replace func(field, any) any
	// valuesOnly skips all work on keys, for a second pass over a value.
	valuesOnly bool

	path    []pathSegment
	matches []Match
}

// pathSegment is a key or, if index is not negative, a list index. Unlike a segment of a jsonvalue.Path, it
// needs no allocation.
type pathSegment struct {
	key   string
	index int
}

func (w *walker) walkChild(segment pathSegment, value any, f field) (result any, changed bool) {
	w.path = append(w.path, segment)
	switch typed := value.(type) {
	case nil, bool:
	case jsonvalue.Map:
		result, changed = w.walkObject(typed, f)
	case []any:
		result, changed = w.walkList(typed, f)
	default:
		result = w.replace(f, value)
		changed = result != nil
	}
	w.path = w.path[:len(w.path)-1]
	if !changed {
		return value, false
	}
	return result, true
}

func (w *walker) walkObject(object jsonvalue.Map, parent field) (jsonvalue.Map, bool) {
	var masks map[string]string
	var sharedContext contextFlags
	if !w.valuesOnly {
		sharedContext = parent.getMemberContext()
		for key := range object {
			sharedContext |= getSiblingContext(key)
			if masks == nil && len(findSecrets(key, configText)) > 0 {
				masks = buildKeyMasks(object)
			}
		}
	}
	result := object
	copied := false
	for key, value := range object {
		f := field{key: key, context: sharedContext}
		switch {
		case w.valuesOnly:
		case key == "value" && sharedContext&inLabels == 0:
			f = resolveValueField(parent, jsonvalue.Get[string](object, "name"))
		case key == "name" && parent.isSecretRef(object):
			f.context |= isSecretRefName
		case key == "args":
			f.command = jsonvalue.Get[[]any](object, "command")
		}
		visibleKey, keyIsSecret := masks[key]
		if keyIsSecret {
			w.recordMatch(Match{Secrets: extractSubstrings(key, findSecrets(key, configText))}, visibleKey)
		} else {
			visibleKey = key
		}
		newValue, changed := w.walkChild(pathSegment{visibleKey, -1}, value, f)
		if changed || keyIsSecret {
			if !copied {
				result = maps.Clone(object)
				copied = true
			}
			delete(result, key)
			result[visibleKey] = newValue
		}
	}
	return result, copied
}

func (w *walker) walkList(list []any, f field) ([]any, bool) {
	f.context |= isList
	result := list
	copied := false
	var parser argumentParser
	for _, argument := range f.command {
		parser.parseArgument(jsonvalue.Get[string](argument))
	}
	f.command = nil
	for index, item := range list {
		itemField := parser.parseArgument(jsonvalue.Get[string](item))
		if itemField.key == "" || f.findRule() != nil {
			itemField = f
		}
		if item, changed := w.walkChild(pathSegment{index: index}, item, itemField); changed {
			if !copied {
				result = slices.Clone(list)
				copied = true
			}
			result[index] = item
		}
	}
	return result, copied
}

// recordMatch appends match, with the current path followed by extraSegments as its path.
func (w *walker) recordMatch(match Match, extraSegments ...any) {
	path := make(jsonvalue.Path, len(w.path))
	for depth, step := range w.path {
		path[depth] = step.key
		if step.index >= 0 {
			path[depth] = step.index
		}
	}
	match.Path = path.Join(extraSegments...)
	w.matches = append(w.matches, match)
}

// buildKeyMasks returns a numbered mask for each key that is itself a credential, such as a URL with a password.
func buildKeyMasks(object jsonvalue.Map) map[string]string {
	var keys []string
	for key := range object {
		if len(findSecrets(key, configText)) > 0 {
			keys = append(keys, key)
		}
	}
	if keys == nil {
		return nil
	}
	slices.Sort(keys)
	masks := map[string]string{}
	number := 0
	for _, key := range keys {
		for isUsed := true; isUsed; _, isUsed = object[masks[key]] {
			number++
			masks[key] = fmt.Sprintf("%s:%d>", maskPrefix, number)
		}
	}
	return masks
}
