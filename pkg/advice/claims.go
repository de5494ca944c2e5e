package advice

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"kubectl-bridge/pkg/credential"
	"kubectl-bridge/pkg/gitlab/chart"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
)

// The values of resource.service. Messages include those of the databases.
const (
	serviceAddress    = "address"
	servicePostgreSQL = "PostgreSQL"
	serviceClickHouse = "ClickHouse"
)

const (
	defaultPostgreSQLPort     = int64(5432)
	defaultPostgreSQLDatabase = "gitlabhq_production"

	// maxClaimantsPerKind is the number of claimants that Claims stores for each resource and kind. Of any two,
	// at least one differs from a given owner.
	maxClaimantsPerKind = 2
)

// Owner identifies an instance. It is also the owner of that instance's add-ons.
type Owner struct {
	kind.ObjectKey
	// Directory distinguishes manifests that have the same name and no namespace.
	Directory string
}

// Claim is an object's use of an address or a database that only one instance should use.
type Claim struct {
	resource
	// kind is the object's kind, and path the field of its spec that has the host.
	kind *kind.Kind
	path jsonvalue.Path
}

// resource identifies an address or a database.
type resource struct {
	service, host string
	// port is set only for PostgreSQL. A ClickHouse server has a port for each protocol, so ports do not identify one.
	port     string
	database string
}

// Claims maps each address and database to the objects that use it.
type Claims map[resource][]claimant

// claimant is the object that makes a claim.
type claimant struct {
	Owner
	kind *kind.Kind
}

// String describes the object for a message.
func (c claimant) String() string {
	instance := fmt.Sprintf("the instance %q", c.Name)
	if c.Namespace != "" {
		instance += fmt.Sprintf(" in the namespace %q", c.Namespace)
	} else if c.Directory != "" {
		instance += " in " + c.Directory
	}
	if c.kind != kind.Instance {
		return "the " + c.kind.Noun + " of " + instance
	}
	return instance
}

// AddOwner records the claims of one object. It ignores an owner that has no name.
func (c Claims) AddOwner(owner Owner, claims []Claim) {
	if owner.Name == "" {
		return
	}
	for _, claim := range claims {
		claimants := c[claim.resource]
		added := claimant{Owner: owner, kind: claim.kind}
		if countClaimants(claimants, claim.kind) < maxClaimantsPerKind && !slices.Contains(claimants, added) {
			c[claim.resource] = append(claimants, added)
		}
	}
}

func countClaimants(claimants []claimant, k *kind.Kind) int {
	count := 0
	for _, c := range claimants {
		if c.kind == k {
			count++
		}
	}
	return count
}

// ListClaims returns the claims in the spec of an object of kind k. It omits those that chart.valuesFrom could change,
// and those whose host or database is masked.
func ListClaims(k *kind.Kind, owner Owner, spec jsonvalue.Map) []Claim {
	var candidates []Claim
	switch k {
	case kind.Instance:
		candidates = listInstanceClaims(spec)
	case kind.Siphon:
		candidates = []Claim{buildSourceClaim(spec), buildClickHouseClaim(spec, "sink")}
	case kind.Orbit:
		candidates = []Claim{buildClickHouseClaim(spec, "graph")}
	}
	var claims []Claim
	for _, claim := range candidates {
		claim.kind = k
		claim.host = owner.normalizeHost(claim.host)
		if claim.host != "" && !credential.HasMask(claim.host+claim.database) {
			claims = append(claims, claim)
		}
	}
	return claims
}

// buildSourceClaim returns the claim on the PostgreSQL database in a Siphon's spec.source.
func buildSourceClaim(spec jsonvalue.Map) Claim {
	return Claim{
		service:  servicePostgreSQL,
		host:     jsonvalue.Get[string](spec, "source", "host"),
		port:     fmt.Sprint(cmp.Or(jsonvalue.Get[int64](spec, "source", "port"), defaultPostgreSQLPort)),
		database: cmp.Or(jsonvalue.Get[string](spec, "source", "database"), defaultPostgreSQLDatabase),
		path:     jsonvalue.Path{"source", "host"},
	}
}

// buildClickHouseClaim returns the claim on the ClickHouse database in the given field of an add-on's spec.
func buildClickHouseClaim(spec jsonvalue.Map, field string) Claim {
	return Claim{
		service:  serviceClickHouse,
		host:     jsonvalue.Get[string](spec, field, "host"),
		database: jsonvalue.Get[string](spec, field, "database"),
		path:     jsonvalue.Path{field, "host"},
	}
}

func listInstanceClaims(spec jsonvalue.Map) []Claim {
	var claims []Claim
	host := getPostgreSQLSetting(spec, "host")
	database := getPostgreSQLSetting(spec, "database")
	if host.IsDetermined && database.IsDetermined {
		port := getPostgreSQLSetting(spec, "port").Value
		if port == nil {
			port = defaultPostgreSQLPort
		}
		claims = append(claims, Claim{
			service:  servicePostgreSQL,
			host:     host.GetString(),
			port:     fmt.Sprint(port),
			database: cmp.Or(database.GetString(), defaultPostgreSQLDatabase),
			path:     host.Path,
		})
	}
	if chart.HasValuesFrom(spec) {
		return claims
	}
	clickHouseURL, err := url.Parse(jsonvalue.Get[string](spec, "clickhouse", "url"))
	if err == nil && !chart.GetInlineValue(spec, "global.clickhouse.main").IsDetermined {
		claims = append(claims, Claim{
			service:  serviceClickHouse,
			host:     clickHouseURL.Hostname(),
			database: jsonvalue.Get[string](spec, "clickhouse", "database"),
			path:     jsonvalue.Path{"clickhouse", "url"},
		})
	}
	_, externalHost, _ := strings.Cut(chart.BuildURL(spec), "://")
	return append(claims, Claim{
		service: serviceAddress,
		host:    externalHost,
		path:    getSettingWithFallback(spec, "global.hosts.gitlab.name", "global.hosts.domain").Path,
	})
}

func getPostgreSQLSetting(spec jsonvalue.Map, key string) chart.Setting {
	return getSettingWithFallback(spec, "global.psql.main."+key, "global.psql."+key)
}

// getSettingWithFallback returns the effective chart value of dottedKey or, if that is nil, of fallbackKey.
func getSettingWithFallback(spec jsonvalue.Map, dottedKey, fallbackKey string) chart.Setting {
	if setting := chart.GetEffectiveValue(spec, dottedKey); setting.Value != nil {
		return setting
	}
	return chart.GetEffectiveValue(spec, fallbackKey)
}

// normalizeHost converts each DNS name of a Service to "name.namespace", and any other host to lower case. It returns
// "" for a Helm template or a loopback address, which cannot be compared between instances.
func (o Owner) normalizeHost(host string) string {
	host = strings.ToLower(host)
	for _, suffix := range []string{".", ".svc.cluster.local", ".svc"} {
		host = strings.TrimSuffix(host, suffix)
	}
	switch {
	case host == "", strings.Contains(host, "{{"):
		return ""
	case host == "localhost", net.ParseIP(host).IsLoopback():
		return ""
	case !strings.ContainsAny(host, ".:"):
		return host + "." + o.Namespace + o.Directory
	}
	return host
}
