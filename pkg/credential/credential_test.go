package credential_test

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

const secret = "s3cr3tV4lue"

func parseObject(t *testing.T, text string) jsonvalue.Map {
	t.Helper()
	replacer := strings.NewReplacer("SECRET!", secret, "MASK", credential.MaskText)
	value, err := jsonvalue.Decode([]byte(replacer.Replace(text)))
	if err != nil {
		t.Fatal(err)
	}
	return jsonvalue.Get[jsonvalue.Map](value)
}

// In each case, SECRET! marks the values that must be masked. All others must be unchanged.
func TestMaskByKey(t *testing.T) {
	for _, values := range []string{
		`{"extraEnv":{"GITLAB_SECRETS_DB_KEY_BASE":"SECRET!"}}`, `{"SECRET_KEY_BASE":"SECRET!"}`, `{"SECRET_KEY":"SECRET!"}`,
		`{"pass":"SECRET!"}`, `{"pwd":"SECRET!"}`, `{"passphrase":"SECRET!"}`, `{"passcode":"SECRET!"}`,
		`{"rootPass":"SECRET!"}`,
		`{"MYSQL_PWD":"/SECRET!"}`, `{"passwords":["SECRET!"]}`, `{"apiKeys":["SECRET!"]}`,
		`{"password":{"value":"SECRET!"}}`,
		`{"tokens":[{"name":"ci","value":"SECRET!"}]}`, `{"env":{"hook_secret":"SECRET!"}}`, `{"license":"SECRET!"}`,
		`{"client_options":{"identifier":"gitlab","secret":"SECRET!"}}`,
		`{"authorization":{"type":"Bearer","credentials":"SECRET!"}}`,
		`{"DOCKER_AUTH_CONFIG":"SECRET!"}`, `{"auths":{"registry":{"auth":"SECRET!"}}}`,
		`{"labels":{"__param_token":"SECRET!"}}`,
		`{"password":"$SECRET!"}`, `{"password":"${A:-SECRET!}"}`, `{"password":"bogus-SECRET!"}`,
		`{"password":"vault:SECRET!"}`,

		`{"password":{"secret":"pg","key":"password"},"client":{"secret":"oidc","key":"secret"},` +
			`"variables":{"secret":"a","key":"b"}}`,
		`{"authorization":{"credentials":{"name":"a","key":"b"},"credentials_file":"/a"},` +
			`"minio":{"credentials":"minio-keys"}}`,
		`{"accessKey":{"secretName":"s3","secretKey":"id"},"auth":"ldap","maxTokens":4096,"cacheBypass":"cookie"}`,
		`{"PWD":"/home/git","GIT_ASKPASS":"/bin/ask","proxy_pass":"http://web:8080"}`,
		`{"DOCKER_AUTH_CONFIG":"{\"credsStore\":\"ecr\"}"}`,
		`{"password":"bogus-satisfy-upgrade","token":"bogus"}`, `{"IMAGE_PULL_SECRET":"regcred","EXISTING_SECRET":"db"}`,
		`{"token":["$http_authorization","Bearer $jwt","${A:-$B}","${A:-${B:-}}","${env:PW}",` +
			`"${{ secrets.PW }}","$__file{/run/pw}"]}`,
		`{"token":["vault:secret/data/db#password","<path:secret/data/db#password>","ref+vault://secret/db#/password"]}`,
		`{"podLabels":{"license":"ee_2024"},"nodeSelector":{"name":"token","value":"a"},` +
			`"selector":{"matchLabels":{"token":"ci"}}}`,
	} {
		expected := regexp.MustCompile(`"[^"]*SECRET![^"]*"`).ReplaceAllString(values, `"MASK"`)
		if masked, _ := credential.Mask(parseObject(t, values)); !reflect.DeepEqual(masked, parseObject(t, expected)) {
			t.Errorf("got %s; expected %s", jsonvalue.Encode(masked), expected)
		}
	}
}

