package apply

import (
	"fmt"
	"strings"
	"testing"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/model/modeltest"
	"kubectl-bridge/pkg/problem"
)

func TestPlanOrdersWrites(t *testing.T) {
	unlinked := modeltest.BuildObject(t, kind.Instance, "main", `domain: a.io`)
	linked := modeltest.BuildObject(t, kind.Instance, "main", `domain: a.io, orbitRef: {name: main-orbit}`)
	siphon := modeltest.BuildObject(t, kind.Siphon, "main-siphon", siphonFields+`, gitlabRef: {name: main}`)
	second := modeltest.BuildObject(t, kind.Siphon, "second", siphonFields+`, gitlabRef: {name: main}`)
	orbit := modeltest.BuildObject(
		t,
		kind.Orbit,
		"main-orbit",
		orbitFields+`, gitlabRef: {name: main}, siphonRef: {name: main-siphon}`,
	)
	const (
		unchanged = `gitlab: {name: main, generation: 1, domain: a.io}`
		addons    = `, siphon: {` + siphonFields + `}, orbit: {` + orbitFields + `}`
	)
	instanceOnly := []*model.Object{unlinked}
	withSiphon := []*model.Object{unlinked, siphon}
	withTwoSiphons := []*model.Object{unlinked, siphon, second}
	complete := []*model.Object{linked, siphon, orbit}

	for name, test := range map[string]struct {
		stored          []*model.Object
		draft, expected string
	}{
		"all new": {
			nil, `gitlab: {name: main}` + addons, "saved main, saved main-siphon, saved main-orbit, connected main-orbit",
		},
		"a create sent again": {
			withSiphon, `gitlab: {name: main, domain: a.io}` + addons,
			"saved main-orbit, connected main-orbit",
		},
		"only the link is missing": {
			[]*model.Object{unlinked, siphon, orbit}, unchanged + addons, "connected main-orbit",
		},
		"nothing is missing": {
			complete, unchanged + addons, "",
		},
		"a replace sent again": {
			instanceOnly, `gitlab: {name: main, generation: 7, domain: a.io}`, "",
		},
		"a changed label": {
			instanceOnly, `gitlab: {name: main, generation: 1, domain: a.io, labels: {a: b}}`, "saved main",
		},
		"dependents go first": {
			complete, unchanged + `, siphon: null, orbit: null`,
			"deleted main-orbit, disconnected main-orbit, deleted main-siphon",
		},
		"a deletion sent again": {
			instanceOnly, unchanged + `, siphon: null, orbit: null`, "",
		},
		"one of two, by uid": {
			withTwoSiphons, unchanged + `, siphon: null, uids: {siphon: second}`, "deleted second",
		},
		"one that is gone": {
			withSiphon, unchanged + `, siphon: null, uids: {siphon: gone}`, "",
		},

		"one of two, without a uid": {
			withTwoSiphons, unchanged + `, siphon: null`, "invalid",
		},
		"a Siphon in use": {
			complete, unchanged + `, siphon: null`, "in-use",
		},
		"an Orbit alone": {
			instanceOnly, unchanged + `, orbit: {` + orbitFields + `}`, "prerequisite",
		},
		"an old generation": {
			instanceOnly, `gitlab: {name: main, generation: 7, domain: b.io}`, "conflict",
		},
		"another uid": {
			instanceOnly, `gitlab: {name: main, generation: 1, uid: old, domain: a.io}`, "replaced",
		},
		"an unknown field": {
			instanceOnly, `gitlab: {name: main, generation: 1, domain: a.io, domian: x}`, "invalid",
		},
	} {
		t.Run(name, func(t *testing.T) {
			request, err := api.ParseApplyRequest("team", jsonvaluetest.ParseMap(t, test.draft))
			if err != nil {
				t.Fatal(err)
			}
			plan := new(Applier).newPlan(modeltest.BuildInstallation(test.stored...))
			plan.skipsUnchanged = true
			plan.addDraft(request)

			var steps []string
			for _, step := range plan.steps {
				steps = append(steps, fmt.Sprint(step.verb.pastParticiple, " ", step.part.Name))
			}
			actual := strings.Join(steps, ", ")
			if rejection := problem.FromError(plan.findFirstError()); rejection != nil {
				actual = rejection.Type.Name
			}
			if actual != test.expected {
				t.Errorf("got %q (%v), expected %q", actual, plan.findFirstError(), test.expected)
			}
		})
	}
}
