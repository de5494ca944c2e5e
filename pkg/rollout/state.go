package rollout

import (
	"math"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

// writeBackoff is the sequence of delays between the attempts to write one version.
var writeBackoff = wait.Backoff{Duration: time.Second, Factor: 2, Cap: 10 * time.Second, Steps: math.MaxInt}

// State is the immutable state of a rollout. Successive states share the entries that have not changed.
type State struct {
	batchSize    int
	pin          bool
	allowSkipped bool
	timeout      time.Duration

	// entries is sorted by namespace and name, which is the order of the upgrades.
	entries    []*entry
	indexByKey map[kind.ObjectKey]int

	// haltReason is set by the first failure. From then on no upgrade starts, but those in progress are followed.
	haltReason string
	// isStopped is set by Stop. From then on the rollout waits only for the results of its writes.
	isStopped bool
	// remainingCapacity is the number of entries that can still join the current batch.
	remainingCapacity int
	// lastActiveAt is the last time at which the batch had a member.
	lastActiveAt       time.Time
	inFlightWriteCount int

	// hasListed is true after the first list of instances.
	hasListed bool
	// watchProblem is set from a failure of the watch until the next list. Meanwhile, entry.instance is stale.
	watchProblem *problem.Problem
	outages      store.OutageTracker
}

// NewState returns the state of a rollout that starts at now.
func NewState(request api.RolloutRequest, now time.Time) State {
	state := State{
		batchSize:         request.BatchSize,
		pin:               request.Pin,
		allowSkipped:      request.AllowSkipped,
		timeout:           request.Timeout,
		indexByKey:        make(map[kind.ObjectKey]int, len(request.Items)),
		remainingCapacity: request.BatchSize,
		lastActiveAt:      now,
	}
	compareItems := func(a, b api.RolloutItem) int { return kind.CompareKeys(a.ObjectKey, b.ObjectKey) }
	for index, item := range slices.SortedFunc(slices.Values(request.Items), compareItems) {
		state.entries = append(state.entries, &entry{item: item, expectedUID: item.UID, backoff: writeBackoff})
		state.indexByKey[item.ObjectKey] = index
	}
	return state
}

func (s *State) isHalted() bool {
	return s.haltReason != ""
}

// isWatchCurrent reports whether the instances in the entries are up to date.
func (s *State) isWatchCurrent() bool {
	return s.hasListed && s.watchProblem == nil
}

// hasTimedOut reports whether more than s.timeout has passed between start and now. A zero timeout never expires.
func (s *State) hasTimedOut(start, now time.Time) bool {
	return s.timeout > 0 && now.Sub(start) > s.timeout
}

// entry is the state of one instance.
type entry struct {
	// item is what the caller approved. It only restricts the write, and is not evidence of the instance's state.
	item    api.RolloutItem
	state   ProgressState
	message string

	// instance is the last object from the watch, or nil if the watch has none.
	instance *model.Object
	// isForbidden is true if the last list did not cover the namespace, so that a nil instance is not a deletion.
	isForbidden bool
	// joinedAt is the time at which the entry joined a batch, or zero.
	joinedAt time.Time

	isWriting bool
	// mayHaveWritten is true once a write has been sent and got no response.
	mayHaveWritten bool
	// writeProblem is the cluster failure of the last write, if it had one.
	writeProblem *problem.Problem
	// retryAt is the earliest time of the next write.
	retryAt time.Time
	backoff wait.Backoff

	// An upgrade is complete when the instance has expectedUID and expectedDigest, is at minGeneration or later,
	// and is confirmed ready at expectedVersion or higher.
	expectedUID     string
	expectedDigest  string
	expectedVersion string
	minGeneration   int64
	// skipReason is set if another client set the version. The rollout follows that upgrade, which ends as Skipped.
	skipReason string
}

// isPending reports whether the entry is Queued or Upgrading.
func (e *entry) isPending() bool {
	return e.state == Queued || e.state == Upgrading
}

// isInBatch reports whether the entry is a member of the current batch.
func (e *entry) isInBatch() bool {
	return !e.joinedAt.IsZero() && e.isPending()
}

// hasRegressed reports whether an instance that this rollout has seen ready at its target is no longer ready.
func (e *entry) hasRegressed() bool {
	wasConfirmed := e.state == Done || (e.state == Skipped && e.skipReason != "")
	if !wasConfirmed || e.instance == nil || e.instance.IsDeleting() {
		return false
	}
	if e.instance.UID != e.expectedUID || e.instance.Info.Version.Digest != e.expectedDigest {
		return false
	}
	return e.instance.Info.Health.State != health.Ready
}

// expectVersion records that instance must become ready at expectedVersion, and stay ready until the rollout ends.
func (e *entry) expectVersion(instance *model.Object, expectedVersion string) {
	e.expectedUID = instance.UID
	e.expectedDigest = instance.Info.Version.Digest
	e.expectedVersion = expectedVersion
	e.minGeneration = instance.Generation
}

func (e *entry) buildProgress() Progress {
	return Progress{
		ObjectKey:      e.item.ObjectKey,
		State:          e.state,
		Message:        e.message,
		MayHaveStarted: e.mayHaveWritten && e.state == Untouched,
	}
}
