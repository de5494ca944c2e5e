// Package client_test tests that the served OpenAPI document is sufficient for an independent code generator:
// oapi-codegen, with its default settings, generates a working client from it.
package client_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

func TestGeneratedClient(t *testing.T) { RunSuite(t, "Generated client") }

// buildDriver generates a client from a document, and builds the program in testdata around it.
func buildDriver(document string) string {
	directory := GinkgoT().TempDir()
	Expect(os.CopyFS(directory, os.DirFS("testdata"))).To(Succeed())
	path := filepath.Join(directory, "openapi.json")
	Expect(os.WriteFile(path, []byte(document), 0o600)).To(Succeed())
	RunGo("-C", directory, "tool", "oapi-codegen", "-package", "main", "-generate", "types,client", "-o", "client.go",
		path)
	RunGo("-C", directory, "build", "-o", "driver", ".")
	return filepath.Join(directory, "driver")
}

var _ = Describe("A client generated from the served document", Ordered, Label("V4"), func() {
	var (
		ns         *Namespace
		callDriver func(args ...string) Object
	)

	BeforeAll(func() {
		cluster := StartCluster(Current.GetDirectory())
		bridge := cluster.StartBridge(cluster.Admin)
		driver := buildDriver(bridge.Get("/openapi.json").Text)
		ns = cluster.CreateNamespace()
		callDriver = func(args ...string) (response Object) {
			GinkgoHelper()
			command := exec.Command(driver, append([]string{bridge.URL, ns.Name}, args...)...)
			command.Stderr = GinkgoWriter
			Expect(json.Unmarshal(Must(command.Output()), &response)).To(Succeed())
			return response
		}
	})

	It("creates an instance", func() {
		Expect(callDriver("create", "example.com")).To(HaveFields(Object{
			"status": 201, "instance.generation": 1, "instance.edition": "ee", "instance.info.reconciled": "never",
		}))
		Expect(ns.GetObject(Instance, "generated")).
			To(HaveFields(Object{"spec.domain": "example.com", "metadata.labels.made-by": "generator"}))
	})

	It("replaces what it has read, including the status", func() {
		ns.SetStatus(Instance, "generated",
			Object{"phase": "Running", "conditions": []any{BuildCondition("Available", "Ready.", 1)}})
		Expect(callDriver("replace", "example.org", "1")).To(HaveFields(Object{
			"status": 200, "instance.generation": 2, "instance.status.conditions.0.type": "Available",
		}))
		Expect(ns.GetObject(Instance, "generated")).To(HaveAt("spec", Object{"domain": "example.org", "edition": "ee"}))
	})

	It("reads the field out of a 422", func() {
		Expect(callDriver("replace", "Not a domain", "2")).To(HaveFields(Object{
			"status": 422, "problem.type": "urn:bridge:invalid", "problem.errors.0.pointer": "/domain",
		}))
		Expect(ns.GetObject(Instance, "generated")).To(HaveAt("spec.domain", "example.org"))
	})

	It("reads the cause out of a 409", func() {
		Expect(callDriver("replace", "example.net", "1")).
			To(HaveFields(Object{"status": 409, "problem.type": "urn:bridge:conflict"}))
		Expect(ns.GetObject(Instance, "generated")).To(HaveAt("spec.domain", "example.org"))
	})

	It("deletes the instance", func() {
		Expect(callDriver("delete")).To(HaveAt("status", 204))
		Expect(ns.ListNames(Instance)).To(BeEmpty())
	})
})
