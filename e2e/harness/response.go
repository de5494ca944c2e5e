package harness

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Response is an HTTP response from Bridge. Body is nil unless Text is a JSON object.
type Response struct {
	Request string
	Status  int
	Header  http.Header
	Text    string
	Body    Object
}

func sendHTTPRequest(client *http.Client, request *http.Request) *Response {
	GinkgoHelper()
	httpResponse, err := client.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer func() { _ = httpResponse.Body.Close() }()
	response := newResponseWithoutBody(httpResponse)
	response.Text = string(Must(io.ReadAll(httpResponse.Body)))
	if strings.HasSuffix(response.getMediaType(), "json") && response.Text != "" {
		Expect(kjson.Unmarshal([]byte(response.Text), &response.Body)).To(Succeed(), response.GomegaString)
	}
	return response
}

func newResponseWithoutBody(httpResponse *http.Response) *Response {
	request := httpResponse.Request.Method + " " + httpResponse.Request.URL.RequestURI()
	return &Response{Request: request, Status: httpResponse.StatusCode, Header: httpResponse.Header}
}

func (r *Response) getMediaType() string {
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return mediaType
}

// ExpectSuccess asserts that the status is below 300, and returns the body.
func (r *Response) ExpectSuccess() Object {
	GinkgoHelper()
	Expect(r).To(HaveStatus(BeNumerically("<", http.StatusMultipleChoices)))
	return r.Body
}

// FormatHeadersAndBody returns the headers, the raw body and the decoded body as one string.
func (r *Response) FormatHeadersAndBody() string {
	return fmt.Sprint(r.Header, r.Text, map[string]any(r.Body))
}

// GomegaString shows the request and its response in a failure.
func (r *Response) GomegaString() string {
	return fmt.Sprintf("%s -> %d %s", truncateText(r.Request), r.Status, truncateText(r.Text))
}
