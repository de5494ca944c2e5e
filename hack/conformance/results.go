package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/onsi/ginkgo/v2/types"
)

// playwrightReportName is the file name of the Playwright report. All other files are Ginkgo reports.
const playwrightReportName = "browser.json"

var (
	// A Ginkgo spec names its rules in labels, and a browser test at the start of its title.
	ruleLabelPattern   = regexp.MustCompile(`^` + ruleIDPattern + `$`)
	titlePrefixPattern = regexp.MustCompile(`^(` + ruleIDPattern + `) `)
)

type outcome int

const (
	passed outcome = iota
	failed
	skipped
)

type testResult struct {
	name    string
	rules   []string
	outcome outcome
}

func readReports(dir string) ([]testResult, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.json"))
	if err != nil {
		return nil, err
	}
	var tests []testResult
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		parse := parseGinkgo
		if filepath.Base(path) == playwrightReportName {
			parse = parsePlaywright
		}
		parsed, err := parse(content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		tests = append(tests, parsed...)
	}
	return tests, nil
}

func parseGinkgo(content []byte) ([]testResult, error) {
	var suites []types.Report
	if err := json.Unmarshal(content, &suites); err != nil {
		return nil, err
	}
	var tests []testResult
	for _, suite := range suites {
		for _, spec := range suite.SpecReports {
			labels := slices.Concat(suite.SuiteLabels, spec.Labels())
			ruleIDs := slices.DeleteFunc(labels, func(label string) bool { return !ruleLabelPattern.MatchString(label) })
			parsed := testResult{name: spec.FullText(), rules: ruleIDs}
			switch {
			case spec.Failed():
				parsed.outcome = failed
			case spec.State != types.SpecStatePassed:
				parsed.outcome = skipped
			}
			if spec.LeafNodeType == types.NodeTypeIt {
				tests = append(tests, parsed)
			} else if spec.Failed() {
				name := suite.SuiteDescription + ": " + spec.LeafNodeType.String()
				tests = append(tests, testResult{name: name, outcome: failed})
			}
		}
	}
	return tests, nil
}

type playwrightSuite struct {
	Suites []playwrightSuite
	Specs  []struct {
		Title string
		Tests []struct{ Status, ExpectedStatus string }
	}
}

func parsePlaywright(content []byte) ([]testResult, error) {
	var root playwrightSuite
	err := json.Unmarshal(content, &root)
	return root.listTests(), err
}

func (s playwrightSuite) listTests() []testResult {
	var tests []testResult
	for _, spec := range s.Specs {
		for _, run := range spec.Tests {
			// A flaky test or an expected failure does not verify a rule, so both count as failed.
			parsed := testResult{name: spec.Title, outcome: failed}
			if run.Status == "skipped" {
				parsed.outcome = skipped
			} else if run.Status == "expected" && run.ExpectedStatus == "passed" {
				parsed.outcome = passed
			}
			if match := titlePrefixPattern.FindStringSubmatch(spec.Title); match != nil {
				parsed.rules = match[1:]
			}
			tests = append(tests, parsed)
		}
	}
	for _, child := range s.Suites {
		tests = append(tests, child.listTests()...)
	}
	return tests
}
