package fleet_test

import (
	"context"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	. "kubectl-bridge/e2e/harness"
)

// patchAsManager applies a merge patch to the object, with manager as the field manager.
func patchAsManager(manager string, kind Kind, name string, patch Object) {
	GinkgoHelper()
	options := metav1.PatchOptions{FieldManager: manager}
	Must(ns.GetResourceClient(kind).Patch(context.Background(), name, types.MergePatchType, []byte(EncodeJSON(patch)),
		options))
}

var _ = Describe("The change history", Label("R10"), func() {
	It("names each tool and its fields, newest first, without the Operator's own writes", func() {
		installInstances("main")
		ns.CreateObject(Siphon, "feed", Current.BuildSiphonSpec("main"))
		ns.CreateObject(Siphon, "other", Current.BuildSiphonSpec("another"))
		patchAsManager("kubectl-edit", Siphon, "feed", Object{}.With("spec.sink.username", "changed"))
		patchAsManager("old-script", Instance, "main", Object{}.With("spec.domain", "example.org"))
		entries := ns.GetObject(Instance, "main").GetList("metadata.managedFields")
		for _, entry := range entries {
			if entry["manager"] == "old-script" {
				entry["time"] = "2020-01-01T00:00:00Z"
			}
		}
		ns.SetField(Instance, "main", "metadata.managedFields", entries)

		bridge := cluster.StartBridge(cluster.Admin)
		changes := bridge.GetBody(ns.BuildPath("gitlabs/main/changes"))
		Expect(changes).To(HaveAt("note", ContainSubstring("audit log")))
		Expect(changes.GetList("items")).To(SatisfyAll(HaveLen(4), ContainElement(
			HaveFields(Object{
				"kind": "Siphon", "name": "feed", "manager": "kubectl-edit", "fields": []string{"spec.sink.username"},
			}))))
		Expect(changes).To(HaveAt("items.3", Object{
			"kind": "GitLabCore", "name": "main", "manager": "old-script", "time": "2020-01-01T00:00:00Z",
			"fields": []string{"spec.domain"},
		}))
		Expect(bridge.Get(ns.BuildPath("gitlabs/absent/changes"))).To(BeProblem(404, "not-found"))
	})

	It("serves no value, no credential in a key or a manager's name, and a limited number of fields", func() {
		const password, inKey, owner = "Zq7-only-for-this-test", "s3cr3t-in-a-key", "0a1b2c3d-owner-uid"
		ns.CreateObject(Instance, "main", buildMinimalSpec(Current).With("chart.values.postgresql.auth.password", password))
		patchAsManager("by-"+password, Instance, "main", Object{
			"metadata": Object{"ownerReferences": []Object{{
				"apiVersion": "v1", "kind": "ConfigMap", "name": "owner", "uid": owner,
			}}},
		}.With("spec.chart.values.hosts", Object{"postgres://gitlab:" + inKey + "@db/x": true, "key-" + password: true}))
		many := Object{}
		for i := range 100 {
			many[fmt.Sprint("key", i)] = i
		}
		patchAsManager("bulk", Instance, "main", Object{}.With("spec.chart.values.many", many))

		response := cluster.StartBridge(cluster.Admin).Get(ns.BuildPath("gitlabs/main/changes"))
		Expect(response).NotTo(SatisfyAny(ContainText(password), ContainText(inKey), ContainText(owner)))
		Expect(response.ExpectSuccess().GetList("items")).To(ContainElements(
			HaveFields(Object{
				"manager": "by-" + Mask, "fields": SatisfyAll(HaveLen(3), ContainElement("metadata.ownerReferences")),
			}),
			HaveFields(Object{"manager": "bulk", "fields": HaveLen(20), "more": 80}),
		))
	})
})
