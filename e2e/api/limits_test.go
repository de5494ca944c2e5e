package api_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

const mebibyte = 1 << 20

// buildNestedBody returns a JSON body, which is also valid YAML, with the nesting depth depth.
func buildNestedBody(depth int) string {
	const wrapperDepth = 3 // the body, chart and values
	return `{"name": "main", "chart": {"values": {"deep": ` + strings.Repeat("[", depth-wrapperDepth) + strings.Repeat("]",
		depth-wrapperDepth) + "}}}"
}

// buildAliasBomb returns a small text that doubles in size at each level.
func buildAliasBomb(levels int) string {
	text := "name: main\nchart:\n  values:\n    l0: &l0 [" + strings.Repeat("x", 100) + "]\n"
	for level := range levels {
		text += fmt.Sprintf("    l%[1]d: &l%[1]d [*l%[2]d, *l%[2]d]\n", level+1, level)
	}
	return text
}

var _ = describeOnCurrentCRDs("The limits on a request", Label("L4"), func() {
	It("allow only JSON and YAML", func() {
		for _, contentType := range []string{
			"", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=a",
			"application/merge-patch+json", "text/plain; a=application/json"} {
			Expect(bridge.Post(listPath, RawBody{ContentType: contentType, Text: EncodeJSON(buildMainBody())})).To(
				SatisfyAll(BeProblem(415, "unsupported-media-type"), ContainDetail("application/json", "application/yaml")),
				contentType)
		}
		Expect(bridge.Post(listPath,
			RawBody{ContentType: "Application/JSON; charset=utf-8", Text: EncodeJSON(buildMainBody())})).To(HaveStatus(201))
	})

	It("allow YAML under its older media types", func() {
		for _, contentType := range []string{"text/yaml", "application/x-yaml", "text/x-yaml; charset=utf-8"} {
			Expect(bridge.Post(listPath+"?dryRun=true", RawBody{ContentType: contentType, Text: encodeYAML(buildMainBody())})).
				To(HaveStatus(201), contentType)
		}
	})

	It("reject an unknown parameter in a read too", func() {
		createMain()
		for _, path := range []string{"/api/v1/gitlabs", listPath, mainPath, "/api/v1/namespaces", "/api/v1/cluster"} {
			Expect(bridge.Get(path + "?lableSelector=a")).To(BeInvalidAt("query.lableSelector"))
		}
		Expect(bridge.Post(ns.BuildPath("preview")+"?force=true", Object{"gitlab": buildMainBody()})).
			To(BeInvalidAt("query.force"))
	})

	It("report that keys which YAML reads as the same boolean need quotes", func() {
		newBody := func(values string) RawBody { return NewYAMLBody("name: main\nchart:\n  values: " + values) }
		Expect(bridge.Post(listPath, newBody("{y: 1, on: 2}"))).
			To(SatisfyAll(BeProblem(400, "malformed"), ContainDetail(`"y"`, `"on"`, "both in quotes")))
		Expect(bridge.Post(listPath, newBody("{'y': 1, 'on': 2}"))).To(HaveAt("chart.values", Object{"y": 1, "on": 2}))
	})

	DescribeTable("allow a mebibyte, and a depth of 100, and no more", func(raw func(string) RawBody) {
		buildPaddedBody := func(size int) RawBody {
			return raw(buildNestedBody(100) + strings.Repeat(" ", size-len(buildNestedBody(100))))
		}
		Expect(bridge.Post(listPath, buildPaddedBody(mebibyte+1))).To(BeProblem(413, "too-large"))
		for _, depth := range []int{101, 50_000} {
			Expect(bridge.Post(listPath, raw(buildNestedBody(depth)))).
				To(SatisfyAll(BeProblem(400, "malformed"), ContainDetail("100", "line 1")))
		}
		Expect(bridge.Post(listPath, buildPaddedBody(mebibyte))).To(HaveStatus(201))
	},
		Entry("of JSON", NewJSONBody),
		Entry("of YAML", NewYAMLBody),
	)

	It("stop reading a body that announces no length and never ends", func(ctx context.Context) {
		request := bridge.BuildRequest(ctx, http.MethodPost, listPath, NewJSONBody(""))
		pending, writer := io.Pipe()
		defer func() { _ = writer.Close() }()
		request.GetBody = nil
		request.ContentLength = -1
		request.Body = io.NopCloser(io.MultiReader(strings.NewReader(strings.Repeat(" ", mebibyte+1)),
			pending))

		response := Must(http.DefaultClient.Do(request))
		defer func() { _ = response.Body.Close() }()
		Expect(response).To(HaveHTTPStatus(413))
	}, SpecTimeout(DefaultTimeout))

	It("count what YAML's aliases expand to", func() {
		for _, levels := range []int{14, 30} {
			Expect(bridge.Post(listPath, NewYAMLBody(buildAliasBomb(levels)))).To(BeProblem(413, "too-large"))
		}
		Expect(bridge.Post(listPath, NewYAMLBody(buildAliasBomb(8)))).To(HaveStatus(201))
	})

	It("count the depth that aliases reach", func() {
		open := strings.Repeat("[", 60)
		closed := strings.Repeat("]", 60)
		text := "name: main\nchart:\n  values:\n    a: &a " + open + closed + "\n    b: " + open + "*a" + closed + "\n"
		Expect(bridge.Post(listPath, NewYAMLBody(text))).To(SatisfyAll(BeProblem(400, "malformed"), ContainDetail("100")))
	})

	// The cluster encodes each "<" as six bytes. etcd, its gRPC client and the API server have separate size limits.
	DescribeTable("include what the cluster cannot store", func(count int) {
		newBody := func(envelope string) RawBody {
			return NewJSONBody(`{` + envelope + `, "chart": {"values": {"text": "` + strings.Repeat("<", count) + `"}}}`)
		}
		Expect(bridge.Post(listPath, newBody(`"name": "main"`))).To(BeProblem(413, "too-large"))
		createMain()
		Expect(bridge.Put(mainPath, newBody(`"generation": 1`))).To(BeProblem(413, "too-large"))
	},
		Entry("in etcd", 300_000),
		Entry("in a message to etcd", 450_000),
		Entry("in a request", 900_000),
	)

	DescribeTable("reject a malformed body with its line number, and quote no value",
		func(body RawBody, expectedDetail string) {
			body.Text = strings.ReplaceAll(body.Text, "SECRET!", password)
			Expect(bridge.Post(listPath, body)).
				To(SatisfyAll(BeProblem(400, "malformed"), ContainDetail(expectedDetail), Not(ContainText(password))))
		},
		Entry("JSON with a repeated key", NewJSONBody("{\"name\": \"main\",\n\"domain\": \"SECRET!\",\n\"domain\": \"b\"}"),
			"line 3"),
		Entry("JSON with a second document", NewJSONBody("{\"name\": \"main\"}\n{\"name\": \"SECRET!\"}"), "line 2"),
		Entry("JSON with a trailing comma", NewJSONBody("{\"name\": \"main\",\n\"domain\": \"SECRET!\",}"), "line 2"),
		Entry("JSON with a bare word", NewJSONBody("{\"name\": \"main\",\n\"domain\": SECRET!}"), "line 2"),
		Entry("truncated JSON", NewJSONBody("{\"name\": \"main\",\n\"domain\": \"SECRET!"), "line 2"),
		Entry("JSON that is not UTF-8", NewJSONBody("{\"name\": \"main\",\n\"domain\": \"Zo\xeb\"}"), "line 2"),
		Entry("YAML with a repeated key", NewYAMLBody("name: main\nchart:\n  values:\n    a: SECRET!\n    a: 2\n"), "line 5"),
		Entry("YAML with a key repeated in another spelling",
			NewYAMLBody("name: main\nchart:\n  values:\n    1: SECRET!\n    '1': 2\n"), "line 5"),
		Entry("YAML with a second document", NewYAMLBody("name: main\n---\nname: SECRET!\n"), "line "),
		Entry("YAML with a tab", NewYAMLBody("name: main\nchart:\n\tvalues: SECRET!\n"), "line 3"),
		Entry("YAML with a value that does not fit its tag", NewYAMLBody("name: main\ndomain: !!int SECRET!\n"), "line 2"),
		Entry("YAML with a number that JSON lacks", NewYAMLBody("name: main\nchart:\n  values: {a: .inf}\n"), "line 3"),
		Entry("YAML with an alias to nothing", NewYAMLBody("name: main\ndomain: *SECRET!\n"), "alias"),
		Entry("YAML with an alias to itself", NewYAMLBody("name: main\nchart: &a\n  values: *a\n"), "line "),
		Entry("an empty body", NewJSONBody(""), "empty"),
	)

	It("reject a body that is not an object", func() {
		for _, body := range []RawBody{
			NewJSONBody(`[]`), NewJSONBody(`null`), NewJSONBody(`"main"`), NewYAMLBody(`main`),
			NewYAMLBody("# only a comment\n"),
		} {
			Expect(bridge.Post(listPath, body)).To(SatisfyAny(BeProblem(400, "malformed"), BeInvalidAt("body")), body.Text)
		}
	})
})
