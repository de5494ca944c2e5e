package printer

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/upgrade"
)

var actionColors = map[api.RolloutAction]Color{
	api.ActionUpgrade: Green,
	api.ActionFollow:  Green,
	api.ActionSkip:    Yellow,
	api.ActionBlocked: Red,
}

// PrintPlan prints a table of the items of plan, and a summary that names cluster and batchSize.
func PrintPlan(out io.Writer, plan *upgrade.Plan, cluster string, batchSize int) {
	table := NewTable("NAMESPACE", "NAME", "ACTION", "FROM", "TO", "LAST-BACKUP", "NOTE")
	unknownBackupSummary := ""
	for _, item := range plan.Items {
		table = append(table, buildPlanRow(item))
		if item.Backup != nil && item.Backup.IsUnknown {
			unknownBackupSummary = item.Backup.Summary
		}
	}
	table.PrintAligned(out)
	fmt.Fprintln(out)
	if unknownBackupSummary != "" {
		PrintLine(out, "%s.", strings.TrimSuffix(unknownBackupSummary, "."))
	}
	PrintLine(out, "Plan for %s: %s.", cluster, formatActionCounts(plan, batchSize))
}

func buildPlanRow(item api.RolloutItem) []Cell {
	note := item.Reason
	if item.Action == api.ActionSkip && item.NeedsPin {
		note += ", as --pin allows"
	}
	return []Cell{
		NewCell(item.Namespace),
		NewCell(item.Name),
		NewColoredCell(string(item.Action), actionColors[item.Action]),
		NewCell(cmp.Or(item.From, EmptyValue)),
		NewCell(cmp.Or(item.To, EmptyValue)),
		buildBackupCell(item.Backup),
		NewCell(note),
	}
}

func buildBackupCell(backup *api.BackupStatus) Cell {
	switch {
	case backup == nil:
		return NewCell(EmptyValue)
	case backup.IsUnknown:
		return NewCell("unknown")
	case backup.LastSuccess.IsZero():
		return NewColoredCell("never", Yellow)
	case backup.IsSuspended:
		return NewColoredCell(FormatAge(backup.LastSuccess)+" ago, suspended", Yellow)
	}
	return NewCell(FormatAge(backup.LastSuccess) + " ago")
}

func formatActionCounts(plan *upgrade.Plan, batchSize int) string {
	var parts []string
	addCount := func(action api.RolloutAction, label string) {
		if count := plan.CountItems(action); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, label))
		}
	}
	addCount(api.ActionUpgrade, fmt.Sprintf("to upgrade, %d at a time", batchSize))
	addCount(api.ActionFollow, "in progress")
	addCount(api.ActionDone, "already done")
	addCount(api.ActionSkip, "to skip")
	addCount(api.ActionBlocked, "blocked, so none will start")
	return strings.Join(parts, "; ")
}

// PrintOutcomeJSON prints outcome with its items. Its "ok" field is isSuccess, which corresponds to the exit code.
func PrintOutcomeJSON(out io.Writer, outcome rollout.Outcome, isSuccess bool) error {
	return PrintJSON(out, map[string]any{"ok": isSuccess, "message": outcome.Message, "items": outcome.Items})
}

// PrintResumeCommands prints commands joined by "&&", so that a shell stops at the first one that fails.
func PrintResumeCommands(out io.Writer, commands []string) {
	PrintLine(out, "To resume to the same versions:")
	for index, command := range commands {
		if index < len(commands)-1 {
			command += " &&"
		}
		PrintLine(out, "  %s", command)
	}
}
