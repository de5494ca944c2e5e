package fakeoperator

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/rand"
)

const (
	hooksFailed        = "HooksFailed"
	hookApp            = "shared-secrets"
	hookServiceAccount = "gitlab-manager"
	// With a longer instance name, the name of the respective hook Job exceeds 63 characters.
	maxNameLengthForUpgradeCheck = 42
	maxNameLengthForSelfSigned   = 31
)

// generatedSecrets maps the name suffix of each generated Secret to its data key.
var generatedSecrets = map[string]string{
	"rails-secret":                 "secrets.yml",
	"gitlab-initial-root-password": "password",
	"gitaly-secret":                "token",
}

// runHooks creates the hook Job and the Secrets that the real Job would generate, and reports whether it succeeded.
// They have no owner reference, so they remain after the instance is deleted.
func (p *reconcilePass) runHooks() bool {
	name := p.GetName()
	isSelfSigned := getField(p.Object, "spec.networking.certManager") == nil
	exceedsSelfSignedLimit := isSelfSigned && len(name) > maxNameLengthForSelfSigned
	if len(name) > maxNameLengthForUpgradeCheck || exceedsSelfSignedLimit {
		return p.reportBlocked(preparing, initialized, hooksFailed,
			"A hook failed: its Job is invalid: spec.template.labels: Invalid value: must be no more than 63 characters")
	}
	template := buildPodTemplate(p.buildChartLabels(hookApp), "registry.example.com/kubectl:v1", nil, []string{"kubectl"})
	template.Spec.ServiceAccountName = hookServiceAccount
	hash := computeDigest(jobHashLength, p.GetUID(), p.hasBehavior(FailHooks))
	job := p.newJob(fmt.Sprintf("%s-%s-%s", name, hookApp, hash), template)
	job.OwnerReferences = nil
	job.Annotations["helm.sh/hook"] = "pre-install,pre-upgrade"
	p.deleteSupersededJobs(job)
	if err := p.upsertWorkload(job); err != nil {
		return p.reportBlocked(preparing, initialized, hooksFailed, fmt.Sprintf("A hook failed: %v", err))
	}
	if p.hasBehavior(FailHooks) {
		return p.reportBlocked(
			preparing,
			initialized,
			hooksFailed,
			fmt.Sprintf("The hook Job %q did not finish in time.", job.Name),
		)
	}
	for suffix, dataKey := range generatedSecrets {
		secret := &corev1.Secret{
			Name: name + "-" + suffix, Namespace: p.GetNamespace(), Labels: p.buildChartLabels("gitlab"),
			StringData: map[string]string{dataKey: rand.String(32)},
		}
		if _, exists := p.sources[getObjectKey(secret)]; !exists {
			p.createObject(secret)
		}
	}
	return true
}
