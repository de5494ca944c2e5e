package api_test

import (
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "kubectl-bridge/e2e/harness"
)

// parseChartValues reads chart values in which SECRET! is replaced by password.
func parseChartValues(text string) Object {
	return parseYAML(strings.ReplaceAll(text, "SECRET!", password))
}

// expectCredential asserts that the credential at path in values is rejected in a request (C1), masked in a
// response (C2) and preserved by a save (C3).
func expectCredential(path string, values Object) {
	GinkgoHelper()
	path = "chart.values." + path
	spec := Object{}.With("chart.values", values).With("chart.values.neighbour", "in plain sight")
	secret := password
	if number := spec.GetInt(path); number != 0 {
		secret = strconv.FormatInt(number, 10)
	}

	By("rejecting it")
	Expect(bridge.Post(listPath, spec.With("name", "main"))).
		To(SatisfyAll(BeInvalidAt(formatLocation(path)), ContainDetail("Secret"), Not(ContainText(secret))))

	By("masking it, and no other value")
	ns.CreateObject(Instance, "main", spec)
	read := bridge.GetBody(mainPath)
	Expect(read).To(SatisfyAll(HaveAt("chart", spec.With(path, Mask).GetValue("chart")), HaveNotices("hidden-values")))

	By("preserving it")
	Expect(bridge.Put(mainPath, withSpecEdit(read))).To(SatisfyAll(HaveStatus(200), Not(ContainText(secret))))
	Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.chart", withSpecEdit(spec).GetValue("chart")))
}

