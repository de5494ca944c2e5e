package lint

import (
	"bytes"
	"context"
	"fmt"
	"sync"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/crd"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/manifest"
)

const crdKind = "CustomResourceDefinition"

// crdSource provides the schemas that manifests are validated with.
type crdSource struct {
	// userSchemas has the schemas in Options.CRDs, which may lack some kinds. It is nil if the built-in ones are used.
	userSchemas crd.Set
	// otherKinds has the unsupported kinds that Options.CRDs defines in the API group.
	otherKinds map[string]bool
}

func (s *crdSource) hasCRD(k *kind.Kind) bool {
	return s.userSchemas == nil || s.userSchemas[k] != nil
}

// getReleases returns the built-in releases, or a single unnamed release with userSchemas.
func (s *crdSource) getReleases() []catalog.Release {
	if s.userSchemas == nil {
		return catalog.Releases
	}
	return []catalog.Release{{
		GetRawSchema: func(k *kind.Kind) jsonvalue.Map { return s.userSchemas[k].GetRawSchema() },
		GetSchema:    func(k *kind.Kind) *crd.Schema { return s.userSchemas[k] },
	}}
}

func loadCRDs(ctx context.Context, options Options) (*crdSource, error) {
	if options.CRDs == "" {
		return &crdSource{}, nil
	}
	source := &crdSource{userSchemas: crd.Set{}, otherKinds: map[string]bool{}}
	var mutex sync.Mutex
	reader := documentReader{
		stdin:       options.Stdin,
		isCandidate: mayContainCRD,
		visitDocument: func(d *document) {
			mutex.Lock()
			defer mutex.Unlock()
			for rootPath, content := range manifest.ExpandLists(d.Value) {
				if err := source.addCRD(content); err != nil {
					d.addError(rootPath, err.Error())
				}
			}
		},
	}
	invalidDocuments, _, err := reader.readDocuments(ctx, []string{options.CRDs})
	if err != nil {
		return nil, err
	}
	if len(invalidDocuments) > 0 {
		failure := invalidDocuments[0].locateFindings()[0]
		return nil, fmt.Errorf("%s:%d: %s", failure.Position.File, failure.Position.Line, failure.Message)
	}
	if len(source.userSchemas) == 0 {
		return nil, fmt.Errorf("%s has no CRD of %s in %s",
			getDisplayName(options.CRDs), formatKindNames(), kind.GroupVersion)
	}
	return source, nil
}

func mayContainCRD(text []byte) bool {
	if hasNULByte(text) {
		return true
	}
	return bytes.Contains(text, []byte(crdKind)) && containsKeyword(text)
}

// addCRD records the CRD in content. It ignores a manifest that is not a CRD of kind.GroupVersion.
func (s *crdSource) addCRD(content jsonvalue.Map) error {
	rawSchema := crd.FindSchemaInCRD(content)
	if rawSchema == nil {
		return nil
	}
	for _, k := range kind.All {
		if jsonvalue.Get[string](content, "metadata", "name") == k.GetCRDName() {
			return s.addSchema(k, rawSchema)
		}
	}
	if jsonvalue.Get[string](content, "spec", "group") == kind.GroupVersion.Group {
		s.otherKinds[jsonvalue.Get[string](content, "spec", "names", "kind")] = true
	}
	return nil
}

func (s *crdSource) addSchema(k *kind.Kind, rawSchema jsonvalue.Map) error {
	schema, err := crd.New(k, rawSchema)
	if err != nil {
		return err
	}
	existing := s.userSchemas[k]
	if existing != nil && !existing.IsEquivalentTo(schema) {
		return fmt.Errorf("--crds has two different CRDs named %s. Pass the CRDs of one release", k.GetCRDName())
	}
	s.userSchemas[k] = schema
	return nil
}
