package main

import (
	"fmt"
	"time"
)

func compareStreamLatency(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getLoopbackPair()
	// Only one stream is open at a time, so that the two servers do not compete for CPU.
	newLatencyTrial := func(source *server, path, readyMarker string) trial {
		return func() time.Duration {
			events := source.openStream(path)
			defer events.Close()
			events.waitForLine(readyMarker, time.Now())
			samples := make([]time.Duration, 15)
			for i := range samples {
				patch, marker := buildMarkerPatch()
				start := time.Now()
				runConcurrently(0, 2, 2, func(role int) {
					if role == 0 {
						f.applyPatch(namespace, firstInstance, patch)
					} else {
						samples[i] = events.waitForLine(marker, start).duration
					}
				})
			}
			return computeMedian(samples)
		}
	}
	measured := f.compareTrials(9,
		newLatencyTrial(servers.bridge, "/api/v1/watch?namespace="+namespace, `"kind":"GitLabCore"`),
		newLatencyTrial(servers.proxy, buildClusterPath(namespace, instances+"?watch=true"), firstInstance))
	difference := measured.bridge - measured.baseline
	row := measured.buildResult("at most 5 ms later", difference <= 5*time.Millisecond)
	row.outcome = formatMilliseconds(difference) + " later"
	if difference < 0 {
		row.outcome = formatMilliseconds(-difference) + " sooner"
	}
	return row
}

func compareStartup(f *fixture) result {
	stopAndGetStartup := func(started *server) time.Duration {
		started.stopProcess()
		return started.startupDuration
	}
	return f.compareTrials(30,
		func() time.Duration { return stopAndGetStartup(f.startBridge(f.Admin)) },
		func() time.Duration { return stopAndGetStartup(f.startProxy(f.Admin)) }).expectMaxSlowdown(1.5)
}

func compareIdleMemory(f *fixture) result {
	started := f.startPair(f.Admin)
	defer started.stopServers()
	bridge, proxy := f.buildReadTrials(started)
	bridge()
	proxy()
	started.bridge.get("/openapi.json")
	time.Sleep(time.Second)
	return buildMemoryResult(started.bridge.readResidentMemory(), started.proxy.readResidentMemory(), 60e6)
}

func compareStreamMemory(f *fixture) result {
	const streams = 10
	namespace := f.ensureInstances("long", 1000)
	started := f.startPair(f.Admin)
	defer started.stopServers()
	runConcurrently(0, streams, streams, func(int) {
		events := started.bridge.openStream("/api/v1/watch?namespace=" + namespace)
		defer events.Close()
		events.waitForLine(`"kind":"GitLabCore"`, time.Now()).assertCount(1000)
	})
	runConcurrently(
		0,
		streams,
		streams,
		func(int) { started.proxy.get(buildClusterPath(namespace, instances)).assertCount(1000) },
	)
	return buildMemoryResult(started.bridge.readPeakMemory(), started.proxy.readPeakMemory(), 150e6)
}

func comparePeakMemory(f *fixture) result {
	count := f.scaleCount(10000)
	namespace := f.ensureInstances("long", count)
	started := f.startPair(f.Admin)
	defer started.stopServers()
	f.compareLists(3, started, namespace)
	row := buildMemoryResult(started.bridge.readPeakMemory(), started.proxy.readPeakMemory(), 400e6)
	row.outcome += fmt.Sprintf(", with %d instances", count)
	row.target += " with 10,000"
	return row
}

func buildMemoryResult(bridge, proxy, limit int) result {
	outcome := fmt.Sprintf("%.1f× its size", float64(bridge)/float64(proxy))
	return result{
		bridge:   formatMegabytes(bridge),
		baseline: formatMegabytes(proxy),
		outcome:  outcome,
		target:   "at most " + formatMegabytes(limit),
		isMet:    bridge <= limit,
	}
}
