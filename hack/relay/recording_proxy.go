package relay

import (
	"bytes"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"

	"k8s.io/client-go/rest"
)

// Request is a request as the RecordingProxy received it.
type Request struct {
	Method string
	Path   string
	Query  url.Values
	Header http.Header
	Body   []byte
}

// RecordingProxy is an HTTPS reverse proxy for an API server. It forwards headers unchanged, including bearer tokens. A
// client certificate cannot be forwarded, so the proxy presents the one in userConfig.
type RecordingProxy struct {
	server     *httptest.Server
	upstream   http.Handler
	userConfig *rest.Config

	mu       sync.Mutex
	requests []Request
	rules    []*rule
}

type rule struct {
	matcher Matcher
	action  Action
	once    bool
}

// NewRecordingProxy starts a proxy for the API server at userConfig.Host.
func NewRecordingProxy(userConfig *rest.Config) (*RecordingProxy, error) {
	target, err := url.Parse(userConfig.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(&rest.Config{Host: userConfig.Host, TLSClientConfig: userConfig.TLSClientConfig})
	if err != nil {
		return nil, err
	}
	discardLogger := log.New(io.Discard, "", 0)
	proxy := &RecordingProxy{userConfig: userConfig, upstream: &httputil.ReverseProxy{
		Rewrite:       func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport:     transport,
		FlushInterval: -1,
		ErrorLog:      discardLogger,
		// Abort instead of responding with 502, so that the client sees a connection error.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}}
	proxy.server = httptest.NewUnstartedServer(http.HandlerFunc(proxy.handleRequest))
	proxy.server.EnableHTTP2 = true
	proxy.server.Config.ErrorLog = discardLogger
	proxy.server.StartTLS()
	return proxy, nil
}

// BuildConfig returns a copy of the user's configuration with the host and CA certificate of the proxy.
func (p *RecordingProxy) BuildConfig() *rest.Config {
	config := rest.CopyConfig(p.userConfig)
	config.Host = p.server.URL
	config.CAData = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: p.server.Certificate().Raw})
	return config
}

// Close closes all connections and stops listening.
func (p *RecordingProxy) Close() {
	_ = p.server.Listener.Close()
	p.server.CloseClientConnections()
	p.server.Close()
}

// ListRequests returns the requests since the last ClearRequests that satisfy all matchers, oldest first.
func (p *RecordingProxy) ListRequests(matchers ...Matcher) []Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	matchesAll := MatchAll(matchers...)
	return slices.DeleteFunc(slices.Clone(p.requests), func(r Request) bool { return !matchesAll(r) })
}

// ClearRequests deletes the recorded requests.
func (p *RecordingProxy) ClearRequests() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = nil
}

// AddInterceptor handles the requests that satisfy matcher with action, until remove is called. If several rules
// match, the oldest applies.
func (p *RecordingProxy) AddInterceptor(matcher Matcher, action Action) (remove func()) {
	return p.addRule(&rule{matcher: matcher, action: action})
}

// InterceptOnce handles the next request that satisfies matcher with action.
func (p *RecordingProxy) InterceptOnce(matcher Matcher, action Action) {
	p.addRule(&rule{matcher: matcher, action: action, once: true})
}

func (p *RecordingProxy) addRule(newRule *rule) (remove func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rules = append(p.rules, newRule)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.rules = slices.DeleteFunc(p.rules, func(r *rule) bool { return r == newRule })
	}
}

func (p *RecordingProxy) handleRequest(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	action := p.recordRequest(
		Request{Method: r.Method, Path: r.URL.Path, Query: r.URL.Query(), Header: r.Header.Clone(), Body: body},
	)
	action(w, r, p.upstream)
}

// recordRequest stores request and returns the action of the first matching rule, or forwardRequest.
func (p *RecordingProxy) recordRequest(request Request) Action {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.requests = append(p.requests, request)
	for i, rule := range p.rules {
		if !rule.matcher(request) {
			continue
		}
		if rule.once {
			p.rules = slices.Delete(p.rules, i, i+1)
		}
		return rule.action
	}
	return forwardRequest
}
