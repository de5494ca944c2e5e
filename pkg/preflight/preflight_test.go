package preflight

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/finding"
	"kubectl-bridge/pkg/kube"
)

func TestCheckCRD(t *testing.T) {
	for _, test := range []struct {
		report   KindReport
		expected finding.Result
	}{
		{KindReport{Kind: "GitLabCore"}, finding.Failure},
		{KindReport{Kind: "Siphon"}, finding.Warning},
		{KindReport{Served: true, SchemaSource: schemaUnpublished}, finding.Warning},
		{KindReport{Served: true, SchemaSource: schemaBuiltIn}, finding.OK},
		{KindReport{Served: true, SchemaSource: schemaFromCluster}, finding.OK},
	} {
		if actual := checkCRD(test.report).Result; actual != test.expected {
			t.Errorf("%+v: got %s", test, actual)
		}
	}
}

func TestCheckPermissionsFindsMissingRoles(t *testing.T) {
	for deniedKey, expected := range map[string]missingRoles{
		"gitlabs": {editor: true}, "pods": {diagnosis: true}, "secrets": {},
	} {
		permissions := Permissions{}
		for _, entry := range allPermissions {
			permissions[entry.key] = map[string]bool{}
			for _, verb := range entry.verbs {
				permissions[entry.key][verb] = entry.key != deniedKey
			}
		}
		if _, actual := checkPermissions(nil, permissions); actual != expected {
			t.Errorf("%s denied: got %+v, expected %+v", deniedKey, actual, expected)
		}
	}
}

func TestRoleManifestBindsOnlyAKnownUser(t *testing.T) {
	for _, user := range []*kube.User{nil, {Name: "jane"}} {
		manifest, err := editorRole.buildManifest("team", user)
		if err != nil || strings.Contains(manifest, "RoleBinding") != (user != nil) {
			t.Errorf("user %v: got %q and error %v", user, manifest, err)
		}
	}
}
