package jsonvalue

import (
	"strings"
	"testing"
)

func TestEncodeYAMLQuotesDeepMultilineStrings(t *testing.T) {
	expectedSuffixes := map[int]string{maxBlockScalarDepth: " second\n", maxBlockScalarDepth + 1: `second\n"` + "\n"}
	for depth, expectedSuffix := range expectedSuffixes {
		var value any = "first\nsecond\n"
		for range depth {
			value = Map{"a": value}
		}
		encoded, err := EncodeYAML(value)
		if err != nil || !strings.HasSuffix(string(encoded), expectedSuffix) {
			t.Errorf("depth %d: got %q and error %v, expected the suffix %q", depth, encoded, err, expectedSuffix)
		}
	}
}
