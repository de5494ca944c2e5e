package main

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// installationPaths are the API server paths of the first instance and its add-ons, relative to the namespace.
var installationPaths = []string{
	instances + "/" + firstInstance,
	siphons + "/" + firstInstance + "-siphon",
	orbits + "/" + firstInstance + "-orbit",
}

func compareSaveInstance(f *fixture) result {
	return f.compareSaves("gitlabs/"+firstInstance, instances+"/"+firstInstance)
}

// compareSaveWithoutUID omits uid from the request body, as GitLab's own client does.
func compareSaveWithoutUID(f *fixture) result {
	return f.compareSaves("gitlabs/"+firstInstance, instances+"/"+firstInstance, "uid")
}

func compareSaveSiphon(f *fixture) result {
	return f.compareSaves("gitlabs/"+firstInstance+"/siphon", siphons+"/"+firstInstance+"-siphon")
}

func (f *fixture) compareSaves(apiPath, clusterPath string, omittedFields ...string) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	measured := f.compareTrials(30,
		func() time.Duration {
			return servers.bridge.timeSave(buildAPIPath(namespace, apiPath), omittedFields...)
		},
		func() time.Duration { return servers.proxy.timeReadAndUpdate(buildClusterPath(namespace, clusterPath)) })
	return measured.expectOneRoundTrip(measured.expectSpeedup(1.9))
}

func compareInvalidField(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getLoopbackPair()
	spec := object{"edition": "gold", "chart": object{"values": f.generateValues(0, valuesSize)}}
	obj := buildManifest(instances, "rejected", f.buildSpec(instances, spec))
	spec["name"] = "rejected"
	timeRejection := func(targetServer *server, path string, body any) time.Duration {
		response := targetServer.sendRequest(http.MethodPost, path, body, http.StatusUnprocessableEntity)
		return response.assertContains("edition").duration
	}
	timeBridgeRejection := func(bridge *server) time.Duration {
		return timeRejection(bridge, buildAPIPath(namespace, "gitlabs"), f.buildSpec(instances, spec))
	}
	r := f.compareTrials(300,
		func() time.Duration { return timeBridgeRejection(servers.bridge) },
		func() time.Duration {
			return timeRejection(servers.proxy, buildClusterPath(namespace, instances+"?dryRun=All"), obj)
		}).expectSpeedup(3)

	recorder := must(relay.NewRecordingProxy(f.Admin.Config))
	defer recorder.Close()
	recordedBridge := f.startBridge(&controlplane.User{Config: recorder.BuildConfig()})
	defer recordedBridge.stopProcess()
	timeBridgeRejection(recordedBridge)
	recorder.ClearRequests()
	for range 100 {
		timeBridgeRejection(recordedBridge)
	}
	// Requests to /openapi/ are excluded: a timer triggers the check for changed CRDs, not the rejected request.
	isClusterRequest := func(r relay.Request) bool { return !strings.HasPrefix(r.Path, "/openapi/") }
	requestCount := len(recorder.ListRequests(isClusterRequest))
	r.outcome += fmt.Sprintf("; %d requests to the cluster for 100 rejections", requestCount)
	r.target += "; no request"
	r.isMet = r.isMet && requestCount == 0
	return r
}

// timeInstallationReads returns the total duration of the sequential reads of an instance and its add-ons.
func (s *server) timeInstallationReads(namespace string) time.Duration {
	return s.get(buildClusterPath(namespace, instances+"/"+firstInstance)).duration +
		s.get(buildClusterPath(namespace, siphons)).duration +
		s.get(buildClusterPath(namespace, orbits)).duration
}

func compareSaveOrbit(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	return f.compareTrials(20,
		func() time.Duration {
			return servers.bridge.timeSave(buildAPIPath(namespace, "gitlabs/"+firstInstance+"/orbit"))
		},
		func() time.Duration {
			duration := servers.proxy.timeInstallationReads(namespace)
			return duration + servers.proxy.timePatch(buildClusterPath(namespace, orbits+"/"+firstInstance+"-orbit"))
		}).expectMaxRoundTrips(3)
}

