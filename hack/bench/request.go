package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"time"

	utiljson "k8s.io/apimachinery/pkg/util/json"
)

const (
	jsonType  = "application/json"
	yamlType  = "application/yaml"
	patchType = "application/merge-patch+json"
)

type object = map[string]any

// encodedBody is a request body that is already encoded.
type encodedBody struct {
	contentType string
	data        []byte
}

func encodeJSON(contentType string, value any) encodedBody {
	return encodedBody{contentType, must(json.Marshal(value))}
}

// timedResponse is a response body with the duration from sending the request to reading the last byte, which excludes
// encoding and validation.
type timedResponse struct {
	body     []byte
	duration time.Duration
}

// sendRequest sends body, which is nil, an encodedBody or a value to encode as JSON. It fails unless the response has
// expectedStatus.
func (s *server) sendRequest(method, path string, body any, expectedStatus int) timedResponse {
	content, isEncoded := body.(encodedBody)
	if !isEncoded && body != nil {
		content = encodeJSON(jsonType, body)
	}
	request := must(http.NewRequest(method, s.url+path, bytes.NewReader(content.data)))
	if body != nil {
		request.Header.Set("Content-Type", content.contentType)
	}
	start := time.Now()
	response, err := s.client.Do(request)
	failOnError(err)
	defer response.Body.Close()
	responseBody := must(io.ReadAll(response.Body))
	duration := time.Since(start)
	assertTrue(response.StatusCode == expectedStatus,
		"%s %s: got status %d, expected %d: %.500s", method, path, response.StatusCode, expectedStatus, responseBody)
	return timedResponse{responseBody, duration}
}

func (s *server) get(path string) timedResponse {
	return s.sendRequest(http.MethodGet, path, nil, http.StatusOK)
}

func (s *server) put(path string, body any) timedResponse {
	return s.sendRequest(http.MethodPut, path, body, http.StatusOK)
}

func (r timedResponse) decodeObject() (decoded object) {
	failOnError(utiljson.Unmarshal(r.body, &decoded))
	return decoded
}

// assertCount fails unless the body is a list with expectedCount items.
func (r timedResponse) assertCount(expectedCount int) timedResponse {
	var list struct{ Items []struct{} }
	failOnError(json.Unmarshal(r.body, &list))
	assertTrue(len(list.Items) == expectedCount, "got %d items, expected %d", len(list.Items), expectedCount)
	return r
}

func (r timedResponse) assertContains(substring string) timedResponse {
	assertTrue(bytes.Contains(r.body, []byte(substring)), "the response does not contain %q: %.500s", substring, r.body)
	return r
}

// stream is Bridge's event stream or a watch through the proxy. Both have one event per line.
type stream struct {
	io.Closer
	lines *bufio.Reader
}

func (s *server) openStream(path string) stream {
	response, err := s.client.Get(s.url + path) //nolint:bodyclose // The caller closes the stream.
	failOnError(err)
	assertTrue(response.StatusCode == http.StatusOK, "GET %s: got status %d, expected 200", path, response.StatusCode)
	return stream{response.Body, bufio.NewReader(response.Body)}
}

// waitForLine returns the next line that contains substring, with the time elapsed since start.
func (s stream) waitForLine(substring string, start time.Time) timedResponse {
	for {
		line := must(s.lines.ReadBytes('\n'))
		duration := time.Since(start)
		if bytes.Contains(line, []byte(substring)) {
			return timedResponse{bytes.TrimPrefix(line, []byte("data:")), duration}
		}
	}
}

// readSnapshot opens Bridge's stream and waits for the first list of instances.
func (s *server) readSnapshot() timedResponse {
	start := time.Now()
	events := s.openStream("/api/v1/watch")
	defer events.Close()
	return events.waitForLine(`"kind":"GitLabCore"`, start)
}
