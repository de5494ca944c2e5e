package credential_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

func TestRedactTextPreservesOtherText(t *testing.T) {
	for _, testCase := range []struct{ secret, text, expected string }{
		{"10", "version 10.2 refuses the password 10.", "version 10.2 refuses the password MASK."},
		{`a"b<c`, `got "a\"b\u003cc"`, `got "MASK"`},
		{"unrelated", `secret "db-password": not found; token: expired`, `secret "db-password": not found; token: expired`},
		{"gitlab", "pull registry.gitlab.com/gitlab-org/gitlab for prod-gitlab",
			"pull registry.gitlab.com/gitlab-org/gitlab for prod-gitlab"},
		{"gitlab", "git@gitlab, http://gitlab, gitlab:8080, gitlabs", "git@gitlab, http://gitlab, gitlab:8080, gitlabs"},
		{"gitlab", `Invalid value: "gitlab": gitlab is weak (gitlab)`, `Invalid value: "MASK": MASK is weak (MASK)`},
		{"gitlab", `map[pw:gitlab] me:gitlab@db "a\ngitlab" Z2l0bGFi`, `map[pw:MASK] me:MASK@db "a\nMASK" MASK`},
		{"correcthorse", "mysql -pcorrecthorse; app/correcthorse", "mysql -pMASK; app/MASK"},
		{"my-secret-pass", "dial my-secret-pass:5432", "dial MASK:5432"},
		{"839201746352", "839201746352/0", "MASK/0"},
		{secret, "client -p" + secret + ".x", "client -pMASK.x"},
		{strings.Repeat(secret, 30), "got " + strings.Repeat(secret, 30) + "!", "got MASK!"},
		{"unrelated", `unexpected token 'end' in {"password":["pw"]}`, `unexpected token 'end' in {"password":["MASK"]}`},
		{"unrelated", "dial nats://u:pw@host failed", "dial nats://u:MASK@host failed"},
	} {
		got := credential.NewRedactor([]string{testCase.secret}).RedactText(testCase.text)
		if got != strings.ReplaceAll(testCase.expected, "MASK", credential.MaskText) {
			t.Errorf("got %s; expected %s", got, testCase.expected)
		}
	}
}

func TestPasswordWithDollarPrefix(t *testing.T) {
	for value, isPassword := range map[string]bool{
		"$uperSecret": true, "$Xk9_Lm2pQ7": true, "$Summer": true, "$ecret_123": true, "$SECRET123": true, "$ecret123": true,
		"$PW": false, "$S3_KEY": false, "$BASE64_PW2": false, "$s3_key": false, "$dbPassword": false, "$oauth2token": false,
		"${uperSecret}": false, "${a-$b}": false, "$env:MyPw": false,
	} {
		for _, spec := range []jsonvalue.Map{
			{"password": value}, {"url": "postgres://app:" + value + "@db"}, {"config": "token = " + value},
		} {
			if _, matches := credential.Mask(spec); len(matches) > 0 != isPassword {
				t.Errorf("%v: got %v", spec, matches)
			}
		}
	}
	if _, matches := credential.Mask(jsonvalue.Map{"Authorization": "Bearer $myJwt2"}); len(matches) > 0 {
		t.Errorf("got %v for a variable after Bearer", matches)
	}
}

func TestRedactSecretsWithCommonPrefix(t *testing.T) {
	redactor := credential.NewRedactor([]string{"pw1234", "pw12345678", "pw1234-a", "34-b-c-d1"})
	got := redactor.RedactText("pw1234567 pw12345678 pw1234-b-c-d1 pw123")
	if expected := strings.ReplaceAll("MASK567 MASK MASK pw123", "MASK", credential.MaskText); got != expected {
		t.Errorf("got %s; expected %s", got, expected)
	}
}

// FuzzRedact checks that a password is removed from a message, however it is quoted and whatever is around it.
func FuzzRedact(f *testing.F) {
	f.Add(`pa"ss<wörd`, `Invalid value: `, `: must be short`)
	f.Add("two\nlines here", `https://u:`, `@host password=`)
	f.Fuzz(func(t *testing.T, password, before, after string) {
		password = secret + password
		_, matches := credential.Mask(jsonvalue.Map{"password": password})
		if len(matches) != 1 {
			t.Fatalf("%q is not found", password)
		}
		containsSecret := func(text string) bool { return strings.Contains(text, secret) }
		if slices.ContainsFunc([]string{before, after, password[1:]}, containsSecret) {
			return
		}
		encodings := []string{password, fmt.Sprintf("%q", password), fmt.Sprintf("%q", jsonvalue.Encode(password))}
		for _, quoted := range encodings {
			redacted := credential.NewRedactor(matches[0].Secrets).RedactText(before + quoted + after)
			if strings.Contains(redacted, secret) {
				t.Fatalf("%q is not redacted in %q", password, redacted)
			}
		}
	})
}
