package diagnosis

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/problem"
)

// listGroup runs list requests concurrently. It records a forbidden resource instead of failing.
type listGroup struct {
	parallel.Group
	mu                sync.Mutex
	forbiddenMessages []string
}

func (g *listGroup) startList(resource schema.GroupVersionResource, list func() error) {
	g.Go(func() error {
		err := list()
		if !problem.HasType(err, problem.Forbidden) {
			return err
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		g.forbiddenMessages = append(g.forbiddenMessages, "You may not list "+resource.Resource+" in this namespace.")
		return nil
	})
}

// describeForbiddenResources returns one message for each forbidden resource, sorted. Call it after Wait.
func (g *listGroup) describeForbiddenResources() []string {
	return slices.Compact(slices.Sorted(slices.Values(g.forbiddenMessages)))
}
