package advice

import (
	"fmt"
	"slices"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/kind"
)

// checkSharedResources warns of each address and database that another installation also uses. Unlike instanceRules,
// it also applies to add-ons that have no instance.
func checkSharedResources(e *evaluator) {
	instanceClaims := ListClaims(kind.Instance, e.Owner, e.spec)
	for _, claim := range instanceClaims {
		checkInstanceClaim(e, claim)
	}
	for _, k := range kind.Addons {
		for _, claim := range ListClaims(k, e.Owner, e.Specs[k]) {
			// An add-on is expected to use the databases of its own instance.
			if !slices.ContainsFunc(instanceClaims, func(c Claim) bool { return c.resource == claim.resource }) {
				checkAddonClaim(e, claim)
			}
		}
	}
}

func checkInstanceClaim(e *evaluator, claim Claim) {
	other, found := e.findOtherClaimant(claim, kind.Instance)
	if !found {
		return
	}
	if claim.service == serviceAddress {
		e.addWarning("shared-domain", claim.path, "This address is also used by %s. "+
			"Only one of the two will receive the requests. Give each its own domain.", other)
		return
	}
	e.addWarning("shared-database", claim.path, "This %s database, %q, is also used by %s. "+
		"Each would migrate and overwrite the other's data. Give each its own database.",
		claim.service, claim.database, other)
}

func checkAddonClaim(e *evaluator, claim Claim) {
	other, found := e.findOtherClaimant(claim, kind.All...)
	if !found {
		return
	}
	e.addFinding(claim.kind, finding.Finding{
		Code: "foreign-database",
		Path: claim.path,
		Message: fmt.Sprintf("This %s database, %q, is used by %s, so this %s would combine the data of two "+
			"instances. Use a database of its own instance.", claim.service, claim.database, other, claim.kind.Noun),
		URL: chart.PrerequisitesURL,
	})
}

// findOtherClaimant returns the first object of one of kinds that has another owner and claims the same resource.
func (e *evaluator) findOtherClaimant(claim Claim, kinds ...*kind.Kind) (claimant, bool) {
	for _, other := range e.Claims[claim.resource] {
		if other.Owner != e.Owner && slices.Contains(kinds, other.kind) {
			return other, true
		}
	}
	return claimant{}, false
}
