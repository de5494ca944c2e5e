// Package crds_test has a real API server evaluate the cross-field rules of crds/, without Bridge.
package crds_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"kubectl-bridge/hack/controlplane"
)

// change is a merge patch of a CRD's example. rejectedField is the field of the expected error, or "" if it is valid.
type change struct{ patch, rejectedField string }

const (
	secret   = `{name: s, key: k}`
	database = `{host: db, passwordSecretRef: ` + secret + `}`
)

var staticVersions = []change{
	{`{version: {version: null}}`, "version"},
	{`{version: {versionRef: ` + secret + `}}`, "version"},
	{`{version: {version: null, versionRef: ` + secret + `}}`, ""},
}

var changes = map[string][]change{
	"gitlabcores": append([]change{
		{`{version: {type: Latest}}`, "version.version"},
		{`{version: {type: Latest, version: null, versionRef: ` + secret + `}}`, "version.versionRef"},
		{`{version: {type: Patch, version: null}}`, "version.minor"},
		{`{version: {minor: "10.3"}}`, "version.minor"},
		{`{version: {major: 10}}`, "version.major"},
		{`{version: {type: Patch, version: null, minor: "10.3"}}`, ""},
		{`{version: {type: Previous, version: null, major: 10}}`, ""},
		{`{networking: {gateway: {name: a}, gatewayClass: {name: b}}}`, "networking"},
		{`{networking: {gateway: {name: a}, envoyGatewayController: {}}}`, "networking"},
		{`{certificates: {customCAs: [{secret: a}, {}]}}`, "certificates.customCAs[1]"},
		{`{certificates: {customCAs: [{secret: a, configMap: b}]}}`, "certificates.customCAs[0]"},
		{`{components: {registry: {enabled: true, database: ` + database + `}}}`, "components.registry.storage"},
		{`{components: {registry: {enabled: true, storage: {secretRef: ` + secret + `}}}}`, "components.registry.database"},
		{`{components: {toolbox: {enabled: true}}}`, "components.toolbox.backups"},
		{buildBackupsPatch(`backend: gcs`), "components.toolbox.backups.storage.gcpProject"},
		{buildBackupsPatch(`gcpProject: p`), "components.toolbox.backups.storage.gcpProject"},
		{buildBackupsPatch(`backend: gcs, gcpProject: p`), ""},
		{`{components: {openbao: {enabled: true, serviceAccount: {name: a}}}}`, "components.openbao.postgresql"},
		{`{components: {openbao: {enabled: true, postgresql: ` + database + `}}}`, "components.openbao.serviceAccount"},
		{`{components: {openbao: {enabled: false}, toolbox: {enabled: false}, registry: {enabled: false}}}`, ""},
	}, staticVersions...),
	"siphons": append([]change{
		{`{sink: {port: 8123}}`, "sink.port"},
		{`{source: {database: other}}`, "source.database"},
	}, staticVersions...),
	"orbits": append([]change{
		{`{datalake: {port: 9000}}`, "datalake.port"},
		{`{graph: {port: 9000}}`, "graph.port"},
		{`{graph: {readUsername: r}}`, "graph.readPasswordSecretRef"},
		{`{graph: {readPasswordSecretRef: ` + secret + `}}`, "graph.readUsername"},
		{`{graph: {readUsername: r, readPasswordSecretRef: ` + secret + `}}`, ""},
	}, staticVersions...),
}

var maxNameLength = map[string]int{"gitlabcores": 253, "siphons": 31, "orbits": 44}

func buildBackupsPatch(fields string) string {
	return `{components: {toolbox: {enabled: true, backups: {storage: {secretRef: ` + secret + `, ` + fields + `}}}}}`
}

func TestRules(t *testing.T) {
	g := NewWithT(t)
	plane, err := controlplane.Start(controlplane.Options{CRDDirectory: "../../crds/middle"})
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { g.Expect(plane.Stop()).To(Succeed()) })
	crds, err := controlplane.ReadCRDs("../../crds/middle")
	g.Expect(err).NotTo(HaveOccurred())

	for _, crd := range crds {
		plural, version := crd.Spec.Names.Plural, crd.Spec.Versions[0]
		resource := schema.GroupVersionResource{Group: crd.Spec.Group, Version: version.Name, Resource: plural}
		client := plane.Dynamic.Resource(resource).Namespace(metav1.NamespaceDefault)
		example := &unstructured.Unstructured{
			Object: map[string]any{"spec": version.Schema.OpenAPIV3Schema.Properties["spec"].Example},
		}
		example.SetGroupVersionKind(resource.GroupVersion().WithKind(crd.Spec.Names.Kind))

		example.SetName(strings.Repeat("a", maxNameLength[plural]+1))
		_, err := client.Create(t.Context(), example, metav1.CreateOptions{})
		g.Expect(err).To(MatchError(apierrors.IsInvalid, "IsInvalid"),
			"expected a name over the length limit of %s to be rejected", plural)

		example.SetName(example.GetName()[1:])
		_, err = client.Create(t.Context(), example, metav1.CreateOptions{FieldValidation: "Strict"})
		g.Expect(err).NotTo(HaveOccurred(), "expected the example of %s to be accepted", plural)

		for _, change := range changes[plural] {
			t.Run(plural+" "+change.patch, func(t *testing.T) {
				applyChange(t, client, example.GetName(), change, metav1.DryRunAll)
			})
		}
		if plural == "gitlabcores" {
			const controller = `{networking: {envoyGatewayController: {controllerName: %s}}}`
			applyChange(t, client, example.GetName(), change{fmt.Sprintf(controller, "first"), ""})
			applyChange(t, client, example.GetName(),
				change{fmt.Sprintf(controller, "second"), "networking.envoyGatewayController.controllerName"})
		}
	}
}

func applyChange(t *testing.T, client dynamic.ResourceInterface, name string, change change, dryRun ...string) {
	g := NewWithT(t)
	patch, err := yaml.YAMLToJSON([]byte("spec: " + change.patch))
	g.Expect(err).NotTo(HaveOccurred())
	options := metav1.PatchOptions{FieldValidation: "Strict", DryRun: dryRun}
	_, err = client.Patch(t.Context(), name, types.MergePatchType, patch, options)
	if change.rejectedField == "" {
		g.Expect(err).NotTo(HaveOccurred())
		return
	}
	statusError, isStatusError := errors.AsType[*apierrors.StatusError](err)
	g.Expect(isStatusError).To(BeTrue(), "expected a StatusError, got %v", err)
	g.Expect(statusError.Status().Details.Causes).To(ConsistOf(HaveField("Field", "spec."+change.rejectedField)))
}
