package api_test

import (
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// expectSameResponse sends a write first as a dry run, which must not modify the cluster, and then without dryRun.
// It asserts that the two responses are equal.
func expectSameResponse(status int, method, path string, body any) {
	GinkgoHelper()
	getComparableFields := func(response *Response) Object {
		// The API server generates the uid and the timestamps of a new object, so they differ between requests.
		return Object{"location": response.Header.Get("Location"), "body": response.Body}.
			Without("body.uid", "body.info.createdAt", "body.info.health.since")
	}
	dryRunResponse := bridge.SendRequest(method, path+"?dryRun=true", body)
	before := cluster.TakeSnapshot()
	actual := bridge.SendRequest(method, path, body)

	Expect([]*Response{dryRunResponse, actual}).To(HaveEach(HaveStatus(status)))
	Expect(getComparableFields(dryRunResponse)).To(Equal(getComparableFields(actual)))
	if status < http.StatusBadRequest {
		Expect(cluster.TakeSnapshot()).NotTo(Equal(before))
	}
}

var _ = describeOnBothReleases("A dry run", Label("V5"), func() {
	It("responds as each write of an instance would", func() {
		expectSameResponse(201, http.MethodPost, listPath, buildMainBody())
		expectSameResponse(409, http.MethodPost, listPath, buildMainBody())
		change := withSpecEdit(bridge.GetBody(mainPath)).With("labels.tier", "prod")
		expectSameResponse(422, http.MethodPut, mainPath, change.With("edition", "x"))
		expectSameResponse(200, http.MethodPut, mainPath, change)
		expectSameResponse(409, http.MethodPut, mainPath, change)
		expectSameResponse(204, http.MethodDelete, mainPath, nil)
		expectSameResponse(404, http.MethodDelete, mainPath, nil)
	})

	It("does not affect the cached object that a later save uses", func() {
		ns.CreateObject(Instance, "main", Object{"chart": Object{"values": Object{"password": password}}})
		read := bridge.GetBody(mainPath)
		bridge.Put(mainPath+"?dryRun=true", withSpecEdit(read)).ExpectSuccess()
		// The stored object now gets the generation that the dry run's response had.
		ns.SetField(Instance, "main", "spec.chart.values.password", "rotated")

		bridge.Put(mainPath, read.With("generation", 2)).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.chart.values.password", "rotated"))
	})

	It("is a real write with dryRun=false", func() {
		bridge.Post(listPath+"?dryRun=false", buildMainBody()).ExpectSuccess()
		Expect(ns.ListNames(Instance)).To(ConsistOf("main"))
	})
})

var _ = describeAddOns("A dry run", Label("V5"), func(a addOn) {
	It("responds as each write of an add-on would", func() {
		expectSameResponse(404, http.MethodPut, a.getPath(), a.buildBody())
		a.createPrerequisites("main")
		expectSameResponse(200, http.MethodPut, a.getPath(), a.buildBody())
		expectSameResponse(409, http.MethodPut, a.getPath(), a.buildBody())
		expectSameResponse(200, http.MethodPut, a.getPath(), withSpecEdit(bridge.GetBody(a.getPath())))
		expectSameResponse(204, http.MethodDelete, a.getPath(), nil)
	})
})

var _ = describeOnCurrentCRDs("A dry run", Label("V5"), func() {
	It("includes the API server's cross-field rules", func() {
		expectSameResponse(422, http.MethodPost, listPath, buildMainBody().With("version.type", "Patch"))
	})

	It("leaves a dangling link in place", func() {
		ns.CreateObject(Instance, "main", Object{"orbitRef": Object{"name": "long-gone"}})
		expectSameResponse(204, http.MethodDelete, orbitPath, nil)
	})

	It("responds as the creation of a namespace would", func() {
		expectSameResponse(201, http.MethodPost, namespacesPath, Object{"name": ns.Name + "-new"})
		cluster.AdoptNamespace(ns.Name + "-new")
		expectSameResponse(409, http.MethodPost, namespacesPath, Object{"name": ns.Name + "-new"})
	})
})
