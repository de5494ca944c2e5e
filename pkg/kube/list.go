package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"kubectl-bridge/pkg/jsonvalue"
)

// ListObjects passes each object of a collection to visit as it is decoded, and returns the list's resource version.
// It decodes the response as a stream: the dynamic client decodes a list several times and buffers all of it.
// BenchmarkList compares the two. The "f:spec" entries of managedFields, which are as large as the spec, are omitted.
func (c *Client) ListObjects(
	ctx context.Context, ref Ref, options metav1.ListOptions, visit func(jsonvalue.Map),
) (resourceVersion string, err error) {
	return c.streamList(ctx, ref, options, "f:spec", visit)
}

// ListWithManagedFields is List with the "f:spec" entries of managedFields.
func (c *Client) ListWithManagedFields(
	ctx context.Context, ref Ref, options metav1.ListOptions, visit func(jsonvalue.Map),
) (resourceVersion string, err error) {
	return c.streamList(ctx, ref, options, "", visit)
}

// ProbeResource lists at most one object of ref.Resource.
// The error is a problem.NotServed if the resource is not served.
func (c *Client) ProbeResource(ctx context.Context, ref Ref) error {
	_, err := c.ListObjects(ctx, ref, metav1.ListOptions{Limit: 1}, func(jsonvalue.Map) {})
	return err
}

func (c *Client) streamList(
	ctx context.Context, ref Ref, options metav1.ListOptions, skippedKey string, visit func(jsonvalue.Map),
) (resourceVersion string, err error) {
	call := &apiCall{Ref: ref}
	err = c.executeCall(ctx, call, func(ctx context.Context) error {
		stream, err := call.buildListRequest(options).Stream(ctx)
		if err != nil {
			return err
		}
		defer stream.Close()
		reader := jsonvalue.NewReader(stream)
		return reader.ReadMembers(func(key string) error {
			if key == "items" && reader.PeekKind() == '[' {
				return reader.ReadItems(func() error { return readItem(reader, skippedKey, visit) })
			}
			value, err := reader.DecodeValue()
			if key == "metadata" {
				resourceVersion = jsonvalue.Get[string](value, "resourceVersion")
			}
			return err
		})
	})
	return resourceVersion, err
}

// readItem decodes one list item and passes it to visit. Within metadata, it skips the objects under skippedKey.
func readItem(reader *jsonvalue.Reader, skippedKey string, visit func(jsonvalue.Map)) error {
	object := jsonvalue.Map{}
	err := reader.ReadMembers(func(key string) (err error) {
		reader.SkippedObjectKey = ""
		if key == "metadata" {
			reader.SkippedObjectKey = skippedKey
		}
		object[key], err = reader.DecodeValue()
		return err
	})
	if err != nil {
		return err
	}
	visit(object)
	return nil
}

func (c *apiCall) buildListRequest(options metav1.ListOptions) *rest.Request {
	pathPrefix := "apis"
	if c.Resource.Group == "" {
		pathPrefix = "api"
	}
	return c.restClient.Get().
		AbsPath(pathPrefix, c.Resource.Group, c.Resource.Version).
		NamespaceIfScoped(c.Namespace, c.Namespace != "").
		Resource(c.Resource.Resource).
		SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
}
