package backup

import (
	"testing"
	"time"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/problem"
)

func TestGetStatus(t *testing.T) {
	const backupName = "main-toolbox-backup"
	now := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for name, test := range map[string]struct {
		cronJobName     string
		spec, status    jsonvalue.Map
		listErr         error
		expectedSummary string
	}{
		"succeeded": {
			cronJobName:     backupName,
			status:          jsonvalue.Map{"lastSuccessfulTime": "2026-01-01T07:00:00Z"},
			expectedSummary: "The last backup succeeded 5h ago",
		},
		"suspended without a success": {
			cronJobName:     backupName,
			spec:            jsonvalue.Map{"suspend": true},
			expectedSummary: "No scheduled backup has succeeded yet, and the schedule is suspended",
		},
		"forbidden": {
			listErr:         problem.New(problem.Forbidden, "denied"),
			expectedSummary: "The last backup is unknown: you may not list CronJobs",
		},
		"another CronJob": {cronJobName: "main-cleanup"},
	} {
		collector := NewCollector(nil)
		collector.listErrors[""] = test.listErr
		labels := jsonvalue.Map{chart.ReleaseNameLabel: "main"}
		collector.addCronJob(jsonvalue.Map{
			"metadata": jsonvalue.Map{"namespace": "team", "name": test.cronJobName, "labels": labels},
			"spec":     test.spec,
			"status":   test.status,
		})
		summary := ""
		if status := collector.GetStatus(kind.ObjectKey{Namespace: "team", Name: "main"}, now); status != nil {
			summary = status.Summary
		}
		if summary != test.expectedSummary {
			t.Errorf("%s: got summary %q, expected %q", name, summary, test.expectedSummary)
		}
	}
}
