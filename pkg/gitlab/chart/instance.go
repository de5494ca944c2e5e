package chart

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"kubectl-bridge/pkg/jsonvalue"
)

// The labels and container names that identify the objects of an instance.
const (
	// ReleaseNameLabel and ReleaseNamespaceLabel are on every object that the Operator applies, but not on Pods.
	ReleaseNameLabel      = "operator.gitlab.com/release-name"
	ReleaseNamespaceLabel = "operator.gitlab.com/release-namespace"
	// ChartReleaseLabel is on the volume claims and Secrets that the chart generates, which outlive the instance.
	ChartReleaseLabel = "release"

	// DependenciesContainer is the init container that waits for PostgreSQL, Redis and the migrations.
	DependenciesContainer = "dependencies"
	// MigrationsContainer is the container of a migration Job.
	MigrationsContainer = "migrations"
)

// IsBackupCronJob reports whether a CronJob of an instance is the one that makes its backups.
func IsBackupCronJob(name string) bool {
	return strings.HasSuffix(name, "-toolbox-backup")
}

// getGlobalValue returns the chart value at keys under "global". Chart values override the typed fields.
func getGlobalValue[T any](spec jsonvalue.Map, keys ...string) T {
	return jsonvalue.Get[T](jsonvalue.Get[any](spec, "chart", "values", "global"), keys...)
}

// BuildURL returns the URL of an instance, or "" if spec has no valid host name.
func BuildURL(spec jsonvalue.Map) string {
	host := buildHostName(spec)
	if len(validation.IsDNS1123Subdomain(host)) > 0 {
		return ""
	}
	isHTTPSDisabled := getGlobalValue[any](spec, "hosts", "https") == false
	if isHTTPSDisabled && !getGlobalValue[bool](spec, "hosts", "gitlab", "https") {
		return "http://" + host
	}
	return "https://" + host
}

// buildHostName returns the explicit host name in spec, or else the one that the chart derives from the domain, or "".
func buildHostName(spec jsonvalue.Map) string {
	host := cmp.Or(getGlobalValue[string](spec, "hosts", "gitlab", "name"), jsonvalue.Get[string](spec, "hostname"))
	if host != "" {
		return host
	}
	domain := cmp.Or(getGlobalValue[string](spec, "hosts", "domain"), jsonvalue.Get[string](spec, "domain"))
	if domain == "" {
		return ""
	}
	if suffix := getGlobalValue[string](spec, "hosts", "hostSuffix"); suffix != "" {
		return "gitlab-" + suffix + "." + domain
	}
	return "gitlab." + domain
}

// GetEdition returns the edition that an instance runs.
func GetEdition(spec jsonvalue.Map) string {
	return cmp.Or(getGlobalValue[string](spec, "edition"), jsonvalue.Get[string](spec, "edition"))
}

// GetRootPasswordRef returns the Secret and the key that contain the initial password of the user root.
func GetRootPasswordRef(instance string, spec jsonvalue.Map) (secret, key string) {
	secret = getGlobalValue[string](spec, "initialRootPassword", "secret")
	key = getGlobalValue[string](spec, "initialRootPassword", "key")
	return cmp.Or(secret, instance+"-gitlab-initial-root-password"), cmp.Or(key, "password")
}