func TestMaskRepeatedSecrets(t *testing.T) {
	for _, testCase := range []struct{ name, values, expected string }{
		{"in other values", `{"password":"SECRET!","a":["-p","SECRET!"],"b":"-pSECRET!","c":"d"}`,
			`{"password":"MASK","a":["-p","MASK"],"b":"MASK","c":"d"}`},
		{"from a URL, and encoded", `{"url":"redis://:p%40ss-w0rd@db","a":"p@ss-w0rd"}`, `{"url":"MASK","a":"MASK"}`},
		{"in base64", `{"password":"hunter22","a":"aHVudGVyMjI="}`, `{"password":"MASK","a":"MASK"}`},
		{"as a number", `{"password":"918273645","a":918273645,"b":918273}`, `{"password":"MASK","a":"MASK","b":918273}`},
		{"not of a common word", `{"postgresPassword":"gitlab","host":"registry.gitlab.com","user":"gitlab"}`,
			`{"postgresPassword":"MASK","host":"registry.gitlab.com","user":"gitlab"}`},
		{"not in a reference", `{"token":"password","password":{"secret":"pg","key":"password"}}`,
			`{"token":"MASK","password":{"secret":"pg","key":"password"}}`},
		{"not of a short secret", `{"password":2,"replicas":2}`, `{"password":"MASK","replicas":2}`},
		{"of a long word, also inside another",
			`{"password":"correcthorse","a":"-a correcthorse","b":"correcthorse.example.com"}`,
			`{"password":"MASK","a":"MASK","b":"MASK"}`},
	} {
		t.Run(testCase.name, func(t *testing.T) {
			masked, matches := credential.Mask(parseObject(t, testCase.values))
			if !reflect.DeepEqual(masked, parseObject(t, testCase.expected)) ||
				len(matches) != strings.Count(testCase.expected, "MASK") {
				t.Errorf("got %s with %d matches; expected %s", jsonvalue.Encode(masked), len(matches), testCase.expected)
			}
		})
	}
}

// A separate search for each secret would exceed the test's timeout.
func TestMaskManySecrets(t *testing.T) {
	const count = 100_000
	var passwords, notes []any
	for number := range count {
		passwords = append(passwords, fmt.Sprintf("secret%06d", number))
		notes = append(notes, fmt.Sprintf("secret%06d!", 2*number))
	}
	_, matches := credential.Mask(jsonvalue.Map{"passwords": passwords, "notes": notes})
	if len(matches) != count+count/2 {
		t.Errorf("got %d matches; expected %d", len(matches), count+count/2)
	}
}

// FuzzMask checks, for any spec, that the masked spec contains no credential, that Unmask restores the original, and
// that the result of Omit contains no mask.
func FuzzMask(f *testing.F) {
	for _, seed := range []string{
		`{"a":{"password":"x","n":1},"l":[{"name":"A_PASS","value":"y"},{"name":"A_PASS","value":"z"}]}`,
		`{"s3":{"accesskey":"a","secretkey":7},"https://u:p@h":{"token":["a","b"]},"<hidden-by-bridge:1>":0}`,
		`{"c":"[x]\ntoken = \"a\"\npassword: |\n b","u":"nats://t@h","t":"{{ a }}<hidden-by-bridge>"}`,
		`{"pass":"hunter22","l":[{"name":"hunter22","value":"a"},"-phunter22"],` +
			`"c":"tokens:\n- a\nrequirepass b\ntoken: [\"c\", d]"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		value, _ := jsonvalue.Decode(text)
		stored, isObject := value.(jsonvalue.Map)
		if !isObject {
			return
		}
		before := jsonvalue.Encode(stored)
		maskedStored, _ := credential.Mask(stored)
		if _, remaining := credential.Mask(maskedStored); len(remaining) > 0 {
			t.Fatalf("%s still has a credential at %s", jsonvalue.Encode(maskedStored), remaining[0].Path)
		}
		restored, violations := credential.Unmask(maskedStored, stored, credential.Mask)
		if len(violations) > 0 || !bytes.Equal(jsonvalue.Encode(restored), before) ||
			!bytes.Equal(jsonvalue.Encode(stored), before) {
			t.Fatalf("%s was restored as %s, with the violations %v", before, jsonvalue.Encode(restored), violations)
		}
		exported, _ := credential.OmitMasks(maskedStored)
		if bytes.Contains(jsonvalue.Encode(exported), []byte(credential.MaskText)) {
			t.Fatalf("the export %s has a mask", jsonvalue.Encode(exported))
		}
	})
}