var _ = describeOnCurrentCRDs("A credential", Label("C1", "C2", "C3"), func() {
	DescribeTable("is detected by its key", func(path string) {
		expectCredential(path, Object{}.With(path, password))
	}, EntryDescription("%s"),
		Entry(nil, "postgresql.auth.postgresPassword"),
		Entry(nil, "redis.auth.password"),
		Entry(nil, "ldap.passwd"),
		Entry(nil, "ldap.bindpw"),
		Entry(nil, "gitlab-runner.runnerRegistrationToken"),
		Entry(nil, "nginx-ingress.controller.maxmindLicenseKey"),
		Entry(nil, "connection.aws_secret_access_key"),
		Entry(nil, "storage.accesskey"),
		Entry(nil, "search.api-key"),
		Entry(nil, "signing.PRIVATE_KEY"),
		Entry(nil, "oauth.clientSecret"),
		Entry(nil, "smtp.adminpassword"),
		Entry(nil, "global.psql.password"),
		Entry(nil, "global.initialRootPassword"),
		Entry(nil, "global.gitlab.license"),
		Entry(nil, "extraEnv.SMTP_PASSWORD"),
		Entry(nil, "extraEnv.WEBHOOK_SECRET"),
		Entry(nil, "extraEnv.APP_SECRET_KEY"),
		Entry(nil, "extraEnv.DB_PASS"),
		Entry(nil, "extraEnv.GITLAB_SECRETS_DB_KEY_BASE"),
		Entry(nil, "extraEnv.SECRET_KEY_BASE"),
		Entry(nil, "db.pass"),
		Entry(nil, "db.pwd"),
		Entry(nil, "db.rootPass"),
		Entry(nil, "signing.passphrase"),
		Entry(nil, "duo.passcode"),
		Entry(nil, "db.password.value"),
		Entry(nil, "oidc.args.client_options.secret"),
		Entry(nil, "scrape.authorization.credentials"),
		Entry(nil, "extraEnv.DB_PASSWORD_PROD"),
		Entry(nil, "extraEnv.SMTP_PASSWORD2"),
		Entry(nil, "extraEnv.DB_PW"),
		Entry(nil, "extraEnv.REDISCLI_AUTH"),
		Entry(nil, "extraEnv.ENCRYPTION_KEY"),
		Entry(nil, "extraEnv.AZURE_STORAGE_KEY"),
		Entry(nil, "registry.httpSecret"),
		Entry(nil, "orbit.jwtSecret"),
		Entry(nil, "chat.webhookSecret"),
		Entry(nil, "minio.secretKey"),
		Entry(nil, "passwords.admin"),
	)

	DescribeTable("is detected by its context or content", func(path, text string) {
		expectCredential(path, parseChartValues(text))
	},
		Entry("a number", "redis.password", `redis: {password: 918273645}`),
		Entry("in a list", "providers.1.app_secret", `providers: [{name: a}, {name: b, app_secret: SECRET!}]`),
		Entry("a variable in a list", "envVars.1.value",
			`envVars: [{name: TZ, value: UTC}, {name: CI_TOKEN, value: SECRET!}]`),
		Entry("one that ends in _PASS", "envVars.0.value", `envVars: [{name: DB_PASS, value: SECRET!}]`),
		Entry("one that ends in _SECRET", "envVars.0.value", `envVars: [{name: HOOK_SECRET, value: SECRET!}]`),
		Entry("a secret key beside an access key", "s3.secretkey", `s3: {bucket: a, accesskey: "${ID}", secretkey: SECRET!}`),
		Entry("an Authorization header", "headers.Authorization", `headers: {Accept: json, Authorization: Bearer SECRET!}`),
		Entry("one given as a list", "endpoints.0.headers.Authorization.0",
			`endpoints: [{headers: {Authorization: [Bearer SECRET!]}}]`),
		Entry("a URL with a password", "proxy", `proxy: "https://me:SECRET!@proxy.example.com:3128/path"`),
		Entry("one with no user", "cache", `cache: "redis://:SECRET!@redis.example.com"`),
		Entry("a NATS URL with a user part", "queue", `queue: "nats://SECRET!@nats.example.com:4222"`),
		Entry("a private key", "tls.pem",
			`tls: {pem: "-----BEGIN RSA PRIVATE`+` KEY-----\nSECRET!\n-----END RSA PRIVATE KEY-----\n"}`),
		Entry("a personal access token", "note", `note: use glpat-SECRET! for now`),
		Entry("a runner's token", "args.1", `args: [register, glrt-SECRET!]`),
		Entry("a deploy token", "note", `note: gldt-SECRET!`),
		Entry("an assignment in TOML", "runners.config",
			`runners: {config: "[[runners]]\n  name = \"a\"\n  token = \"SECRET!\"\n"}`),
		Entry("one in YAML", "extraConfig", `extraConfig: "smtp:\n  password: SECRET!\n"`),
		Entry("one in a connection string", "connectionString",
			`connectionString: "Host=db;User=me;Password=SECRET!;Pooling=true"`),
		Entry("a list of passwords", "passwords.0", `passwords: [SECRET!]`),
		Entry("a Docker config", "env.DOCKER_AUTH_CONFIG",
			`env: {DOCKER_AUTH_CONFIG: '{"auths": {"registry": {"auth": "SECRET!"}}}'}`),
		Entry("a password in SQL", "init", `init: "CREATE USER app WITH PASSWORD 'SECRET!';"`),
		Entry("one in redis.conf", "config", `config: "maxmemory 1gb\nrequirepass SECRET!"`),
		Entry("a URL's password that starts like a port", "dsn", `dsn: "postgres://app:2024#SECRET!@db"`),
		Entry("a value on the line after its key", "config", `config: "password:\n  SECRET!"`),
		Entry("a list in JSON text", "config", `config: '{"password":["SECRET!"]}'`),
		Entry("an argument in Ruby", "config", `config: "configure(password: 'SECRET!')"`),
		Entry("a proxy without a scheme", "proxy", `proxy: "bob:SECRET!@proxy:3128"`),
		Entry("a GitHub token as a URL's user", "remote", `remote: "https://ghp_SECRET!@example.com/a.git"`),
		Entry("a URL's signature", "url", `url: "https://example.com/a?sig=SECRET!"`),
		Entry("an argument after its flag", "args.1", `args: [--password, SECRET!]`),
		Entry("an argument of redis-cli", "probe", `probe: redis-cli -a SECRET! ping`),
		Entry("one beside a template", "password", `password: "{{ .Release.Name }}SECRET!"`),
	)

	DescribeTable("is not", func(text string) {
		values := parseChartValues(text)
		created := bridge.Post(listPath, buildMainBody().With("chart.values", values)).ExpectSuccess()
		Expect([]Object{created, bridge.GetBody(mainPath)}).
			To(HaveEach(SatisfyAll(HaveAt("chart.values", values), HaveNotices())))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.chart.values", values))
	},
		Entry("a reference",
			`{psql: {password: {secret: pg, key: password}}, extraEnvFrom: {DB_PASSWORD: {secretKeyRef: {name: a, key: b}}}}`),
		Entry("a part of one", `{secret: a, key: b, secretName: c, existingSecret: d, caSecretName: e,
				smartcard: {CASecret: f}, pullSecrets: [g, {name: h}]}`),
		Entry("a variable from a Secret", `envVars: [{name: CI_TOKEN, valueFrom: {secretKeyRef: {name: a, key: token}}}]`),
		Entry("the name of a key in a Secret", `{existingSecretKey: a, secretKeys: {adminPasswordKey: b}, appSecretKey: c,
				internalApi: {secretKey: d}, storage: {extraKey: e}, ssl: {clientKey: f}}`),
		Entry("a path", `{password: {file: /run/pg}, bearer_token_file: /run/token, authTokenPath: /run/auth}`),
		Entry("a boolean, quoted or not",
			`{useSecret: true, automountServiceAccountToken: false, server-tokens: "false", mountToken: "true"}`),
		Entry("null, or the empty string", `{password: null, token: ""}`),
		Entry("a key that only resembles a credential key", `{tokenIssuer: a, tokenService: b, sessionCookieTokenPrefix: c,
				openidIdTokenExpireInSeconds: 120, topologyKey: d, routingKey: e}`),
		Entry("a setting", `{passwordFile: /run/pw, tokenExpiry: 3600s, passwords: {minLength: 8}, SMTP_AUTH: login}`),
		Entry("a placeholder in angle brackets", `{password: <changeme>, url: "postgres://me:<your password>@db"}`),
		Entry("a template", `{password: '{{ include "db.password" . }}', token: '<%= File.read("/run/token") %>'}`),
		Entry("a variable", `{password: '${DB_PASSWORD}', token: '$(TOKEN)', url: 'postgres://me:${DB_PASSWORD}@db',
				config: 'token = "${TOKEN}"'}`),
		Entry("the chart's placeholder", `{password: bogus-satisfy-upgrade, token: bogus}`),
		Entry("a variable in another spelling",
			`{token: $http_authorization, headers: {Authorization: Bearer $jwt}, password: '${A:-$B}'}`),
		Entry("a reference to a vault",
			`{password: 'vault:secret/db#pw', token: '<path:secret/ci#token>', apiKey: 'ref+vault://secret/a#/b'}`),
		Entry("a test in nginx", `{snippet: 'if ($args ~* "private_token=") { return 403; }'}`),
		Entry("the name of a pull secret", `{extraEnv: {IMAGE_PULL_SECRET: regcred}}`),
		Entry("a label or a selector", `{podLabels: {license: premium}, nodeSelector: {license: premium}}`),
		Entry("what is public by design",
			`{dsn: "https://0123abcd@sentry.example.com/7", remote: "ssh://git@example.com:22/a.git",
				ca: "-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----\n"}`),
		Entry("a URL with a port, and an at sign later on",
			`{url: "https://example.com:8443/users/@me", queue: "nats://nats.example.com:4222"}`),
	)
})

