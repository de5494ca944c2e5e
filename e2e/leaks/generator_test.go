package leaks_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	. "kubectl-bridge/e2e/harness"
)

// valuePair is one value as it is stored, and as Bridge has to serve it.
type valuePair struct{ stored, served any }

func newMaskedPair(value any) valuePair { return valuePair{value, Mask} }

func newVisiblePair(value any) valuePair { return valuePair{value, value} }

func buildObjectPair(members map[string]valuePair) valuePair {
	stored, served := map[string]any{}, map[string]any{}
	for key, member := range members {
		stored[key], served[key] = member.stored, member.served
	}
	return valuePair{stored, served}
}

func buildListPair(items ...valuePair) valuePair {
	var stored, served []any
	for _, item := range items {
		stored = append(stored, item.stored)
		served = append(served, item.served)
	}
	return valuePair{stored, served}
}

// Substrings that are inserted into a secret: in a URL, in a double-quoted string, and in any value.
var (
	urlInfixes    = []string{"", "%2F", "%40", "!", "$", "*", "+", "=", ":", "@", "/", "ä", "(", "~"}
	quotedInfixes = slices.Concat(urlInfixes, []string{" ", "#", "'", "<&>", ";", ", ", "}", "日本", "%s", ": "})
	allInfixes    = slices.Concat(quotedInfixes,
		[]string{`"`, `\`, `\n`, "\n", "\r\n", "\t", "\u2028", "\x1b", "🔑", "{{", "${", `", "`})

	credentialKeys = []string{
		"password", "postgresPassword", "admin_passwd", "bindpw", "runnerRegistrationToken", "license", "maxmindLicenseKey",
		"aws_secret_access_key", "api-key", "PRIVATE_KEY", "clientsecret", "app_secret", "db.password",
	}
	ordinaryKeys   = []string{"global", "redis", "gitlab-runner", "a.b", "x/y~z", "ü", "0", "items", "with space"}
	nonCredentials = map[string]any{
		"secretName": "gitlab-tls", "existingSecretKey": "password", "tokenIssuer": "gitlab", "useSecret": true,
		"automountServiceAccountToken": "false", "initialRootPassword": map[string]any{"secret": "root", "key": "password"},
		"smtpPassword": "${SMTP_PASSWORD}", "emptyToken": "", "nullPassword": nil,
		"repository": "ssh://git@example.com/a.git",
		"big":        int64(1<<63 - 1), "ratio": 0.1, "octal": "007", "answer": "yes", "text": "two\nlines \"quoted\"\n",
		"none": []any{},
	}
)

// credentialGenerator generates credentials and records them.
type credentialGenerator struct {
	RandomSource
	// secrets are the complete values. markers are their prefixes and suffixes, which no escaping alters, so that a
	// partial secret is also detected as a leak.
	secrets, markers []string
}

func (p *credentialGenerator) generateMarker() string {
	p.markers = append(p.markers, fmt.Sprintf("Zq%010X", p.Int64N(1<<40)))
	return p.markers[len(p.markers)-1]
}

func (p *credentialGenerator) recordSecret(secret string) string {
	p.secrets = append(p.secrets, secret)
	return secret
}

func (p *credentialGenerator) generateSecret(infixes []string) string {
	return p.recordSecret(p.generateMarker() + PickRandom(p.RandomSource, infixes...) + p.generateMarker())
}

func (p *credentialGenerator) generateNumber() int64 {
	number := 1e14 + p.Int64N(1e14)
	p.markers = append(p.markers, p.recordSecret(strconv.FormatInt(number, 10)))
	return number
}

func (p *credentialGenerator) generateURL(scheme string) string {
	return scheme + "://gitlab:" + p.generateSecret(urlInfixes) + "@db.example.com:5432/main"
}

func (p *credentialGenerator) generateGitLabToken() string {
	return p.recordSecret(PickRandom(p.RandomSource, "glpat-", "glrt-", "gldt-") + p.generateMarker() +
		PickRandom(p.RandomSource, "", "_", "-") + p.generateMarker())
}

// generateCredential returns a key, and a value that contains a credential when it is stored under that key.
func (p *credentialGenerator) generateCredential() (string, valuePair) {
	switch p.IntN(12) {
	case 0:
		return PickRandom(p.RandomSource, credentialKeys...), newMaskedPair(p.generateNumber())
	case 1:
		return "extraEnv",
			buildObjectPair(map[string]valuePair{PickRandom(p.RandomSource, "SMTP_PASSWORD", "OIDC_SECRET",
				"DB_PASS"): newMaskedPair(p.generateSecret(allInfixes)),
				"TZ": newVisiblePair("UTC")})
	case 2:
		buildVariable := func(name string, value valuePair) valuePair {
			return buildObjectPair(map[string]valuePair{"name": newVisiblePair(name), "value": value})
		}
		return "envVars", buildListPair(buildVariable("CI_TOKEN", newMaskedPair(p.generateSecret(allInfixes))),
			buildVariable("TZ", newVisiblePair("UTC")),
			buildVariable("APP_SECRET_KEY", newMaskedPair(p.generateSecret(allInfixes))))
	case 3:
		return "s3", buildObjectPair(map[string]valuePair{
			"accesskey": newMaskedPair(p.generateSecret(allInfixes)), "secretkey": newMaskedPair(p.generateSecret(allInfixes)),
			"region": newVisiblePair("eu")})
	case 4:
		return "headers",
			buildObjectPair(map[string]valuePair{"Authorization": buildListPair(newMaskedPair("Bearer " +
				p.generateSecret(urlInfixes)))})
	case 5:
		return "endpoint", newMaskedPair(p.generateURL(PickRandom(p.RandomSource, "postgres", "https", "redis")))
	case 6:
		return "pem", newMaskedPair("-----BEGIN RSA PRIVATE KEY-----\n" + p.generateSecret([]string{"\n", "+/\n"}) +
			"\n-----END RSA PRIVATE KEY-----\n")
	case 7:
		return "note", newMaskedPair("register with " + p.generateGitLabToken() + " first")
	case 8:
		return "config", newMaskedPair("[[runners]]\n  name = \"a\"\n  token = \"" + p.generateSecret(quotedInfixes) + "\"\n")
	case 9:
		return "connectionString", newMaskedPair("Server=db;User Id=gitlab;Password=" + p.generateSecret(urlInfixes) + ";")
	default:
		return PickRandom(p.RandomSource, credentialKeys...), newMaskedPair(p.generateSecret(allInfixes))
	}
}

// generateValues returns chart values nested up to depth, with at least one credential and some similar
// non-credentials.
func (p *credentialGenerator) generateValues(depth int) map[string]valuePair {
	members := map[string]valuePair{}
	for range p.IntN(3) {
		key := PickRandom(p.RandomSource, slices.Sorted(maps.Keys(nonCredentials))...)
		members[key] = newVisiblePair(nonCredentials[key])
	}
	if depth == 0 || p.RollOneIn(2) {
		key, value := p.generateCredential()
		members[key] = value
	}
	if depth == 0 {
		return members
	}
	key := PickRandom(p.RandomSource, ordinaryKeys...)
	if p.RollOneIn(2) {
		members[key] = buildObjectPair(p.generateValues(depth - 1))
		return members
	}
	items := make([]valuePair, 2)
	for i := range items {
		item := p.generateValues(p.IntN(depth))
		item["id"] = newVisiblePair(int64(i))
		items[i] = buildObjectPair(item)
	}
	members[key] = buildListPair(items...)
	return members
}

// reverseLists returns a copy of value with its outermost lists reversed. The items are unchanged, so that Bridge
// can match their masks to the stored values (C3).
func reverseLists(value any) any {
	switch value := value.(type) {
	case map[string]any:
		copied := map[string]any{}
		for key, member := range value {
			copied[key] = reverseLists(member)
		}
		return copied
	case []any:
		copied := slices.Clone(value)
		slices.Reverse(copied)
		return copied
	}
	return value
}

// buildQuotingMessage returns a message that contains every secret unquoted, Go-quoted and JSON-encoded.
func (p *credentialGenerator) buildQuotingMessage() string {
	var message strings.Builder
	for _, secret := range p.secrets {
		fmt.Fprintf(&message, "cannot use %s, nor %q, nor %s; ", secret, secret, EncodeJSON(secret))
	}
	return message.String() + messageSuffix
}

// messageSuffix ends each message, to verify that redaction preserves the remaining text.
const messageSuffix = "see the manual"
