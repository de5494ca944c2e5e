package printer

import (
	"fmt"
	"io"
	"strings"
	"time"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/upgrade"
)

var progressColors = map[rollout.ProgressState]Color{rollout.Done: Green, rollout.Skipped: Yellow, rollout.Failed: Red}

// ProgressLog is a readiness.Reporter that prints one line for each event, with the time of day.
type ProgressLog struct {
	out io.Writer
}

// NewProgressLog returns a ProgressLog that prints to out.
func NewProgressLog(out io.Writer) ProgressLog {
	return ProgressLog{out: out}
}

// ReportHealth prints the kind, name and health of object.
func (l ProgressLog) ReportHealth(object *model.Object, description string) {
	l.printEvent(object.Kind.Name+" "+object.Name, NewStateCell(object.Info.Health.State), description)
}

// ReportOutage prints the cause of an outage or, if outage is nil, its end.
func (l ProgressLog) ReportOutage(outage *problem.Problem) {
	if outage == nil {
		l.printEvent("cluster", NewColoredCell("reachable", Green), "Resuming")
		return
	}
	message := strings.TrimSuffix(outage.Error(), ".") + ". Bridge is retrying"
	l.printEvent("cluster", NewColoredCell(outage.Type.Name, Yellow), message)
}

func (l ProgressLog) printEvent(subject string, state Cell, message string) {
	fmt.Fprintf(l.out, "%s  %s  %s  %s\n",
		time.Now().Format(time.TimeOnly), ReplaceUnprintable(subject), state.FormatFor(l.out), ReplaceUnprintable(message))
}

// RolloutLog is a rollout.Reporter that omits the events that the plan or the final summary already shows.
type RolloutLog struct {
	ProgressLog
	plannedActions map[kind.ObjectKey]api.RolloutAction
}

// NewRolloutLog returns a RolloutLog for the rollout of plan that prints to out.
func NewRolloutLog(out io.Writer, plan *upgrade.Plan) RolloutLog {
	plannedActions := map[kind.ObjectKey]api.RolloutAction{}
	for _, item := range plan.Items {
		plannedActions[item.ObjectKey] = item.Action
	}
	return RolloutLog{ProgressLog: NewProgressLog(out), plannedActions: plannedActions}
}

// ReportProgress prints progress, unless it is redundant.
func (l RolloutLog) ReportProgress(progress rollout.Progress) {
	if l.isRedundant(progress) {
		return
	}
	state := NewColoredCell(string(progress.State), progressColors[progress.State])
	l.printEvent(progress.String(), state, progress.Message)
}

func (l RolloutLog) isRedundant(progress rollout.Progress) bool {
	switch progress.State {
	case rollout.Queued:
		return true
	case rollout.Untouched:
		return !progress.MayHaveStarted
	case rollout.Done:
		return l.plannedActions[progress.ObjectKey] == api.ActionDone
	case rollout.Skipped:
		return l.plannedActions[progress.ObjectKey] == api.ActionSkip
	default:
		return false
	}
}
