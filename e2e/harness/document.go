package harness

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	. "github.com/onsi/gomega"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// document is the OpenAPI document that one Bridge serves, fetched after its first response.
type document struct {
	url  string
	http *http.Client

	mu       sync.Mutex
	contract *contract
}

// runValidation calls validate. If that fails, it fetches the document again and retries, because CRDs can change.
func (d *document) runValidation(validate func(*contract) error) error {
	if validate(d.getContract(false)) == nil {
		return nil
	}
	return validate(d.getContract(true))
}

func (d *document) getContract(refresh bool) *contract {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.contract == nil || refresh {
		response := sendHTTPRequest(d.http, Must(http.NewRequest(http.MethodGet, d.url, nil)))
		Expect(response).To(HaveStatus(http.StatusOK))
		d.contract = getCachedContract(response.Text)
	}
	return d.contract
}

// contract validates responses with a JSON Schema validator that shares no code with Bridge's.
type contract struct {
	root any

	mu       sync.Mutex
	compiler *jsonschema.Compiler
}

// contractCache maps a document's text to its contract, so that a suite compiles each document once.
var contractCache sync.Map

func getCachedContract(text string) *contract {
	if cached, ok := contractCache.Load(text); ok {
		return cached.(*contract)
	}
	c := &contract{root: Must(jsonschema.UnmarshalJSON(strings.NewReader(text))), compiler: jsonschema.NewCompiler()}
	c.compiler.DefaultDraft(jsonschema.Draft2020)
	c.compiler.AssertFormat()
	Expect(c.compiler.AddResource("urn:openapi", c.root)).To(Succeed())
	contractCache.Store(text, c)
	return c
}

// findOperation returns the key path of the operation that serves request in the document, or nil.
func (c *contract) findOperation(request *http.Request) []string {
	segments := strings.Split(request.URL.EscapedPath(), "/")
	method := strings.ToLower(request.Method)
	for template := range lookUpPath(c.root, []string{"paths"}).(map[string]any) {
		keys := []string{"paths", template, method}
		isMatch := slices.EqualFunc(strings.Split(template, "/"), segments, func(templateSegment, segment string) bool {
			if strings.HasPrefix(templateSegment, "{") {
				return segment != ""
			}
			return templateSegment == segment
		})
		if isMatch && lookUpPath(c.root, keys) != nil {
			return keys
		}
	}
	return nil
}

func (c *contract) validateResponse(request *http.Request, response *Response, withBody bool) error {
	operation := c.findOperation(request)
	if operation == nil {
		if response.Status < http.StatusBadRequest && request.Method != http.MethodHead {
			return errors.New("the operation is not documented")
		}
		return nil
	}
	responsePath := slices.Concat(operation, []string{"responses", strconv.Itoa(response.Status)})
	if ref, ok := lookUpPath(c.root, append(responsePath, "$ref")).(string); ok {
		responsePath = strings.Split(ref, "/")[1:]
	}
	if lookUpPath(c.root, responsePath) == nil {
		return errors.New("the status is not documented")
	}
	content := slices.Concat(responsePath, []string{"content"})
	if lookUpPath(c.root, content) == nil && response.Text == "" {
		return nil
	}
	if lookUpPath(c.root, append(content, response.getMediaType())) == nil {
		return fmt.Errorf("the content type %q is not documented", response.getMediaType())
	}
	if !withBody || !strings.HasSuffix(response.getMediaType(), "json") {
		return nil
	}
	return c.validateValue(response.Text, append(content, response.getMediaType(), "schema")...)
}

// validateValue validates the JSON in text against the schema at the key path keys in the document.
func (c *contract) validateValue(text string, keys ...string) error {
	var pointer strings.Builder
	for _, key := range keys {
		pointer.WriteString("/" + url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(key)))
	}
	c.mu.Lock()
	schema, err := c.compiler.Compile("urn:openapi#" + pointer.String())
	c.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return err
	}
	err = schema.Validate(value)
	validationError, ok := errors.AsType[*jsonschema.ValidationError](err)
	if ok && hasOnlyMaskErrors(validationError, value) {
		return nil
	}
	return err
}

// hasOnlyMaskErrors reports whether every error is at a masked value, which does not have to match the schema.
func hasOnlyMaskErrors(validationError *jsonschema.ValidationError, value any) bool {
	if len(validationError.Causes) == 0 {
		return lookUpPath(value, validationError.InstanceLocation) == Mask
	}
	return !slices.ContainsFunc(validationError.Causes, func(cause *jsonschema.ValidationError) bool {
		return !hasOnlyMaskErrors(cause, value)
	})
}
