package kube

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	// kubectl registers the same providers, of which OIDC is still in use.
	_ "k8s.io/client-go/plugin/pkg/client/auth"
)

// DefaultTimeout is the default value of --request-timeout.
const DefaultTimeout = 30 * time.Second

// Kubeconfig is the source of the identity: kubectl's files and its connection flags.
type Kubeconfig struct {
	Rules     *clientcmd.ClientConfigLoadingRules
	Overrides clientcmd.ConfigOverrides
}

// Target identifies the cluster of a Client. It is fixed for the client's lifetime.
type Target struct {
	Context string `json:"context"`
	Server  string `json:"server"`
	// Namespace is the default namespace of the context.
	Namespace string `json:"namespace"`
}

// loadRESTConfig reads the kubeconfig. It avoids client-go's deferred loader, which without a kubeconfig falls
// back on a ServiceAccount or on localhost:8080.
func (k Kubeconfig) loadRESTConfig() (*rest.Config, Target, error) {
	merged, err := k.Rules.Load()
	if errors.Is(err, os.ErrNotExist) {
		return nil, Target{}, fmt.Errorf("the kubeconfig %s does not exist", k.Rules.ExplicitPath)
	}
	if err != nil {
		return nil, Target{}, fmt.Errorf("cannot read the kubeconfig: %w", err)
	}
	contextName := cmp.Or(k.Overrides.CurrentContext, merged.CurrentContext)
	if err := k.validateContext(merged, contextName); err != nil {
		return nil, Target{}, err
	}

	clientConfig := clientcmd.NewNonInteractiveClientConfig(*merged, contextName, &k.Overrides, k.Rules)
	config, err := clientConfig.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, Target{}, fmt.Errorf("the context %q names no cluster that the kubeconfig has", contextName)
	}
	if err != nil {
		return nil, Target{}, fmt.Errorf("cannot use the context %q: %w", contextName, err)
	}
	namespace, _, err := clientConfig.Namespace()
	if err != nil {
		return nil, Target{}, fmt.Errorf("cannot use the context %q: %w", contextName, err)
	}
	return config, Target{Context: contextName, Server: removeUserInfo(config.Host), Namespace: namespace}, nil
}

// validateContext returns an error if contextName is not in merged, or if neither it nor a flag selects a cluster.
func (k Kubeconfig) validateContext(merged *clientcmdapi.Config, contextName string) error {
	hasClusterFlag := k.Overrides.ClusterInfo.Server != "" || k.Overrides.Context.Cluster != ""
	isEmpty := len(merged.Clusters) == 0 && len(merged.Contexts) == 0
	_, hasContext := merged.Contexts[contextName]
	switch {
	case !hasClusterFlag && isEmpty:
		return fmt.Errorf("no kubeconfig with a cluster in it at %s: set KUBECONFIG or pass --kubeconfig",
			strings.Join(k.Rules.GetLoadingPrecedence(), ", "))
	case !hasClusterFlag && contextName == "":
		return errors.New("the kubeconfig has no current context: pass --context, or run kubectl config use-context")
	case !hasContext && contextName != "":
		return fmt.Errorf("the kubeconfig has no context %q: kubectl config get-contexts lists them", contextName)
	}
	return nil
}

// removeUserInfo returns serverURL without its user name and password.
func removeUserInfo(serverURL string) string {
	parsed, err := url.Parse(serverURL)
	if err != nil || parsed.User == nil {
		return serverURL
	}
	parsed.User = nil
	return parsed.String()
}
