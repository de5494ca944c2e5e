package guard

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// IsLoopback reports whether host is "localhost" or a loopback IP address.
func IsLoopback(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback()
	}
	return strings.EqualFold(strings.TrimSuffix(host, "."), "localhost")
}

// isAcceptedHost reports whether AcceptHosts contains the host of address, with or without its port.
func (g Guard) isAcceptedHost(address *url.URL) bool {
	return g.isListedHost(address.Host) || g.isListedHost(address.Hostname())
}

// isListedHost reports whether AcceptHosts contains exactly host, ignoring case.
func (g Guard) isListedHost(host string) bool {
	matchesHost := func(accepted string) bool { return strings.EqualFold(accepted, host) }
	return host != "" && slices.ContainsFunc(g.AcceptHosts, matchesHost)
}

// isSameOrigin reports whether no Sec-Fetch-Site, Origin or Referer header of r indicates another origin.
// Unlike http.CrossOriginProtection it also checks GET requests, since they too use the user's identity.
func (g Guard) isSameOrigin(r *http.Request) bool {
	for _, site := range r.Header.Values("Sec-Fetch-Site") {
		if site != "same-origin" && site != "none" {
			return false
		}
	}
	sources := r.Header.Values("Origin")
	if len(sources) == 0 {
		sources = r.Header.Values("Referer")
	}
	for _, source := range sources {
		origin, err := url.Parse(source)
		if err != nil || !g.isOwnOrigin(origin, &url.URL{Host: r.Host}) {
			return false
		}
	}
	return true
}

// isOwnOrigin reports whether origin is Bridge's web UI, for a request whose Host is target.
// A forwarder in AcceptHosts may add TLS and rewrite Host.
func (g Guard) isOwnOrigin(origin, target *url.URL) bool {
	isTLSForwarder := origin.Scheme == "https" && g.isAcceptedHost(origin)
	switch {
	case origin.Scheme != "http" && !isTLSForwarder:
		return false
	case strings.EqualFold(origin.Host, target.Host):
		return true
	case strings.EqualFold(origin.Hostname(), target.Hostname()) && target.Port() != "":
		// Another port of the same host is another program, unless AcceptHosts lists the host with that port.
		return origin.Port() != "" && g.isListedHost(origin.Host)
	}
	return g.isAcceptedHost(origin)
}
