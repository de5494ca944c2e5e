package advice

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
)

// minFuzzyKeyLength is the length that a known key needs to be compared by edit distance. Below it, the chart has
// valid keys that differ by one edit.
const minFuzzyKeyLength = 4

var separatorRemover = strings.NewReplacer("-", "", "_", "")

// checkMisspelledKeys warns of each key in chart.values that is a misspelling of one in chart.WellKnownKeys.
func checkMisspelledKeys(e *evaluator) {
	for _, parentKey := range jsonvalue.ListKeys(chart.WellKnownKeys) {
		parentPath := chart.ValuesPath.Join(chart.ParsePath(parentKey)...)
		keys := jsonvalue.ListKeys(jsonvalue.Get[jsonvalue.Map](parentPath.Resolve(e.spec)))
		if len(keys) == 0 {
			continue
		}
		knownKeys := strings.Fields(chart.WellKnownKeys[parentKey])
		for _, key := range keys {
			if slices.Contains(knownKeys, key) {
				continue
			}
			index := slices.IndexFunc(knownKeys, func(knownKey string) bool { return isMisspelling(key, knownKey) })
			if index < 0 {
				continue
			}
			suggestion := strings.TrimPrefix(parentKey+"."+knownKeys[index], ".")
			e.addWarning("misspelled", parentPath.Join(key),
				"Did you mean %s? The chart ignores %q without a message.", suggestion, key)
		}
	}
}

// isMisspelling reports whether key differs from knownKey only in case and separators, by one edit, or by two
// transposed letters. Other differences of two edits do not count, because the chart has such pairs of valid keys.
func isMisspelling(key, knownKey string) bool {
	if getLengthDifference(key, knownKey) > 2 {
		return false
	}
	key = normalizeKey(key)
	knownKey = normalizeKey(knownKey)
	if key == knownKey {
		return true
	}
	if len(knownKey) < minFuzzyKeyLength || getLengthDifference(key, knownKey) > 1 {
		return false
	}
	editCount := levenshtein.ComputeDistance(key, knownKey)
	if editCount == 2 {
		return slices.Equal(sortBytes(key), sortBytes(knownKey))
	}
	return editCount == 1
}

func normalizeKey(key string) string {
	return separatorRemover.Replace(strings.ToLower(key))
}

func getLengthDifference(a, b string) int {
	return max(len(a)-len(b), len(b)-len(a))
}

func sortBytes(key string) []byte {
	return slices.Sorted(slices.Values([]byte(key)))
}
