package printer

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/status"
	"kubectl-bridge/pkg/upgrade"
)

// PrintSummaries prints the result of the status command for a list of instances. As text, an empty list has no output.
func PrintSummaries(out io.Writer, format Format, list *status.SummaryList, showNamespace bool) error {
	if format == JSON {
		return PrintJSON(out, list)
	}
	if len(list.Items) == 0 {
		return nil
	}
	table := NewTable("NAMESPACE", "NAME", "HEALTH", "FOR", "VERSION", "UPGRADE", "ADD-ONS", "MANAGED-BY")
	for _, summary := range list.Items {
		info := summary.Info
		table = append(table, []Cell{
			NewCell(summary.Namespace),
			NewCell(summary.Name),
			NewStateCell(info.Health.State),
			NewCell(cmp.Or(formatStateDuration(info.Health), EmptyValue)),
			NewCell(cmp.Or(info.Version.Running, EmptyValue)),
			buildUpgradeCell(info),
			buildAddonsCell(summary),
			NewCell(cmp.Or(info.ManagedBy, EmptyValue)),
		})
	}
	if !showNamespace {
		for index, row := range table {
			table[index] = row[1:]
		}
	}
	table.PrintAligned(out)
	return nil
}

// buildUpgradeCell shows the target of a running upgrade, or else the versions that --to patch and --to latest select.
func buildUpgradeCell(info *model.Info) Cell {
	if info.Health.Target != "" {
		return NewColoredCell("->"+info.Health.Target, getStateColor(info.Health.State))
	}
	if len(info.Version.Available) == 0 && info.Version.ListError != "" {
		return NewCell("unknown")
	}
	patchVersion := upgrade.SelectVersion(info.Version, api.TargetPatch)
	latestVersion := upgrade.SelectVersion(info.Version, api.TargetLatest)
	versions := strings.Join(slices.Compact([]string{patchVersion, latestVersion}), ",")
	return NewCell(cmp.Or(strings.TrimPrefix(versions, ","), EmptyValue))
}

// buildAddonsCell lists the add-ons, with the state of each that is not ready, in the color of the worst state.
func buildAddonsCell(summary status.Summary) Cell {
	var labels []string
	var color Color
	for _, addon := range summary.Addons {
		state := addon.Info.Health.State
		if state == health.Ready {
			labels = append(labels, addon.Kind)
			continue
		}
		labels = append(labels, addon.Kind+"("+string(state)+")")
		if color != Red {
			color = getStateColor(state)
		}
	}
	for _, kindName := range summary.ForbiddenKinds {
		labels = append(labels, kindName+"?")
	}
	return NewColoredCell(cmp.Or(strings.Join(labels, ","), EmptyValue), color)
}
