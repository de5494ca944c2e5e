package checks

import (
	"context"
	"strings"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/validation"
)

// CodeLink is the code of the findings on the references between an instance and its add-ons.
const CodeLink = "link"

// checkLinks reports broken links, duplicate add-ons, and add-ons that cannot be read or created.
func checkLinks(_ context.Context, subject input) ([]finding.Finding, error) {
	var findings []finding.Finding
	for _, object := range subject.installation.ListPreferred() {
		for _, notice := range subject.installation.ListNotices(object) {
			link := newFinding(CodeLink, object, nil).WithResult(finding.Warning, "%s", notice.Message)
			switch notice.Code {
			case model.Duplicate:
				link.Code = "duplicate"
			case model.BrokenLink:
				link.Result = finding.Missing
				link.Path = notice.Path
			}
			findings = append(findings, link)
		}
	}
	for _, addonKind := range kind.Addons {
		findings = append(findings, checkAddonKind(subject, addonKind)...)
	}
	return findings, nil
}

// checkAddonKind reports that addonKind is forbidden, or that a new instance's name is too long for such an add-on.
func checkAddonKind(subject input, addonKind *kind.Kind) []finding.Finding {
	installation := subject.installation
	if err := installation.FindForbiddenError(addonKind); err != nil {
		link := finding.Finding{Code: CodeLink, Object: finding.Object{Kind: addonKind}}
		return []finding.Finding{link.WithResult(finding.Unknown, "The %s could not be checked: %v", addonKind.Noun, err)}
	}
	canAddLater := installation.GetReadError(addonKind) == nil && installation.GetObject(addonKind) == nil
	if subject.storedInstance != nil || !canAddLater {
		return nil
	}
	message := validation.ValidateAddonNameLength(addonKind, installation.Name)
	if message == "" {
		return nil
	}
	return []finding.Finding{{
		Code:    "name-length",
		Result:  finding.Warning,
		Object:  finding.Object{Kind: kind.Instance, ObjectKey: installation.ObjectKey},
		Path:    jsonvalue.Path{"name"},
		Message: strings.ToUpper(message[:1]) + message[1:] + ".",
	}}
}
