package store

import (
	"fmt"
	"strings"
	"testing"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/model/modeltest"
)

func TestCacheEvictsOldestObjectsAboveLimit(t *testing.T) {
	const limit, objectSize = 1 << 20, 10_000
	store := &Store{cache: newObjectCache(limit), passwords: newPasswordHistory()}
	schemas := modeltest.BuildSchemas()
	buildRef := func(index int) model.ObjectRef {
		return model.NewObjectRef(kind.Instance, "team", fmt.Sprint("gitlab-", index))
	}
	for index := range 1000 {
		for range 2 { // The second version must replace the first.
			metadata := jsonvalue.Map{"namespace": "team", "name": buildRef(index).Name}
			spec := jsonvalue.Map{"note": strings.Repeat("x", objectSize)}
			store.AddResource(kind.Instance, kind.Instance.BuildManifest(metadata, spec), schemas)
		}
	}
	if cachedBytes := store.cache.objects.Len() * objectSize; cachedBytes > limit || cachedBytes < limit/2 {
		t.Errorf("cache size is %d bytes, expected between %d and %d", cachedBytes, limit/2, limit)
	}
	if store.GetCached(buildRef(0), schemas) != nil {
		t.Error("the oldest object is cached, expected it to be evicted")
	}
	if store.GetCached(buildRef(999), schemas) == nil {
		t.Error("the newest object is evicted, expected it to be cached")
	}
	if store.GetCached(buildRef(999), modeltest.BuildSchemas()) != nil {
		t.Error("GetCached returned an object that was read under another schema snapshot, expected nil")
	}
}

func TestRemovedPasswordIsRedactedAfterEviction(t *testing.T) {
	store := &Store{cache: newObjectCache(0), passwords: newPasswordHistory()}
	const metadata = `metadata: {namespace: team, name: main, uid: u1}, `
	withPassword := jsonvaluetest.ParseMap(t, metadata+`spec: {chart: {values: {password: Tr0ub4dor}}}`)
	withoutPassword := jsonvaluetest.ParseMap(t, metadata+`status: {phase: "cannot use Tr0ub4dor"}`)
	store.AddResource(kind.Instance, withPassword, nil)
	body := store.AddResource(kind.Instance, withoutPassword, nil).AppendJSON(nil)
	if !strings.Contains(string(body), "cannot use <hidden-by-bridge>") {
		t.Errorf("body is %s, expected the password to be masked in status.phase", body)
	}
}