func compareCreateOrbit(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	path := buildAPIPath(namespace, "gitlabs/"+firstInstance+"/orbit")
	name := firstInstance + "-orbit"
	spec := f.buildSpec(
		orbits,
		object{"gitlabRef": object{"name": firstInstance}, "siphonRef": object{"name": firstInstance + "-siphon"}},
	)
	orbit := buildManifest(orbits, name, spec)
	orbitsPath := buildClusterPath(namespace, orbits)
	instancePath := buildClusterPath(namespace, instances+"/"+firstInstance)
	orbitRefPatch := encodeJSON(patchType, object{"spec": object{"orbitRef": object{"name": name}}})
	return f.compareTrials(20,
		func() time.Duration {
			servers.bridge.timeDelete(path)
			return servers.bridge.put(path, f.examples[orbits]).assertContains(name).duration
		},
		func() time.Duration {
			servers.bridge.timeDelete(path)
			return servers.proxy.timeInstallationReads(namespace) +
				servers.proxy.sendRequest(http.MethodPost, orbitsPath, orbit, http.StatusCreated).duration +
				servers.proxy.sendRequest(http.MethodPatch, instancePath, orbitRefPatch, http.StatusOK).duration
		}).expectMaxRoundTrips(4)
}

func comparePreview(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	return f.compareTrials(10,
		func() time.Duration { return servers.bridge.timePreview(namespace, firstInstance, "siphon", "orbit") },
		func() time.Duration {
			duration := f.timeProxyChecks(namespace)
			for _, path := range installationPaths {
				duration += servers.proxy.timePatch(buildClusterPath(namespace, path+"?dryRun=All"))
			}
			return duration
		}).expectMaxRoundTrips(3)
}

// compareApply uses as its baseline a read and an update of each object, without a dry run.
func compareApply(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	return f.compareTrials(10,
		func() time.Duration { return servers.bridge.timeApply(namespace, firstInstance, "siphon", "orbit") },
		func() (duration time.Duration) {
			for _, path := range installationPaths {
				duration += servers.proxy.timeReadAndUpdate(buildClusterPath(namespace, path))
			}
			return duration
		}).expectSpeedup(1.5)
}

// compareCreateInstallation uses as its baseline three creates without reads or dry runs, with orbitRef already set on
// the instance.
func compareCreateInstallation(f *fixture) result {
	const name = "created"
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	deleteInstallation := func() {
		f.getLoopbackPair().bridge.timeDelete(buildAPIPath(namespace, "gitlabs/"+name+"?withAddons=true"))
	}
	buildReference := func(suffix string) object { return object{"name": name + suffix} }
	timeCreate := func(plural, suffix string, references object) time.Duration {
		obj := buildManifest(plural, name+suffix, f.buildSpec(plural, references))
		path := buildClusterPath(namespace, plural)
		return servers.proxy.sendRequest(http.MethodPost, path, obj, http.StatusCreated).duration
	}
	return f.compareTrials(5,
		func() time.Duration {
			defer deleteInstallation()
			draft := object{
				"gitlab": f.buildSpec(instances, buildReference("")),
				"siphon": f.examples[siphons],
				"orbit":  f.examples[orbits],
			}
			return servers.bridge.sendRequest(http.MethodPost, buildAPIPath(namespace, "apply"), draft, http.StatusOK).duration
		},
		func() time.Duration {
			defer deleteInstallation()
			return timeCreate(instances, "", object{"orbitRef": buildReference("-orbit")}) +
				timeCreate(siphons, "-siphon", object{"gitlabRef": buildReference("")}) +
				timeCreate(orbits, "-orbit", object{"gitlabRef": buildReference(""), "siphonRef": buildReference("-siphon")})
		}).expectMaxRoundTrips(7)
}

func compareChecks(f *fixture) result {
	namespace := f.ensureBaseNamespace()
	servers := f.getHighLatencyPair()
	return f.compareTrials(10,
		func() time.Duration {
			path := buildAPIPath(namespace, "gitlabs/"+firstInstance+"/checks")
			return servers.bridge.get(path).assertContains("orbit-jwt").duration
		},
		func() time.Duration { return f.timeProxyChecks(namespace) }).expectMaxRoundTrips(3)
}

func (f *fixture) timeProxyChecks(namespace string) time.Duration {
	duration := f.getHighLatencyPair().proxy.timeInstallationReads(namespace)
	for name := range f.listExampleSecrets() {
		duration += f.getHighLatencyPair().proxy.get("/api/v1/namespaces/" + namespace + "/secrets/" + name).duration
	}
	return duration
}
