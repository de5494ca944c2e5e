package harness

import (
	"context"
	"encoding/json"
	"net/http"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/rand"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"

	"kubectl-bridge/hack/controlplane"
	"kubectl-bridge/hack/relay"
)

// Unusual has only an instance CRD, whose spec uses schema constructs that crds/ does not use.
var Unusual = CRDRelease{Name: "unusual", directory: "e2e/testdata/unusual"}

// FreeFormSchema is the schema of an object that may hold anything.
var FreeFormSchema = Object{"type": "object", "x-kubernetes-preserve-unknown-fields": true}

// OpenAPIRequests matches Bridge's requests for the schemas that the cluster publishes.
var OpenAPIRequests = relay.MatchPath("/openapi/v3")

// RespondNotFound responds with the API server's 404 for an unknown path.
var RespondNotFound relay.Action = func(w http.ResponseWriter, r *http.Request, _ http.Handler) { http.NotFound(w, r) }

func (s CRDRelease) readCRD(kind Kind) *apiextensionsv1.CustomResourceDefinition {
	GinkgoHelper()
	return Must(controlplane.ReadCRDs(filepath.Join(s.GetDirectory(), kind.Plural+".yaml")))[0]
}

// ReadSchema returns the openAPIV3Schema of a kind.
func (s CRDRelease) ReadSchema(kind Kind) Object {
	GinkgoHelper()
	return toObject(s.readCRD(kind).Spec.Versions[0].Schema.OpenAPIV3Schema)
}

// ApplySchema installs or updates the CRD of kind with schema as its openAPIV3Schema, and waits until the cluster
// publishes and serves it.
func (c *Cluster) ApplySchema(kind Kind, schema Object) {
	GinkgoHelper()
	revision := "Revision " + rand.String(12)
	crd := Current.readCRD(kind)
	root := new(apiextensionsv1.JSONSchemaProps)
	Expect(json.Unmarshal([]byte(EncodeJSON(schema.With("description", revision))), root)).To(Succeed())
	crd.Spec.Versions[0].Schema.OpenAPIV3Schema = root
	Expect(c.ApplyCRDs(crd)).To(Succeed())

	ctx := context.Background()
	api := c.Client.Discovery().RESTClient()
	group := "/apis/" + kind.GetResource().GroupVersion().String()
	Eventually(func() ([]byte, error) {
		return api.Get().AbsPath("/openapi/v3", group).DoRaw(ctx)
	}).Should(ContainSubstring(revision))
	// The API server recreates the kind's storage, and rejects some requests until the storage is ready.
	Eventually(func() error {
		return api.Get().AbsPath(group, kind.Plural).Param("resourceVersion", "0").MaxRetries(0).Do(ctx).Error()
	}).Should(Succeed())
}

// StartBridgeWithInterceptor starts `serve` as the admin behind a recording proxy, which applies action to the
// requests that satisfy match, from the first request until removeRule is called.
func (c *Cluster) StartBridgeWithInterceptor(
	match relay.Matcher,
	action relay.Action,
) (bridge *Bridge, proxy *relay.RecordingProxy,
	removeRule func()) {
	GinkgoHelper()
	proxy = Must(relay.NewRecordingProxy(c.Admin.Config))
	DeferCleanup(proxy.Close)
	removeRule = proxy.AddInterceptor(match, action)
	return c.StartBridge(&controlplane.User{Name: c.Admin.Name, Config: proxy.BuildConfig()}), proxy, removeRule
}
