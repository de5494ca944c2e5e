package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	ruleIDPattern = `[A-Z][0-9]+`
	summaryWidth  = 80
)

// ruleItemPattern matches a Markdown list item that starts with a rule ID, including its continuation lines.
var ruleItemPattern = regexp.MustCompile(`(?m)^- \*\*(` + ruleIDPattern + `)\*\*(.*(?:\n  .*)*)`)

type rule struct{ id, summary string }

func readRules(path string) ([]rule, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var rules []rule
	for _, match := range ruleItemPattern.FindAllStringSubmatch(string(text), -1) {
		if isDocumented(rules, match[1]) {
			return nil, fmt.Errorf("%s defines rule %s twice", path, match[1])
		}
		rules = append(rules, rule{id: match[1], summary: buildSummary(match[2])})
	}
	if len(rules) == 0 {
		return nil, fmt.Errorf("%s defines no rules", path)
	}
	return rules, nil
}

func isDocumented(rules []rule, id string) bool {
	return slices.ContainsFunc(rules, func(r rule) bool { return r.id == id })
}

// buildSummary strips the formatting from markdown and truncates it to summaryWidth at a word boundary.
func buildSummary(markdown string) string {
	summary := ""
	for word := range strings.FieldsSeq(strings.NewReplacer("`", "", "**", "").Replace(markdown)) {
		if len(summary)+len(word) > summaryWidth {
			return summary + "..."
		}
		summary += word + " "
	}
	return strings.TrimSpace(summary)
}
