// Package lint validates manifest files without a cluster, with the validation and advice rules that the API applies.
package lint

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/finding"
)

// Options configures Run.
type Options struct {
	// Paths are files, directories, or "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// CRDs is the path of the CRDs to validate with. If it is empty, the built-in schemas are used.
	CRDs string
	// Strict makes a warning set Report.OK to false.
	Strict bool
}

// ValidateFiles validates the manifests in options.Paths. It returns an error if the input cannot be read or has no
// manifest of a supported kind. An invalid manifest is not an error, but a finding in the report.
func ValidateFiles(ctx context.Context, options Options) (*Report, error) {
	if options.CRDs == stdinPath && slices.Contains(options.Paths, stdinPath) {
		return nil, errors.New("standard input can hold either the manifests or the CRDs")
	}
	crds, err := loadCRDs(ctx, options)
	if err != nil {
		return nil, err
	}
	reader := documentReader{
		stdin:         options.Stdin,
		isCandidate:   mayContainSupportedKind,
		visitDocument: func(d *document) { d.collectObjects(crds) },
	}
	documents, skipped, err := reader.readDocuments(ctx, options.Paths)
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return nil, newNoManifestsError(options.Paths, skipped)
	}
	var objects []*object
	for _, d := range documents {
		objects = append(objects, d.objects...)
	}
	report := &Report{CRDs: cmp.Or(options.CRDs, BuiltIn), ValidatedCount: len(objects), Skipped: skipped}
	objects = slices.DeleteFunc(objects, func(o *object) bool { return o.spec == nil })
	if err := validateObjects(objects, crds.getReleases()); err != nil {
		return nil, err
	}

	if options.CRDs == "" {
		report.FilesByRelease = groupFilesByRelease(objects)
	}
	for _, d := range documents {
		report.Findings = append(report.Findings, d.locateFindings()...)
	}
	report.OK = report.CountFindings(finding.Failure) == 0
	if options.Strict {
		report.OK = len(report.Findings) == 0
	}
	return report, nil
}

// validateObjects runs the checks that depend on other objects or on the Operator release.
func validateObjects(objects []*object, releases []catalog.Release) error {
	index := objectIndex{}
	for _, o := range objects {
		o.checkDuplicateName(index)
		index.addObject(o)
	}
	if err := validateSpecs(objects, index, releases); err != nil {
		return err
	}
	installations := installationIndex{}
	for _, o := range objects {
		o.reportSpecErrors()
		o.validateReferences(index)
		installations.addObject(o, index.findInstance(o))
	}
	evaluateAdvice(objects, installations)
	return nil
}

func newNoManifestsError(paths []string, skipped Skipped) error {
	var names []string
	for _, path := range paths {
		names = append(names, getDisplayName(path))
	}
	message := fmt.Sprintf("there is nothing to validate: %s has no %s", strings.Join(names, ", "), formatKindNames())
	if len(skipped.Unreadable) > 0 {
		message += fmt.Sprintf(". %s was skipped: it %s", skipped.Unreadable[0].File, skipped.Unreadable[0].Reason)
	}
	return errors.New(message)
}
