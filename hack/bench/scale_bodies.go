package main

import (
	"context"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

const (
	defaultNamespace = metav1.NamespaceDefault
	largeInstance    = "large"
)

var largePath = buildAPIPath(defaultNamespace, "gitlabs/"+largeInstance)

// bodySizeSeries increases the size of the chart values of one instance.
var bodySizeSeries = series{
	unit:  "kB of body",
	sizes: []int{2, 20, 200},
	growInput: func(f *fixture, oldSize, newSize int) {
		if oldSize > 0 {
			client := f.getResourceClient(defaultNamespace, instances)
			failOnError(client.Delete(context.Background(), largeInstance, metav1.DeleteOptions{}))
		}
		f.createObject(defaultNamespace, instances, buildManifest(instances, largeInstance, f.buildLargeSpec(newSize)))
	},
	operations: []operation{
		newReadOperation("Read", largePath, largeInstance),
		newSaveOperation("Replace", largePath),
		{"Create, as a dry run", func(f *fixture, bridge *server, size int) time.Duration {
			body := f.buildLargeSpec(size)
			body["name"] = "temporary"
			path := buildAPIPath(defaultNamespace, "gitlabs?dryRun=true")
			return bridge.sendRequest(http.MethodPost, path, body, http.StatusCreated).duration
		}},
		{"Replace, in YAML", func(_ *fixture, bridge *server, _ int) time.Duration {
			body := bridge.get(largePath).decodeObject()
			marker := setUniqueMarker(body)
			return bridge.put(largePath, encodeYAML(body)).assertContains(marker).duration
		}},
		{"Preview", func(_ *fixture, bridge *server, _ int) time.Duration {
			return bridge.timePreview(defaultNamespace, largeInstance)
		}},
		newReadOperation("Checks", largePath+"/checks", "gitlab-redis"),
		newReadOperation("Manifest", largePath+"/manifest", "kind: GitLabCore"),
		{"Parse YAML", func(f *fixture, bridge *server, size int) time.Duration {
			body := encodeYAML(f.buildLargeSpec(size))
			response := bridge.sendRequest(http.MethodPost, "/api/v1/yaml/parse", body, http.StatusOK)
			return response.assertContains("gitlab-redis").duration
		}},
		{"Format YAML", func(f *fixture, bridge *server, size int) time.Duration {
			response := bridge.sendRequest(http.MethodPost, "/api/v1/yaml/format", f.buildLargeSpec(size), http.StatusOK)
			return response.assertContains("gitlab-redis").duration
		}},
	},
}

// buildLargeSpec returns a spec of about the given kilobytes when encoded as YAML, which is longer than JSON because of
// indentation.
func (f *fixture) buildLargeSpec(kilobytes int) object {
	buildSpec := func(valuesSize int) object {
		return f.buildSpec(instances, object{"chart": object{"values": f.generateValues(0, valuesSize)}})
	}
	size := kilobytes * 1000
	return buildSpec(size * size / len(encodeYAML(buildSpec(size)).data))
}

func encodeYAML(value any) encodedBody { return encodedBody{yamlType, must(yaml.Marshal(value))} }
