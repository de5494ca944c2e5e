package decode

import (
	"bytes"
	"context"

	"golang.org/x/sync/semaphore"

	"kubectl-bridge/pkg/openapi"
)

const (
	// Reservations up to these amounts are not counted and never block, so that a typical request does not queue
	// behind a large one. A short YAML body can still block: see estimateNodeCount.
	maxExemptBytes = 64 << 10
	maxExemptNodes = 500
	// maxReservedBytes limits the total size of the large bodies in memory. Others stay unread in their sockets.
	maxReservedBytes = 4 * MaxBytes
)

// Budget limits the memory of concurrent requests by queueing those that have large bodies.
type Budget struct{ bytes, nodes *semaphore.Weighted }

// NewBudget returns a Budget with no reservations.
func NewBudget() Budget {
	return Budget{bytes: semaphore.NewWeighted(maxReservedBytes), nodes: semaphore.NewWeighted(MaxNodes)}
}

// ReserveBytes blocks until the budget has capacity to read a body of length bytes. length is -1 if it is unknown.
func (b Budget) ReserveBytes(ctx context.Context, length int64) (release func(), err error) {
	if length < 0 || length > MaxBytes {
		length = MaxBytes
	}
	return reserveCapacity(ctx, b.bytes, length, maxExemptBytes)
}

// ReserveNodes blocks until the budget has capacity to decode and process body.
func (b Budget) ReserveNodes(ctx context.Context, mediaType string, body []byte) (release func(), err error) {
	nodeCount := min(estimateNodeCount(mediaType, body), MaxNodes)
	return reserveCapacity(ctx, b.nodes, int64(nodeCount), maxExemptNodes)
}

func reserveCapacity(ctx context.Context, capacity *semaphore.Weighted, amount, maxExempt int64) (func(), error) {
	if amount <= maxExempt {
		return func() {}, nil
	}
	if err := capacity.Acquire(ctx, amount); err != nil {
		return nil, err
	}
	return func() { capacity.Release(amount) }, nil
}

// estimateNodeCount estimates the memory cost of body, in nodes, without parsing it. Its length counts too, because
// long strings are copied several times. YAML of any length that contains both & and *, even in a string or a comment,
// costs the whole budget, because aliases can expand it to any size.
func estimateNodeCount(mediaType string, body []byte) int {
	if mediaType == openapi.YAML && mayHaveAliases(body) {
		return MaxNodes
	}
	const bytesPerNode = MaxBytes / MaxNodes
	return max(countSeparators(body)+bytes.Count(body, []byte(`\n`)), len(body)/bytesPerNode)
}

func mayHaveAliases(body []byte) bool {
	return bytes.ContainsRune(body, '&') && bytes.ContainsRune(body, '*')
}
