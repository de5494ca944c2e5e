package kube

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/pager"
)

// metadataPageSize bounds the memory of a list, since annotations can be as large as a spec.
// Each page costs a round trip.
const metadataPageSize = 2500

// Metadata identifies an object. It omits the annotations, because those of a Secret can contain its values.
type Metadata struct {
	Namespace, Name, UID, ResourceVersion string
	IsDeleting                            bool
}

// ListMetadata lists the metadata of a collection in name order, and returns the list's resource version.
// It needs the same permission as List, and transfers much less data.
func (c *Client) ListMetadata(
	ctx context.Context, ref Ref, labelSelector string,
) (items []Metadata, version string, err error) {
	call := &apiCall{Ref: ref}
	err = c.executeCall(ctx, call, func(ctx context.Context) error {
		client, err := metadata.NewForConfigAndClient(call.config, call.httpClient)
		if err != nil {
			return err
		}
		pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
			page, err := client.Resource(ref.Resource).Namespace(ref.Namespace).List(ctx, options)
			if err != nil {
				return nil, err
			}
			for _, item := range page.Items {
				items = append(items, Metadata{
					Namespace:       item.Namespace,
					Name:            item.Name,
					UID:             string(item.UID),
					ResourceVersion: item.ResourceVersion,
					IsDeleting:      item.DeletionTimestamp != nil,
				})
			}
			version = page.ResourceVersion
			// The pager retains the items of each page, so it receives only the list metadata with the continue token.
			return &metav1.PartialObjectMetadataList{ListMeta: page.ListMeta}, nil
		})
		pages.FullListIfExpired = false
		items = nil // Discard the pages of an attempt that was throttled.
		_, _, err = pages.List(ctx, metav1.ListOptions{LabelSelector: labelSelector, Limit: metadataPageSize})
		return err
	})
	return items, version, err
}
