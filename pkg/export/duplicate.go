package export

import (
	"context"
	"fmt"
	"maps"

	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/manifest"
	"kubectl-bridge/pkg/model"
)

// DuplicateInstance returns the settings of an instance and its add-ons as a draft of a new instance (F9).
func (e *Exporter) DuplicateInstance(ctx context.Context, namespace, name string) (*manifest.Draft, error) {
	installation, err := e.store.GetReadableInstallation(ctx, namespace, name)
	if err != nil {
		return nil, err
	}
	if installation.GetObject(kind.Instance) == nil {
		return nil, installation.GetReadError(kind.Instance)
	}
	return buildDraft(installation), nil
}

// buildDraft copies the specs and labels, without links, masked values and the labels of GitOps tools.
func buildDraft(installation *model.Installation) *manifest.Draft {
	draft := &manifest.Draft{Parts: jsonvalue.Map{}}
	for _, object := range installation.ListPreferred() {
		fields := object.GetSpec()
		maps.DeleteFunc(fields, func(key string, _ any) bool { return crd.IsReserved(key) })
		labels := maps.Clone(object.GetLabels())
		maps.DeleteFunc(labels, func(key string, _ any) bool { return model.ManagerLabel.MatchString(key) })
		if len(labels) > 0 {
			fields["labels"] = labels
		}
		visible, maskedPaths := credential.OmitMasks(fields)
		draft.Parts[object.Kind.Slug] = visible
		if len(maskedPaths) > 0 {
			draft.Notes = append(draft.Notes,
				fmt.Sprintf("The masked values of %s are not copied, starting with %s.", object, maskedPaths[0]))
		}
	}
	draft.Notes = append(draft.Notes, installation.DescribeForbiddenAddons()...)
	draft.Source = jsonvalue.ComputeDigest(draft.Parts)
	return draft
}
