package credential_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

var markedString = regexp.MustCompile(`"[^"]*SECRET![^"]*"`)

// assertMasked checks that Mask masks the strings that contain SECRET!, and no others.
func assertMasked(t *testing.T, values string) {
	t.Helper()
	expected := markedString.ReplaceAllString(values, `"MASK"`)
	if masked, _ := credential.Mask(parseObject(t, values)); !reflect.DeepEqual(masked, parseObject(t, expected)) {
		t.Errorf("got %s; expected %s", jsonvalue.Encode(masked), expected)
	}
}

func TestCredentialKeys(t *testing.T) {
	for key := range strings.FieldsSeq(`DB_PASSWORD_PROD SMTP_PASSWORD2 DB_PW REDISCLI_AUTH ENCRYPTION_KEY
		AZURE_STORAGE_KEY httpSecret jwtSecret webhookSecret PGPASSWORD adminpassword passWord pass_phrase APIkey APIKey
		apikey rootpw masterauth dbPasswordOld API_TOKEN_STAGING_2 password1 PASSWORD_B64 JWT_SECRET_PROD cookie-secret
		SIGNING_KEY RAILS_MASTER_KEY otp_key_base secretkeybase .dockerconfigjson passwordValue API_KEY_PROD`) {
		for _, value := range []string{"swordfish", "hunter2", "Zq7hunter2!"} {
			if masked, _ := credential.Mask(jsonvalue.Map{key: value}); masked[key] != credential.MaskText {
				t.Errorf("%s: %s is not masked", key, value)
			}
		}
	}
}

func TestAmbiguousKeysDependOnTheValue(t *testing.T) {
	for key := range strings.FieldsSeq(`DB_PASSWORD_GITLAB tokenGithub secretKey encryptionKey SMTP_AUTH basicAuth`) {
		for value, expected := range map[string]bool{
			"Zq7hunter2!": true, "hunter22": true, "8f14e45f-ceea-467f-a0e6-1b2c3d4e5f60": true, "wJal/K7MD+bPx": true,
			"login": false, "redis-password": false, "S3_KEY_V2": false, "scram-sha-256": false, "oauth2": false,
			"86400000": false, "1h30m15s": false, "/run/keys/v1a2": false, "https://id.example.com/v1a": false,
			"valid for 30 days": false, "2026-01-01T00:00:00Z": false,
		} {
			if _, matches := credential.Mask(jsonvalue.Map{key: value}); len(matches) > 0 != expected {
				t.Errorf("%s: %s has %d matches; expected a credential: %t", key, value, len(matches), expected)
			}
		}
	}
}

func TestKeysOfReferencesAndSettings(t *testing.T) {
	for key := range strings.FieldsSeq(`passwordFile tokenExpiry DB_PASSWORD_FILE tokenIssuer sessionCookieTokenPrefix
		existingSecretKey existingSecretPasswordKey adminPasswordKey topologyKey PUBLIC_KEY CACHE_KEY SOME_KEY
		AWS_ACCESS_KEY_ID ENCRYPTION_KEY_ID DB_SECRET_NAME DB_SECRET_ARN tokenHeader cacheBypass compass monkey
		authEndpoint keySize sig checksum/secret IMAGE_PULL_SECRET database author`) {
		if _, matches := credential.Mask(jsonvalue.Map{key: "Zq7hunter2"}); len(matches) > 0 {
			t.Errorf("%s is classified as a credential", key)
		}
	}
}

