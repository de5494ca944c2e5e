package agreement_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	kjson "k8s.io/apimachinery/pkg/util/json"

	. "kubectl-bridge/e2e/harness"
)

const rejectedByRule = "also rejected by a cross-field rule in validate"

// manifestCase is the result of a create case, with the manifest that was sent to the API server.
type manifestCase struct {
	manifest Object
	caseResult
}

// compareValidate runs validate once over all creates, each in a directory of its own.
func (c *comparison) compareValidate() {
	GinkgoHelper()
	command := NewCommand(GetBinaryPath(), "validate", "-f", ".", "-o", "json", "--crds", c.crdRelease.GetDirectory())
	command.Dir = GinkgoT().TempDir()
	for caseIndex, created := range c.created {
		directory := filepath.Join(command.Dir, strconv.Itoa(caseIndex))
		Expect(os.Mkdir(directory, 0o700)).To(Succeed())
		Expect(os.WriteFile(filepath.Join(directory, "case.json"), []byte(encodeLikeKubectl(created.manifest)), 0o600)).
			To(Succeed())
	}
	var report struct {
		Validated int `json:"validated"`
		Findings  []struct {
			File     string `json:"file"`
			Severity string `json:"severity"`
			Field    string `json:"field"`
		} `json:"findings"`
	}
	Expect(kjson.Unmarshal(RunProcess(command).Out.Contents(), &report)).To(Succeed())
	Expect(report.Validated).To(Equal(len(c.created)))
	rejected := map[string][]string{}
	for _, finding := range report.Findings {
		if finding.Severity == "error" {
			rejected[filepath.Dir(finding.File)] = append(rejected[filepath.Dir(finding.File)], normalizeField(finding.Field))
		}
	}
	for caseIndex, created := range c.created {
		actual := rejected[strconv.Itoa(caseIndex)]
		if !created.matchesRejectedFields(actual) {
			c.disagreements = append(c.disagreements, fmt.Sprintf("case %d: validate rejects %v\n  sent:   %s\n  server: %s",
				caseIndex, actual, EncodeJSON(created.spec), strings.Join(created.server.Messages, " | ")))
		} else if len(created.server.Rules) > 0 {
			c.outcomes[rejectedByRule]++
		}
	}
}

// matchesRejectedFields reports whether validate and the API server both accept or both reject, with each violated
// cross-field rule at the same field. validate may report more fields, because it continues where the API server
// stops.
func (m manifestCase) matchesRejectedFields(rejected []string) bool {
	r := m.server
	if len(r.Unknown)+len(r.Constraints)+len(r.Overflows)+len(r.Rules) == 0 {
		// Only some API server versions enforce the format int32.
		return len(rejected) == 0 || hasInt32Overflow(m.spec, m.schema)
	}
	return len(rejected) > 0 && !slices.ContainsFunc(r.Rules, func(field string) bool {
		return strings.HasPrefix(field, "spec.") && !slices.Contains(rejected, field)
	})
}
