package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

var markerCount atomic.Int64

// setUniqueMarker sets chart.values.note in spec, a request body or an object's spec, to a unique marker and returns
// the marker.
func setUniqueMarker(spec any) string {
	marker := fmt.Sprintf("edit-%d.", markerCount.Add(1))
	failOnError(unstructured.SetNestedField(spec.(object), marker, "chart", "values", "note"))
	return marker
}

// buildMarkerPatch returns a merge patch that sets a unique marker, and the marker.
func buildMarkerPatch() (encodedBody, string) {
	spec := object{}
	marker := setUniqueMarker(spec)
	return encodeJSON(patchType, object{"spec": spec}), marker
}

// timeSave reads path and returns the duration of a conditional PUT of the modified body, without omittedFields.
func (s *server) timeSave(path string, omittedFields ...string) time.Duration {
	body := s.get(path).decodeObject()
	for _, field := range omittedFields {
		delete(body, field)
	}
	marker := setUniqueMarker(body)
	return s.put(path, body).assertContains(marker).duration
}

// timeReadAndUpdate returns the duration of a GET and a conditional PUT of path through the proxy.
func (s *server) timeReadAndUpdate(path string) time.Duration {
	read := s.get(path)
	obj := read.decodeObject()
	marker := setUniqueMarker(obj["spec"])
	return read.duration + s.put(path, obj).assertContains(marker).duration
}

func (s *server) timePatch(path string) time.Duration {
	patch, marker := buildMarkerPatch()
	return s.sendRequest(http.MethodPatch, path, patch, http.StatusOK).assertContains(marker).duration
}

func (s *server) timeDelete(path string) time.Duration {
	return s.sendRequest(http.MethodDelete, path, nil, http.StatusNoContent).duration
}

// buildDraft returns a request body that modifies instance and the named addOns.
func (s *server) buildDraft(namespace, instance string, addOns ...string) object {
	path := buildAPIPath(namespace, "gitlabs/"+instance)
	draft := object{"gitlab": s.get(path).decodeObject()}
	for _, addOn := range addOns {
		draft[addOn] = s.get(path + "/" + addOn).decodeObject()
	}
	for _, body := range draft {
		setUniqueMarker(body)
	}
	return draft
}

func (s *server) timeApply(namespace, instance string, addOns ...string) time.Duration {
	draft := s.buildDraft(namespace, instance, addOns...)
	response := s.sendRequest(http.MethodPost, buildAPIPath(namespace, "apply"), draft, http.StatusOK)
	doneCount := bytes.Count(response.body, []byte(`"state":"done"`))
	partCount := 1 + len(addOns)
	assertTrue(doneCount == partCount, "apply wrote %d parts, expected %d: %.500s", doneCount, partCount, response.body)
	return response.duration
}

func (s *server) timePreview(namespace, instance string, addOns ...string) time.Duration {
	draft := s.buildDraft(namespace, instance, addOns...)
	response := s.sendRequest(http.MethodPost, buildAPIPath(namespace, "preview"), draft, http.StatusOK)
	parts := response.decodeObject()["parts"].([]any)
	assertTrue(len(parts) == len(draft), "the preview has %d parts, expected %d", len(parts), len(draft))
	for _, part := range parts {
		fields := part.(object)
		assertTrue(fields["verified"] == true && fields["problem"] == nil, "the preview rejected a part: %v", part)
	}
	return response.duration
}

// modifyInstance patches an instance directly on the API server, bypassing Bridge and the proxy, and returns the marker
// that it set.
func (f *fixture) modifyInstance(namespace, name string) string {
	patch, marker := buildMarkerPatch()
	f.applyPatch(namespace, name, patch)
	return marker
}

func (f *fixture) applyPatch(namespace, name string, patch encodedBody) {
	client := f.getResourceClient(namespace, instances)
	must(client.Patch(context.Background(), name, types.MergePatchType, patch.data, metav1.PatchOptions{}))
}
