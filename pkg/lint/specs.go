package lint

import (
	"runtime"

	"kubectl-bridge/pkg/advice"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/validation"
)

// releaseGroupKey identifies the objects that must use one release: an instance and all add-ons that reference it.
type releaseGroupKey struct {
	instance *object
	// owner is set instead of instance if the input lacks the referenced instance.
	owner advice.Owner
}

// validateSpecs sets the release and the specErrors of each object. It returns an error only if a worker panics.
func validateSpecs(objects []*object, index objectIndex, releases []catalog.Release) error {
	groups := map[releaseGroupKey][]*object{}
	for _, o := range objects {
		key := getReleaseGroupKey(o, index)
		groups[key] = append(groups[key], o)
	}
	selector := releaseSelector{releases: releases}
	var workers parallel.Group
	workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, members := range groups {
		workers.Go(func() error {
			release := selector.selectRelease(members)
			for _, o := range members {
				o.release = release
				o.specErrors = validation.ValidateSpec(release.GetSchema(o.kind).WithManifestPaths(), o.Name, o.unmaskedSpec)
			}
			return nil
		})
	}
	return workers.Wait()
}

func getReleaseGroupKey(o *object, index objectIndex) releaseGroupKey {
	if o.getReferencedName(kind.Instance) == "" {
		return releaseGroupKey{instance: o}
	}
	if instance := index.findInstance(o); instance != nil {
		return releaseGroupKey{instance: instance}
	}
	return releaseGroupKey{owner: o.getOwner()}
}

// reportSpecErrors adds specErrors to the document. The workers of validateSpecs cannot, since they share documents.
func (o *object) reportSpecErrors() {
	for _, fieldError := range o.specErrors {
		// An error without a path is from a CEL rule on the whole resource, which can be about metadata.name.
		var path jsonvalue.Path
		if len(fieldError.Path) > 0 {
			path = jsonvalue.Path{"spec"}.Join(fieldError.Path...)
		}
		o.addError(path, "%s", fieldError.Message)
	}
}
