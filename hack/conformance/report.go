package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

// printReport writes the result of each rule to out, followed by failed tests, skipped tests and undocumented rules. It
// returns true if all rules pass, no test failed and all tested rules are documented.
func printReport(out io.Writer, rules []rule, tests []testResult) bool {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RULE\tRESULT\tTESTS\tSTATEMENT")
	passedRuleCount := 0
	for _, rule := range rules {
		counts := countOutcomes(tests, func(t testResult) bool { return slices.Contains(t.rules, rule.id) })
		result := "pass"
		switch {
		case counts[failed] > 0:
			result = "FAIL"
		case counts[passed] == 0:
			result = "UNTESTED"
		default:
			passedRuleCount++
		}
		testCount := counts[passed] + counts[failed] + counts[skipped]
		fmt.Fprintf(table, "%s\t%s\t%d/%d\t%s\n", rule.id, result, counts[passed], testCount, rule.summary)
	}
	_ = table.Flush()

	fmt.Fprintln(out)
	hasUndocumentedRule := false
	for _, test := range tests {
		switch test.outcome {
		case failed:
			fmt.Fprintf(out, "Failed: %s\n", test.name)
		case skipped:
			fmt.Fprintf(out, "Skipped: %s\n", test.name)
		}
		for _, id := range test.rules {
			if !isDocumented(rules, id) {
				hasUndocumentedRule = true
				fmt.Fprintf(out, "%s is not a documented rule: %s\n", id, test.name)
			}
		}
	}
	total := countOutcomes(tests, func(testResult) bool { return true })
	fmt.Fprintf(out, "%d of %d rules hold.\n", passedRuleCount, len(rules))
	fmt.Fprintf(out, "Tests: %d passed, %d failed, %d skipped\n", total[passed], total[failed], total[skipped])
	return passedRuleCount == len(rules) &&
		total[failed] == 0 &&
		!hasUndocumentedRule
}

func countOutcomes(tests []testResult, filter func(testResult) bool) map[outcome]int {
	counts := map[outcome]int{}
	for _, test := range tests {
		if filter(test) {
			counts[test.outcome]++
		}
	}
	return counts
}
