package roundtrips_test

import (
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = Describe("The API server is queried", func() {
	It("once for a read, however often it is repeated", Label("I3"), func() {
		for range 3 {
			Expect(recordRequests(func() { bridge.GetBody(mainPath) })).To(ConsistOf("GET main"))
		}
	})

	It("once for a list of ten", Label("I3"), func() {
		createInstances(10)
		for range 3 {
			Expect(recordRequests(func() {
				Expect(bridge.GetBody(listPath)).To(HaveAt("items", HaveLen(10)))
			})).To(ConsistOf("GET gitlabcores"))
		}
	})

	It("once for a create", Label("G1"), func() {
		Expect(recordRequests(func() {
			bridge.Post(listPath, Object{"name": "other"}).ExpectSuccess()
		})).To(ConsistOf("POST gitlabcores"))
	})

	It("once for the save of an instance that was just read or saved, regardless of later status writes",
		Label("U5"), func() {
			body := bridge.GetBody(mainPath)
			for _, domain := range []string{"example.org", "example.net"} {
				ns.SetStatus(Instance, "main", Object{"phase": domain})
				Expect(recordRequests(func() {
					body = bridge.Put(mainPath, body.With("domain", domain)).ExpectSuccess()
				})).To(ConsistOf("PATCH main"))
				Expect(body).To(HaveFields(Object{"domain": domain, "status.phase": domain}))
			}
		})

	It("once for such a save without a uid too, as GitLab's own client sends it", Label("U5"), func() {
		body := bridge.GetBody(mainPath).Without("uid").With("edition", "ce")
		Expect(recordRequests(func() { bridge.Put(mainPath, body).ExpectSuccess() })).To(ConsistOf("PATCH main"))
	})

	It("not at all for a new body with an invalid field", Label("V1"), func() {
		Expect(recordRequests(func() {
			Expect(bridge.Post(listPath, Object{"name": "other", "edition": "gold"})).To(BeInvalidAt("body.edition"))
			Expect(bridge.Put(mainPath+"/siphon", Current.BuildSiphon().With("queue.url", "http://nats"))).
				To(BeInvalidAt("body.queue.url"))
		})).To(BeEmpty())
	})

	It("for the metadata of a large list that it has served, and for just the items that changed", Label("I3"), func() {
		createInstances(largeListSize)
		first := bridge.GetBody(listPath)
		Expect(first).To(HaveAt("items", HaveLen(largeListSize)))
		Expect(recordRequests(func() {
			Expect(bridge.GetBody(listPath)).To(Equal(first))
		})).To(ConsistOf("GET gitlabcores metadata"))

		ns.SetField(Instance, "main", "spec.edition", "ce")
		ns.CreateObject(Instance, "new", nil)
		ns.DeleteObject(Instance, "other-000")
		Expect(recordRequests(func() { bridge.GetBody(listPath) })).To(ConsistOf(
			"GET gitlabcores metadata", "GET gitlabcores metadata.name=main", "GET gitlabcores metadata.name=new",
		))
		Expect(recordRequests(func() { bridge.GetBody(listPath) })).To(ConsistOf("GET gitlabcores metadata"))
	})

	It("for a large list as a whole if most of it changed", func() {
		createInstances(largeListSize)
		bridge.GetBody(listPath)
		names := ns.ListNames(Instance)
		RunConcurrently(len(names), func(i int) Object { return ns.SetField(Instance, names[i], "spec.edition", "ce") })
		Expect(len(recordRequests(func() {
			Expect(bridge.GetBody(listPath)).To(HaveEvery("items", "edition", HaveEach("ce")))
		}))).
			To(BeNumerically("<", 5))
	})
})

var _ = Describe("Independent requests are sent concurrently", func() {
	const linkDryRun = "PATCH main dry-run"
	newSaveAction := func(path string, body Object) func() {
		return func() { bridge.Put(mainPath+path, body).ExpectSuccess() }
	}
	reads := round{"GET main", "GET siphons", "GET orbits"}

	It("when a Siphon is saved: the reads, then one write", Label("A4"), func() {
		expectRounds(newSaveAction("/siphon", Current.BuildSiphon()), reads[:2], round{"POST siphons"})
		expectRounds(newSaveAction("/siphon", bridge.GetBody(mainPath+"/siphon").With("sink.ssl", true)), reads[:2],
			round{"PATCH main-siphon"})
	})

	It("when an Orbit is saved, and the links of a new one are read again", Label("A6", "A7", "A11"), func() {
		ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
		first := append(round{linkDryRun}, reads...)
		expectRounds(newSaveAction("/orbit", Current.BuildOrbit()), first, round{"POST orbits"}, round{"PATCH main"}, reads)
		expectRounds(newSaveAction("/orbit", bridge.GetBody(mainPath+"/orbit").With("graph.ssl", true)), first,
			round{"PATCH main-orbit"})
	})

	It("when a draft with one change is applied: the reads, then that write with no dry run", Label("P1"), func() {
		draft := Object{"gitlab": bridge.GetBody(mainPath).With("edition", "ce")}
		expectRounds(func() { bridge.Post(ns.BuildPath("apply"), draft).ExpectSuccess() }, reads, round{"PATCH main"})
	})

	Describe("for an instance with both add-ons and a Gateway", func() {
		var draft Object
		checks := round{
			"GET postgresql", "GET source", "GET sink", "GET datalake", "GET graph", "GET jwt", "GET edge",
			"GET gateways.gateway.networking.k8s.io",
			"GET gitlab-manager", "GET gitlabcores", "GET siphons", "GET orbits",
		}
		dryRuns := round{"PATCH main dry-run", "PATCH main-siphon dry-run", "PATCH main-orbit dry-run"}
		BeforeEach(func() {
			ns.SetField(Instance, "main", "spec", Object{}.With("orbitRef.name", "main-orbit").
				With("networking.gateway.name", "edge"))
			ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
			ns.CreateObject(Orbit, "main-orbit", Current.BuildOrbitSpec("main", "main-siphon"))
			draft = Object{
				"gitlab": bridge.GetBody(mainPath).With("edition", "ce"),
				"siphon": bridge.GetBody(mainPath+"/siphon").With("sink.ssl", true),
				"orbit":  bridge.GetBody(mainPath+"/orbit").With("graph.ssl", true),
			}
		})

		It("in its checks", Label("F5"), func() {
			expectRounds(func() { bridge.GetBody(mainPath + "/checks") }, reads, checks)
		})

		It("in its events", Label("F3"), func() {
			expectRounds(func() { bridge.GetBody(mainPath + "/events") }, append(round{
				"GET events involvedObject.kind=GitLabCore,involvedObject.name=main", "GET events involvedObject.kind=Siphon",
				"GET events involvedObject.kind=Orbit",
			}, reads...))
		})

		It("in a preview", Label("F8"), func() {
			expectRounds(func() {
				Expect(bridge.Post(ns.BuildPath("preview"), draft).ExpectSuccess().GetList("parts")).
					To(SatisfyAll(HaveLen(3), HaveEach(HaveAt("verified", true))))
			}, append(round{linkDryRun}, reads...), slices.Concat(checks, dryRuns))
		})

		It("in the dry runs of an apply, and in its replaces", Label("P1"), func() {
			expectRounds(func() { bridge.Post(ns.BuildPath("apply"), draft).ExpectSuccess() },
				append(round{linkDryRun}, reads...), dryRuns, round{"PATCH main", "PATCH main-siphon", "PATCH main-orbit"})
		})
	})
})
