package credential_test

import (
	"fmt"
	"strings"
	"testing"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/jsonvalue"
)

func TestMaskStringsWithCredential(t *testing.T) {
	for _, text := range []string{
		"https://u:%s@host/db", "redis://:%s@host", "smtp://me@example.com:%s@host:25", "https://u:a/%s@host",
		"postgres://{{ .Values.user }}:%s@host", "nats://a:4222,nats://%s@b:4222", "glpat-%s",
		"-----BEGIN EC PRIVATE KEY-----\n%s\n-----END EC PRIVATE KEY-----",
		"[[runners]]\n  token = \"%s\"\n", "AccessKey = \"\"\nSecretKey = '%s'", "host=db password=%s sslmode=require",
		"Server=db;Pwd=%s;", "a:\n  bind_pw: %s\n", `{"client_secret":"%s"}`, "gitlab_rails['smtp_password'] = '%s'",
		"'password' => '%s'", "--registration-token=%s", "https://host/?private_token=%s&x=1", "export SMTP_PASS=%s",
		`proxy_set_header Authorization "Bearer %s";`, "password: |\n  %s\n", "password=${PREFIX}%s", "password={%s}",
		`["HTTPS_PROXY=http://ci:%s@proxy:3128","EMAIL=ci@example.com"]`, "V=$(curl -s https://ci:%s@host/v)",
		"N=$(PGPASSWORD=%s psql)",
		"password: Xy7&%s", "password=Xy7;%s", "bind_pw: correct %s staple", "password: |\n  first\n  %s\nnext: 1",
		"PASSWORD=Pa.ss(%s",
		"env:\n- name: DB_PASS\n  value: %s\n", `curl -H "PRIVATE-TOKEN: %s" https://host`,
		"Authorization: Token %s", `Authorization = "%s"`,
		"AccountName=a;AccountKey=%s==;EndpointSuffix=b", `{\"password\":\"%s\"}`, "# password: %s",

		// A space as the separator.
		"CREATE USER app WITH PASSWORD '%s';", "alter role app encrypted password '%s'",
		"CREATE USER 'app'@'db' IDENTIFIED BY '%s'",
		"CREATE USER app IDENTIFIED WITH sha256_password BY '%s'", "maxmemory 1gb\nrequirepass %s\n", `masterauth "%s"`,
		"redis-server --requirepass %s --port 6379",
		// A password that starts like a port.
		"postgres://app:2024#%s@db", "postgres://app:2024?%s@db", "postgres://app:2024/%s@db:5432/main",
		"https://app:2024#%s@host",
		// A value on the next line, in a list, in a map or in a call.
		"password:\n  %s\nuser: a", "db:\r\n  password:\r\n    '%s'\r\n", "{\"password\":\n\"%s\"}", "password =\n  \"%s\"",
		`{"password":["%s"]}`, `passwords = ["", "%s"]`, "tokens: [first, %s]", "passwords:\n- first\n- %s\n",
		"password:\n  value: %s", `{"password":{"value":"%s"}}`, "configure(password: '%s')",
		`connect user: "a", password: "%s"`,
		// Keys that are credentials because of a parent or sibling key.
		`{"auths":{"registry":{"auth":"%s"}}}`, `environment = ["DOCKER_AUTH_CONFIG={\"auths\":{\"r\":{\"auth\":\"%s\"}}}"]`,
		"client_options:\n  identifier: a\n  secret: %s", "authorization:\n  credentials: %s",
		"SecretKey = '%s'\nAccessKey = ''",
		// Credentials that resemble non-secret values.
		"ALTER USER a PASSWORD\n  '%s';", "ALTER USER a PASSWORD \r\n'%s';",
		"UID=a;PWD=%s", "SECRET_KEY_BASE=%s", "password=${A:-%s}", "password=$%s", "proxy_pass=http://host/?token=%s",
		`sh -c "mysql --password="%s""`, "password: ref+vault://u:%s@host/a", `$dbPassword = "%s"`,
		// URLs without a scheme, and tokens in URLs.
		"bob:%s@proxy:3128", "HTTP_PROXY=bob:p@%s@10.0.0.1:3128", "bob:%s@tcp(db:3306)/main", "bob:%s@proxy",
		"https://ghp_%s@host/a.git", "github_pat_%s", "https://0123456789%s@host/a.git", "xoxb-%s",
		"https://host/a?sig=%s", "https://host/a?sv=1&sig=%s&se=2", "https://host/?X-Amz-Signature=%s", "/v1?key=%s",
		// Arguments of commands.
		"redis-cli -a %s", "/bin/redis-cli -h db -a '%s' ping", "app --password %s --port 25", `app --api-key "%s"`,
		"mysql -u root -p%s main", "sshpass -p %s ssh host", "curl -sS -u bob:%s https://host", `["--password", "%s"]`,
		"args: [--password, %s]", "args:\n- --password\n- %s\n", "redis-cli \\\n  -a %s", "docker login -p %s host",
		"PASSWORD 'it''s%s'",
	} {
		text = fmt.Sprintf(text, secret)
		masked, matches := credential.Mask(jsonvalue.Map{"note": text})
		if masked["note"] != credential.MaskText || len(matches) != 1 {
			t.Errorf("%q is not masked", text)
			continue
		}
		redacted := credential.NewRedactor(matches[0].Secrets).RedactText(fmt.Sprintf("denied: %q", text))
		if strings.Contains(redacted, secret) {
			t.Errorf("%q is not redacted in %s", text, redacted)
		}
	}
}

