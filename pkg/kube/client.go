// Package kube is the client of the Kubernetes API server: it connects, reads, writes, lists and watches.
// It returns failures as problems, and redacts every message and warning that it takes from a response.
package kube

import (
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"kubectl-bridge/pkg/jsonvalue"
)

// MaxConcurrentRequests is the limit for one fan-out, such as listing one kind in many namespaces. Callers apply it,
// and an operation that fans out for several kinds at once has this many requests in flight for each kind.
const MaxConcurrentRequests = 32

// Client sends requests to one cluster with the kubeconfig's identity. It is safe for concurrent use.
type Client struct {
	Target Target

	kubeconfig Kubeconfig
	userAgent  string
	timeout    time.Duration

	openingWatches *semaphore.Weighted
	login          loginState

	mu         sync.Mutex
	files      fileStates
	connection *connection
}

// connection is the configuration and the transport for one version of the credential files.
type connection struct {
	config    *rest.Config
	transport http.RoundTripper
}

// NewClient reads the kubeconfig. It sends no request.
func NewClient(kubeconfig Kubeconfig, userAgent string) (*Client, error) {
	c := &Client{
		kubeconfig:     kubeconfig,
		userAgent:      userAgent,
		openingWatches: semaphore.NewWeighted(maxOpeningWatches),
		files:          fileStates{},
	}
	config, target, err := c.loadKubeconfig()
	if err != nil {
		return nil, err
	}
	c.Target = target
	c.timeout = config.Timeout
	c.kubeconfig.Overrides.CurrentContext = target.Context
	c.connection, err = c.newConnection(config)
	if err != nil {
		return nil, fmt.Errorf("cannot use the credentials of the context %q: %w", target.Context, err)
	}
	return c, nil
}

// Close closes the idle connections.
func (c *Client) Close() {
	utilnet.CloseIdleConnectionsFor(c.getConnection().transport)
}

// loadKubeconfig loads the kubeconfig. It records the state of each file before reading it, so no write is missed.
func (c *Client) loadKubeconfig() (*rest.Config, Target, error) {
	for path := range c.files {
		c.files.recordPaths(path)
	}
	c.files.recordPaths(c.kubeconfig.Rules.GetLoadingPrecedence()...)
	config, target, err := c.kubeconfig.loadRESTConfig()
	if err != nil {
		return nil, Target{}, err
	}
	c.files.recordPaths(config.BearerTokenFile, config.CertFile, config.KeyFile, config.CAFile)
	return config, target, nil
}

// getConnection returns the connection, and first rebuilds it if a file in c.files has changed:
// client-go caches inline credentials indefinitely, and those from files for minutes.
func (c *Client) getConnection() *connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.files.hasChanged() {
		c.reloadCredentials()
	}
	return c.connection
}

// reloadCredentials replaces c.connection, unless the kubeconfig is invalid or names another server. c.mu must be held.
func (c *Client) reloadCredentials() {
	// The warning omits the error, which may quote credentials.
	const invalidWarning = "the kubeconfig has changed and cannot be used, so Bridge uses the previous credentials"
	config, target, err := c.loadKubeconfig()
	if err != nil {
		slog.Warn(invalidWarning)
		return
	}
	if target.Server != c.Target.Server {
		// The new credentials belong to target.Server, and must not be sent to c.Target.Server.
		slog.Warn("the context now names another server, so Bridge uses the previous credentials",
			"server", c.Target.Server)
		return
	}
	conn, err := c.newConnection(config)
	if err != nil {
		slog.Warn(invalidWarning)
		return
	}
	utilnet.CloseIdleConnectionsFor(c.connection.transport)
	c.connection = conn
}

func (c *Client) newConnection(config *rest.Config) (*connection, error) {
	if err := rest.LoadTLSFiles(config); err != nil {
		return nil, err
	}
	config.CertFile, config.KeyFile, config.CAFile = "", "", ""
	if config.AuthProvider != nil {
		// client-go caches an OIDC provider, with its old tokens, by the server's address.
		// The digest in the key makes it create a new provider for new tokens.
		cacheKey := config.Host + "#" + jsonvalue.ComputeDigest(config.AuthProvider.Config)
		provider, err := rest.GetAuthProvider(cacheKey, config.AuthProvider, config.AuthConfigPersister)
		if err != nil {
			return nil, err
		}
		config.AuthProvider = nil
		config.Wrap(provider.WrapTransport)
	}
	config.UserAgent = c.userAgent
	// The default handler would log warnings, which can quote credentials.
	config.WarningHandlerWithContext = rest.NoWarnings{}
	// Disable the client-side limit of five requests a second. The API server has its own flow control.
	config.QPS = -1
	// config.Timeout would also end watches, so executeCall sets a deadline for each call instead.
	config.Timeout = 0
	transport, err := rest.TransportFor(config)
	return &connection{config: dynamic.ConfigFor(config), transport: transport}, err
}
