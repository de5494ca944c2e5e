package decode

import "kubectl-bridge/pkg/problem"

// The limits of a body. They also apply after YAML aliases are expanded.
const (
	MaxBytes = 1 << 20
	MaxDepth = 100
	// MaxNodes limits the number of keys and values. Each uses kilobytes of memory in a preview, regardless of its
	// length. The GitLab chart's complete values.yaml has about 2,300.
	MaxNodes = 20_000
	// MaxLines limits the number of line breaks inside strings, because YAML output indents each line.
	MaxLines = 40_000
)

const (
	// listLimitFactor multiplies the limits of a body for one document of a file, which may be a List of many objects.
	listLimitFactor = 16
	// maxSeparatorsPerNode is exceeded only by YAML whose strings or comments consist mostly of separators.
	maxSeparatorsPerNode = 4
)

// ErrTooLarge is the error for a body over MaxBytes.
var ErrTooLarge = newTooLargeError("the body is over 1 MiB, as sent or with its YAML aliases expanded")

var errListTooLarge = problem.New(problem.TooLarge, "the document is over 16 MiB, 320,000 keys and values, "+
	"or 640,000 lines in strings. If it is a List, make each item a document")

// limits has the maximum size of a text, and the error for exceeding each component of that size.
type limits struct {
	size
	errTooManyBytes, errTooManyNodes, errTooManyLines, errTooManySeparators error
}

var (
	bodyLimits = limits{
		bytes:           MaxBytes,
		nodes:           MaxNodes,
		lines:           MaxLines,
		errTooManyBytes: ErrTooLarge,
		errTooManyNodes: newTooLargeError("the body has more than 20,000 keys and values"),
		errTooManyLines: newTooLargeError("the body's strings have more than 40,000 lines"),
		errTooManySeparators: newTooLargeError("the YAML has more than 80,000 separators " +
			"(commas, colons, opening brackets and list dashes), and a body may have only 20,000 keys and values"),
	}
	listLimits = limits{
		bytes:                listLimitFactor * MaxBytes,
		nodes:                listLimitFactor * MaxNodes,
		lines:                listLimitFactor * MaxLines,
		errTooManyBytes:      errListTooLarge,
		errTooManyNodes:      errListTooLarge,
		errTooManyLines:      errListTooLarge,
		errTooManySeparators: errListTooLarge,
	}
)

func newTooLargeError(cause string) *problem.Problem {
	return problem.New(problem.TooLarge, "%s. %s", cause, problem.LargeValuesHint)
}

// size is the size of a value with its aliases expanded.
type size struct{ bytes, nodes, lines, depth int }

// addChild adds the size of a nested value to s, and returns an error if the sum exceeds limits.
func (s *size) addChild(child size, limits limits) error {
	s.bytes += child.bytes
	s.nodes += child.nodes
	s.lines += child.lines
	s.depth = max(s.depth, child.depth+1)
	switch {
	case s.bytes > limits.bytes:
		return limits.errTooManyBytes
	case s.nodes > limits.nodes:
		return limits.errTooManyNodes
	case s.lines > limits.lines:
		return limits.errTooManyLines
	}
	return nil
}

// countSeparators counts the characters that can start a key or a value in JSON or YAML.
// Each starts at most two nodes, so the count bounds the number of nodes without parsing text.
func countSeparators(text []byte) int {
	count := 0
	for index, char := range text {
		switch char {
		case ',', ':', '[', '{', '?':
			count++
		case '-':
			if index+1 < len(text) && mayStartWhitespace(text[index+1]) {
				count++
			}
		}
	}
	return count
}

// mayStartWhitespace is also true for every non-ASCII byte, because YAML has line breaks outside ASCII.
func mayStartWhitespace(char byte) bool {
	return char <= ' ' || char > '~'
}