var _ = describeOnCurrentCRDs("A credential in a typed field", Label("C1", "C2", "C3"), func() {
	It("is rejected, masked and preserved in an instance", func() {
		spec := Object{"clickhouse": Object{
			"url": "https://me:" + password + "@clickhouse.example.com", "database": "main", "username": "me",
			"passwordSecretRef": BuildSecretRef("a", "b"),
		}}
		Expect(bridge.Post(listPath, spec.With("name", "main"))).
			To(SatisfyAll(BeInvalidAt("body.clickhouse.url"), Not(ContainText(password))))

		ns.CreateObject(Instance, "main", spec)
		Expect(bridge.Put(mainPath, withSpecEdit(bridge.GetBody(mainPath)))).
			To(HaveFields(Object{"clickhouse.url": Mask, "clickhouse.username": "me"}))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.clickhouse", spec.GetValue("clickhouse")))
	})
})

var _ = describeOnBothReleases("A credential in a Siphon's URL", Label("C1", "C2", "C3"), func() {
	It("is rejected, masked and preserved", func() {
		const address = "nats://" + password + "@nats.example.com"
		createMain()
		Expect(bridge.Put(siphonPath, crdRelease.BuildSiphon().With("queue.url", address))).
			To(SatisfyAll(BeInvalidAt("body.queue.url"), Not(ContainText(password))))

		ns.CreateObject(Siphon, "main-siphon", crdRelease.BuildSiphonSpec("main").With("queue.url", address))
		Expect(bridge.Put(siphonPath, withSpecEdit(bridge.GetBody(siphonPath)))).
			To(SatisfyAll(HaveAt("queue.url", Mask), HaveNotices("hidden-values")))
		Expect(ns.GetObject(Siphon, "main-siphon")).To(HaveAt("spec.queue.url", address))
	})
})

