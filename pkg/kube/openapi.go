package kube

import (
	"context"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubectl-bridge/pkg/jsonvalue"
)

// OpenAPI is a group's OpenAPI v3 document, which any authenticated user may read.
type OpenAPI struct {
	Document any
	etag     string
}

// GetOpenAPI fetches a group's document. It returns cached, which may be nil, if its ETag still matches.
func (c *Client) GetOpenAPI(ctx context.Context, group schema.GroupVersion, cached *OpenAPI) (*OpenAPI, error) {
	current := cached
	call := new(apiCall)
	err := c.executeCall(ctx, call, func(ctx context.Context) error {
		request := call.restClient.Get().AbsPath("openapi", "v3", "apis", group.Group, group.Version)
		if cached != nil && cached.etag != "" {
			request.SetHeader("If-None-Match", cached.etag)
		}
		var status int
		result := request.Do(ctx).StatusCode(&status)
		body, err := result.Raw()
		if status == http.StatusNotModified {
			return nil
		}
		if err != nil {
			return result.Error()
		}
		current = &OpenAPI{etag: call.recorder.header.Get("ETag")}
		// A body that is not JSON, such as a gateway's HTML page, is treated as a document with no schemas.
		current.Document, _ = jsonvalue.Decode(body)
		return nil
	})
	return current, err
}
