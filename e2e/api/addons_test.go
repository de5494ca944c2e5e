package api_test

import (
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	. "kubectl-bridge/e2e/harness"
)

// getNoticeMessage returns the message of a body's notice with the code.
func getNoticeMessage(body Object, code string) string {
	for _, notice := range body.GetList("info.notices") {
		if notice.GetString("code") == code {
			return notice.GetString("message")
		}
	}
	return ""
}

// createInOrder creates two add-ons of "main" with different creationTimestamps, which have a resolution of one second.
func (a addOn) createInOrder(older, newer string) {
	GinkgoHelper()
	created := Must(time.Parse(time.RFC3339, a.createObject(older, "main").GetString("metadata.creationTimestamp")))
	time.Sleep(time.Until(created.Add(time.Second)))
	a.createObject(newer, "main")
}

var _ = describeAddOns("An instance's add-on", nil, func(a addOn) {
	It("is a 404 if there is none", Label("A1"), func() {
		a.createPrerequisites("main")
		Expect(bridge.Get(a.getPath())).To(BeProblem(404, "not-found"))
	})

	It("is the one that refers to the instance, regardless of its name", Label("A1"), func() {
		a.createPrerequisites("main")
		unrelated := a.createObject(a.getName(), "other")
		Expect(bridge.Get(a.getPath())).To(BeProblem(404, "not-found"))

		a.createObject("by-hand", "main")
		read := bridge.GetBody(a.getPath())
		Expect(read).To(HaveFields(Object{"name": "by-hand", "gitlabRef": "main"}))
		Expect(bridge.Put(a.getPath(), withSpecEdit(read))).To(HaveFields(Object{"name": "by-hand", "generation": 2}))
		bridge.Delete(a.getPath()).ExpectSuccess()
		Expect(ns.ListNames(a.Kind)).To(ConsistOf(a.getName()))
		Expect(ns.GetObject(a.Kind, a.getName())).To(Equal(unrelated))
	})

	It("is not saved after its gitlabRef changes to another instance", Label("A1"), func() {
		a.createPrerequisites("main")
		bridge.Put(a.getPath(), a.buildBody()).ExpectSuccess()
		ns.SetField(a.Kind, a.getName(), "spec.gitlabRef.name", "other")

		Expect(bridge.Put(a.getPath(), a.buildBody().With("generation", 2))).To(BeProblem(409, "replaced"))
	})

	It("is the oldest of several that is not being deleted, and names the others", Label("A2"), func() {
		a.createPrerequisites("main")
		a.createInOrder("z-older", "a-newer")
		read := bridge.GetBody(a.getPath())
		Expect(read).To(HaveAt("name", "z-older"))
		Expect(getNoticeMessage(read, "duplicate")).To(ContainSubstring("a-newer"))

		ns.StartDeletion(a.Kind, "z-older")
		read = bridge.GetBody(a.getPath())
		Expect(read).To(HaveAt("name", "a-newer"))
		Expect(getNoticeMessage(read, "duplicate")).To(ContainSubstring("z-older"))

		ns.RemoveFinalizers(a.Kind, "z-older")
		Expect(getNoticeMessage(bridge.GetBody(a.getPath()), "duplicate")).To(BeEmpty())
	})

	It("is the first by name for equal creation times, also for saves and deletes", Label("A2"), func() {
		a.createPrerequisites("main")
		Eventually(func() []string {
			for _, name := range ns.ListNames(a.Kind) {
				ns.DeleteObject(a.Kind, name)
			}
			var times []string
			for _, name := range []string{"twin-c", "twin-a", "twin-b"} {
				times = append(times, a.createObject(name, "main").GetString("metadata.creationTimestamp"))
			}
			return slices.Compact(times)
		}).Should(HaveLen(1))

		read := bridge.GetBody(a.getPath())
		Expect(getNoticeMessage(read, "duplicate")).To(SatisfyAll(ContainSubstring("twin-b"), ContainSubstring("twin-c")))
		Expect(bridge.Put(a.getPath(), withSpecEdit(read))).To(HaveAt("name", "twin-a"))
		bridge.Delete(a.getPath()).ExpectSuccess()
		Expect(ns.ListNames(a.Kind)).To(ConsistOf("twin-b", "twin-c"))
	})

	Context("that Bridge names", Label("A3"), func() {
		maxLengthName := strings.Repeat("x", a.nameLimit-len("-"+a.segment))

		It("is named after the instance, up to the length limit", func() {
			a.createPrerequisites(maxLengthName)
			name := maxLengthName + "-" + a.segment
			Expect(bridge.Put(a.getPathForInstance(maxLengthName), a.buildBody())).To(HaveAt("name", name))
			Expect(ns.GetObject(a.Kind, name)).To(HaveAt("spec.gitlabRef.name", maxLengthName))
		})

		It("is rejected above the length limit, with a working alternative", func() {
			tooLong := maxLengthName + "x"
			a.createPrerequisites(tooLong)
			Expect(bridge.Put(a.getPathForInstance(tooLong), a.buildBody())).
				To(SatisfyAll(BeProblem(422, "invalid"), ContainDetail(strconv.Itoa(a.nameLimit), "kubectl")))

			a.createObject("short", tooLong)
			Expect(bridge.Put(a.getPathForInstance(tooLong), withSpecEdit(bridge.GetBody(a.getPathForInstance(tooLong))))).
				To(HaveAt("generation", 2))
		})

		It("does not take the name from another instance's", func() {
			a.createPrerequisites("main")
			a.createObject(a.getName(), "other")
			Expect(bridge.Put(a.getPath(), a.buildBody())).
				To(SatisfyAll(BeProblem(409, "name-taken"), ContainDetail(a.getName())))
		})
	})

	DescribeTable("is neither created nor replaced",
		Label("A4"), func(removeInstance func(Kind, string), rejection types.GomegaMatcher) {
			a.createPrerequisites("main")
			read := bridge.Put(a.getPath(), a.buildBody()).ExpectSuccess()
			removeInstance(Instance, "main")
			Expect(bridge.Put(a.getPath(), withSpecEdit(read))).To(rejection)

			ns.DeleteObject(a.Kind, a.getName())
			Expect(bridge.Put(a.getPath(), a.buildBody())).To(rejection)
		},
		Entry("if the instance is deleted", func(kind Kind, name string) {
			ns.DeleteObject(kind, name)
		}, BeProblem(404, "not-found")),
		Entry("if it is being deleted", func(kind Kind, name string) {
			ns.StartDeletion(kind, name)
		}, BeProblem(422, "prerequisite")),
	)
})

var _ = describeOnCurrentCRDs("Among several Orbits", Label("A2"), func() {
	It("the connected one comes before the oldest, unless it is being deleted", func() {
		orbit.createPrerequisites("main")
		orbit.createInOrder("a-older", "z-connected")
		ns.SetField(Instance, "main", "spec.orbitRef.name", "z-connected")
		Expect(bridge.GetBody(orbitPath)).To(SatisfyAll(HaveAt("name", "z-connected"), HaveNotices("duplicate")))

		ns.StartDeletion(Orbit, "z-connected")
		Expect(bridge.GetBody(orbitPath)).To(HaveAt("name", "a-older"))
	})
})
