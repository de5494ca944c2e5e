package crd

import (
	"slices"
	"strconv"
	"strings"

	"kubectl-bridge/pkg/jsonvalue"
)

// resolveFieldPath converts name, the field of a cause, to a path in object. name alone is ambiguous, because keys may
// contain dots: the schema validator reports m.a.b where CEL reports m[a.b]. It is therefore matched against the keys
// of object, longest first. A suffix that does not exist in object is split at dots and brackets.
func resolveFieldPath(object any, name string) (path jsonvalue.Path, exists bool) {
	return resolveSuffix(object, "."+name)
}

func resolveSuffix(value any, rest string) (jsonvalue.Path, bool) {
	if rest == "" {
		return nil, true
	}
	var bestPath jsonvalue.Path
	bestRestLength := len(rest)
	for _, next := range listCandidates(value, rest) {
		subpath, exists := resolveSuffix(next.value, next.rest)
		path := jsonvalue.Path{next.segment}.Join(subpath...)
		if exists {
			return path, true
		}
		// The parent of a missing field is an object, so prefer a key whose value is an object.
		_, isObject := next.value.(jsonvalue.Map)
		if bestPath == nil || isObject && len(next.rest) < bestRestLength {
			bestPath = path
			bestRestLength = len(next.rest)
		}
	}
	if bestPath != nil {
		return bestPath, false
	}
	return splitFieldPath(rest), false
}

type pathCandidate struct {
	segment, value any
	rest           string
}

// listCandidates returns each key or index of value that text starts with, the longest first.
func listCandidates(value any, text string) []pathCandidate {
	var candidates []pathCandidate
	switch value := value.(type) {
	case []any:
		digits, rest, _ := strings.Cut(strings.TrimPrefix(text, "["), "]")
		index, err := strconv.Atoi(digits)
		if err == nil && index >= 0 && index < len(value) {
			candidates = append(candidates, pathCandidate{index, value[index], rest})
		}
	case jsonvalue.Map:
		for key, member := range value {
			rest, hasPrefix := strings.CutPrefix(text[1:], key)
			if hasPrefix && text[0] == '[' {
				rest, hasPrefix = strings.CutPrefix(rest, "]")
			}
			if hasPrefix && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				candidates = append(candidates, pathCandidate{key, member, rest})
			}
		}
		slices.SortFunc(candidates, func(a, b pathCandidate) int { return len(a.rest) - len(b.rest) })
	}
	return candidates
}

func splitFieldPath(text string) jsonvalue.Path {
	var path jsonvalue.Path
	for text != "" {
		inside, rest, closed := strings.Cut(text[1:], "]")
		if text[0] == '[' && closed {
			if index, err := strconv.Atoi(inside); err == nil {
				path = append(path, index)
			} else {
				path = append(path, inside)
			}
			text = rest
			continue
		}
		text = strings.TrimPrefix(text, ".")
		end := len(text)
		if next := strings.IndexAny(text[min(1, end):], ".["); next >= 0 {
			end = next + 1
		}
		path = append(path, text[:end])
		text = text[end:]
	}
	return path
}
