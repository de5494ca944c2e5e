package main

import (
	"fmt"
	"time"
)

func (f *fixture) buildReadTrials(servers serverPair) (bridge, proxy trial) {
	namespace := f.ensureBaseNamespace()
	newReadTrial := func(source *server, path string) trial {
		return func() time.Duration { return source.get(path).assertContains(firstInstance).duration }
	}
	bridge = newReadTrial(servers.bridge, buildAPIPath(namespace, "gitlabs/"+firstInstance))
	proxy = newReadTrial(servers.proxy, buildClusterPath(namespace, instances+"/"+firstInstance))
	return bridge, proxy
}

func compareLoopbackRead(f *fixture) result {
	bridge, proxy := f.buildReadTrials(f.getLoopbackPair())
	return f.compareTrials(500, bridge, proxy).expectMaxSlowdown(1.25)
}

func compareHighLatencyRead(f *fixture) result {
	bridge, proxy := f.buildReadTrials(f.getHighLatencyPair())
	measured := f.compareTrials(40, bridge, proxy)
	return measured.expectOneRoundTrip(measured.expectMaxSlowdown(1.05))
}

func compareConcurrentReads(f *fixture) result {
	const reads = 20 * connectionCount
	newBurstTrial := func(readTrial trial) trial {
		return func() time.Duration {
			start := time.Now()
			runConcurrently(0, reads, connectionCount, func(int) { readTrial() })
			return time.Since(start)
		}
	}
	bridge, proxy := f.buildReadTrials(f.getLoopbackPair())
	measured := f.compareTrials(9, newBurstTrial(bridge), newBurstTrial(proxy))
	formatRate := func(duration time.Duration) string { return fmt.Sprintf("%.0f a second", reads/duration.Seconds()) }
	rateRatio := computeRatio(measured.baseline, measured.bridge)
	return result{
		bridge:   formatRate(measured.bridge),
		baseline: formatRate(measured.baseline),
		outcome:  fmt.Sprintf("%.2f× its rate", rateRatio),
		target:   "at least 0.9× its rate",
		isMet:    rateRatio >= 0.9,
	}
}

func (f *fixture) compareLists(rounds int, servers serverPair, namespace string) timings {
	count := f.instanceCounts[namespace]
	return f.compareTrials(rounds,
		func() time.Duration {
			return servers.bridge.get(buildAPIPath(namespace, "gitlabs")).assertCount(count).duration
		},
		func() time.Duration {
			return servers.proxy.get(buildClusterPath(namespace, instances)).assertCount(count).duration
		})
}

func compareSmallList(f *fixture) result {
	measured := f.compareLists(40, f.getHighLatencyPair(), f.ensureBaseNamespace())
	return measured.expectOneRoundTrip(measured.expectMaxSlowdown(1.05))
}

func compareRepeatedList(f *fixture) result {
	return f.compareLists(45, f.getLoopbackPair(), f.ensureInstances("long", 1000)).expectSpeedup(2.5)
}

func compareChangingList(f *fixture) result {
	namespace := f.ensureInstances("long", 1000)
	servers := f.getLoopbackPair()
	index := 0
	changeThenList := func(source *server, path string) time.Duration {
		markers := make([]string, 10)
		for i := range markers {
			index = (index + 37) % 1000
			markers[i] = f.modifyInstance(namespace, formatInstanceName(index))
		}
		list := source.get(path).assertCount(1000)
		for _, marker := range markers {
			list.assertContains(marker)
		}
		return list.duration
	}
	// The proxy's trial also changes instances, so an untimed list first updates Bridge's cache. The timed list then
	// contains exactly 1% of changed instances.
	return f.compareTrials(15,
		func() time.Duration {
			servers.bridge.get(buildAPIPath(namespace, "gitlabs"))
			return changeThenList(servers.bridge, buildAPIPath(namespace, "gitlabs"))
		},
		func() time.Duration { return changeThenList(servers.proxy, buildClusterPath(namespace, instances)) },
	).expectSpeedup(2)
}

func compareFirstList(f *fixture) result {
	namespace := f.ensureInstances("long", 1000)
	warmUpNamespace := f.ensureBaseNamespace()
	// A warm-up read in another namespace opens the connection and loads Bridge's schemas.
	timeFirstList := func(started *server, warmUp, path string) time.Duration {
		defer started.stopProcess()
		started.get(warmUp)
		return started.get(path).assertCount(1000).duration
	}
	return f.compareTrials(9,
		func() time.Duration {
			warmUp := buildAPIPath(warmUpNamespace, "gitlabs/"+firstInstance)
			return timeFirstList(f.startBridge(f.Admin), warmUp, buildAPIPath(namespace, "gitlabs"))
		},
		func() time.Duration {
			warmUp := buildClusterPath(warmUpNamespace, instances+"/"+firstInstance)
			return timeFirstList(f.startProxy(f.Admin), warmUp, buildClusterPath(namespace, instances))
		}).expectMaxSlowdown(2)
}
