package relay

import (
	"bytes"
	"net/http"
	"strings"
)

// Matcher is a predicate on requests.
type Matcher func(Request) bool

// MatchAll matches the requests that satisfy all matchers. Without matchers, it matches every request.
func MatchAll(matchers ...Matcher) Matcher {
	return func(r Request) bool {
		for _, matcher := range matchers {
			if !matcher(r) {
				return false
			}
		}
		return true
	}
}

// MatchNot matches the requests that do not satisfy matcher.
func MatchNot(matcher Matcher) Matcher {
	return func(r Request) bool { return !matcher(r) }
}

// MatchMethod matches requests with the given HTTP method.
func MatchMethod(method string) Matcher {
	return func(r Request) bool { return r.Method == method }
}

// MatchPath matches requests whose path contains substring.
func MatchPath(substring string) Matcher {
	return func(r Request) bool { return strings.Contains(r.Path, substring) }
}

// IsWatch reports whether r starts a watch.
func IsWatch(r Request) bool {
	return r.Query.Get("watch") == "true" || r.Query.Get("watch") == "1"
}

// IsDryRun reports whether r is a dry run. A DELETE request has the dryRun option in its body.
func IsDryRun(r Request) bool {
	if r.Query.Has("dryRun") {
		return true
	}
	return r.Method == http.MethodDelete && bytes.Contains(r.Body, []byte(`"dryRun"`))
}

// IsWrite reports whether r can change an object, which excludes reads, dry runs and access reviews.
func IsWrite(r Request) bool {
	return r.Method != http.MethodGet &&
		!IsDryRun(r) &&
		!strings.HasSuffix(r.Path, "reviews")
}
