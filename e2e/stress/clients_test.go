package stress_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// counterPath is the field that each save increments, so that a lost update results in too low a value.
const counterPath = "chart.values.saves"

// responseLog records the responses that all clients received.
type responseLog struct {
	mu sync.Mutex
	// outcomes counts responses by operation and status. saves counts successful saves by object uid.
	outcomes map[string]int
	saves    map[string]int64
	// replacedGenerations contains each generation of an object that a save has replaced.
	replacedGenerations map[string]bool
}

// client sends requests for one instance at a time, concurrently with the other clients.
type client struct {
	Client
	randomSource RandomSource
	ns           *Namespace
	responseLog  *responseLog
}

// recordResponse asserts that the status is one of expected and that no password leaks, and counts the response.
func (c client) recordResponse(operation string, response *Response, expected ...int64) *Response {
	GinkgoHelper()
	Expect(response).To(SatisfyAll(HaveStatus(BeElementOf(expected)), Not(ContainText(password))))
	c.responseLog.mu.Lock()
	defer c.responseLog.mu.Unlock()
	c.responseLog.outcomes[fmt.Sprint(operation, " ", response.Status)]++
	return response
}

func (c client) runRandomOperation(instance string) {
	path := c.ns.BuildPath("gitlabs", instance)
	switch c.randomSource.IntN(16) {
	case 0, 1, 2, 3:
		c.incrementCounter("save instance", c.recordResponse("read", c.Get(path), 200).Body, path, 200, 409)
	case 4, 5, 6:
		c.saveAddOn("siphon", path, Current.BuildSiphon())
	case 7, 8, 9:
		c.saveAddOn("orbit", path, Current.BuildOrbit())
	case 10:
		c.recordResponse("delete orbit", c.Delete(path+"/orbit"), 204, 409)
	case 11:
		c.recordResponse("delete siphon", c.Delete(path+"/siphon"), 204, 404, 409)
	case 12:
		c.recordResponse("read",
			c.Get(PickRandom(c.randomSource, c.ns.BuildPath("gitlabs"), "/api/v1/gitlabs", path+"/checks", path+"/events",
				path+"/manifest?omitHidden=true", "/api/v1/cluster")), 200)
	case 13:
		c.recordResponse("bad body", c.Post(c.ns.BuildPath("gitlabs"), PickRandom(c.randomSource, invalidBodies...)), 400,
			413, 415, 422)
	case 14:
		c.recordResponse("preview",
			c.Post(c.ns.BuildPath("preview"), Object{"gitlab": c.GetBody(path), "siphon": Current.BuildSiphon()}), 200)
	default:
		c.cancelRequest(PickRandom(c.randomSource, "/api/v1/watch", path+"/checks", c.ns.BuildPath("gitlabs")))
	}
}

var invalidBodies = []any{
	NewJSONBody(`{"name": "bad",`), NewJSONBody(`{"name": "bad", "name": "worse"}`), NewJSONBody(strings.Repeat("[", 200)),
	NewYAMLBody("name: bad\n---\nname: worse\n"), RawBody{ContentType: "text/plain", Text: "bad"},
	NewYAMLBody("a: &a " + strings.Repeat("x", 2000) + "\nb: &b [" + strings.Repeat("*a,", 40) + "]\nc: [" +
		strings.Repeat("*b,", 40) + "]\n"),
	Object{"name": "bad", "edition": "gold", "domian": 1}, Object{"name": "bad", "version": Object{"type": "Patch"}},
	Object{"name": "bad"}.With("chart.values.password", password),
}

func (c client) saveAddOn(segment, instancePath string, newBody Object) {
	path := instancePath + "/" + segment
	// Another client can delete the Orbit's Siphon at any time, which causes a 422.
	expected := []int64{200, 409}
	if segment == "orbit" {
		expected = append(expected, 422)
	}
	read := c.recordResponse("read", c.Get(path), 200, 404)
	if read.Status == http.StatusOK {
		c.incrementCounter("save "+segment, read.Body, path, expected...)
	} else {
		c.recordResponse("create "+segment, c.Put(path, newBody), expected...)
	}
}

func (c client) incrementCounter(operation string, read Object, path string, expected ...int64) {
	response := c.Put(path, read.With(counterPath, read.GetInt(counterPath)+1))
	c.recordResponse(operation, response, expected...)
	if response.Status != http.StatusOK {
		return
	}
	c.responseLog.mu.Lock()
	defer c.responseLog.mu.Unlock()
	base := fmt.Sprint(path, " ", read.GetString("uid"), " ", read.GetInt("generation"))
	Expect(c.responseLog.replacedGenerations[base]).To(BeFalse(), "two saves replaced %s", base)
	c.responseLog.replacedGenerations[base] = true
	c.responseLog.saves[read.GetString("uid")]++
}

// cancelRequest cancels a request that is in flight, which can expose goroutine leaks.
func (c client) cancelRequest(path string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(c.randomSource.IntN(500))*time.Millisecond)
	defer cancel()
	request := c.BuildRequest(ctx, http.MethodGet, path, nil)
	request.Close = true
	if response, err := http.DefaultClient.Do(request); err == nil {
		<-ctx.Done()
		_ = response.Body.Close()
		c.recordResponse("hang up", &Response{Request: path, Status: response.StatusCode}, 200)
	}
}
