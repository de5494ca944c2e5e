package chart_test

import (
	"testing"

	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
)

func TestBuildURL(t *testing.T) {
	for spec, expected := range map[string]string{
		`domain: a.io`:       "https://gitlab.a.io",
		`hostname: git.a.io`: "https://git.a.io",
		`hostname: git.a.io, chart: {values: {global: {hosts: {domain: b.io}}}}`:          "https://git.a.io",
		`domain: a.io, chart: {values: {global: {hosts: {domain: b.io, https: false}}}}`:  "http://gitlab.b.io",
		`domain: a.io, chart: {values: {global: {hosts: {hostSuffix: test}}}}`:            "https://gitlab-test.a.io",
		`domain: a.io, chart: {values: {global: {hosts: {gitlab: {name: "a.io@b.io"}}}}}`: "",
	} {
		if actual := chart.BuildURL(jsonvaluetest.ParseMap(t, spec)); actual != expected {
			t.Errorf("%s: URL is %q, expected %q", spec, actual, expected)
		}
	}
}
