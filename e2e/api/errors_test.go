package api_test

import (
	"net/http"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = describeOnCurrentCRDs("An error", Label("Errors"), func() {
	It("has a type, a title, a status, a detail, and each field error at its location", func() {
		createMain()
		Expect(bridge.Put(siphonPath, crdRelease.BuildSiphon().With("queue.url", "tcp://nats")).Text).To(MatchJSON(`{
			"type": "urn:bridge:invalid", "title": "Unprocessable Entity", "status": 422,
			"detail": "queue.url: must start with nats://",
			"errors": [{"location": "body.queue.url", "pointer": "/queue/url", "message": "must start with nats://"}]
		}`))
	})

	It("is a problem for an unknown path too", func() {
		for _, path := range []string{"/api", "/api/", "/api/v2/gitlabs", "/api/v1/gitlabs/main", mainPath + "/runner"} {
			Expect(bridge.Get(path)).To(BeProblem(404, "unknown-path"))
		}
	})

	It("reports which methods are allowed", func() {
		for path, allowed := range map[string][]string{listPath: {"GET", "POST"}, mainPath: {"GET", "PUT", "DELETE"},
			"/api/v1/gitlabs": {"GET"}} {
			response := bridge.SendRequest(http.MethodPatch, path, Object{})
			Expect(response).To(BeProblem(405, "method-not-allowed"))
			methods := slices.DeleteFunc(strings.Split(response.Header.Get("Allow"), ", "),
				func(method string) bool { return method == http.MethodHead })
			Expect(methods).To(ConsistOf(allowed))
		}
	})

	It("locates an error in the path or the query, with no pointer", func() {
		createMain()
		for location, response := range map[string]*Response{
			"path.name":        bridge.Get(listPath + "/Not_A_Name"),
			"path.namespace":   bridge.Get("/api/v1/namespaces/a.b/gitlabs"),
			"query.namespace":  bridge.Get("/api/v1/gitlabs?namespace=Not_A_Name"),
			"query.dryRun":     bridge.Delete(mainPath + "?dryRun=perhaps"),
			"query.dryrun":     bridge.Delete(mainPath + "?dryrun=true"),
			"query.omitHidden": bridge.Get(mainPath + "/manifest?omitHidden=perhaps"),
		} {
			Expect(response).To(SatisfyAll(BeInvalidAt(location), HaveAt("errors.0.pointer", nil)))
		}
	})

	It("rejects a malformed dryRun or an empty uid instead of ignoring it", func() {
		createMain()
		for _, query := range []string{
			"dryRun", "dryRun=", "dryRun=true;", "dryRun=%zz", "dryRun=false&dryRun=true", "uid=",
		} {
			Expect(bridge.Delete(mainPath + "?" + query)).To(BeProblem(422, "invalid"))
		}
	})

	It("locates an error in the envelope", func() {
		createMain()
		for _, invalid := range []Object{
			{"generation": "1"}, {"generation": -1}, {"generation": 1.5}, {"uid": 7}, {"labels": []string{"a"}},
			{"labelsVersion": 7}} {
			for field, value := range invalid {
				Expect(bridge.Put(mainPath, Object{"generation": 1}.With(field, value))).To(BeInvalidAt("body." + field))
			}
		}
	})

	It("has an exact pointer for a key with dots, slashes and tildes", func() {
		Expect(bridge.Post(listPath, buildMainBody().With("upgrade", Object{"a.b/c~d": 1}))).
			To(HaveAt("errors.0.pointer", "/upgrade/a.b~1c~0d"))
		Expect(bridge.Post(listPath, buildMainBody().With("labels", Object{"example.com/tier": 1}))).
			To(HaveAt("errors.0.pointer", "/labels/example.com~1tier"))
	})

	It("never quotes the value of a free-form field", func() {
		for _, values := range []any{"ordinary-text", []string{"ordinary-text"}} {
			Expect(bridge.Post(listPath, buildMainBody().With("chart.values", values))).
				To(SatisfyAll(BeInvalidAt("body.chart.values"), Not(ContainText("ordinary-text"))))
		}
	})
})

// Each step fixes the error that the previous step reported, and keeps all errors of lower precedence.
var _ = describeOnCurrentCRDs("Error precedence", Label("Errors"), func() {
	It("for any request", func() {
		unauthorizedClient := startBridgeWithRules()
		const badPath = "/api/v1/namespaces/Not_A_Name/gitlabs"
		oversizedBody := strings.Repeat("{", mebibyte+1)
		otherClusterClient := unauthorizedClient.WithHeader("Bridge-Cluster", "another")

		Expect(otherClusterClient.WithHeader("Origin", "null").Post("/api/none", RawBody{Text: oversizedBody})).
			To(BeProblem(403, "foreign-request"))
		Expect(otherClusterClient.Post("/api/none", RawBody{Text: oversizedBody})).To(BeProblem(412, "other-cluster"))
		Expect(unauthorizedClient.Post("/api/none", RawBody{Text: oversizedBody})).To(BeProblem(404, "unknown-path"))
		Expect(unauthorizedClient.Put(badPath, RawBody{Text: oversizedBody})).To(BeProblem(405, "method-not-allowed"))
		Expect(unauthorizedClient.Post(badPath, RawBody{Text: oversizedBody})).To(BeProblem(415, "unsupported-media-type"))
		Expect(unauthorizedClient.Post(badPath, NewJSONBody(oversizedBody))).To(BeProblem(413, "too-large"))
		Expect(unauthorizedClient.Post(badPath, NewJSONBody("{"))).To(BeProblem(400, "malformed"))
		Expect(unauthorizedClient.Post(badPath, buildMainBody())).To(BeInvalidAt("path.namespace"))
		Expect(unauthorizedClient.Put(mainPath+"?dryRun=perhaps", buildMainBody())).To(BeInvalidAt("query.dryRun"))
		Expect(unauthorizedClient.Put(mainPath, Object{"name": "other"})).To(BeInvalidAt("body.name"))
	})

	It("for the creation of an instance", func() {
		const nowhere = "/api/v1/namespaces/nowhere/gitlabs"
		unauthorizedClient := startBridgeWithRules()
		unauthenticatedClient := startUnauthenticatedBridge()
		body := buildMainBody().With("version.type", "Patch")

		Expect(unauthorizedClient.Post(nowhere, body.With("edition", "x"))).To(BeInvalidAt("body.edition"))
		Expect(unauthorizedClient.Post(nowhere, body)).To(BeProblem(403, "forbidden"))
		Expect(unauthenticatedClient.Post(nowhere, body)).To(BeProblem(401, "unauthorized"))
		Expect(bridge.Post(nowhere, body)).To(BeProblem(404, "namespace-not-found"))
		Expect(bridge.Post(listPath, body)).To(HaveEvery("errors", "location", ContainElement("body.version.minor")))
	})

	It("for the creation of an add-on", func() {
		long := strings.Repeat("x", 40)
		unauthorizedClient := startBridgeWithRules()
		body := crdRelease.BuildOrbit().With("graph.port", 9000)
		orbit.createObject("by-hand", long)

		Expect(unauthorizedClient.Put(orbit.getPathForInstance(long), body.Without("graph.host"))).
			To(BeInvalidAt("body.graph.host"))
		Expect(unauthorizedClient.Put(orbit.getPathForInstance(long), body)).To(BeProblem(403, "forbidden"))
		Expect(bridge.Put(orbit.getPathForInstance(long), body)).To(BeProblem(409, "already-exists"))
		ns.DeleteObject(Orbit, "by-hand")
		Expect(bridge.Put(orbit.getPathForInstance(long), body)).
			To(SatisfyAll(BeProblem(422, "invalid"), ContainDetail("44")))
		Expect(bridge.Put(orbitPath, body)).To(BeProblem(404, "not-found"))
		createMain()
		Expect(bridge.Put(orbitPath, body)).To(BeProblem(422, "prerequisite"))
		siphon.createObject("feed", "main")
		Expect(bridge.Put(orbitPath, body)).To(BeInvalidAt("body.graph.port"))
	})

	It("for a caller with read permission but no write permission", func() {
		createMainAndSiphon()
		reader := startBridgeWithRules(buildRulesForAllKinds("get", "list")...)

		Expect([]*Response{
			reader.Put(mainPath, Object{}),
			reader.Put(mainPath, Object{"generation": 2}),
			reader.Put(mainPath, Object{"generation": 1, "edition": "x"}),
			reader.Put(siphonPath, crdRelease.BuildSiphon()),
			reader.Put(siphonPath, crdRelease.BuildSiphon().With("generation", 2)),
			reader.Put(siphon.getPathForInstance("none"), crdRelease.BuildSiphon()),
		}).To(HaveEach(BeProblem(403, "forbidden")))
	})

	It("for the replacement of an instance", func() {
		body := Object{"edition": "x", "version": Object{"type": "Patch"}}

		Expect(startBridgeWithRules().Put(mainPath, body)).To(BeProblem(403, "forbidden"))
		Expect(startUnauthenticatedBridge().Put(mainPath, body)).To(BeProblem(401, "unauthorized"))
		Expect(bridge.Put(mainPath, body)).To(BeProblem(404, "not-found"))
		createMain()
		Expect(bridge.Put(mainPath, body)).To(BeProblem(428, "generation-required"))
		bridge.GetBody(mainPath)
		ns.SetField(Instance, "main", "spec.edition", "ce")
		Expect(bridge.Put(mainPath, body.With("generation", 1))).To(BeProblem(409, "conflict"))
		Expect(bridge.Put(mainPath, body.With("generation", 2))).To(BeInvalidAt("body.edition"))
		Expect(bridge.Put(mainPath, body.With("generation", 2).Without("edition"))).To(BeInvalidAt("body.version.minor"))
	})

	It("for the replacement of an add-on", func() {
		createMain()
		orbit.createObject("main-orbit", "main")
		body := crdRelease.BuildOrbit().With("graph.port", 9000).With("generation", 1)
		invalid := body.Without("graph.host")

		Expect(startBridgeWithRules().Put(orbitPath, invalid.With("generation", 2))).To(BeProblem(403, "forbidden"))
		Expect(bridge.Put(orbitPath, invalid.With("generation", 2))).To(BeProblem(409, "conflict"))
		Expect(bridge.Put(orbitPath, invalid)).To(BeInvalidAt("body.graph.host"))
		Expect(bridge.Put(orbitPath, body)).To(BeProblem(422, "prerequisite"))
		siphon.createObject("feed", "main")
		Expect(bridge.Put(orbitPath, body)).To(BeInvalidAt("body.graph.port"))
	})
})
