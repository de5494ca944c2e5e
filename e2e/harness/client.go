package harness

import (
	"context"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

// Client calls one Bridge. Its modifiers return a copy, and it is safe for concurrent use.
type Client struct {
	// URL is where Bridge serves, such as http://127.0.0.1:8090.
	URL string

	http            *http.Client
	document        *document
	header          http.Header
	snapshotCluster *Cluster
	validationLevel validationLevel
}

// RawBody is a request body that is sent without encoding.
type RawBody struct{ ContentType, Text string }

// NewJSONBody returns a body that sends text as application/json.
func NewJSONBody(text string) RawBody { return RawBody{ContentType: "application/json", Text: text} }

// NewYAMLBody returns a body that sends text as application/yaml.
func NewYAMLBody(text string) RawBody { return RawBody{ContentType: "application/yaml", Text: text} }

func newClient(url string) Client {
	transport := &http.Transport{MaxIdleConnsPerHost: 64, ResponseHeaderTimeout: 4 * DefaultTimeout}
	DeferCleanup(transport.CloseIdleConnections)
	client := &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return Client{
		URL: url, http: client, header: http.Header{}, document: &document{url: url + "/openapi.json", http: client},
	}
}

// WithHeader adds a header, which may be Host.
func (c Client) WithHeader(name, value string) Client {
	c.header = c.header.Clone()
	c.header.Add(name, value)
	return c
}

// WithSnapshotCheck asserts that rejected requests and dry runs do not modify cluster. Cluster.StartBridge enables it.
func (c Client) WithSnapshotCheck(cluster *Cluster) Client {
	c.snapshotCluster = cluster
	return c
}

// WithoutSnapshotCheck disables the snapshot check, for specs with concurrent writers or a stopped API server.
func (c Client) WithoutSnapshotCheck() Client {
	return c.WithSnapshotCheck(nil)
}

// WithoutBodyValidation skips schema validation of response bodies, which may contain stored values that the CRD no
// longer allows.
func (c Client) WithoutBodyValidation() Client {
	c.validationLevel = validateAllExceptBody
	return c
}

// WithoutOpenAPIValidation never fetches the OpenAPI document, because that can make Bridge send requests to the
// cluster.
func (c Client) WithoutOpenAPIValidation() Client {
	c.validationLevel = validateNothing
	return c
}

// Get sends a GET.
func (c Client) Get(path string) *Response {
	GinkgoHelper()
	return c.SendRequest(http.MethodGet, path, nil)
}

// GetBody sends a GET to path, asserts that it succeeds, and returns the response body.
func (c Client) GetBody(path string) Object {
	GinkgoHelper()
	return c.Get(path).ExpectSuccess()
}

// Post sends a POST.
func (c Client) Post(path string, body any) *Response {
	GinkgoHelper()
	return c.SendRequest(http.MethodPost, path, body)
}

// Put sends a PUT.
func (c Client) Put(path string, body any) *Response {
	GinkgoHelper()
	return c.SendRequest(http.MethodPut, path, body)
}

// Delete sends a DELETE.
func (c Client) Delete(path string) *Response {
	GinkgoHelper()
	return c.SendRequest(http.MethodDelete, path, nil)
}

// SendRequest sends a request and validates the response. body is nil, a RawBody, or a value to encode as JSON.
func (c Client) SendRequest(method, path string, body any) *Response {
	GinkgoHelper()
	request := c.BuildRequest(context.Background(), method, path, body)
	var before map[string]string
	if c.snapshotCluster != nil && method != http.MethodGet {
		before = c.snapshotCluster.TakeSnapshot()
	}
	response := sendHTTPRequest(c.http, request)
	c.assertConformance(request, response)
	if before != nil && isReadOnlyOutcome(request, response) {
		Expect(c.snapshotCluster.TakeSnapshot()).To(Equal(before), "the cluster changed during %s", response.GomegaString())
	}
	return response
}

// BuildRequest builds a request, for a spec that has to send it itself.
func (c Client) BuildRequest(ctx context.Context, method, path string, body any) *http.Request {
	GinkgoHelper()
	raw, isRaw := body.(RawBody)
	if !isRaw && body != nil {
		raw = NewJSONBody(EncodeJSON(body))
	}
	request := Must(http.NewRequestWithContext(ctx, method, c.URL+path, strings.NewReader(raw.Text)))
	request.Header = c.header.Clone()
	request.Host = c.header.Get("Host")
	if raw.ContentType != "" {
		request.Header.Set("Content-Type", raw.ContentType)
	}
	return request
}

func isReadOnlyOutcome(request *http.Request, response *Response) bool {
	if request.URL.Query().Get("dryRun") == "true" || strings.HasSuffix(request.URL.Path, "/preview") {
		return true
	}
	isOutcomeUnknown := response.Status == http.StatusBadGateway || response.Status == http.StatusGatewayTimeout
	if response.Status < http.StatusBadRequest || isOutcomeUnknown {
		return false
	}
	return response.Body.GetString("type") != "urn:bridge:partly-done"
}
