package model_test

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/model/modeltest"
)

func TestManagedBy(t *testing.T) {
	for metadata, expected := range map[string]string{
		`labels: {tier: prod}`: "",
		`labels: {helm.toolkit.fluxcd.io/name: a, app.kubernetes.io/managed-by: Helm}`: "Flux",
		`annotations: {argocd.argoproj.io/tracking-id: a}`:                             "Argo CD",
		`labels: {app.kubernetes.io/managed-by: Helm}`:                                 "Helm",
		`labels: {app.kubernetes.io/managed-by: me}`:                                   "",
		`managedFields: [{manager: kubectl, operation: Apply}]`:                        "kubectl apply",
		`managedFields: [{manager: kubectl, operation: Apply, subresource: status}]`:   "",
	} {
		object := model.NewObject(kind.Instance, jsonvaluetest.ParseMap(t, "metadata: {"+metadata+"}"), nil)
		if object.Info.ManagedBy != expected {
			t.Errorf("%s: got %q, expected %q", metadata, object.Info.ManagedBy, expected)
		}
	}
}

func TestObjectMasksItsCredentials(t *testing.T) {
	resource := `spec: {chart: {values: {password: Tr0ub4dor}}}, status: {phase: "cannot use Tr0ub4dor"}`
	body := string(model.NewObject(kind.Instance, jsonvaluetest.ParseMap(t, resource), nil).AppendJSON(nil))
	if strings.Contains(body, "Tr0ub4dor") || !strings.Contains(body, `"notices":[{"code":"hidden-values","message"`) {
		t.Errorf("got %s, expected a mask and a notice", body)
	}
}

func TestInstallationIsImmutable(t *testing.T) {
	instance := modeltest.BuildObject(t, kind.Instance, "main", "")
	empty := modeltest.BuildInstallation()
	filled := empty.WithObject(instance)
	emptied := filled.WithoutObject(instance)
	if empty.GetObject(kind.Instance) != nil || empty.GetReadError(kind.Instance) == nil {
		t.Error("WithObject changed its receiver")
	}
	if filled.GetObject(kind.Instance) != instance || emptied.GetObject(kind.Instance) != nil {
		t.Errorf("got %v and then %v, expected the instance and then nil", filled.ListAll(), emptied.ListAll())
	}
}

func TestListNotices(t *testing.T) {
	instance := modeltest.BuildObject(t, kind.Instance, "main", "")
	orbit := modeltest.BuildObject(t, kind.Orbit, "a", "gitlabRef: {name: main}, siphonRef: {name: absent}")
	secondOrbit := modeltest.BuildObject(t, kind.Orbit, "b", "gitlabRef: {name: main}")
	siphon := modeltest.BuildObject(t, kind.Siphon, "feed", "gitlabRef: {name: main}")
	var codes []string
	for _, notice := range modeltest.BuildInstallation(instance, siphon, orbit, secondOrbit).ListNotices(orbit) {
		codes = append(codes, notice.Code)
	}
	if actual, expected := strings.Join(codes, " "), "duplicate broken-link disconnected"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}
