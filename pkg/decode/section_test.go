package decode_test

import (
	"bytes"
	"fmt"
	"testing"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/jsonvalue"
)

func TestSectionIsEmpty(t *testing.T) {
	for text, expected := range map[string]bool{
		"": true, "---\r\n\r\n": true, "--- # a\n  # b\n...\n": true, "%YAML 1.1\n": true,
		"--- {a: 1}\n": false, "# a\nb: 1": false, "----\n": false, "\x00": false,
	} {
		if actual := (decode.Section{Text: []byte(text)}).IsEmpty(); actual != expected {
			t.Errorf("%q: IsEmpty is %t, expected %t", text, actual, expected)
		}
	}
}

func TestSplitAllocatesNothingPerSection(t *testing.T) {
	const expectedCount = 100_000
	file := bytes.Repeat([]byte("---\n"), expectedCount)
	sectionCount := 0
	allocationCount := testing.AllocsPerRun(1, func() {
		sectionCount = 0
		for range decode.SplitSections(file) {
			sectionCount++
		}
	})
	if sectionCount != expectedCount || allocationCount > 100 {
		t.Errorf("%d sections made %.0f allocations, expected %d and at most 100",
			sectionCount, allocationCount, expectedCount)
	}
}

func TestSectionLinesAreRelativeToTheFile(t *testing.T) {
	const file = "---\na: 1\n--- # next\n\n---\nb:\n  - c: 1\n    on: 2\n---\nd: [\n---\n{\"e\":\n\t{\"f\": 1}}"
	var actual []string
	for section := range decode.SplitSections([]byte(file)) {
		document, failure := section.DecodeDocument()
		if failure != nil {
			actual = append(actual, fmt.Sprint("error ", failure.Position.Line))
			continue
		}
		if document.Value == nil {
			continue
		}
		findLine := document.BuildLineIndex()
		for _, path := range []jsonvalue.Path{{"b", 0, "true"}, {"b", 5}, {"e", "f"}} {
			actual = append(actual, fmt.Sprint(findLine(path)))
		}
	}
	const expected = "[2 2 2 8 6 6 error 10 12 12 13]"
	if fmt.Sprint(actual) != expected {
		t.Errorf("lines are %v, expected %s", actual, expected)
	}
}
