package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/lint"
)

// databaseFields configures the databases without which every instance gets two warnings. They are on localhost, which
// is never reported as shared.
const databaseFields = "postgresql: {host: localhost, passwordSecretRef: {name: a, key: b}}, " +
	"redis: {host: localhost, passwordSecretRef: {name: a, key: b}}, "

// listFindings returns "file:line result code path" for each finding that isIncluded accepts.
func listFindings(report *lint.Report, isIncluded func(finding.Finding) bool) []string {
	var summaries []string
	for _, f := range report.Findings {
		if isIncluded(f) {
			summary := fmt.Sprintf("%s:%d %s %s %s", f.Position.File, f.Position.Line, f.Result, f.Code, f.Path)
			summaries = append(summaries, strings.Join(strings.Fields(summary), " "))
		}
	}
	return summaries
}

func TestMetadataIsValidated(t *testing.T) {
	for metadata, expected := range map[string]string{
		"main, namespace: team, labels: {a: null}": "",

		"null":                             "metadata.name: is required",
		"7":                                "metadata.name: must be a string",
		"Main":                             "metadata.name: must",
		"a.b":                              "metadata.name: must not have a dot",
		"main, namespace: a.b":             "metadata.namespace: must",
		"main, labels: {a: 'b c'}":         "metadata.labels.a: ",
		"main, labels: [a]":                "metadata.labels: has a value of the wrong type",
		"main, annotations: {a: 1}":        "metadata.annotations: has a value of the wrong type",
		"main, finalizers: ['a b']":        "metadata.finalizers: is not valid",
		"main, ownerReferences: [{a: b}]":  "metadata.ownerReferences: is not valid",
		"main, annotation: {example: one}": "metadata.annotation: is not a known field",
	} {
		t.Run(metadata, func(t *testing.T) {
			stdin := strings.NewReader(formatManifest("GitLabCore", metadata, ""))
			assertFindings(t, runValidate(t, lint.Options{Paths: []string{"-"}, Stdin: stdin}), expected)
		})
	}
}

func TestFindingsHavePositionsAndManifestPaths(t *testing.T) {
	text := "kind: Pod\n---\nkind: List\nitems:\n" +
		"- " + formatManifest("GitLabCore", "first", databaseFields) +
		"- " + formatManifest("GitLabCore", "1st", databaseFields+"\n  editon: ce,\n  chart: {values: {tag: 1.10}}") +
		"---\nkind: GitLabCore\nspec: @\n"
	writeFiles(t, map[string]string{"a.yaml": text})
	report := runValidate(t, lint.Options{Paths: []string{"a.yaml"}})
	actual := listFindings(report, func(finding.Finding) bool { return true })
	expected := []string{
		"a.yaml:6 warning name metadata.name",
		"a.yaml:7 failure spec.editon",
		"a.yaml:8 warning yaml spec.chart.values.tag",
		"a.yaml:11 failure",
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("findings are %q, expected %q", actual, expected)
	}
}

