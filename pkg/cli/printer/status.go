package printer

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/status"
)

// These limits fit the text output on one screen. They do not apply to JSON.
const (
	maxPrintedChanges = 5
	maxPrintedFields  = 3
)

// PrintStatus prints the result of the status command for one instance.
func PrintStatus(out io.Writer, format Format, instanceStatus *status.Status) error {
	if format == JSON {
		return PrintJSON(out, instanceStatus)
	}
	printSummaryFields(out, instanceStatus.Summary)
	fmt.Fprintln(out)
	PrintDiagnosis(out, instanceStatus, "Diagnosis")
	printChanges(out, instanceStatus.Changes)
	return nil
}

// PrintDiagnosis prints the warnings and failures of an instance. heading is the title of the health findings.
func PrintDiagnosis(out io.Writer, instanceStatus *status.Status, heading string) {
	findings := slices.DeleteFunc(slices.Clone(instanceStatus.Findings), func(item finding.Finding) bool {
		return item.Result == finding.OK
	})
	printFindingsByArea(out, findings, map[string]string{
		status.AreaHealth:   heading,
		status.AreaInstance: "Checks of " + instanceStatus.Name,
	})
}

func printSummaryFields(out io.Writer, summary status.Summary) {
	printField(out, "Name", summary.Name)
	printField(out, "Namespace", summary.Namespace)
	if info := summary.Info; info == nil {
		printField(out, "Health", "The instance does not exist. Only its add-ons remain")
	} else {
		printHealthField(out, "Health", "", info.Health)
		printField(out, "Version", describeVersion(info.Version, info.Health.Target))
		printField(out, "Upgrades", cmp.Or(strings.Join(info.Version.Available, ", "), info.Version.ListError))
		printField(out, "URL", info.URL)
		if info.ManagedBy != "" {
			printField(out, "Managed by", info.ManagedBy+". "+info.ManagedEffect)
		}
	}
	for _, addon := range summary.Addons {
		printHealthField(out, addon.Kind, addon.Name+", ", addon.Info.Health)
	}
}

// printField prints nothing if value is empty.
func printField(out io.Writer, label, value string) {
	if value != "" {
		PrintLine(out, "%-11s %s", label+":", value)
	}
}

func printHealthField(out io.Writer, label, prefix string, result health.Result) {
	value := ReplaceUnprintable(prefix) + NewStateCell(result.State).FormatFor(out)
	if duration := formatStateDuration(result); duration != "" {
		value += " for " + duration
	}
	fmt.Fprintf(out, "%-11s %s\n", label+":", value)
}

// describeVersion formats the running version, and upgradeTarget or the requested version if that differs.
func describeVersion(info *version.Info, upgradeTarget string) string {
	description := cmp.Or(info.Running, "none yet")
	if info.GitLab != "" && info.GitLab != info.Running {
		description += " (GitLab " + info.GitLab + ")"
	} else if info.Chart != info.Running {
		description += " (chart " + info.Chart + ")"
	}
	desired := cmp.Or(upgradeTarget, info.Requested)
	if desired != "" && desired != info.Running {
		description += ", desired version " + desired
	}
	if info.Source != "" {
		description += ", and follows " + info.Source
	}
	return description
}

func printChanges(out io.Writer, changes *status.Changes) {
	fmt.Fprintln(out, "What changed")
	var table Table
	for _, change := range changes.Items[:min(len(changes.Items), maxPrintedChanges)] {
		age := "time unknown"
		if !change.Time.IsZero() {
			age = FormatAge(change.Time) + " ago"
		}
		table = append(table, []Cell{
			NewCell("  " + age), NewCell(change.Manager), NewCell(change.Kind), NewCell(formatChangedFields(change)),
		})
	}
	table.PrintAligned(out)
	if omittedCount := len(changes.Items) - len(table); omittedCount > 0 {
		PrintLine(out, "  And %d older, which -o json shows.", omittedCount)
	}
	PrintLine(out, "  %s", changes.Note)
}

func formatChangedFields(change status.FieldChange) string {
	printedCount := min(len(change.Fields), maxPrintedFields)
	fields := strings.Join(change.Fields[:printedCount], ", ")
	if omittedCount := len(change.Fields) - printedCount + change.OmittedFieldCount; omittedCount > 0 {
		fields += fmt.Sprintf(" and %d more", omittedCount)
	}
	return fields
}
