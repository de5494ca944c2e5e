package harness

import (
	"math/rand/v2"
	"os"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
)

// GetIntSetting returns the integer in the environment variable name, or fallback if it is unset.
func GetIntSetting(name string, fallback int) int {
	GinkgoHelper()
	if text := os.Getenv(name); text != "" {
		return Must(strconv.Atoi(text))
	}
	return fallback
}

// RandomSource generates the random values of a property test. They depend only on $BRIDGE_SEED (default 1) and on
// the stream number.
type RandomSource struct{ *rand.Rand }

// NewRandomSource returns the source for stream, such as the index of a test case.
func NewRandomSource(stream int) RandomSource {
	GinkgoHelper()
	return RandomSource{rand.New(rand.NewPCG(uint64(GetIntSetting("BRIDGE_SEED", 1)), uint64(stream)))}
}

// RollOneIn returns true with the probability 1/denominator.
func (d RandomSource) RollOneIn(denominator int) bool {
	return d.IntN(denominator) == 0
}

// PickRandom returns a random element of options.
func PickRandom[T any](randomSource RandomSource, options ...T) T {
	return options[randomSource.IntN(len(options))]
}