func TestObjectsAreComparedWithEachOther(t *testing.T) {
	instance := formatInstance("")
	namespacedInstance := formatManifest("GitLabCore", "main, namespace: team", "")
	// formatAddon omits required fields, whose errors the test ignores.
	formatAddon := func(kind, metadata, instanceName, spec string) string {
		return formatManifest(kind, metadata, "gitlabRef: {name: "+instanceName+"}, version: {version: 1.0.0}, "+spec)
	}
	siphon := formatAddon("Siphon", "cdc", "main", "")
	orbit := formatAddon("Orbit", "graph", "main", "siphonRef: {name: cdc}")
	for name, test := range map[string]struct {
		files    map[string]string
		expected []string
	}{
		"resolved reference": {files: map[string]string{"a.yaml": instance, "b.yaml": siphon}},
		"no instance in the input": {
			files:    map[string]string{"b.yaml": siphon},
			expected: []string{"b.yaml:1 warning link spec.gitlabRef.name"},
		},
		"only another instance in the input": {
			files:    map[string]string{"a.yaml": validInstance, "b.yaml": siphon},
			expected: []string{"b.yaml:1 failure spec.gitlabRef.name"},
		},
		"another directory without a namespace": {
			files:    map[string]string{"other/a.yaml": instance, "b.yaml": siphon},
			expected: []string{"b.yaml:1 warning link spec.gitlabRef.name"},
		},
		"another directory in the same namespace": {files: map[string]string{
			"other/a.yaml": namespacedInstance, "b.yaml": formatAddon("Siphon", "cdc, namespace: team", "main", ""),
		}},
		"Siphon of another instance": {
			files: map[string]string{
				"a.yaml": formatInstance("orbitRef: {name: graph}") + "---\n" + validInstance,
				"b.yaml": formatAddon("Siphon", "cdc", "valid", ""),
				"c.yaml": orbit,
			},
			expected: []string{"c.yaml:1 failure spec.siphonRef.name"},
		},
		"instance without orbitRef": {
			files:    map[string]string{"a.yaml": instance, "b.yaml": siphon, "c.yaml": orbit},
			expected: []string{"a.yaml:1 warning link spec.orbitRef"},
		},
		"duplicate name": {
			files:    map[string]string{"a.yaml": instance, "b.yaml": instance},
			expected: []string{"b.yaml:1 warning duplicate metadata.name"},
		},
		"same name in another directory": {files: map[string]string{"a.yaml": instance, "other/a.yaml": instance}},
		"second Siphon": {
			files:    map[string]string{"a.yaml": instance, "b.yaml": siphon, "c.yaml": formatAddon("Siphon", "b", "main", "")},
			expected: []string{"c.yaml:1 warning duplicate spec.gitlabRef.name"},
		},
		"shared domain": {
			files: map[string]string{
				"a.yaml": formatInstance("domain: a.io"), "b.yaml": formatManifest("GitLabCore", "other", "domain: a.io"),
			},
			expected: []string{"a.yaml:1 warning shared-domain spec.domain", "b.yaml:1 warning shared-domain spec.domain"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			writeFiles(t, test.files)
			actual := listFindings(runValidate(t, lint.Options{Paths: []string{"."}}), func(f finding.Finding) bool {
				return slices.Contains([]string{"link", "duplicate", "shared-domain"}, f.Code) ||
					strings.HasSuffix(f.Path.String(), "Ref.name")
			})
			if !slices.Equal(actual, test.expected) {
				t.Errorf("findings are %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestStrictFailsOnWarnings(t *testing.T) {
	for _, test := range []struct {
		spec                   string
		isStrict, isOKExpected bool
	}{
		{spec: databaseFields, isStrict: true, isOKExpected: true},
		{spec: "", isStrict: false, isOKExpected: true},
		{spec: "", isStrict: true, isOKExpected: false},
		{spec: databaseFields + "editon: ce", isStrict: false, isOKExpected: false},
	} {
		stdin := strings.NewReader(formatInstance(test.spec))
		report := runValidate(t, lint.Options{Paths: []string{"-"}, Stdin: stdin, Strict: test.isStrict})
		if report.OK != test.isOKExpected {
			t.Errorf("%+v: OK is %t with the findings %v", test, report.OK, report.Findings)
		}
	}
}

func TestFindingsContainNoCredential(t *testing.T) {
	const password = "s3cr3t-Passw0rd"
	const url = "'postgres://user:" + password + "@db'"
	text := formatManifest("GitLabCore", url+", annotations: {database: "+url+"}", "chart: {values: {url: "+url+"}}") +
		"---\n" + formatManifest("Siphon", "cdc", "gitlabRef: {name: main}, "+url+": 1")
	report := runValidate(t, lint.Options{Paths: []string{"-"}, Stdin: strings.NewReader(text)})
	assertFindings(t, report, "spec.chart.values.url: ")
	if !slices.ContainsFunc(report.Findings, func(f finding.Finding) bool { return f.Code == "credential" }) {
		t.Errorf("findings are %v, expected a warning for the annotation", report.Findings)
	}
	if formatted := fmt.Sprint(report.Findings); strings.Contains(formatted, password) {
		t.Errorf("findings contain the password: %s", formatted)
	}
}

func TestInvalidOptionsAreAnError(t *testing.T) {
	writeFiles(t, map[string]string{"valid.yaml": validInstance, "pod.yaml": "kind: Pod\n"})
	for expected, options := range map[string]lint.Options{
		"either the manifests or the CRDs":            {Paths: []string{"-"}, CRDs: "-"},
		"pod.yaml has no GitLabCore, Siphon or Orbit": {Paths: []string{"pod.yaml"}},
		"pod.yaml has no CRD":                         {Paths: []string{"valid.yaml"}, CRDs: "pod.yaml"},
		"missing.yaml":                                {Paths: []string{"missing.yaml"}},
	} {
		_, err := lint.ValidateFiles(t.Context(), options)
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%+v: error is %v, expected %q", options, err, expected)
		}
	}
}
