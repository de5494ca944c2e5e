package api_test

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/model"
	"kubectl-bridge/pkg/problem"
)

// formatLocations returns the location of each field error in err, separated by spaces.
func formatLocations(err error) string {
	if err == nil {
		return ""
	}
	var locations []string
	for _, fieldError := range problem.FromError(err).Errors {
		locations = append(locations, fieldError.FormatLocation())
	}
	return strings.Join(locations, " ")
}

func TestParseObjectRequestLocatesErrors(t *testing.T) {
	for body, expected := range map[string]string{
		`generation: 1`:                   "",
		`name: other`:                     "body.name",
		`generation: "1"`:                 "body.generation",
		`generation: -1`:                  "body.generation",
		`namespace: other`:                "body.namespace",
		`labels: {tier: 1}`:               "body.labels.tier",
		`labels: {"x://u:secret@h": "a"}`: "body.labels.<hidden-by-bridge>",
		`kind: GitLabCore, spec: {}`:      "body",
	} {
		urlRef := model.NewObjectRef(kind.Instance, "team", "main")
		actual := formatLocations(api.ParseObjectRequest(urlRef, jsonvaluetest.ParseMap(t, body)).Err)
		if actual != expected {
			t.Errorf("%s: got errors at %q, expected %q", body, actual, expected)
		}
	}
}

func TestParseApplyRequestLocatesTopLevelErrors(t *testing.T) {
	for body, expected := range map[string]string{
		`gitlab: {}, siphon: null, uids: {siphon: a}`: "",
		`siphon: {}`:                    "body.gitlab",
		`gitlab: {}, sihpon: {}`:        "body.sihpon",
		`gitlab: {}, uids: {gitlab: a}`: "body.uids.gitlab",
		`gitlab: {}, siphon: {}, preconditions: {siphon: {}}`:             "body.preconditions.siphon",
		`gitlab: {}, siphon: null, preconditions: {siphon: {a: 1}}`:       "body.preconditions.siphon.a",
		`gitlab: {}, orbit: {generation: 1}, restore: {orbit: {name: a}}`: "body.restore.orbit",
	} {
		_, err := api.ParseApplyRequest("team", jsonvaluetest.ParseMap(t, body))
		if actual := formatLocations(err); actual != expected {
			t.Errorf("%s: got errors at %q, expected %q", body, actual, expected)
		}
	}
}

func TestParseNamespaceRequestLocatesErrors(t *testing.T) {
	for body, expected := range map[string]string{
		`name: team`: "", `name: 1`: "body.name", `name: kube-a`: "body.name", `name: a.b`: "body.name",
		`name: team, labels: {}`: "body.labels",
	} {
		_, err := api.ParseNamespaceRequest(jsonvaluetest.ParseMap(t, body))
		if actual := formatLocations(err); actual != expected {
			t.Errorf("%s: got errors at %q, expected %q", body, actual, expected)
		}
	}
}
