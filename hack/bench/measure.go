package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// trial runs an operation once and returns its duration, excluding setup.
type trial func() time.Duration

// measureMedians returns the median duration of each of trials. It interleaves them and reverses their order in every
// round, so that load spikes affect all equally. An additional warm-up round is discarded.
func measureMedians(rounds int, trials ...trial) []time.Duration {
	samples := make([][]time.Duration, len(trials))
	for round := range rounds + 1 {
		for i := range trials {
			if round%2 == 1 {
				i = len(trials) - 1 - i
			}
			samples[i] = append(samples[i], trials[i]())
		}
	}
	result := make([]time.Duration, len(trials))
	for i := range samples {
		result[i] = computeMedian(samples[i][1:])
	}
	return result
}

func computeMedian(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func formatMilliseconds(d time.Duration) string {
	value := d.Seconds() * 1000
	switch {
	case value < 10:
		return fmt.Sprintf("%.2f ms", value)
	case value < 100:
		return fmt.Sprintf("%.1f ms", value)
	}
	return fmt.Sprintf("%.0f ms", value)
}

func formatMegabytes(bytes int) string { return fmt.Sprintf("%d MB", bytes/1e6) }

func computeRatio(a, b time.Duration) float64 { return float64(a) / float64(b) }

func formatTargetMet(isMet bool) string {
	if isMet {
		return "yes"
	}
	return "**no**"
}

func printHeader(columns ...string) {
	fmt.Println()
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