func TestKeysThatDependOnTheirParent(t *testing.T) {
	for _, values := range []string{
		`{"passwords":{"admin":"SECRET!","minLength":8,"existingSecret":"users","file":"a","secret":"b","key":"c"}}`,
		`{"apiKeys":{"ci":"SECRET!"},"ciIdTokens":{"issuerUrl":"https://a1.example.com"},"tokens":{"store":"redis"}}`,
		`{"passwords":[{"user":"admin","value":"SECRET!"}]}`, `{"minio":{"secretKey":"SECRET!"}}`,
		`{"internalApi":{"secretName":"zoekt","secretKey":"token"},"ENCRYPTION_KEY":"/run/keys/a"}`,
		`{"env":[{"name":"my-secret","value":"Enabled"}],"annotations":{"example.com/reload-secret":"a,team-b/c"}}`,
	} {
		assertMasked(t, values)
	}
	for _, values := range []string{
		`{"minio":{"secretKey":"minioadmin"}}`, `{"passwords":{"admin":"swordfish"}}`,
		`{"tokenEnv":[{"name":"DB_PASS","value":"swordfish"}]}`, `{"password":"$Password123"}`,
	} {
		if _, matches := credential.Mask(parseObject(t, values)); len(matches) != 1 {
			t.Errorf("%s has %d matches; expected 1", values, len(matches))
		}
	}
}

func TestInvalidSecretNames(t *testing.T) {
	for _, template := range []string{
		`{"password":{"secret":"NAME","key":"password"}}`, `{"tls":{"secretName":"NAME"}}`, `{"existingSecret":"NAME"}`,
		`{"DB_PASSWORD":{"secretKeyRef":{"name":"NAME","key":"a"}}}`, `{"passwordSecretRef":{"name":"NAME"}}`,
		`{"pullSecrets":["NAME"]}`, `{"imagePullSecrets":[{"name":"NAME"}]}`, `{"a":[{"kind":"Secret","name":"NAME"}]}`,
		`{"smartcard":{"CASecret":"NAME"}}`, `{"volume":{"secret":{"name":"NAME"}}}`,
	} {
		for name, isValid := range map[string]bool{
			"Zq7hunter2!": false, "Swordfish": false, "my_secret": false, "-a": false, "a..b": false, "a b": false,
			"gitlab-smtp.v2": true, "{{ .Release.Name }}-smtp": true, "${NAME}": true, "": true, "<secret name>": true,
			"team-a/smtp": true,
		} {
			values := strings.Replace(template, "NAME", name, 1)
			_, violations := credential.Unmask(parseObject(t, values), nil, credential.Mask)
			if isValid != (len(violations) == 0) || !isValid && violations[0].Message != credential.InvalidSecretName {
				t.Errorf("%s: got %v; expected it to be valid: %t", values, violations, isValid)
			}
		}
	}
}

func TestCommandArguments(t *testing.T) {
	for _, values := range []string{
		`{"args":["--user","bob","--password","SECRET!","--port","25"]}`, `{"args":["-token","SECRET!"]}`,
		`{"command":["/usr/bin/redis-cli","-h","db","-a","SECRET!","ping"]}`, `{"args":["mysql","-pSECRET!"]}`,
		`{"command":["curl","-u","bob:SECRET!"]}`, `{"command":["redis-cli"],"args":["-a","SECRET!"]}`,
		`{"args":["--password-file","/run/a1b2c3d4","--token","$(TOKEN)","--password","--verbose"]}`,
		`{"args":["--no-password","main","--secret","gitlab-smtp"],"command":["ls","-a","data"]}`,
		`{"command":["mysql","-p","main","-P3306"],"keys":["password","username"]}`,
	} {
		assertMasked(t, values)
	}
}

func TestAngleBracketPlaceholders(t *testing.T) {
	for value, isPlaceholder := range map[string]bool{
		"<changeme>": true, "<your password>": true, "<S3_SECRET_KEY>": true, "<CHANGE-ME>": true,
		"<Zq7hunter2>": false, "<a>Zq7hunter2": false, "changeme": false,
	} {
		for _, values := range []jsonvalue.Map{
			{"password": value}, {"url": "postgres://app:" + value + "@db"}, {"config": "password: " + value},
		} {
			if _, matches := credential.Mask(values); len(matches) == 0 != isPlaceholder {
				t.Errorf("%v: got %v", values, matches)
			}
		}
	}
}
