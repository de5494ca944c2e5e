package lint

import (
	"cmp"
	"path/filepath"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/manifest"
	"kubectl-bridge/pkg/problem"
)

// object is an instance or an add-on in a document.
type object struct {
	// ObjectKey is set by validateMetadata. An invalid name or namespace is left empty.
	kind.ObjectKey
	kind     *kind.Kind
	document *document
	// rootPath is the path of the manifest in its document. It is empty unless the document is a List.
	rootPath jsonvalue.Path
	// spec has its credentials masked. It is nil if validateManifest found an error that prevents further checks.
	spec jsonvalue.Map
	// unmaskedSpec is used only by validateSpecs, which reports the credentials in it.
	unmaskedSpec jsonvalue.Map
	// release and specErrors are set by validateSpecs, after all objects are read.
	release    catalog.Release
	specErrors []problem.FieldError
	// runningVersion comes from status and existsInCluster from metadata.uid, which the API server sets.
	runningVersion  version.Info
	existsInCluster bool
}

// addFinding adds f, whose Path is relative to the manifest, to the object's document.
func (o *object) addFinding(f finding.Finding) {
	f.Path = credential.MaskKeys(f.Path)
	o.document.addFinding(o.rootPath.Join(f.Path...), f)
}

func (o *object) addError(path jsonvalue.Path, format string, args ...any) {
	o.addFinding(finding.Finding{Path: path}.WithResult(finding.Failure, format, args...))
}

func (o *object) addWarning(code string, path jsonvalue.Path, format string, args ...any) {
	o.addFinding(finding.Finding{Code: code, Path: path}.WithResult(finding.Warning, format, args...))
}

// addFieldErrors adds fieldErrors, whose paths are relative to parentPath.
func (o *object) addFieldErrors(parentPath jsonvalue.Path, fieldErrors []problem.FieldError) {
	for _, fieldError := range fieldErrors {
		o.addError(parentPath.Join(fieldError.Path...), "%s", fieldError.Message)
	}
}

// validateManifest initializes the object from content, and runs the checks that depend neither on other objects nor
// on the Operator release.
func (o *object) validateManifest(content jsonvalue.Map, hasCRD bool) {
	kindPath := jsonvalue.Path{"kind"}
	if content["kind"] == nil {
		o.addError(kindPath, "is required")
		return
	}
	if content["kind"] != o.kind.Name {
		o.addError(kindPath, "is not a known kind. The nearest is %q", o.kind.Name)
	}
	if err := o.document.CheckSize(content); err != nil {
		o.addError(nil, "%v", err)
		return
	}
	if !hasCRD {
		o.addError(kindPath, "has no CRD of the version %s in --crds", kind.GroupVersion.Version)
		return
	}
	if content["apiVersion"] == nil {
		o.addError(jsonvalue.Path{"apiVersion"}, "is required, and must be %s", kind.GroupVersion)
	}
	o.addFieldErrors(nil, manifest.ValidateMetadata(content))
	o.validateMetadata(jsonvalue.Get[jsonvalue.Map](content, "metadata"))
	o.reportAmbiguities()

	o.unmaskedSpec = jsonvalue.Get[jsonvalue.Map](content, "spec")
	o.spec, _ = credential.Mask(o.unmaskedSpec)
	if o.spec == nil {
		o.spec = jsonvalue.Map{}
	}
	o.existsInCluster = jsonvalue.Get[string](content, "metadata", "uid") != ""
	if status := content["status"]; status != nil {
		o.runningVersion = *version.ParseInfo(o.spec, status, 0)
	}
}

// reportAmbiguities adds the document's YAML ambiguities that are inside this object.
func (o *object) reportAmbiguities() {
	for _, ambiguity := range o.document.Ambiguities {
		if ambiguity.Path.HasPrefix(o.rootPath) {
			ambiguity.Path = ambiguity.Path[len(o.rootPath):]
			o.addFinding(ambiguity)
		}
	}
}

// getOwner returns the instance that the object references, or else the object itself.
// If the manifest has no namespace, its directory is used instead.
func (o *object) getOwner() advice.Owner {
	owner := advice.Owner{Namespace: o.Namespace, Name: cmp.Or(o.getReferencedName(kind.Instance), o.Name)}
	if o.Namespace == "" {
		owner.Directory = o.getDirectory()
	}
	return owner
}

func (o *object) getDirectory() string {
	return filepath.Dir(o.document.file)
}
