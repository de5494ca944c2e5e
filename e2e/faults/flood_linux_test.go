package faults_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// getPeakMegabytes returns the peak resident set size of the Bridge process in MB.
func getPeakMegabytes(bridge *Bridge) int {
	status := Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", bridge.Session.Command.Process.Pid)))
	return Must(strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)[1]))) / 1000
}

// buildAliasBomb returns YAML whose aliases expand to a billion values.
func buildAliasBomb() string {
	text := "l0: &l0 lol\n"
	for level := 1; level < 10; level++ {
		text += fmt.Sprintf("l%d: &l%[1]d [%s]\n", level, strings.Repeat(fmt.Sprintf("*l%d,", level-1), 10))
	}
	return text
}

// nearLimitValueCount is a little under the 20,000 keys and values that a body may have.
const nearLimitValueCount = 19_700

func buildList(item string, count int) string {
	return "[" + strings.Repeat(item+",", count-1) + item + "]"
}

func buildNestedMaps(depth int, value string) string {
	return strings.Repeat(`{"a":`, depth) + value + strings.Repeat("}", depth)
}

var _ = Describe("32 concurrent bodies that exceed a limit", Label("L4"), func() {
	// The invalid part comes last, after almost the maximum number of values.
	filler := `"filler": ` + buildList("0", nearLimitValueCount)
	deep := strings.Repeat("[", 200) + strings.Repeat("]", 200)

	DescribeTable("are rejected in under 200 MB", func(body RawBody, status int) {
		bridge := cluster.StartBridge(cluster.Admin)
		client := bridge.WithoutSnapshotCheck().WithoutOpenAPIValidation()
		start := time.Now()
		Expect(client.Post(listPath, body)).To(HaveStatus(status))
		singleDuration := time.Since(start)

		Expect(RunConcurrently(32, func(int) *Response {
			return client.Post(listPath, body)
		})).To(HaveEach(HaveStatus(status)))
		AddReportEntry("cost", fmt.Sprintf("a single request took %s; peak memory was %d MB",
			singleDuration.Round(time.Millisecond), getPeakMegabytes(bridge)))
		Expect(getPeakMegabytes(bridge)).To(BeNumerically("<", 200))
	},
		Entry("of size", NewJSONBody(`{"name": "`+strings.Repeat("x", 1<<20)+`"}`), 413),
		Entry("of size, through aliases", NewYAMLBody(buildAliasBomb()), 413),
		Entry("of values, in YAML", NewYAMLBody(buildList("0", 500_000)), 413),
		Entry("of values, in YAML with few separators", NewYAMLBody("{"+strings.Repeat("a,", 79_000)+"}"), 413),
		Entry("of depth, in JSON", NewJSONBody("{"+filler+`, "deep": `+deep+"}"), 400),
		Entry("of depth, in YAML", NewYAMLBody(strings.Repeat("[", 80_000)), 400),
		Entry("by a repeated key, in JSON", NewJSONBody("{"+filler+`, "filler": 1}`), 400),
		Entry("by a repeated key, in YAML", NewYAMLBody(filler+"\nfiller: 1\n"), 400),
	)
})

var _ = DescribeTableSubtree("32 concurrent bodies", Label("L4"), func(values string, status int) {
	DescribeTable("take under 200 MB", func(operation string) {
		bridge := cluster.StartBridge(cluster.Admin)
		client := bridge.WithoutSnapshotCheck().WithoutOpenAPIValidation()
		path := "/api/v1/yaml/" + operation
		body := NewJSONBody(values)
		switch operation {
		case "parse":
			body = NewYAMLBody("values: " + values)
		case "preview":
			path = ns.BuildPath(operation)
			body = NewJSONBody(`{"gitlab": {"name": "large", "chart": {"values": {"a": ` + values + `}}}}`)
		}
		start := time.Now()
		Expect(client.Post(path, body).Status).To(Equal(status))
		singleDuration := time.Since(start)

		Expect(RunConcurrently(32, func(int) int { return client.Post(path, body).Status })).To(HaveEach(status))
		AddReportEntry("cost", fmt.Sprintf("a single request took %s; peak memory was %d MB",
			singleDuration.Round(time.Millisecond), getPeakMegabytes(bridge)))
		Expect(getPeakMegabytes(bridge)).To(BeNumerically("<", 200))
	}, EntryDescription("to %s"), Entry(nil, "format"), Entry(nil, "parse"), Entry(nil, "preview"))
},
	Entry("with a megabyte of numbers", buildList("1", 500_000), 413),
	Entry("with almost the maximum number of numbers", buildList("1", nearLimitValueCount), 200),
	Entry("with almost the maximum number of maps", buildList(`{"a":{}}`, nearLimitValueCount/3), 200),
	Entry("with almost the maximum number of nested maps", buildList(buildNestedMaps(20, "1"), nearLimitValueCount/41),
		200),
	Entry("with almost the maximum number of lines, deeply indented",
		buildNestedMaps(90, `"`+strings.Repeat(`a\n`, 39_900)+`"`), 200),
	Entry("with a megabyte of text and maps",
		`["`+strings.Repeat("word ", 190_000)+`",`+buildList(`{"a":{}}`, nearLimitValueCount/3)+"]", 200),
)