var _ = describeOnCurrentCRDs("The advice for an inline credential", Label("C1"), func() {
	It("names extraEnvFrom, and the label that valuesFrom needs", func() {
		Expect(bridge.Post(listPath, buildMainBody().With("chart.values.smtp.password", password))).
			To(ContainDetail("extraEnvFrom", "valuesFrom", `operator.gitlab.com/config-source: "true"`))
	})
})

var _ = describeOnCurrentCRDs("A password that recurs in a spec", Label("C2", "C3"), func() {
	It("is masked and preserved there too, and removing the first one does not reveal it", func() {
		values := parseChartValues(`{db: {password: SECRET!}, probe: [check-db, -a, SECRET!]}`)
		ns.CreateObject(Instance, "main", Object{}.With("chart.values", values))
		read := bridge.Get(mainPath)
		Expect(read).To(SatisfyAll(Not(ContainText(password)),
			HaveAt("chart.values.probe", []string{"check-db", "-a", Mask})))

		without := read.Body.Without("chart.values.db")
		Expect(bridge.Put(mainPath, without)).
			To(SatisfyAll(BeInvalidAt("body.chart.values.probe[2]"), Not(ContainText(password))))
		Expect(bridge.Post(ns.BuildPath("preview"), Object{"gitlab": without})).
			To(SatisfyAll(HaveStatus(200), Not(ContainText(password))))

		bridge.Put(mainPath, read.Body.With("edition", "ce")).ExpectSuccess()
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec.chart.values", values))
	})

	It("is not revealed by its masks if it is a plain word", func() {
		ns.CreateObject(Instance, "main",
			Object{}.With("chart.values", parseChartValues(`{postgresPassword: gitlab, image: registry.gitlab.com/a}`)))
		ns.SetStatus(Instance, "main",
			Object{"conditions": []Object{BuildCondition("Initialized", `registry.gitlab.com refused "gitlab"`, 1)}})
		Expect(bridge.GetBody(mainPath)).To(HaveFields(Object{
			"chart.values":                Object{"postgresPassword": Mask, "image": "registry.gitlab.com/a"},
			"status.conditions.0.message": `registry.gitlab.com refused "` + Mask + `"`,
		}))
	})
})

var _ = describeOnCurrentCRDs("A password as a Secret's name in chart values", Label("C4", "C2", "C3"), func() {
	const invalidName = "Zq7hunter2!"

	DescribeTable("is rejected at its field. A stored one is masked, and blocks no other edit", func(path string) {
		path = "chart.values." + path
		spec := crdRelease.BuildInstance().With("chart.values.global.smtp.enabled", true).With(path, invalidName)
		Expect(bridge.Post(listPath, spec.With("name", "main"))).
			To(SatisfyAll(BeInvalidAt(formatLocation(path)), ContainDetail("names a Secret"), Not(ContainText(invalidName))))

		ns.CreateObject(Instance, "main", spec)
		read := bridge.GetBody(mainPath)
		Expect(read).To(HaveAt(path, Mask))
		Expect(bridge.Put(mainPath, withSpecEdit(read))).To(SatisfyAll(HaveStatus(200), Not(ContainText(invalidName))))
		Expect(ns.GetObject(Instance, "main")).To(HaveAt("spec."+path, invalidName))
		Expect(getChecks(bridge, "main", "secret")).To(ContainElement(HaveFields(Object{
			"state": "missing", "pointer": HavePrefix("/chart/values/"),
		})))
	}, EntryDescription("%s"),
		Entry(nil, "global.smtp.password.secret"),
		Entry(nil, "global.ingress.tls.secretName"),
		Entry(nil, "global.extraEnvFrom.SMTP_PASSWORD.secretKeyRef.name"),
	)
})
