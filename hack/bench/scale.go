package main

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// growthTolerance allows 10 times the input to take 13 times as long, because medians of few rounds are noisy.
const growthTolerance = 1.3

// series measures operations at increasing sizes of one input.
type series struct {
	unit  string
	sizes []int
	// growInput adds objects to the cluster to increase the input from oldSize to newSize.
	growInput  func(f *fixture, oldSize, newSize int)
	operations []operation
}

type operation struct {
	name string
	run  func(f *fixture, bridge *server, size int) time.Duration
}

// measureScaling continues after an operation fails, because the larger sizes take minutes to set up.
func measureScaling(settings settings, series series) error {
	selected := slices.DeleteFunc(slices.Clone(series.operations), func(o operation) bool {
		return !settings.rows.MatchString(series.unit + ": " + o.name)
	})
	if len(selected) == 0 {
		return nil
	}
	sizes := series.sizes
	if settings.quick {
		sizes = sizes[:len(sizes)-1]
	}
	durations := make([][]time.Duration, len(selected))
	var failures []error
	withFixture(settings, func(f *fixture) {
		previousSize := 0
		for _, size := range sizes {
			series.growInput(f, previousSize, size)
			previousSize = size
			bridge := f.startBridge(f.Admin)
			for i, operation := range selected {
				var median time.Duration
				runOnce := func() time.Duration { return operation.run(f, bridge, size) }
				err := catchFailure(func() { median = measureMedians(f.scaleCount(5), runOnce)[0] })
				if err != nil {
					failures = append(failures, fmt.Errorf("%s, at %d %s: %w", operation.name, size, series.unit, err))
				}
				durations[i] = append(durations[i], median)
			}
			bridge.stopProcess()
		}
	})
	printGrowth(series.unit, sizes, selected, durations)
	return errors.Join(failures...)
}

// printGrowth prints durations as a table. A duration of 0 denotes a failed operation.
func printGrowth(unit string, sizes []int, operations []operation, durations [][]time.Duration) {
	header := []string{"Operation"}
	for _, size := range sizes {
		header = append(header, fmt.Sprintf("%d %s", size, unit))
	}
	printHeader(append(header, "Last step", "At most linear")...)
	last := len(sizes) - 1
	maxGrowth := growthTolerance * float64(sizes[last]) / float64(sizes[last-1])
	for i, operation := range operations {
		cells := []string{operation.name}
		for _, duration := range durations[i] {
			if duration == 0 {
				cells = append(cells, "**failed**")
			} else {
				cells = append(cells, formatMilliseconds(duration))
			}
		}
		if slices.Contains(durations[i], 0) {
			printRow(append(cells, "", formatTargetMet(false))...)
			continue
		}
		growth := computeRatio(durations[i][last], durations[i][last-1])
		printRow(append(cells, fmt.Sprintf("%.1f×", growth), formatTargetMet(growth <= maxGrowth))...)
	}
}
