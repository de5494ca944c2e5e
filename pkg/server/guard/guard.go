// Package guard authorizes requests to the listener. An accepted request acts with the kubeconfig's identity, so the
// guard rejects those for other hosts, from other users of the machine, and from other web origins.
package guard

import (
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"kubectl-bridge/pkg/problem"
)

// ClusterHeader carries the digest of the server and context that Bridge serves.
const ClusterHeader = "Bridge-Cluster"

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; " +
	"img-src 'self' data:; font-src 'self'; connect-src 'self'; worker-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Guard checks each request before it reaches a handler.
type Guard struct {
	// Cluster is the value of ClusterHeader.
	Cluster string
	// AcceptHosts are the hosts, besides loopback, under which Bridge may be reached.
	// Each is a name, or a name and a port.
	AcceptHosts []string
	// CheckOwner rejects the connections of the machine's other users.
	CheckOwner bool
}

// WrapHandler returns a handler that sets the security headers, and calls next only for accepted requests.
func (g Guard) WrapHandler(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set(ClusterHeader, g.Cluster)
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Frame-Options", "DENY")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if rejection := g.validateRequest(r); rejection != nil {
			slog.Debug("rejected request",
				"method", r.Method, "path", r.URL.Path, "status", rejection.Status, "type", rejection.Type.Name)
			if rejection.Type == problem.OtherUser {
				header.Set("Connection", "close") // A failed owner lookup is cached, so a retry needs a new connection.
			}
			rejection.Write(w)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// validateRequest returns the reason to reject r, or nil.
func (g Guard) validateRequest(r *http.Request) *problem.Problem {
	target := &url.URL{Host: r.Host}
	isOtherCluster := func(digest string) bool { return digest != g.Cluster }
	switch {
	case !g.isAcceptedHost(target) && !IsLoopback(target.Hostname()):
		// With DNS rebinding, any site can resolve its host name to this machine and pass the same-origin check.
		return problem.New(problem.ForeignRequest, "the request is addressed to %q, which is not a loopback host. "+
			"If that name is yours, start Bridge with --accept-hosts", target.Hostname())
	case IsAPIRequest(r) && !g.isSameOrigin(r):
		return problem.New(problem.ForeignRequest, "the request comes from another site. "+
			"Only Bridge's web UI, and programs such as curl, may use the API. "+
			"If you reach Bridge through a forwarder, name the forwarder's host in --accept-hosts")
	case g.CheckOwner && !isOwnConnection(r.Context()):
		return problem.New(problem.OtherUser, "the connection does not belong to the user who runs Bridge. "+
			"To let every user of this machine act as you, start Bridge with --allow-other-users")
	case slices.ContainsFunc(r.Header.Values(ClusterHeader), isOtherCluster):
		return problem.New(problem.OtherCluster, "this port now serves another cluster or context than the one in "+
			"the request's %s header. Nothing was done. Reload the web UI", ClusterHeader)
	}
	return nil
}

// IsAPIRequest reports whether r is for the API, and not for the web UI or the docs.
func IsAPIRequest(r *http.Request) bool {
	return r.URL.Path == "/api" || strings.HasPrefix(r.URL.Path, "/api/")
}