func TestMaskIgnoresStringsWithoutCredential(t *testing.T) {
	for _, text := range []string{
		"ssh://git@host:22/repo", "https://0123abcd@sentry.example.com/4", "https://host:8443/@scope/x",
		"http://[::1]:80/a@b",
		"docker://alpine:3.19@sha256:0123", "postgres://u:${DB_PASSWORD}@host", "https://u:{{ .Values.pw }}@host",
		"http://token:8080",
		"arn:aws:secretsmanager:eu-west-1:1:secret:db-password:AWSCURRENT", "glagent-config",
		"-----BEGIN CERTIFICATE-----\nabc",
		"token = \"\"", "token = \"$RUNNER_TOKEN\"",
		"password:\n  secret: pg\n  key: password", "password: {secret: pg, key: password}",
		"password = <%= File.read('/etc/pw') %>", "config['password'] = ENV['PW']", "if token == expected",
		"use_token = false",
		"SecretKey = \"the-name-of-a-key\"", "Forgot your password: ask the help desk", "Authorization: Bearer $(TOKEN)",
		"['http_proxy=http://proxy:3128','EMAIL=ci@example.com']", `TOKEN="${CI_JOB_TOKEN:-}"`,
		"https://ci:${CI_JOB_TOKEN:?}@host", "https://oauth2:$token@host",
		"--password=$password", "TOKEN=$1", "TOKEN=`cat f`", "TOKEN=$(echo $(cat f))",
		`TOKEN="$(cat f)"`, "/?token=$arg_token&a=b", `password = "#{ENV['PW']}"`,
		`password = "{% file.Read 'pw' %}"`, "password: |\n  {{ .Values.pw }}\nuser: gitlab",
		"# License: MIT", `curl -H "Authorization: Bearer $TOKEN" https://host`,
		"- name: DB_PASSWORD\n  valueFrom: {}\n- name: DB_HOST\n  value: db", "{token: true, user: gitlab}",
		`echo "Password: wrong"`,

		// Variables and references.
		`proxy_set_header Authorization "Bearer $jwt";`, "token=$http_authorization", "TOKEN=${A:-$B}",
		"https://u:${A:-${B}}@host",
		"password: $dbPassword", "password: vault:secret/data/db#password", "https://u:<path:secret/db#password>@host",
		"requirepass $PW",
		"token = 'ref+vault://secret/ci#/token'", "PASSWORD '${PW}'", "PASSWORD :'pw'", "nats://user:${PW}@host",
		// A quote that ends a string, and regular expressions.
		`if ($args ~* "private_token=") { return 403; }`, `grep 'password=' file | cut -d '=' -f 2`,
		`printf "Enter password: "; read "pw"`,
		`if ($args ~ "private_token=[^&]+") {}`, `~^(.*)private_token=(.*)$ "filtered";`,
		// Keys without a value, and values that are not secret.
		"password:\nuser: gitlab", "password:\n  # none yet\nuser: a", "PASSWORD=\n  run", "a:\n  password:\n- item",
		"password: []",
		"tokens:\n- name: a\n  file: b", "max_tokens = 4096", "PWD=/home/git", "proxy_pass http://web;",
		"IMAGE_PULL_SECRET=regcred",
		"license=premium", "# License: Apache-2.0", "password reset", "CONFIG GET requirepass | tail",
		`DOCKER_AUTH_CONFIG={"credsStore":"ecr"}`,
		"postgres://db:5432/main?user=me@example.com", "https://host:8443?to=me@example.com", "secret: pg\nkey: password",
		// Addresses, and arguments of commands.
		"mailto:bob@example.com", "user:alice1990@example.com", "alpine:3.19@sha256:0123", "git@host:22/a.git",
		"bob:${PW}@proxy:3128", "jdbc:oracle:thin:@db:1521", "npm:left-pad@1.3.0", "proxy:3128,me@host:22",
		"https://0123456789abcdef0123456789abcdef@sentry.example.com/4", "https://deploy@host/a.git", "/v1?key=name",
		"redis-cli -a $PW ping", `redis-cli -a "$(cat /run/pw)" ping`, "redis-cli ping; ls -a data", "ls -a data",
		"redis-cli ping\nls -a data", "docker login --password-stdin host", "docker run -p 80:80 app", "mysql -p main",
		"psql --no-password main", "# pass --token to log in", "app --password < file", "curl -u bob https://host",
		"curl -u bob:$PW https://host", "app --token\nrestart", "app --password `cat f`", "secret: Enabled",
		"find /var/lib/mysql -print",
	} {
		if _, matches := credential.Mask(jsonvalue.Map{"note": text}); len(matches) > 0 {
			t.Errorf("%q is classified as a credential: %q", text, matches[0].Secrets)
		}
	}
}

// A search that backtracks would exceed the test's timeout.
func TestMaskLongStringsInLinearTime(t *testing.T) {
	for fragment, isCredential := range map[string]bool{
		`"password":{"secret":"pg"},`: false, "token=ENV[": false, "{{ ${A} ": false,
		"<% #{ ${A:?": false, "ws://b:1/@": false, "name: ": false,
		"token=a&": true, "token = a ": true, "token='": true, "token: |\n x\n": true, `token=\"`: true, `"X-Token: a`: true,
		"pass=http://": false, "token:\n": false, "token: [": false, "tokens:\n- a\n": true, "password '": true,
		"<path:${": false, " ": false,
		"a:b@": false, "a:b@c:1,": true, "redis-cli ": false, "--token ": false, "--token '": true, "<a ": false,
	} {
		_, matches := credential.Mask(jsonvalue.Map{"note": strings.Repeat(fragment, 1<<20/len(fragment))})
		if (len(matches) > 0) != isCredential {
			t.Errorf("%q: %d matches", fragment, len(matches))
		}
	}
}
