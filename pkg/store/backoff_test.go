package store

import (
	"slices"
	"testing"

	"kubectl-bridge/pkg/problem"
)

func TestBackoffBoundsDependOnError(t *testing.T) {
	for problemType, expectedMilliseconds := range map[problem.Type][]int64{
		problem.Forbidden:   {250, 500, 1000, 2000, 4000, 8000, 15000, 15000},
		problem.Unreachable: {250, 500, 1000, 2000, 2000},
		problem.Throttled:   {1000, 2000, 4000, 8000, 15000},
	} {
		var retryBackoff backoff
		var actual []int64
		for range expectedMilliseconds {
			actual = append(actual, retryBackoff.getNextDelay(problem.New(problemType, "test")).Milliseconds())
		}
		if !slices.Equal(actual, expectedMilliseconds) {
			t.Errorf("%s: delays are %v ms, expected %v", problemType.Name, actual, expectedMilliseconds)
		}
	}
}
