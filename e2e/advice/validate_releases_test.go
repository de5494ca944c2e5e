package advice_test

import (
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

var _ = Describe("The built-in releases", Label("M2"), func() {
	DescribeTable("produce the result of the release's own CRDs, and are named", func(crdRelease CRDRelease, name string) {
		orbit := crdRelease.BuildOrbitSpec("main", "feed")
		if name == "earlier" {
			orbit = orbit.Without("siphonRef")
		}
		text := joinDocuments(encodeManifest(Instance, "main", crdRelease.BuildInstance()),
			encodeManifest(Siphon, "feed", crdRelease.BuildSiphonSpec("main")), encodeManifest(Orbit, "graph", orbit))
		result := validateText(text)
		Expect(result.exitCode).To(BeZero(), result.stdout)
		Expect(result.stdout).To(Equal(validateText(text, "--crds", crdRelease.GetDirectory()).stdout +
			"Bridge's built-in CRDs for the Operator's " + name + " release were used. " +
			"To use your Operator's own, pass --crds.\n"))
	},
		Entry("earlier", Earlier, "earlier"), Entry("middle", Current, "middle"), Entry("latest", Latest, "latest"),
	)

	DescribeTable("accept the latest release's versions with --strict", func(version string) {
		result := validateText(buildModifiedFile("version: 10.4.0", version), "--strict")
		Expect(result.exitCode).To(BeZero(), result.stdout)
		Expect(result.stdout).To(ContainSubstring("latest release were used"))
	}, Entry("of the chart", "chartVersion: 10.4.0"), Entry("of GitLab", "version: 19.4.0"))

	It("report a typo as the closest release does", func() {
		result := validateText(buildModifiedFile("version: 10.4.0", "chartVerison: 10.4.0"))
		Expect(result.exitCode).To(Equal(1))
		Expect(result.stdout).To(ContainSubstring(`chartVerison: is not a known field. The nearest is "chartVersion"`))
	})

	It("are chosen for each instance", func() {
		files := map[string]string{
			"a.yaml": encodeManifest(Instance, "a", Earlier.BuildInstance()),
			"b.yaml": encodeManifest(Instance, "b", Latest.BuildInstance()),
			"c.yaml": encodeManifest(Instance, "c", Latest.BuildInstance()),
		}
		Expect(runValidate(files, "-f", ".").stdout).
			To(ContainSubstring("earlier release (a.yaml) and latest release (b.yaml and 1 more) were used"))
		Expect(parseYAML(runValidate(files, "-f", ".", "-o", "json").stdout)).To(HaveFields(Object{
			"ok": true, "releases.earlier": ConsistOf("a.yaml"), "releases.latest": ConsistOf("b.yaml", "c.yaml"),
		}))
	})

	It("cannot be mixed in --crds", func() {
		result := validateText(instanceFile, "--crds", filepath.Dir(Current.GetDirectory()))
		Expect(result.exitCode).To(Equal(1))
		Expect(result.stderr).To(ContainSubstring("two different CRDs"))
	})
})
