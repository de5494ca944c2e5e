package apply

import (
	"slices"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/validation"
)

// buildWrite returns a create, or a patch that applies only while the object has the uid and generation of Stored.
func buildWrite(change *validation.Change) kube.Write {
	stored := change.Stored
	if stored == nil {
		return kube.NewCreate(change.BuildResource())
	}
	patch := []kube.PatchOperation{
		kube.NewPatchOperation("test", stored.UID, "metadata", "uid"),
		kube.NewPatchOperation("test", stored.Generation, "metadata", "generation"),
	}
	if change.IsFromCache {
		patch = append(patch, buildCachedValueTests(stored)...)
	}
	if change.LabelsDependOnStored {
		patch = append(patch, kube.NewPatchOperation("test", stored.GetUnmaskedLabels(), "metadata", "labels"))
	}
	if change.Labels != nil {
		patch = append(patch, kube.NewPatchOperation("add", change.Labels, "metadata", "labels"))
	}
	if stored.HasSpec() || len(change.Spec) > 0 {
		patch = append(patch, kube.NewPatchOperation("add", change.Spec, "spec"))
	}
	return kube.NewJSONPatch(patch...)
}

// buildCachedValueTests tests each value that a change takes from a cached object: its credentials and its links.
// After etcd is restored from a backup, the same generation can belong to another spec.
func buildCachedValueTests(cached *model.Object) (tests []kube.PatchOperation) {
	spec := cached.GetUnmaskedSpec()
	_, matches := credential.Mask(spec)
	for _, match := range matches {
		path := jsonvalue.Path{"spec"}.Join(match.Path...)
		tests = append(tests, kube.NewPatchOperation("test", match.Path.Resolve(spec), path...))
	}
	for _, addonKind := range kind.Addons {
		if addonKind.LinkedFromInstance && cached.HasSpec() {
			tests = append(tests, kube.NewPatchOperation("test", spec[addonKind.Link], "spec", addonKind.Link))
		}
	}
	return tests
}

// canTestCachedValues is false if the spec has a key that is a credential, or a field that a body cannot hold.
func canTestCachedValues(cached *model.Object) bool {
	reservedKeys := jsonvalue.ListKeys(cached.GetUnmaskedReservedFields())
	return !cached.HasMaskedKey && !slices.ContainsFunc(reservedKeys, crd.IsEnvelopeField)
}
