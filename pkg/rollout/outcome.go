package rollout

import (
	"cmp"
	"fmt"
	"strings"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kind"
)

// ProgressState is the stage of one instance in a rollout.
type ProgressState string

// The states. Untouched means that the rollout was halted or stopped while the instance was queued.
const (
	Queued    ProgressState = "queued"
	Upgrading ProgressState = "upgrading"
	Done      ProgressState = "done"
	Failed    ProgressState = "failed"
	Skipped   ProgressState = "skipped"
	Untouched ProgressState = "untouched"

	// unlisted is the state of every entry until the first list of instances. It is never reported.
	unlisted ProgressState = ""
)

// Progress is the current state of one instance.
type Progress struct {
	kind.ObjectKey
	State   ProgressState `json:"state"`
	Message string        `json:"message"`
	// MayHaveStarted is true if State is Untouched although a write was sent, which got no response.
	MayHaveStarted bool `json:"-"`
}

// Outcome is the result of a rollout.
type Outcome struct {
	// OK is true if every instance is Done or, with AllowSkipped, is Skipped as planned.
	OK      bool       `json:"ok"`
	Message string     `json:"message"`
	Items   []Progress `json:"-"`
}

// finishRollout marks the entries that never started as Untouched, and emits Finish.
func (r *reconciler) finishRollout() {
	outcome := Outcome{OK: true}
	counts := map[ProgressState]int{}
	for index, e := range r.entries {
		if e.state == Queued || e.state == unlisted {
			e = r.editEntry(index)
			r.markUntouched(e)
		}
		counts[e.state]++
		isAllowedSkip := e.state == Skipped && e.item.Action == api.ActionSkip && r.allowSkipped
		if e.state != Done && !isAllowedSkip {
			outcome.OK = false
		}
		outcome.Items = append(outcome.Items, e.buildProgress())
	}
	outcome.Message = formatCounts(counts) + "."
	if counts[Untouched] > 0 {
		outcome.Message += " No more upgrades were started, because " + r.formatHaltReason() + "."
	}
	r.emitEffect(Finish{Outcome: outcome})
}

func formatCounts(counts map[ProgressState]int) string {
	var parts []string
	for _, state := range []ProgressState{Done, Upgrading, Failed, Skipped, Untouched} {
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[state], state))
		}
	}
	return strings.Join(parts, ", ")
}

func (r *reconciler) markUntouched(e *entry) {
	if e.mayHaveWritten {
		r.setProgress(e, Untouched, "The write of version %s got no response, and the watch has not shown it. "+
			"It was not retried, because %s", e.item.To, r.formatHaltReason())
		return
	}
	r.setProgress(e, Untouched, "Not started, because %s", r.formatHaltReason())
}

func (r *reconciler) formatHaltReason() string {
	return strings.TrimSuffix(cmp.Or(r.haltReason, "the rollout was stopped"), ".")
}
