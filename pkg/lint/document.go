package lint

import (
	"slices"

	"kubectl-bridge/pkg/decode"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/manifest"
)

// document is one document of a file. It holds one manifest, or a List of them.
type document struct {
	decode.Document
	file     string
	objects  []*object
	findings []documentFinding

	// isExplicit is copied from the document's inputFile.
	isExplicit bool
	// skippedCount is the number of its manifests that are neither validated nor errors.
	skippedCount        int
	hasSkippedEncrypted bool
}

// documentFinding is a finding whose Position has not been computed yet.
type documentFinding struct {
	finding.Finding
	// documentPath determines the line if Position.Line is 0. Unlike Path, it is relative to the document.
	documentPath jsonvalue.Path
}

// decodeSection parses section into the document, and reports whether it is valid YAML or JSON.
func (d *document) decodeSection(section decode.Section) bool {
	decoded, failure := section.DecodeDocument()
	if failure == nil {
		d.Document = decoded
		return true
	}
	if hasNULByte(section.Text) || declarationPattern.Match(section.Text) {
		d.addFinding(nil, *failure)
	} else {
		d.skippedCount++
	}
	return false
}

func (d *document) addFinding(documentPath jsonvalue.Path, f finding.Finding) {
	d.findings = append(d.findings, documentFinding{Finding: f, documentPath: documentPath})
}

// addError adds a failure that is about the whole value at documentPath, and so has no Path.
func (d *document) addError(documentPath jsonvalue.Path, message string) {
	d.addFinding(documentPath, finding.Finding{Result: finding.Failure, Message: message})
}

// collectObjects finds the instances and add-ons in the document, and validates all but their specs.
func (d *document) collectObjects(crds *crdSource) {
	for rootPath, content := range manifest.ExpandLists(d.Value) {
		k := detectKind(content)
		switch {
		case hasEncryptedKind(content):
			d.reportEncrypted(rootPath)
		case k != nil && hasSOPSMetadata(content):
			d.addError(rootPath, encryptedMessage)
		case k != nil:
			o := &object{document: d, rootPath: rootPath, kind: k}
			d.objects = append(d.objects, o)
			o.validateManifest(content, crds.hasCRD(k))
		case isMalformedList(rootPath.Resolve(d.Value)):
			d.addError(rootPath, "kubectl does not read the manifests in this list. "+
				"Put --- between them, or put them under items in a document with kind: List")
		case resemblesSupportedAPIVersion(content) && !crds.otherKinds[jsonvalue.Get[string](content, "kind")]:
			unknownObject := &object{document: d, rootPath: rootPath}
			unknownObject.addError(jsonvalue.Path{"kind"},
				"is not a known kind of %s. Expected %s, or a List with items", kind.GroupVersion, formatKindNames())
		default:
			d.skippedCount++
		}
	}
	d.Value = nil // The objects reference their specs, and the rest can be garbage-collected.
}

// locateFindings returns the document's findings with Position set, sorted by line.
func (d *document) locateFindings() []finding.Finding {
	if len(d.findings) == 0 {
		return nil
	}
	findLine := d.BuildLineIndex()
	findings := make([]finding.Finding, len(d.findings))
	for index, f := range d.findings {
		f.Position.File = d.file
		if f.Position.Line == 0 {
			f.Position.Line = findLine(f.documentPath)
		}
		findings[index] = f.Finding
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return a.Position.Line - b.Position.Line })
	return findings
}
