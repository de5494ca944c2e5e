package api_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// Paths of the schemas in a CRD.
const (
	rootSchema = "spec.versions.0.schema.openAPIV3Schema"
	specSchema = rootSchema + ".properties.spec"
)

// readCRD returns the CRD of kind from crds/middle.
func readCRD(kind Kind) Object {
	return parseYAML(string(Must(os.ReadFile(filepath.Join(Current.GetDirectory(), kind.Plural+".yaml")))))
}

// writeCRDs puts CRDs in a new directory, named as in crds/.
func writeCRDs(crds ...Object) string {
	directory := GinkgoT().TempDir()
	for _, crd := range crds {
		Expect(os.WriteFile(filepath.Join(directory, crd.GetString("spec.names.plural")+".yaml"), []byte(encodeYAML(crd)),
			0o600)).To(Succeed())
	}
	return directory
}

type operation struct {
	Object
	method, path string
}

// indexOperations returns a document's operations by their ids.
func indexOperations(document Object) map[string]operation {
	operations := map[string]operation{}
	for path, item := range document.GetObject("paths") {
		for method, value := range item.(map[string]any) {
			object := Object(value.(map[string]any))
			operations[object.GetString("operationId")] = operation{object, strings.ToUpper(method), path}
		}
	}
	return operations
}

// expectDocumented asserts that the OpenAPI schema documented contains every keyword of the CRD schema defined.
func expectDocumented(documented, defined Object, path string) {
	GinkgoHelper()
	for keyword, value := range defined {
		switch keyword {
		case "properties":
			for name := range defined.GetObject(keyword) {
				expectDocumented(documented.GetObject("properties."+name), defined.GetObject("properties."+name), path+"."+name)
			}
		case "items":
			expectDocumented(documented.GetObject(keyword), defined.GetObject(keyword), path+"[]")
		case "example":
			Expect(documented["examples"]).To(Equal([]any{value}), path)
		default:
			Expect(documented).To(HaveKeyWithValue(keyword, value), path)
		}
	}
}

var _ = describeOnBothReleases("The document", Label("V4"), func() {
	It("is valid OpenAPI 3.1, examples and defaults included, to an independent library", func(ctx context.Context) {
		document := Must(openapi3.NewLoader().LoadFromData([]byte(bridge.Get("/openapi.json").Text)))
		Expect(document.OpenAPI).To(HavePrefix("3.1."))
		Expect(document.Validate(ctx)).To(Succeed())
	})

	It("is the same as YAML", func() {
		response := bridge.Get("/openapi.yaml")
		Expect(response.Header.Get("Content-Type")).To(HavePrefix("application/yaml"))
		Expect(parseYAML(response.Text)).To(Equal(bridge.GetBody("/openapi.json")))
	})

	It("rejects a response that violates a constraint, so that response validation can fail", func() {
		createMain()
		read := bridge.GetBody(mainPath)
		Expect(bridge.ValidateAgainstSchema("GitLab", read)).To(Succeed())
		Expect(bridge.ValidateAgainstSchema("GitLab", read.With(crdRelease.DomainPath, "-"))).NotTo(Succeed())
		Expect(bridge.ValidateAgainstSchema("GitLab", read.Without("info.reconciled"))).NotTo(Succeed())
	})
})

var _ = describeOnCurrentCRDs("The document", Label("V4"), func() {
	var document Object
	BeforeEach(func() { document = bridge.GetBody("/openapi.json") })

	It("is the committed one", func() {
		Expect(EncodeJSON(document)).To(MatchJSON(Must(os.ReadFile(GetRepositoryPath("schema", "openapi.json")))))
	})

	It("has each constraint, default, description and cross-field rule of the CRDs", func() {
		links := []string{"gitlabRef", "siphonRef", "orbitRef"}
		for _, kind := range Kinds {
			crd := readCRD(kind)
			body := document.GetObject("components.schemas." + kind.Schema)
			fields := crd.GetObject(specSchema + ".properties").Without(links...)
			Expect(fields).NotTo(BeEmpty())
			expectDocumented(body, Object{"properties": fields}, kind.Name)

			required, _ := crd.GetValue(specSchema + ".required").([]any)
			for _, name := range required {
				if !slices.Contains(links, name.(string)) {
					Expect(body["required"]).To(ContainElement(name))
				}
			}
			for _, rule := range crd.GetList(rootSchema + ".x-kubernetes-validations") {
				Expect(body.GetList("x-kubernetes-validations")).To(ContainElement(rule.With("scope", "resource")))
			}
		}
	})

	It("has the expected operation IDs", func() {
		const n, g = "/api/v1/namespaces/{namespace}", "/api/v1/namespaces/{namespace}/gitlabs/{name}"
		operations := indexOperations(document)
		for id, request := range map[string]string{
			"list-gitlabs-all-namespaces": "GET /api/v1/gitlabs",
			"list-gitlabs":                "GET " + n + "/gitlabs", "create-gitlab": "POST " + n + "/gitlabs",
			"get-gitlab": "GET " + g, "update-gitlab": "PUT " + g, "delete-gitlab": "DELETE " + g,
			"get-siphon": "GET " + g + "/siphon", "put-siphon": "PUT " + g + "/siphon",
			"delete-siphon": "DELETE " + g + "/siphon",
			"get-orbit":     "GET " + g + "/orbit", "put-orbit": "PUT " + g + "/orbit", "delete-orbit": "DELETE " + g + "/orbit",
			"list-namespaces": "GET /api/v1/namespaces", "create-namespace": "POST /api/v1/namespaces",
		} {
			Expect(operations[id].method+" "+operations[id].path).To(Equal(request), id)
		}
	})

	It("has examples that the cluster accepts", func() {
		operations := indexOperations(document)
		getExample := func(id string) Object {
			body := operations[id].GetObject("requestBody.content.application/json.example")
			Expect(body).NotTo(BeEmpty(), id)
			return body
		}
		path := listPath + "/" + bridge.Post(listPath, getExample("create-gitlab")).ExpectSuccess().GetString("name")

		Expect(bridge.Put(path, getExample("update-gitlab").With("generation", 1))).To(HaveStatus(200))
		Expect(bridge.Put(path+"/siphon", getExample("put-siphon"))).To(HaveStatus(200))
		Expect(bridge.Put(path+"/orbit", getExample("put-orbit"))).To(HaveStatus(200))
		Expect(bridge.Post(namespacesPath+"?dryRun=true", getExample("create-namespace"))).To(HaveStatus(201))
	})

	It("has a viewer that loads no external resource", func() {
		page := bridge.Get("/docs")
		Expect(page).To(HaveStatus(200))
		Expect(page.Header.Get("Content-Type")).To(HavePrefix("text/html"))

		links := regexp.MustCompile(`(?:src|href)="([^"]+)"`).FindAllStringSubmatch(page.Text, -1)
		Expect(links).NotTo(BeEmpty())
		for _, link := range links {
			Expect(link[1]).To(MatchRegexp(`^(/[^/]|data:)`))
			if link[1][0] == '/' {
				Expect(bridge.Get(link[1])).To(HaveStatus(200))
			}
		}
	})
})
