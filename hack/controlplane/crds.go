package controlplane

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// ReadCRDs reads the CRDs at path, a directory or a file, so that the caller can modify them before ApplyCRDs.
func ReadCRDs(path string) ([]*apiextensionsv1.CustomResourceDefinition, error) {
	options := envtest.CRDInstallOptions{Paths: []string{path}, ErrorIfPathMissing: true}
	if err := envtest.ReadCRDFiles(&options); err != nil {
		return nil, err
	}
	if len(options.CRDs) == 0 {
		return nil, fmt.Errorf("%s contains no CRD", path)
	}
	return options.CRDs, nil
}

// InstallCRDs applies the CRDs at path, a directory or a file.
func (p *Plane) InstallCRDs(path string) error {
	crds, err := ReadCRDs(path)
	if err != nil {
		return err
	}
	return p.ApplyCRDs(crds...)
}

// ApplyCRDs creates or replaces crds, and waits until their kinds are served and published in OpenAPI. An update of an
// existing CRD may take effect shortly after it returns.
func (p *Plane) ApplyCRDs(crds ...*apiextensionsv1.CustomResourceDefinition) error {
	options := envtest.CRDInstallOptions{MaxTime: waitTimeout}
	for _, crd := range crds {
		options.CRDs = append(options.CRDs, crd.DeepCopy())
	}
	if _, err := envtest.InstallCRDs(p.Admin.Config, options); err != nil {
		return err
	}
	for _, crd := range crds {
		isPublished := func(ctx context.Context) (bool, error) { return p.isCRDPublished(ctx, crd) }
		if err := waitUntil(isPublished); err != nil {
			return fmt.Errorf("waiting for the schema of %s: %w", crd.Name, err)
		}
	}
	return nil
}

func (p *Plane) isCRDPublished(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) (bool, error) {
	group := "/apis/" + crd.Spec.Group + "/" + crd.Spec.Versions[0].Name
	body, err := p.Client.Discovery().RESTClient().Get().AbsPath("/openapi/v3", group).DoRaw(ctx)
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	var document struct {
		Paths map[string]json.RawMessage `json:"paths"`
	}
	err = json.Unmarshal(body, &document)
	return document.Paths[group+"/"+crd.Spec.Names.Plural] != nil, err
}

// RemoveCRD deletes the CRD with name, such as orbits.apps.gitlab.com, and waits until the deletion completes.
func (p *Plane) RemoveCRD(name string) error {
	crds := p.Dynamic.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	if err := crds.Delete(context.Background(), name, metav1.DeleteOptions{}); err != nil {
		return err
	}
	return waitUntil(func(ctx context.Context) (bool, error) {
		_, err := crds.Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return true, nil
		}
		return false, err
	})
}

func waitUntil(condition wait.ConditionWithContextFunc) error {
	return wait.PollUntilContextTimeout(context.Background(), 20*time.Millisecond, waitTimeout, true, condition)
}
