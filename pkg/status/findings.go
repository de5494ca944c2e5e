package status

import (
	"fmt"
	"strings"

	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/health"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/model"
)

// The areas of the findings in a Status.
const (
	// AreaHealth has the health of each object and the failures of its workloads.
	AreaHealth = "health"
	// AreaInstance has the results of package checks.
	AreaInstance = "instance"
)

// maxEventsPerFailure limits the events in the details of one finding.
const maxEventsPerFailure = 2

// buildHealthFindings returns the health of each object, followed by the failures of its workloads (H10).
func buildHealthFindings(installation *model.Installation, workloads *diagnosis.Workloads) []finding.Finding {
	var findings []finding.Finding
	for _, object := range installation.ListAll() {
		findings = append(findings, buildObjectFinding(object))
		// A workload can fail before the Operator reports it, so a healthy owner still gets a warning.
		result := finding.Warning
		if object.Info.Health.State.IsBroken() {
			result = finding.Failure
		}
		for _, workload := range workloads.Items {
			isOwned := workload.OwnerKind == object.Kind.Name && workload.OwnerName == object.Name
			if isOwned && workload.IsUnready() {
				findings = append(findings, buildWorkloadFindings(workload, result)...)
			}
		}
	}
	for _, message := range workloads.ForbiddenResources {
		findings = append(findings, newHealthFinding(finding.Warning, "The diagnosis is not complete. %s", message))
	}
	return findings
}

func newHealthFinding(result finding.Result, format string, args ...any) finding.Finding {
	return finding.Finding{Code: AreaHealth}.WithResult(result, format, args...)
}

func buildObjectFinding(object *model.Object) finding.Finding {
	objectHealth := object.Info.Health
	item := newHealthFinding(finding.OK, "%s %s (%s): %s",
		object.Kind.Name, object.Name, objectHealth.State, objectHealth.Summary)
	item.Remediation = objectHealth.Remediation
	if objectHealth.State == health.Ready {
		return item
	}
	item.Result = finding.Warning
	if objectHealth.State.IsBroken() {
		item.Result = finding.Failure
	}
	if objectHealth.Detail != "" {
		item.Details = append(item.Details, objectHealth.Detail)
	}
	if objectHealth.Since != "" {
		item.Details = append(item.Details, "Since "+objectHealth.Since)
	}
	return item
}

// buildWorkloadFindings returns one finding with result for each distinct cause, with the first Pod that has it.
func buildWorkloadFindings(workload *diagnosis.Workload, result finding.Result) []finding.Finding {
	title := fmt.Sprintf("%s %s (%d/%d)", workload.Kind, workload.Name, workload.ReadyCount, workload.DesiredCount)
	if len(workload.Failures) == 0 {
		return []finding.Finding{newHealthFinding(finding.Warning, "%s is not ready yet", title)}
	}
	countByCause := map[string]int{}
	var distinctFailures []diagnosis.Failure
	for _, failure := range workload.Failures {
		if countByCause[failure.Cause] == 0 {
			distinctFailures = append(distinctFailures, failure)
		}
		countByCause[failure.Cause]++
	}
	findings := make([]finding.Finding, len(distinctFailures))
	for index, failure := range distinctFailures {
		findings[index] = newHealthFinding(result, "%s: %s", title, failure.Cause)
		findings[index].Details = buildFailureDetails(failure, countByCause[failure.Cause]-1)
	}
	return findings
}

// buildFailureDetails returns the detail lines of failure. duplicateCount other failures have the same cause.
func buildFailureDetails(failure diagnosis.Failure, duplicateCount int) []string {
	details := []string{formatFailure(failure)}
	if duplicateCount > 0 {
		details = append(details, fmt.Sprintf("And %d more with this cause", duplicateCount))
	}
	for _, event := range failure.Events[:min(len(failure.Events), maxEventsPerFailure)] {
		details = append(details, fmt.Sprintf("Event %s: %s", event.Reason, event.Message))
	}
	return append(details, "Run: "+failure.Command)
}

// formatFailure returns the Pod, container, reason, exit code and restart count of failure on one line.
func formatFailure(failure diagnosis.Failure) string {
	var parts []string
	if failure.Pod != "" {
		parts = append(parts, "Pod "+failure.Pod)
	}
	if failure.IsInitContainer {
		parts = append(parts, "init container "+failure.Container)
	} else if failure.Container != "" {
		parts = append(parts, "container "+failure.Container)
	}
	parts = append(parts, failure.Reason)
	if failure.ExitCode != nil {
		parts = append(parts, fmt.Sprint("exit code ", *failure.ExitCode))
	}
	if failure.RestartCount > 0 {
		parts = append(parts, fmt.Sprint("restart count ", failure.RestartCount))
	}
	return strings.Join(parts, ", ")
}

// convertCheckFindings converts the results of package checks to findings of AreaInstance.
func convertCheckFindings(checkFindings checks.Findings) []finding.Finding {
	var findings []finding.Finding
	for _, check := range checkFindings {
		// The health findings already report whether the Operator has reconciled each object.
		if check.Code != checks.CodeOperator {
			findings = append(findings, convertCheckFinding(check))
		}
	}
	return findings
}

func convertCheckFinding(check finding.Finding) finding.Finding {
	item := finding.Finding{Code: AreaInstance, Result: finding.Warning, Message: check.Message}
	switch {
	case check.Result == finding.OK:
		item.Result = finding.OK
	case check.Result == finding.Missing && check.Code == checks.CodeLink:
		item.Result = finding.Failure
		item.Remediation = "Create the missing object, or delete the add-on in Bridge, which also clears the link."
	case check.Result.IsFailure():
		item.Result = finding.Failure
		item.Command = check.Command
	}
	if item.Result != finding.OK && len(check.Path) > 0 {
		item.Details = append(item.Details, "At "+formatDottedPath(check.Path)+" of the "+check.Object.Kind.Name)
	}
	if check.URL != "" {
		item.Details = append(item.Details, "See "+check.URL)
	}
	return item
}

// formatDottedPath joins both keys and indexes with dots, as in a.0.b.
func formatDottedPath(path jsonvalue.Path) string {
	segments := make([]string, len(path))
	for index, segment := range path {
		segments[index] = fmt.Sprint(segment)
	}
	return strings.Join(segments, ".")
}
