package lint_test

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"kubectl-bridge/pkg/lint"
)

const (
	sopsValue    = "'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]'"
	sopsMetadata = "sops: {version: 3.9.0}\n"
)

var validInstance = formatManifest("GitLabCore", "valid", "")

func formatHeader(apiVersion, kind string) string {
	return "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata: {name: a}\n"
}

func encodeUTF16(t *testing.T, order unicode.Endianness, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestUnrecognizedManifestIsAnError(t *testing.T) {
	const malformedList = "kubectl does not read"
	const wrongVersion = "apiVersion: must be apps.gitlab.com/v2alpha1"
	item := formatManifest("GitLabCore", "a", "")
	for name, test := range map[string]struct{ text, expectedFinding string }{
		"UTF-16LE":              {encodeUTF16(t, unicode.LittleEndian, item), "not UTF-8"},
		"UTF-16BE":              {encodeUTF16(t, unicode.BigEndian, item), "not UTF-8"},
		"an unknown kind":       {formatHeader("apps.gitlab.com/v2alpha1", "GitLabInstance"), "not a known kind of"},
		"also a wrong group":    {formatHeader("gitlab.com/v2alpha1", "GitLabInstance"), "not a known kind of"},
		"a kind that is a list": {formatHeader("apps.gitlab.com/v2alpha1", "[Siphon]"), "not a known kind of"},
		"a group without apps":  {formatHeader("gitlab.com/v2alpha1", "Siphon"), wrongVersion},
		"another domain":        {formatHeader("apps.gitlab.io/v1", "Orbit"), wrongVersion},
		"a typo in v1beta1":     {formatHeader("apps.gitlab.com/v1beta1", "Syphon"), `The nearest is "Siphon"`},
		"a kind in lower case":  {formatHeader("v1", "gitlabcore"), `The nearest is "GitLabCore"`},
		"items without a kind":  {"items:\n- " + item, malformedList},
		"items of another kind": {"kind: Lsit\nitems:\n- " + item, malformedList},
		"items that are a map":  {"kind: List\nitems: " + item, malformedList},
		"a misspelled items":    {"kind: GitLabCoreList\nitem:\n- " + item, malformedList},
		"a list in a List":      {"kind: List\nitems:\n- " + item + "- - " + item, malformedList},
		"encrypted values":      {formatHeader("apps.gitlab.com/v2alpha1", "GitLabCore") + sopsMetadata, "is encrypted"},
	} {
		t.Run(name, func(t *testing.T) {
			writeFiles(t, map[string]string{"valid.yaml": validInstance, "other.yaml": test.text})
			report := runValidate(t, lint.Options{Paths: []string{"."}})
			assertFindings(t, report, test.expectedFinding)
			if report.OK || report.Skipped.DocumentCount != 0 {
				t.Errorf("ok is %t and skipped is %+v, expected false and none", report.OK, report.Skipped)
			}
		})
	}
}

func TestUnrelatedDocumentIsCounted(t *testing.T) {
	for name, test := range map[string]struct {
		text          string
		documentCount int
	}{
		"no document":         {"# Orbit\n---\n--- # a\n\n...\n", 0},
		"two kinds":           {"kind: Pod\n---\n---\nkind: Service\n", 2},
		"a template":          {"{{ if .Values.orbit }}\nkind: Pod\n{{ end }}\n", 1},
		"the v1beta1 kind":    {formatHeader("apps.gitlab.com/v1beta1", "GitLab"), 1},
		"a Runner":            {formatHeader("apps.gitlab.com/v1beta2", "Runner"), 1},
		"another Orbit":       {formatHeader("space.example.com/v2alpha1", "Orbit"), 1},
		"a List's items":      {"kind: List\nitems:\n- {kind: Pod}\n- {kind: Pod}\n- " + validInstance, 2},
		"Helm values":         {"extraObjects:\n- " + validInstance, 1},
		"an encrypted Secret": {"kind: Secret\ndata: {a: " + sopsValue + "}\n" + sopsMetadata, 1},
	} {
		t.Run(name, func(t *testing.T) {
			writeFiles(t, map[string]string{"valid.yaml": validInstance, "other.yaml": test.text, "notes.txt": ""})
			report := runValidate(t, lint.Options{Paths: []string{"."}})
			expected := lint.Skipped{DocumentCount: test.documentCount, FileCount: 1}
			if !report.OK || !reflect.DeepEqual(report.Skipped, expected) {
				t.Errorf("report is %+v, expected ok and skipped %+v", report, expected)
			}
		})
	}
}

func TestEncryptedFileIsAnErrorOnlyIfExplicit(t *testing.T) {
	for name, text := range map[string]string{
		"SOPS":           formatHeader(sopsValue, sopsValue) + sopsMetadata,
		"SOPS as binary": "data: " + sopsValue + "\n" + sopsMetadata,
		"git-crypt":      "\x00GITCRYPT\x00\xff\n---\x00",
		"Ansible Vault":  "$ANSIBLE_VAULT;1.1;AES256\n6162\n",
		"age":            "-----BEGIN AGE ENCRYPTED FILE-----\nYQ==\n-----END AGE ENCRYPTED FILE-----\n",
	} {
		t.Run(name, func(t *testing.T) {
			writeFiles(t, map[string]string{"valid.yaml": validInstance, "other.yaml": text})
			assertFindings(t, runValidate(t, lint.Options{Paths: []string{".", "other.yaml"}}), "is encrypted")

			report := runValidate(t, lint.Options{Paths: []string{"."}})
			expected := lint.Skipped{
				DocumentCount: 1, Unreadable: []lint.UnreadableFile{{File: "other.yaml", Reason: "is encrypted"}},
			}
			if !report.OK || !reflect.DeepEqual(report.Skipped, expected) {
				t.Errorf("report is %+v, expected ok and skipped %+v", report, expected)
			}
		})
	}
}

func TestEmptyInputIsAnErrorIfExplicit(t *testing.T) {
	for _, text := range []string{"", "\n", "\ufeff", "---\n# Source: a\n---\n"} {
		writeFiles(t, map[string]string{"valid.yaml": validInstance, "empty.yaml": text})
		for path, expected := range map[string]string{"-": "<stdin>: it is empty", "empty.yaml": "empty.yaml: it is empty"} {
			options := lint.Options{Paths: []string{"valid.yaml", path}, Stdin: strings.NewReader(text)}
			_, err := lint.ValidateFiles(t.Context(), options)
			if err == nil || !strings.Contains(err.Error(), expected) {
				t.Errorf("%q in %s: error is %v, expected %q", text, path, err, expected)
			}
		}
	}
}

func TestKindFromUserCRDsIsSkipped(t *testing.T) {
	formatCRD := func(plural, kind string) string {
		return "---\nkind: CustomResourceDefinition\nmetadata: {name: " + plural + ".apps.gitlab.com}\n" +
			"spec: {group: apps.gitlab.com, names: {kind: " + kind + "}, " +
			"versions: [{name: v2alpha1, schema: {openAPIV3Schema: {type: object}}}]}\n"
	}
	writeFiles(t, map[string]string{
		"crds.yaml": formatCRD("gitlabcores", "GitLabCore") + formatCRD("backups", "Backup"),
		"a.yaml":    validInstance + "---\n" + formatManifest("Backup", "a", ""),
	})
	report := runValidate(t, lint.Options{Paths: []string{"a.yaml"}, CRDs: "crds.yaml"})
	if !report.OK || report.ValidatedCount != 1 || report.Skipped.DocumentCount != 1 {
		t.Errorf("report is %+v, expected ok with 1 validated and 1 skipped", report)
	}
}
