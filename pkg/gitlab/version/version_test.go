package version_test

import (
	"testing"

	"kubectl-bridge/pkg/gitlab/version"
)

func TestVersionComparisons(t *testing.T) {
	type comparison struct {
		order                      int
		hasSameMajor, hasSameMinor bool
	}
	for pair, expected := range map[[2]string]comparison{
		{"10.2.0", "10.2.0"}:      {order: 0, hasSameMajor: true, hasSameMinor: true},
		{"10.2.0-rc.1", "10.2.0"}: {order: -1, hasSameMajor: true, hasSameMinor: true},
		{"10.10.0", "10.9.0"}:     {order: 1, hasSameMajor: true},
		{"9.2.0", "10.2.0"}:       {order: -1},
		{"10.2", "10.2.0"}:        {},
		{"10.2.0", ""}:            {},
	} {
		a, b := pair[0], pair[1]
		actual := comparison{version.Compare(a, b), version.HasSameMajor(a, b), version.HasSameMinor(a, b)}
		if actual != expected {
			t.Errorf("%q: comparison is %+v, expected %+v", pair, actual, expected)
		}
	}
}
