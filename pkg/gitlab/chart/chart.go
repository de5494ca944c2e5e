// Package chart describes the GitLab Helm chart as the Operator deploys it: its values, the names and labels of its
// objects, and the Secrets and ConfigMaps that a spec refers to. It performs no I/O.
//
// Its tables need not be complete: a missing entry affects only warnings and checks. A spec is rejected only through
// ValidateSecretNames and, for the name of a new instance, MaxNameLength.
package chart

const (
	// ConfigSourceLabel must be "true" on a ConfigMap or Secret in valuesFrom or versionRef, or the Operator ignores it.
	ConfigSourceLabel = "operator.gitlab.com/config-source"
	// HookServiceAccount runs the chart's hooks, unless the Operator or HookServiceAccountValue names another.
	HookServiceAccount = "gitlab-manager"
	// HookServiceAccountValue is the path of the chart value that overrides HookServiceAccount.
	HookServiceAccountValue = "shared-secrets.serviceAccount.name"
	// PrerequisitesURL documents how to create the add-ons' databases, users and grants.
	PrerequisitesURL = "https://docs.gitlab.com/operator/operator-ui/addon-prerequisites/"

	// MajorVersionOffset is GitLab's major version minus that of its chart. Their minor versions are equal.
	MajorVersionOffset = 9
)

// The maximum lengths of an instance's name, which is the Helm release name and the prefix of its Services and Jobs.
const (
	MaxNameLength                = 53
	MaxNameLengthForUpgradeCheck = 42
	MaxNameLengthForSelfSigned   = 31
)

// The first GitLab versions whose chart bundles no PostgreSQL and Redis, and that Orbit supports.
var (
	FirstWithoutDatabases = []uint{19, 0}
	FirstWithOrbit        = []uint{19, 4}
)

// TypedField is a field of an instance's spec, and a chart value that the Operator sets from it.
type TypedField struct {
	Field, Value string
	// IsToggle means that Value is set to true whenever Field is present.
	IsToggle bool
}

// TypedFields covers all releases, since no field has changed its meaning between them.
var TypedFields = []TypedField{
	{"domain", "global.hosts.domain", false},
	{"hostname", "global.hosts.gitlab.name", false},
	{"edition", "global.edition", false},
	{"license.secretRef.name", "global.gitlab.license.secret", false},
	{"license.secretRef.key", "global.gitlab.license.key", false},
	{"postgresql.host", "global.psql.host", false},
	{"postgresql.passwordSecretRef.name", "global.psql.password.secret", false},
	{"postgresql.passwordSecretRef.key", "global.psql.password.key", false},
	{"redis.host", "global.redis.host", false},
	{"redis.passwordSecretRef.name", "global.redis.auth.secret", false},
	{"redis.passwordSecretRef.key", "global.redis.auth.key", false},
	{"objectStorage", "global.appConfig.object_store.enabled", true},
	{"objectStorage.connectionSecretRef.name", "global.appConfig.object_store.connection.secret", false},
	{"objectStorage.connectionSecretRef.key", "global.appConfig.object_store.connection.key", false},
	{"clickhouse", "global.clickhouse.enabled", true},
	{"components.openbao.enabled", "global.openbao.enabled", false},
	{"components.openbao.enabled", "openbao.install", false},
	{"components.openbao.postgresql.host", "global.openbao.psql.host", false},
	{"openbao", "global.openbao.enabled", true},
	{"openbao", "openbao.install", true},
	{"openbao.postgresql.host", "global.openbao.psql.host", false},
}

// AlwaysDisabledValues maps each chart value that the Operator always sets to false to the component that
// it would install.
var AlwaysDisabledValues = map[string]string{
	"installCertmanager":             "cert-manager",
	"gitlab-runner.install":          "GitLab Runner",
	"nginx-ingress.enabled":          "the NGINX ingress controller",
	"nginx-ingress-geo.enabled":      "the NGINX ingress controller for Geo",
	"haproxy.install":                "HAProxy",
	"traefik.install":                "Traefik",
	"global.gatewayApi.installEnvoy": "Envoy Gateway",
}

