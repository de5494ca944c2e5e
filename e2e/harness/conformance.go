package harness

import (
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// validationLevel selects which parts of a response are validated against the OpenAPI document.
type validationLevel int

const (
	validateAll validationLevel = iota
	validateAllExceptBody
	validateNothing
)

// assertConformance asserts that response has no CORS header and, under /api, matches the OpenAPI document.
func (c Client) assertConformance(request *http.Request, response *Response) {
	GinkgoHelper()
	Expect(response.Header).NotTo(HaveKey(HavePrefix("Access-Control-")), response.GomegaString)
	if !strings.HasPrefix(request.URL.Path+"/", "/api/") {
		return
	}
	if response.Status >= http.StatusBadRequest && request.Method != http.MethodHead {
		expectProblemDocument(response)
	}
	if c.validationLevel != validateNothing {
		err := c.document.runValidation(func(contract *contract) error {
			return contract.validateResponse(request, response, c.validationLevel == validateAll)
		})
		Expect(err).NotTo(HaveOccurred(), "the response does not match the OpenAPI document: %s", response.GomegaString())
	}
}

func expectProblemDocument(response *Response) {
	GinkgoHelper()
	Expect(response.getMediaType()).To(Equal("application/problem+json"), response.GomegaString)
	Expect(response).To(SatisfyAll(
		HaveAt("type", HavePrefix("urn:bridge:")),
		HaveAt("title", Not(BeEmpty())),
		HaveAt("status", response.Status),
		HaveAt("detail", Not(BeEmpty())),
	))
	for _, fieldError := range response.Body.GetList("errors") {
		Expect(fieldError).To(HaveAt("message", Not(BeEmpty())), response.GomegaString)
	}
}

// ValidateAgainstSchema validates value against the named schema of the OpenAPI document, such as "GitLab".
func (c Client) ValidateAgainstSchema(schema string, value any) error {
	return c.document.runValidation(func(contract *contract) error {
		return contract.validateValue(EncodeJSON(value), "components", "schemas", schema)
	})
}
