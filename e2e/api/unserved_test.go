package api_test

import (
	"os"
	"path/filepath"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/hack/relay"
)

// installCRDAndStartBridge installs crd, and returns a Bridge that is started after the installation.
func installCRDAndStartBridge(crd Object) *Bridge {
	GinkgoHelper()
	Expect(cluster.InstallCRDs(writeCRDs(crd))).To(Succeed())
	return cluster.StartBridge(cluster.Admin)
}

func beNotServed(kind Kind) types.GomegaMatcher {
	return SatisfyAll(BeProblem(501, "not-served"), ContainDetail(kind.GetCRDName()))
}

// buildBinaryFromCRDs generates the schemas from a directory of CRDs, and builds Bridge with them instead of
// the committed ones.
func buildBinaryFromCRDs(crds string) string {
	GinkgoHelper()
	outputDirectory := GinkgoT().TempDir()
	RunGo("run", "./hack/schemagen", "-crds", crds, "-out", outputDirectory)
	replacements := map[string]string{}
	for _, file := range Must(os.ReadDir(outputDirectory)) {
		replacements[GetRepositoryPath("schema", file.Name())] = filepath.Join(outputDirectory, file.Name())
	}
	overlay := filepath.Join(outputDirectory, "overlay.json")
	binaryPath := filepath.Join(outputDirectory, "kubectl-bridge")
	Expect(os.WriteFile(overlay, []byte(EncodeJSON(Object{"Replace": replacements})), 0o600)).To(Succeed())
	RunGo("build", "-overlay", overlay, "-o", binaryPath, "./cmd/kubectl-bridge")
	return binaryPath
}

