package chart

import (
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"kubectl-bridge/pkg/jsonvalue"
)

func TestFindPinnedImages(t *testing.T) {
	for values, expected := range map[string]string{
		`{global: {gitlabVersion: 19.3.0}}`:                         "global.gitlabVersion",
		`{global: {gitlabVersion: 19.3}}`:                           "global.gitlabVersion",
		`{global: {gitlabVersion: null, image: {tag: ""}}}`:         "",
		`{global: {kubectl: {image: {tag: v1}}, image: {tag: v1}}}`: "global.kubectl.image.tag global.image.tag",

		`{gitlab: {webservice: {image: {tag: a}, workhorse: {tag: b}}}}`: "gitlab.webservice.workhorse.tag " +
			"gitlab.webservice.image.tag",
		`{gitlab: {gitaly: {image: {repository: mirror/gitaly}}}}`:          "",
		`{gitlab: {gitaly: {enabled: false, image: {tag: v1}}}}`:            "",
		`{gitlab: {kas: {image: {tag: v1}}}, global: {kas: {enabled: no}}}`: "",
		`{registry: {image: {tag: v4}}, gitlab-runner: {image: {tag: a}}}`:  "registry.image.tag",
		`{gitlab: [image], global: 1}`:                                      "",
	} {
		var spec jsonvalue.Map
		if err := yaml.Unmarshal([]byte("chart: {values: "+values+"}"), &spec); err != nil {
			t.Fatal(err)
		}
		var paths []string
		for _, pinned := range FindPinnedImages(spec) {
			paths = append(paths, pinned.Path[len(ValuesPath):].String())
		}
		if actual := strings.Join(paths, " "); actual != expected {
			t.Errorf("%s: pinned paths are %q, expected %q", values, actual, expected)
		}
	}
}
