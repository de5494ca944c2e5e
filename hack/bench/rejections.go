package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	maxRejectionDuration = 100 * time.Millisecond
	maxRejectionMemory   = 200e6
)

type testCase struct {
	name   string
	status int
	// buildBody receives 200 kB of valid fields, as JSON without the closing brace and as YAML.
	buildBody func(openJSON, yaml string) encodedBody
}

// Each error is at the end of a large body, which is the worst case for detection time.
var rejectionCases = []testCase{
	{"Unsupported content type", http.StatusUnsupportedMediaType, func(openJSON, _ string) encodedBody {
		return joinBody("text/plain", openJSON, "}")
	}},
	{"Over 1 MiB", http.StatusRequestEntityTooLarge, func(openJSON, _ string) encodedBody {
		return joinBody(jsonType, openJSON, `,"note":"`, strings.Repeat("x", 1<<20-len(openJSON)), `"}`)
	}},
	{"Over 1 MiB once aliases are expanded", http.StatusRequestEntityTooLarge, func(_, _ string) encodedBody {
		return joinBody(yamlType, buildAliasDocument())
	}},
	{"Deep nesting, JSON", http.StatusBadRequest, appendToJSON(`,"deep":` + buildNestedArrays() + "}")},
	{"Deep nesting, YAML", http.StatusBadRequest, appendToYAML("deep: " + buildNestedArrays())},
	{"Duplicate key, JSON", http.StatusBadRequest, appendToJSON(`,"edition":"ce"}`)},
	{"Duplicate key, YAML", http.StatusBadRequest, appendToYAML("edition: ce\n")},
	{"Second document, JSON", http.StatusBadRequest, appendToJSON("}{}")},
	{"Second document, YAML", http.StatusBadRequest, appendToYAML("---\nedition: ce\n")},
	{"Syntax error, JSON", http.StatusBadRequest, appendToJSON("]")},
	{"Syntax error, YAML", http.StatusBadRequest, appendToYAML("note: [\n")},
}

func appendToJSON(suffix string) func(openJSON, yaml string) encodedBody {
	return func(openJSON, _ string) encodedBody { return joinBody(jsonType, openJSON, suffix) }
}

func appendToYAML(suffix string) func(openJSON, yaml string) encodedBody {
	return func(_, yaml string) encodedBody { return joinBody(yamlType, yaml, suffix) }
}

func joinBody(contentType string, parts ...string) encodedBody {
	return encodedBody{contentType, []byte(strings.Join(parts, ""))}
}

func buildNestedArrays() string { return strings.Repeat("[", 5000) + strings.Repeat("]", 5000) }

// buildAliasDocument returns a short YAML document whose aliases expand to 10^9 strings.
func buildAliasDocument() string {
	var document strings.Builder
	document.WriteString("level0: &level0 word\n")
	for level := 1; level < 10; level++ {
		references := strings.Repeat(fmt.Sprintf("*level%d, ", level-1), 10)
		fmt.Fprintf(&document, "level%d: &level%[1]d [%s]\n", level, references)
	}
	return document.String()
}

func measureRejections(settings settings) {
	selected := slices.DeleteFunc(slices.Clone(rejectionCases), func(r testCase) bool {
		return !settings.rows.MatchString("rejection: " + r.name)
	})
	if len(selected) == 0 {
		return
	}
	withFixture(settings, func(f *fixture) {
		spec := f.buildLargeSpec(200)
		openJSON := strings.TrimSuffix(string(encodeJSON(jsonType, spec).data), "}")
		yaml := string(encodeYAML(spec).data)
		target := fmt.Sprintf("Within %v and %s", maxRejectionDuration, formatMegabytes(maxRejectionMemory))
		printHeader("Rejection", "Single request", fmt.Sprintf("Peak memory, %d concurrent", connectionCount), target)
		for _, testCase := range selected {
			bridge := f.startBridge(f.Admin)
			body := testCase.buildBody(openJSON, yaml)
			timeRequest := func() time.Duration {
				path := buildAPIPath(defaultNamespace, "gitlabs")
				return bridge.sendRequest(http.MethodPost, path, body, testCase.status).duration
			}
			duration := measureMedians(f.scaleCount(9), timeRequest)[0]
			runConcurrently(0, connectionCount, connectionCount, func(int) { timeRequest() })
			peak := bridge.readPeakMemory()
			bridge.stopProcess()
			isMet := duration <= maxRejectionDuration && peak <= maxRejectionMemory
			printRow(testCase.name, formatMilliseconds(duration), formatMegabytes(peak), formatTargetMet(isMet))
		}
	})
}
