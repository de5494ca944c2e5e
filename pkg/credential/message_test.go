package credential_test

import (
	"strings"
	"testing"

	"kubectl-bridge/pkg/credential"
)

// In each message, «» encloses a password that the redactor does not know, such as one from valuesFrom.
func TestUnknownPasswordsInMessages(t *testing.T) {
	for _, message := range []string{
		"cannot parse password: «Zq7hunter2!» in line 3", "bad value for smtp.password: «swordfish»",
		"values:\n  password: «correct horse»\n  user: bob", "near password: '«it''s Zq7»' in line 3",
		`got {"password": "«Zq7 hunter2»", "user": "bob"}`, `got {\"password\": \"«Zq7»\"}`,
		`{"password":«918273»}`,
		"wrong type for map[password:«Zq7hunter2!»]", "map[host:db password:«correct horse» user:bob]",
		"map[smtp:map[password:«1234»]] is invalid", "map[name:DB_PASSWORD value:«swordfish»]",
		"map[passwords:[«one two»]]", "{User:bob Password:«swordfish» Port:25}", `Config{Password:"«Zq7»"}`,
		"near password: «secret» in line 3", "near password: map[key:a]", `db-password: secret "db" not found`,
		"map[password:«expired»]", "passwords:\n- «swordfish»\n", "dial «ghp_Zq7hunter2abc»@github.com",
		"proxy bob:«Zq7»@proxy:3128 refused", "exec redis-cli -a «swordfish» ping",
		"run --password «swordfish» failed",

		"token: expired", "invalid password: too short", "spec.password: Required value", "token: Invalid value: 3",
		"map[password:map[key:password secret:pg]]", "map[password:<nil>]", "dial tcp token:8080: timeout",
		`MountVolume.SetUp failed for volume "init-token" : secret "db" not found`, `get secret: Secret "db" not found`,
		`secret "db-password": Gone`, "pull registry.example.com/token:v1", "password: authentication failed",
		"redis.password:\n    Chart 10 moved this setting", "the flag --password is required",
		"failed to fetch oauth token: unexpected status 401", "map[email:bob@example.com]",
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(message)
		expected := message
		if before, rest, found := strings.Cut(message, "«"); found {
			_, after, _ := strings.Cut(rest, "»")
			expected = before + credential.MaskText + after
		}
		if got := (credential.Redactor{}).RedactText(text); got != expected {
			t.Errorf("got %q; expected %q", got, expected)
		}
	}
}

func TestKnownPasswordsWithEscapedQuotes(t *testing.T) {
	for _, testCase := range []struct{ password, escaped string }{
		{`it's-Zq7`, `it''s-Zq7`}, {`say"Zq7`, `say""Zq7`}, {`a'b"Zq7`, `a''b\"Zq7`}, {`it's-Zq7`, `it'\''s-Zq7`},
		{`it's-Zq7`, `it'"'"'s-Zq7`}, {`it's<Zq7`, `it&#39;s&lt;Zq7`}, {`it''s-Zq7`, `it's-Zq7`},
	} {
		got := credential.NewRedactor([]string{testCase.password}).RedactText("near " + testCase.escaped + " in line 3")
		if expected := "near " + credential.MaskText + " in line 3"; got != expected {
			t.Errorf("got %q; expected %q", got, expected)
		}
	}
}
