package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// result contains the cells of one row of the comparison table.
type result struct {
	bridge, baseline, outcome, target string
	isMet                             bool
}

type comparison struct {
	name string
	run  func(*fixture) result
}

// The memory rows are last, because the instances that they create would slow down the other rows.
var comparisons = []comparison{
	{"`status` of 40 instances with add-ons, high latency", compareFleetStatus},
	{"`status NAME` of an unavailable instance, high latency", compareInstanceStatus},
	{"`validate` of 1,000 manifests, against schema validation", compareWithKubeconform},
	{"`validate` of 1,000 manifests, against cross-field rules", compareWithKubectlValidate},
	{"Save of an instance just read, high latency", compareSaveInstance},
	{"Save of an instance just read, with no `uid`, high latency", compareSaveWithoutUID},
	{"Save of a Siphon just read, high latency", compareSaveSiphon},
	{"422 for an invalid field", compareInvalidField},
	{"Read of one instance", compareLoopbackRead},
	{"Read of one instance, high latency", compareHighLatencyRead},
	{"List of 10, high latency", compareSmallList},
	{"Reads from 32 connections", compareConcurrentReads},
	{"Save of an Orbit just read, high latency", compareSaveOrbit},
	{"Save of a new Orbit, high latency", compareCreateOrbit},
	{"Preview of an instance with both add-ons, high latency", comparePreview},
	{"Apply of an instance with both add-ons, high latency", compareApply},
	{"Create of an instance with both add-ons, high latency", compareCreateInstallation},
	{"Checks, high latency", compareChecks},
	{"Diagnosis of a crash loop, high latency", compareDiagnosis},
	{"Change to event on the stream", compareStreamLatency},
	{"Start to URL printed", compareStartup},
	{"Repeated list of 1,000", compareRepeatedList},
	{"Repeated list of 1,000, 1% changed", compareChangingList},
	{"First list of 1,000", compareFirstList},
	{"Memory, idle", compareIdleMemory},
	{"Memory, ten streams that open concurrently over 1,000", compareStreamMemory},
	{"Memory, peak of a long list", comparePeakMemory},
}

func runComparisons(settings settings) {
	selected := slices.DeleteFunc(slices.Clone(comparisons), func(c comparison) bool {
		return !settings.rows.MatchString(c.name)
	})
	assertTrue(len(selected) > 0, "no row matches the -rows pattern %q", settings.rows)
	withFixture(settings, func(f *fixture) {
		fmt.Printf("Kubernetes %s; high latency is a round trip of %v; other rows use loopback.\n",
			must(f.Client.Discovery().ServerVersion()), roundTrip)
		printHeader("Operation", "Bridge", "`kubectl proxy`, or as named", "Bridge is", "Target", "Met")
		for _, entry := range selected {
			row := entry.run(f)
			printRow(entry.name, row.bridge, row.baseline, row.outcome, row.target, formatTargetMet(row.isMet))
		}
	})
}

// timings contains the median durations of Bridge and the baseline.
type timings struct {
	bridge, baseline time.Duration
	// baselineName is empty if the baseline is kubectl proxy.
	baselineName string
}

func (t timings) withBaselineName(name string) timings {
	t.baselineName = name
	return t
}

func (f *fixture) compareTrials(rounds int, bridge, baseline trial) timings {
	durations := measureMedians(f.scaleCount(rounds), bridge, baseline)
	return timings{bridge: durations[0], baseline: durations[1]}
}

func (t timings) buildResult(target string, isMet bool) result {
	// Both ratios are rounded to Bridge's disadvantage.
	outcome := fmt.Sprintf("%.2f× as fast", math.Floor(100*computeRatio(t.baseline, t.bridge))/100)
	if t.bridge > t.baseline {
		outcome = fmt.Sprintf("%.2f× its time", math.Ceil(100*computeRatio(t.bridge, t.baseline))/100)
	}
	baseline := formatMilliseconds(t.baseline)
	if t.baselineName != "" {
		baseline += " (" + t.baselineName + ")"
	}
	return result{bridge: formatMilliseconds(t.bridge), baseline: baseline, outcome: outcome, target: target, isMet: isMet}
}

func (t timings) expectSpeedup(factor float64) result {
	return t.buildResult(fmt.Sprintf("%g× as fast", factor), computeRatio(t.baseline, t.bridge) >= factor)
}

func (t timings) expectMaxSlowdown(factor float64) result {
	return t.buildResult(fmt.Sprintf("at most %g× its time", factor), computeRatio(t.bridge, t.baseline) <= factor)
}

// countRoundTrips returns Bridge's duration divided by roundTrip, an upper bound on its sequential round trips.
func (t timings) countRoundTrips() int { return int(t.bridge / roundTrip) }

func (t timings) expectOneRoundTrip(row result) result {
	row.target = "one round trip; " + row.target
	row.isMet = row.isMet && t.countRoundTrips() == 1
	return row
}

func (t timings) expectMaxRoundTrips(maxTrips int) result {
	row := t.buildResult(fmt.Sprintf("at most %d round trips", maxTrips), t.countRoundTrips() <= maxTrips)
	row.outcome += fmt.Sprintf("; the time of %.1f round trips", computeRatio(t.bridge, roundTrip))
	return row
}
