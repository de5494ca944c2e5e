package fakeoperator

import (
	"context"

	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// release is a release of the Operator.
type release int

const (
	// middleRelease has the CRDs in crds/middle.
	middleRelease release = iota
	// earlierRelease has the version in spec.chart.version.
	earlierRelease
	// latestRelease uses GitLab version numbers, and has the chart version in chartVersion.
	latestRelease
)

// detectRelease infers the release from the GitLabCore CRD. Tests replace that CRD, so each pass reads it again.
func (o *Operator) detectRelease(ctx context.Context) (release, error) {
	crds := o.dynamic.Resource(apiextensionsv1.SchemeGroupVersion.WithResource("customresourcedefinitions"))
	crd, err := crds.Get(ctx, Instances.GroupResource().String(), metav1.GetOptions{})
	if err != nil {
		return middleRelease, client.IgnoreNotFound(err)
	}
	for _, version := range getMapList(crd.Object, "spec.versions") {
		spec := getMap(version, "schema.openAPIV3Schema.properties.spec.properties")
		if getField(spec, "version.properties.chartVersion") != nil {
			return latestRelease, nil
		}
		if getField(spec, "chart.properties.version") != nil {
			return earlierRelease, nil
		}
	}
	return middleRelease, nil
}

// formatVersion returns the version that the release reports in a status for chartVersion.
func (r release) formatVersion(chartVersion string) string {
	if r == latestRelease {
		return getGitLabVersion(chartVersion)
	}
	return chartVersion
}
