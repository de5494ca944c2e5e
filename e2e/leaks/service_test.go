package leaks_test

import (
	"context"
	"fmt"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/model"

	. "github.com/onsi/ginkgo/v2"

	. "github.com/onsi/gomega"
	"k8s.io/client-go/tools/clientcmd"

	. "kubectl-bridge/e2e/harness"
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/store"
)

var _ = It("An Applier repeats no password that a webhook quotes", Label("C2"), func(ctx context.Context) {
	const stored = "Tr0ub4dorHorseBattery7"
	ns := cluster.CreateNamespace()
	ns.CreateObject(Instance, "main", Current.BuildInstance().With("chart.values.password", stored))
	ns.CreateObject(Siphon, "main-siphon", Current.BuildSiphonSpec("main"))
	for _, k := range Kinds {
		ns.RegisterWebhook(k, func(Object) Admission {
			return Admission{Code: 403, Message: "too weak: " + stored, Warnings: []string{"too weak: " + stored}}
		})
	}
	rules := &clientcmd.ClientConfigLoadingRules{ExplicitPath: WriteKubeconfig(cluster.Admin.BuildKubeconfig(""))}
	connection := Must(kube.NewClient(kube.Kubeconfig{Rules: rules}, "test"))
	schemas := catalog.New(connection)
	applier := apply.New(connection, schemas, store.New(connection, schemas))

	decodeBody := func(object Object) any { return Must(jsonvalue.Decode([]byte(EncodeJSON(object)))) }
	parseRequest := func(objectKind *kind.Kind, body Object) *api.ObjectRequest {
		return api.ParseObjectRequest(model.NewObjectRef(objectKind, ns.Name, "main"), decodeBody(body))
	}
	edited := Current.BuildInstance().With("name", "main").With("generation", 1).
		With("chart.values.password", Mask).With("edition", "ce")
	draft := Must(api.ParseApplyRequest(ns.Name, decodeBody(Object{"gitlab": edited, "orbit": Current.BuildOrbit()})))
	expectRedacted := func(result any, err error) {
		GinkgoHelper()
		output := fmt.Sprintf("%s %v %s", jsonvalue.Encode(result), err, jsonvalue.Encode(err))
		Expect(output).To(ContainSubstring(`"too weak: ` + Mask))
		Expect(output).To(ContainSubstring("request: too weak: " + Mask))
		Expect(output).NotTo(ContainSubstring(stored))
	}
	expectRedacted(applier.ReplaceInstance(ctx, parseRequest(kind.Instance, edited), false))
	expectRedacted(applier.DeleteInstance(ctx, ns.Name, "main", "", false))
	expectRedacted(applier.DeleteWithAddons(ctx, ns.Name, "main", "", false))
	expectRedacted(applier.SaveAddon(ctx, parseRequest(kind.Orbit, Current.BuildOrbit()), false))
	expectRedacted(applier.DeleteAddon(ctx, kind.Siphon, ns.Name, "main", "", false))
	expectRedacted(applier.ApplyDraft(ctx, draft, apply.Options{}))
	expectRedacted(Must(applier.BuildPlan(ctx, draft)).PreviewParts(ctx))
})
