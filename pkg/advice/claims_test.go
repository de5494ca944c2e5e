package advice

import (
	"slices"
	"testing"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/jsonvalue/jsonvaluetest"
	"kubectl-bridge/pkg/kind"
)

func TestNormalizeHost(t *testing.T) {
	for host, expected := range map[string]string{
		"db": "db.team", "DB.team.svc": "db.team", "db.team.svc.cluster.local.": "db.team",
		"db.example.com": "db.example.com", "10.0.0.1": "10.0.0.1",
		"localhost": "", "127.0.0.1": "", "::1": "", "{{ .Release.Name }}-db": "",
	} {
		if actual := (Owner{Namespace: "team"}).normalizeHost(host); actual != expected {
			t.Errorf("%s: got %q, expected %q", host, actual, expected)
		}
	}
}

func TestSharedResources(t *testing.T) {
	const (
		postgreSQL = "postgresql: {host: db}"
		otherPort  = "postgresql: {host: db}, chart: {values: {global: {psql: {port: 6432}}}}"
		valuesFrom = "postgresql: {host: db}, chart: {valuesFrom: [{}]}"
		clickHouse = "clickhouse: {url: 'http://ch:8123', database: a}"
	)
	for name, test := range map[string]struct {
		kind                              *kind.Kind
		spec, otherInstance, expectedCode string
	}{
		"same domain":          {kind.Instance, "domain: a.io", "domain: a.io", "shared-domain"},
		"different domain":     {kind.Instance, "domain: a.io", "domain: b.io", ""},
		"same PostgreSQL":      {kind.Instance, postgreSQL, "postgresql: {host: db.team.svc}", "shared-database"},
		"different port":       {kind.Instance, postgreSQL, otherPort, ""},
		"valuesFrom":           {kind.Instance, postgreSQL, valuesFrom, ""},
		"Siphon source":        {kind.Siphon, "source: {host: db}", postgreSQL, "foreign-database"},
		"Siphon sink":          {kind.Siphon, "sink: {host: ch, port: 9000, database: a}", clickHouse, "foreign-database"},
		"Orbit database":       {kind.Orbit, "graph: {host: ch, database: a}", clickHouse, "foreign-database"},
		"other Orbit database": {kind.Orbit, "graph: {host: ch, database: b}", clickHouse, ""},
	} {
		t.Run(name, func(t *testing.T) {
			owner := Owner{Namespace: "team", Name: "main"}
			otherOwner := Owner{Namespace: "team", Name: "other"}
			spec := jsonvaluetest.ParseMap(t, test.spec)
			claims := Claims{}
			claims.AddOwner(owner, ListClaims(test.kind, owner, spec))
			claims.AddOwner(otherOwner, ListClaims(kind.Instance, otherOwner, jsonvaluetest.ParseMap(t, test.otherInstance)))

			e := &evaluator{Owner: owner, Specs: map[*kind.Kind]jsonvalue.Map{test.kind: spec}, Claims: claims}
			e.spec = e.Specs[kind.Instance]
			checkSharedResources(e)

			var actual, expected []string
			for _, warning := range e.findings {
				actual = append(actual, warning.Object.Kind.Name+" "+warning.Code)
			}
			if test.expectedCode != "" {
				expected = []string{test.kind.Name + " " + test.expectedCode}
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("findings are %q, expected %q", actual, expected)
			}
		})
	}
}
