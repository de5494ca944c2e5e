package catalog_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube/kubetest"
)

// The cluster publishes a schema for instances, serves Siphons without publishing theirs, and lacks Orbits.
const document = `{"components":{"schemas":{"a":{
	"x-kubernetes-group-version-kind":[{"group":"apps.gitlab.com","kind":"GitLabCore"}],
	"properties":{"spec":{"type":"object","properties":{"replicas":{"type":"integer"}}}}}}}}`

func TestCatalogReportsStatesAndCachesSnapshot(t *testing.T) {
	var requestCount atomic.Int32
	schemas := catalog.New(kubetest.NewClient(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "orbits"):
			http.NotFound(w, r)
		case strings.HasSuffix(r.URL.Path, "siphons"):
			_, _ = w.Write([]byte(`{"items":[]}`))
		case requestCount.Add(1) > 1 && r.Header.Get("If-None-Match") == "one":
			w.WriteHeader(http.StatusNotModified)
		default:
			w.Header().Set("ETag", "one")
			_, _ = w.Write([]byte(document))
		}
	}))
	first, err := schemas.GetCurrent(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	states := map[*kind.Kind]catalog.State{
		kind.Instance: catalog.Published, kind.Siphon: catalog.Unpublished, kind.Orbit: catalog.NotServed,
	}
	for k, expected := range states {
		entry := first.Kinds[k]
		if entry.State != expected || entry.IsBuiltIn() != (expected != catalog.Published) {
			t.Errorf("%s: state is %d and IsBuiltIn is %t, expected state %d",
				k.Name, entry.State, entry.IsBuiltIn(), expected)
		}
	}
	if second, _ := schemas.GetCurrent(t.Context()); second != first || requestCount.Load() != 1 {
		t.Errorf("GetCurrent: request count is %d, expected 1 and the cached snapshot", requestCount.Load())
	}
	if refreshed, _ := schemas.RefreshSnapshot(t.Context()); refreshed != first || requestCount.Load() != 2 {
		t.Errorf("Refresh: request count is %d, expected 2 and the same snapshot", requestCount.Load())
	}
}
