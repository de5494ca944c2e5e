// Package preview shows the result of a draft without writing it: the dry runs, the checks, the manifest and the
// equivalent kubectl commands (F8).
package preview

import (
	"context"
	"slices"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/export"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/parallel"
)

// The first line of a preview's manifest.
const (
	// applyHeader has --force-conflicts, because the apply must take ownership of the fields that the draft changes.
	applyHeader = "# kubectl apply --server-side --force-conflicts -f FILE\n"
	// gitOnlyHeader replaces applyHeader if that command would not produce the result of the draft.
	gitOnlyHeader = "# For a Git repository. Applying this file by hand may not give the reviewed result.\n"
)

// Previewer previews drafts against one cluster.
type Previewer struct {
	applier *apply.Applier
	checker *checks.Checker
	kubectl kubectl.Formatter
}

// New returns a Previewer.
func New(applier *apply.Applier, checker *checks.Checker, formatter kubectl.Formatter) *Previewer {
	return &Previewer{applier: applier, checker: checker, kubectl: formatter}
}

// Preview is the predicted result of a draft.
type Preview struct {
	Parts    []apply.PreviewPart `json:"parts"`
	Checks   checks.Findings     `json:"checks"`
	Manifest string              `json:"manifest"`
	// Omitted has the locations of the masked values that Manifest omits.
	Omitted []string `json:"omitted"`
	// Commands makes the changes with kubectl. It is empty if there are none, or Plan.ListNetChanges cannot list them.
	Commands string `json:"commands,omitempty"`
}

// PreviewDraft dry-runs a draft of an instance and its add-ons.
func (p *Previewer) PreviewDraft(ctx context.Context, draft *api.ApplyRequest) (*Preview, error) {
	plan, err := p.applier.BuildPlan(ctx, draft)
	if err != nil {
		return nil, err
	}
	preview := &Preview{}
	var manifest export.Manifest
	group, ctx := parallel.WithContext(ctx)
	group.Go(func() (err error) {
		preview.Parts, err = plan.PreviewParts(ctx)
		return err
	})
	group.Go(func() (err error) {
		preview.Checks, err = p.checker.CheckInstallation(ctx, plan.Desired, plan.Current.GetObject(kind.Instance))
		return err
	})
	group.Go(func() (err error) {
		manifest, err = export.BuildManifest(plan.Desired)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	preview.Omitted = manifest.ListOmittedLocations()
	changes, isListable := plan.ListNetChanges()
	removesValues := slices.ContainsFunc(changes, func(change apply.NetChange) bool { return change.RemovesValues })
	isManifestComplete := len(manifest.Omitted) == 0 && !plan.LacksNamespace()
	header := gitOnlyHeader
	if isListable && isManifestComplete && !removesValues {
		header = applyHeader
	}
	preview.Manifest = header + manifest.YAML
	if !isListable {
		return preview, nil
	}
	preview.Commands, err = buildCommands(p.kubectl, plan.Current.Namespace, plan.LacksNamespace(), changes)
	return preview, err
}

// AddYAMLWarning adds a finding about the YAML source of the draft. path starts at the root of the draft.
func (p *Preview) AddYAMLWarning(path jsonvalue.Path, message string) {
	for _, objectKind := range kind.All {
		if path.HasPrefix(jsonvalue.Path{objectKind.Slug}) {
			p.Checks = append(p.Checks, finding.Finding{
				Code: "yaml", Result: finding.Warning, Object: finding.Object{Kind: objectKind}, Path: path[1:], Message: message,
			})
		}
	}
}
