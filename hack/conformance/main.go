// Command conformance prints each documented rule with the result of its tests, from the reports
// that the suites wrote. It fails unless every rule passes and every tested rule is documented.
//
// Usage: conformance RULES.md REPORTS
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: conformance RULES.md REPORTS")
		os.Exit(2)
	}
	if err := checkConformance(os.Stdout, os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(1)
	}
}

func checkConformance(output io.Writer, rulesFile, reportsDir string) error {
	rules, err := readRules(rulesFile)
	if err != nil {
		return err
	}
	tests, err := readReports(reportsDir)
	if err != nil {
		return err
	}
	if !printReport(output, rules, tests) {
		return errors.New("not every rule is documented, tested and passing")
	}
	return nil
}