var _ = describeOnOwnCluster("On a cluster", func() string { return "" }, func() {
	Context("with none of the kinds", func() {
		It("using an instance is a 501 that names the CRD, before any 404 or 428", Label("D6", "Errors"), func() {
			Expect([]*Response{
				bridge.Get("/api/v1/gitlabs"), bridge.Get(listPath), bridge.Post(listPath, buildMainBody()), bridge.Get(mainPath),
				bridge.Put(mainPath, crdRelease.BuildInstance()), bridge.Put(mainPath, Object{"generation": 1, "edition": "x"}),
				bridge.Delete(mainPath),
				bridge.Post("/api/v1/namespaces/nowhere/gitlabs", buildMainBody()), bridge.Get(mainPath + "/manifest"),
				bridge.Get(mainPath + "/checks"),
			}).To(HaveEach(beNotServed(Instance)))
		})

		It("a 403, and a new body's 422, come before the 501", Label("Errors"), func() {
			unauthorizedClient := startBridgeWithRules()
			Expect(unauthorizedClient.Post(listPath, buildMainBody())).To(BeProblem(403, "forbidden"))
			Expect(unauthorizedClient.Put(mainPath, Object{"generation": 1})).To(BeProblem(403, "forbidden"))
			Expect(unauthorizedClient.Put(siphonPath, crdRelease.BuildSiphon())).To(BeProblem(403, "forbidden"))
			Expect(bridge.Post(listPath, buildMainBody().With("edition", "x"))).To(BeInvalidAt("body.edition"))
		})

		It("Bridge reports that they are not served", Label("F1", "F2"), func() {
			Expect(bridge.GetBody("/api/v1/cluster").GetList("kinds")).
				To(SatisfyAll(HaveLen(3), HaveEach(HaveAt("served", false))))
			stream := bridge.OpenWatch()
			for _, kind := range Kinds {
				Expect(stream.WaitForEvent(kind, "problem").Data.GetObject("problem")).To(beNotServed(kind))
			}
		})

		// The cluster serves no CRD, so the field can only come from the generated schema.
		It("a field added to a CRD is validated and documented once the generator has run", Label("V4"), func() {
			field := Object{"type": "integer", "maximum": 7, "description": "How many shards to run."}
			extended := readCRD(Instance).With(specSchema+".properties.shards", field)
			command := NewServeCommand(WriteKubeconfig(cluster.Admin.BuildKubeconfig("")))
			command.Path = buildBinaryFromCRDs(writeCRDs(extended, readCRD(Siphon), readCRD(Orbit)))
			rebuilt := LaunchBridge(command)

			Expect(rebuilt.GetBody("/openapi.json")).To(HaveAt("components.schemas.GitLab.properties.shards", field))
			Expect(rebuilt.Post(listPath, buildMainBody().With("shards", 8))).
				To(SatisfyAll(BeInvalidAt("body.shards"), ContainDetail("at most 7")))
			Expect(rebuilt.Post(listPath, buildMainBody().With("shards", 7))).To(beNotServed(Instance))
			Expect(bridge.Post(listPath, buildMainBody().With("shards", 7))).To(BeInvalidAt("body.shards"))
		})
	})

	Context("with instances only", func() {
		var instanceOnlyBridge *Bridge
		BeforeAll(func() { instanceOnlyBridge = installCRDAndStartBridge(readCRD(Instance)) })

		It("saving an add-on is a 501 that names the CRD, before the instance's 404", Label("D6", "Errors"), func() {
			for _, a := range []addOn{siphon, orbit} {
				Expect(instanceOnlyBridge.Put(a.getPath(), a.buildBody())).To(beNotServed(a.Kind))
				Expect(instanceOnlyBridge.Put(a.getPath(), a.buildBody().With("generation", 1))).To(beNotServed(a.Kind))
			}
			createMain()
			Expect(instanceOnlyBridge.Put(siphonPath, crdRelease.BuildSiphon())).To(beNotServed(Siphon))
		})

		It("reading one is a 404 of another type", Label("A1"), func() {
			createMain()
			Expect(instanceOnlyBridge.Get(siphonPath)).To(BeProblem(404, "not-served"))
			Expect(instanceOnlyBridge.Get(orbitPath)).To(BeProblem(404, "not-served"))
		})

		It("deleting one finds none, and clears a dangling link", Label("A8"), func() {
			ns.CreateObject(Instance, "main", Object{"orbitRef": Object{"name": "long-gone"}})
			Expect(instanceOnlyBridge.Delete(siphonPath)).To(BeProblem(404, "not-served"))
			Expect(instanceOnlyBridge.Delete(orbitPath)).To(HaveStatus(204))
			Expect(getConnectedOrbit()).To(BeEmpty())
		})

		It("the reads for the web UI succeed without add-ons", Label("F3", "F5", "F7", "F8"), func() {
			createMain()
			Expect([]*Response{
				instanceOnlyBridge.Get(mainPath + "/events"), instanceOnlyBridge.Get(mainPath + "/checks"),
				instanceOnlyBridge.Get(mainPath + "/manifest"),
			}).To(HaveEach(HaveStatus(200)))
			parts := instanceOnlyBridge.Post(ns.BuildPath("preview"), Object{
				"gitlab": instanceOnlyBridge.GetBody(mainPath), "siphon": crdRelease.BuildSiphon(),
			}).ExpectSuccess().GetList("parts")
			Expect(parts).To(HaveExactElements(HaveAt("problem", nil), HaveAt("problem", beNotServed(Siphon))))
		})
	})

	Context("without Orbits", func() {
		It("a Siphon can be deleted, because no Orbit references it", Label("A9"), func() {
			noOrbits := installCRDAndStartBridge(readCRD(Siphon))
			createMainAndSiphon()
			Expect(noOrbits.Put(orbitPath, crdRelease.BuildOrbit())).To(beNotServed(Orbit))
			Expect(noOrbits.Delete(siphonPath)).To(HaveStatus(204))
			Expect(ns.ListNames(Siphon)).To(BeEmpty())
		})
	})
})

var _ = describeOnCurrentCRDs("The resources", Label("D6"), func() {
	It("are found without discovery", func() {
		proxiedBridge, proxy := cluster.StartBridgeWithProxy(cluster.Admin)
		discovery := regexp.MustCompile(`^/(api(/v1)?|apis(/[^/]+){0,2})/?$`)

		proxiedBridge.Post(listPath, buildMainBody()).ExpectSuccess()
		proxiedBridge.Put(siphonPath, crdRelease.BuildSiphon()).ExpectSuccess()
		proxiedBridge.Put(orbitPath, crdRelease.BuildOrbit()).ExpectSuccess()
		Expect(proxy.ListRequests(func(r relay.Request) bool { return discovery.MatchString(r.Path) })).To(BeEmpty())
		Expect(proxy.ListRequests(relay.MatchPath("customresourcedefinitions"))).To(BeEmpty())
	})
})