const workloadKeys = "enabled resources minReplicas maxReplicas nodeSelector tolerations extraEnv extraEnvFrom"

// WellKnownKeys maps a path in the chart values to its most common keys, separated by spaces. The chart has many more.
var WellKnownKeys = map[string]string{
	"": "global gitlab registry prometheus certmanager certmanager-issuer installCertmanager " +
		"shared-secrets upgradeCheck openbao",
	"global": "hosts ingress edition psql redis appConfig gitaly gitlab gatewayApi smtp email image registry pages " +
		"certificates time_zone extraEnv extraEnvFrom nodeSelector serviceAccount initialRootPassword clickhouse",
	"global.hosts":      "domain hostSuffix https externalIP gitlab registry",
	"global.ingress":    "enabled class annotations configureCertmanager tls",
	"global.psql":       "host port database username password",
	"global.redis":      "host port auth sentinels",
	"global.smtp":       "enabled address port user_name password authentication starttls_auto",
	"global.appConfig":  "object_store artifacts uploads packages backups omniauth ldap incomingEmail",
	"gitlab":            "webservice sidekiq gitaly toolbox migrations gitlab-shell gitlab-pages gitlab-exporter",
	"gitlab.webservice": workloadKeys + " workerProcesses ingress",
	"gitlab.sidekiq":    workloadKeys + " concurrency",
	"gitlab.gitaly":     "resources persistence nodeSelector tolerations",

	"global.ingress.tls":                       "enabled secretName",
	"global.psql.password":                     "secret",
	"global.redis.auth":                        "enabled secret",
	"global.smtp.password":                     "secret",
	"global.gitlab.license":                    "secret",
	"global.appConfig.object_store":            "enabled connection",
	"global.appConfig.object_store.connection": "secret",
}

// generatedSecretPaths has the chart values that name a Secret which the chart generates if it is missing.
var generatedSecretPaths = []string{
	"global.initialRootPassword", "global.railsSecrets", "global.gitaly.authToken", "global.praefect.authToken",
	"global.praefect.dbSecret", "global.shell.authToken", "global.shell.hostKeys", "global.workhorse",
	"global.runner.registrationToken", "global.minio.credentials", "global.registry.certificate",
	"global.registry.httpSecret", "global.registry.notificationSecret", "global.pages.apiSecret",
	"global.pages.authSecret", "global.oauth.gitlab-pages", "global.appConfig.gitlab_kas", "gitlab.kas.privateApi",
	"gitlab.kas.websocketToken", "global.appConfig.incomingEmail.authToken",
	"global.appConfig.serviceDeskEmail.authToken", "global.appConfig.suggested_reviewers",
	"global.zoekt.indexer.internalApi", "registry.httpSecret", "registry.certificate",
}

// disabledByDefault are the features whose settings apply only with enabled: true.
var disabledByDefault = []string{
	"global.smtp", "global.email.smime", "global.appConfig.incomingEmail", "global.appConfig.serviceDeskEmail",
	"global.appConfig.omniauth",
}

// componentToggles maps a component in the chart values to the spec paths that disable it when they are false.
var componentToggles = map[string][]string{
	"registry":            {"components.registry.enabled"},
	"gitlab.kas":          {"components.kas.enabled", "chart.values.global.kas.enabled"},
	"gitlab.gitlab-pages": {"components.gitlabPages.enabled", "chart.values.global.pages.enabled"},
	"gitlab.toolbox":      {"components.toolbox.enabled"},
}

// defaultSecretKeys maps a chart value to the key that the chart reads from its Secret if the value names no key.
var defaultSecretKeys = map[string]string{"global.gitlab.license": "license", "global.smtp.password": "password"}

// generatedSecretSuffixes are the default names of generated Secrets, without the prefix "<instance>-".
var generatedSecretSuffixes = []string{
	"rails-secret", "gitlab-initial-root-password", "gitaly-secret", "gitlab-shell-secret",
	"gitlab-shell-host-keys", "gitlab-workhorse-secret", "gitlab-kas-secret", "gitlab-runner-secret",
	"registry-secret", "wildcard-tls", "wildcard-tls-ca", "registry-database-password",
}
