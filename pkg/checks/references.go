package checks

import (
	"context"
	"fmt"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// maxReferents limits the number of Secrets and ConfigMaps that are read for one instance.
const maxReferents = 200

var errTooManyReferents = problem.New(problem.TooLarge,
	"Bridge checks at most %d Secrets and ConfigMaps for an instance", maxReferents)

// referent is the result of reading a Secret or ConfigMap. It holds none of the values.
type referent struct {
	// hasValue has an entry for each key, which is true if its value is non-empty.
	hasValue       map[string]bool
	isConfigSource bool
	err            error
}

// keyReference is one key that owner requires of a Secret or ConfigMap. An empty key refers to the whole object.
type keyReference struct {
	chart.Reference
	key      string
	owner    *model.Object
	referent *referent
	// isFirst is true for the first reference to a referent. Only its finding has the command that creates the object.
	isFirst bool
}

// checkReferences reads each referenced Secret and ConfigMap once, and returns a finding for each referenced key.
func (c *Checker) checkReferences(ctx context.Context, subject input) ([]finding.Finding, error) {
	installation := subject.installation
	keyReferences := listKeyReferences(installation)
	referents := map[kube.Ref]*referent{}
	group, ctx := parallel.WithContext(ctx)
	group.SetLimit(kube.MaxConcurrentRequests)
	for _, reference := range keyReferences {
		ref := kube.Ref{Resource: kube.Secrets, Namespace: installation.Namespace, Name: reference.Name}
		if reference.Kind == chart.ConfigMap {
			ref.Resource = kube.ConfigMaps
		}
		if existing := referents[ref]; existing != nil {
			reference.referent = existing
			continue
		}
		reference.isFirst = true
		reference.referent = &referent{err: errTooManyReferents}
		referents[ref] = reference.referent
		if len(referents) <= maxReferents && reference.HasValidName() {
			group.Go(func() error {
				*reference.referent = c.readReferent(ctx, ref)
				return ignoreReportableError(reference.referent.err)
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	findings := make([]finding.Finding, len(keyReferences))
	for index, reference := range keyReferences {
		findings[index] = reference.buildFinding(installation.Name, c.kubectl)
	}
	return findings, nil
}

func listKeyReferences(installation *model.Installation) []*keyReference {
	var keyReferences []*keyReference
	for _, object := range installation.ListPreferred() {
		for _, reference := range chart.FindReferences(object.GetSpec(), installation.Schemas.Kinds[object.Kind].Schema) {
			keys := reference.Keys
			if len(keys) == 0 || !reference.HasValidName() {
				keys = []string{""}
			}
			for _, key := range keys {
				keyReferences = append(keyReferences, &keyReference{Reference: reference, key: key, owner: object})
			}
		}
	}
	return keyReferences
}

func (c *Checker) readReferent(ctx context.Context, ref kube.Ref) referent {
	object, err := c.reader.GetObject(ctx, ref)
	return referent{
		hasValue:       object.GetDataKeys(),
		isConfigSource: object.HasLabel(chart.ConfigSourceLabel, "true"),
		err:            err,
	}
}

func (r *keyReference) buildFinding(instanceName string, formatter kubectl.Formatter) finding.Finding {
	if !r.HasValidName() {
		// The name is omitted, because an invalid name is often a password (C4).
		invalid := r.newFinding(finding.Missing, "", "")
		invalid.Referent.Name = ""
		return invalid.WithResult(finding.Missing,
			"No %s can have the name at %s. If that is a password, change it, and put the new one in a Secret.",
			r.Kind, r.Path)
	}
	commands := commandBuilder{reference: r.Reference, namespace: r.owner.Namespace, kubectl: formatter}
	if problem.HasType(r.referent.err, problem.NotFound) {
		return r.checkMissingReferent(instanceName, commands)
	}
	if r.referent.err != nil {
		return r.newFinding(finding.Unknown, "", "could not be checked: %v", r.referent.err)
	}
	return r.checkExistingReferent(commands)
}

const optionalMessage = "is optional, and provides no value."

func (r *keyReference) checkMissingReferent(instanceName string, commands commandBuilder) finding.Finding {
	notFound := fmt.Sprintf("does not exist in the namespace %q.", r.owner.Namespace)
	hasFixedKeys := r.IsPullSecret() || r.IsCertificate()
	switch {
	case r.IsGenerated(instanceName):
		return r.newFinding(finding.OK, "", "does not exist yet, and the chart generates it.")
	case r.Optional:
		return r.newFinding(finding.OK, "", optionalMessage)
	case r.key == "" && !hasFixedKeys:
		return r.newFinding(finding.Missing, commands.buildCreateCommand(""),
			"%s The chart's documentation says which key it reads.", notFound)
	case r.isFirst || r.key == "":
		return r.newFinding(finding.Missing, commands.buildCreateCommand(r.key), "%s", notFound)
	}
	return r.newFinding(finding.Missing, commands.buildSetKeyCommand(r.key),
		"%s Once it does, it needs the key %q.", notFound, r.key)
}

func (r *keyReference) checkExistingReferent(commands commandBuilder) finding.Finding {
	hasValue, hasKey := r.referent.hasValue[r.key]
	isKeyMissing := r.key != "" && !hasKey
	switch {
	case r.Optional && isKeyMissing:
		return r.newFinding(finding.OK, "", optionalMessage)
	case r.IsConfigSource() && !r.referent.isConfigSource:
		return r.newFinding(finding.Missing, commands.buildLabelCommand(),
			"lacks the label %s=true, so the Operator treats it as missing.", chart.ConfigSourceLabel)
	case !r.hasKeysOfSecretType():
		// The type of a Secret is immutable, so a patch cannot fix this.
		return r.newFinding(finding.Missing, commands.buildCreateCommand(""),
			"does not have the keys that its Secret type requires. Reference another Secret, or delete and recreate it.")
	case r.key == "" && len(r.referent.hasValue) == 0:
		return r.newFinding(finding.Empty, commands.buildSetKeyCommand(""), "has no keys.")
	case r.key == "":
		return r.newFinding(finding.OK, "", "exists.")
	case isKeyMissing:
		return r.newFinding(finding.Missing, commands.buildSetKeyCommand(r.key), "has no key %q.", r.key)
	case !hasValue:
		return r.newFinding(finding.Empty, commands.buildSetKeyCommand(r.key), "has an empty value for the key %q.", r.key)
	}
	return r.newFinding(finding.OK, "", "has the key %q.", r.key)
}

// hasKeysOfSecretType reports whether an image pull Secret or a TLS Secret has its keys. It is true for any other.
func (r *keyReference) hasKeysOfSecretType() bool {
	hasValue := r.referent.hasValue
	if r.IsPullSecret() {
		return hasValue[".dockerconfigjson"] || hasValue[".dockercfg"]
	}
	if r.IsCertificate() {
		return hasValue["tls.crt"] && hasValue["tls.key"]
	}
	return true
}

// newFinding returns a finding whose message is the referent's kind and name, followed by the formatted text.
func (r *keyReference) newFinding(result finding.Result, command, format string, args ...any) finding.Finding {
	code := "secret"
	if r.Kind == chart.ConfigMap {
		code = "config-map"
	}
	base := newFinding(code, r.owner, r.Path)
	base.Referent = finding.Referent{Name: r.Name, Key: r.key}
	base.Command = command
	return base.WithResult(result, "The %s %q %s", r.Kind, r.Name, fmt.Sprintf(format, args...))
}
