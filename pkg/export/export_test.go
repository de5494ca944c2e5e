package export

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

func TestDescribeOmittedValues(t *testing.T) {
	for pathCount, expectedSuffix := range map[int]string{
		1:   "# A masked value is omitted at \"passwords[0]\". Applying this deletes it.\n",
		500: "more masked values are omitted.\n",
	} {
		paths := make([]jsonvalue.Path, pathCount)
		for index := range paths {
			paths[index] = jsonvalue.Path{"spec", "passwords", index}
		}
		fieldErrors, comments := describeOmittedValues(kind.Instance, paths)
		if !strings.HasSuffix(comments, expectedSuffix) {
			t.Errorf("%d paths: got %q, expected the suffix %q", pathCount, comments, expectedSuffix)
		}
		if location := (Manifest{Omitted: fieldErrors}).ListOmittedLocations()[0]; location != "gitlab.passwords[0]" {
			t.Errorf("%d paths: got the location %q", pathCount, location)
		}
	}
}
