package advice

import (
	"fmt"
	"strings"
	"unicode"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
)

// NameField is the Path of a finding about an instance's name, which is not part of its spec.
var NameField = jsonvalue.Path{"name"}

// ValidateName returns the reason why an instance with this name cannot be deployed, or "" if it can be.
func ValidateName(name string) string {
	if strings.Contains(name, ".") {
		return "must not have a dot, since it is the prefix of the names of GitLab's Services. Use '-' instead"
	}
	if len(name) > chart.MaxNameLength {
		return fmt.Sprintf("must be at most %d characters long, since it names the Helm release", chart.MaxNameLength)
	}
	return ""
}

// checkName warns if a new instance's name is valid, but makes the name of one of its Services or Jobs invalid.
func checkName(e *evaluator) {
	if !e.IsNew || e.Name == "" {
		return
	}
	if ValidateName(e.Name) != "" {
		return // Validation reports this as an error.
	}
	const immutableHint = " An instance cannot be renamed later."
	if unicode.IsDigit(rune(e.Name[0])) {
		e.addWarning("name", NameField, "The name starts with a digit. Kubernetes 1.34 and earlier reject the "+
			"Services that are named after it, so start it with a letter."+immutableHint)
	}
	const tooLongFormat = "The name is over %d characters, so the name of the Job that %s is too long, " +
		"and the Job fails. Shorten it." + immutableHint
	switch {
	case len(e.Name) > chart.MaxNameLengthForUpgradeCheck:
		e.addWarning("name", NameField, tooLongFormat, chart.MaxNameLengthForUpgradeCheck, "checks an upgrade")
	case len(e.Name) > chart.MaxNameLengthForSelfSigned && e.usesSelfSignedCertificate():
		e.addWarning("name", NameField, tooLongFormat,
			chart.MaxNameLengthForSelfSigned, "generates a self-signed certificate")
	}
}

func (e *evaluator) usesSelfSignedCertificate() bool {
	return !chart.HasValuesFrom(e.spec) &&
		!chart.UsesCertManager(e.spec) &&
		e.getChartValue("global.ingress.tls.secretName").GetString() == "" &&
		e.getChartValue("global.ingress.tls.enabled").Value != false
}
