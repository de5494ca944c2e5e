package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/apply"
	"kubectl-bridge/pkg/catalog"
	"kubectl-bridge/pkg/checks"
	"kubectl-bridge/pkg/diagnosis"
	"kubectl-bridge/pkg/export"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/kubectl"
	"kubectl-bridge/pkg/preflight"
	"kubectl-bridge/pkg/preview"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/sanitize"
	"kubectl-bridge/pkg/server"
	"kubectl-bridge/pkg/status"
	"kubectl-bridge/pkg/store"
	"kubectl-bridge/pkg/upgrade"
)

// factory constructs a command's services from kubectl's connection flags. The flags come from clientcmd and not from
// cli-runtime, whose loader always falls back to an in-cluster ServiceAccount or a default address.
type factory struct {
	kubeconfig kube.Kubeconfig
	flags      *pflag.FlagSet
}

// newFactory adds the connection flags to a command.
func newFactory(command *cobra.Command) *factory {
	f := &factory{kubeconfig: kube.Kubeconfig{Rules: clientcmd.NewDefaultClientConfigLoadingRules()}}
	f.kubeconfig.Rules.MigrationRules = nil // Migration rules would move the user's files.

	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	names.AuthOverrideFlags.Username.LongName = ""
	names.AuthOverrideFlags.Password.LongName = ""
	names.ContextOverrideFlags.Namespace.Description = "The namespace to use instead of the context's"
	names.Timeout.Default = kube.DefaultTimeout.String()
	names.Timeout.Description = "The timeout for one request to the cluster. 0 means no timeout"

	flags := pflag.NewFlagSet(connectionFlagAnnotation, pflag.ContinueOnError)
	flags.StringVar(&f.kubeconfig.Rules.ExplicitPath, clientcmd.RecommendedConfigPathFlag, "",
		"Path to the kubeconfig file to use")
	clientcmd.BindOverrideFlags(&f.kubeconfig.Overrides, flags, names)
	flags.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{connectionFlagAnnotation: nil} })
	f.flags = flags
	command.Flags().AddFlagSet(flags)
	mustRegisterCompletion(command, clientcmd.FlagContext, f.completeContext)
	mustRegisterCompletion(command, clientcmd.FlagNamespace, f.completeNamespace)
	return f
}

// clusterServices has the services for one cluster. Commands pass on only the ones that a callee needs.
type clusterServices struct {
	client    *kube.Client
	catalog   *catalog.Catalog
	store     *store.Store
	applier   *apply.Applier
	kubectl   kubectl.Formatter
	checker   *checks.Checker
	diagnoser *diagnosis.Diagnoser
	status    *status.Reporter
	preflight *preflight.Checker
	upgrades  *upgrade.Service
	rollouts  *rollout.Runner
}

// buildServices reads the kubeconfig and constructs the services. It sends no request.
func (f *factory) buildServices() (*clusterServices, error) {
	client, err := kube.NewClient(f.kubeconfig, "kubectl-bridge/"+getBridgeVersion())
	if err != nil {
		return nil, err
	}
	s := &clusterServices{client: client, catalog: catalog.New(client)}
	s.store = store.New(client, s.catalog)
	s.applier = apply.New(client, s.catalog, s.store)
	s.kubectl = kubectl.Formatter{ConnectionFlags: f.buildKubectlFlags(client.Target)}
	reader := sanitize.NewReader(client)
	s.checker = checks.New(reader, s.store, s.kubectl)
	s.diagnoser = diagnosis.New(reader, s.store, s.kubectl)
	s.status = status.New(s.store, s.diagnoser, s.checker)
	s.preflight = preflight.New(preflight.Config{
		Client:        client,
		Catalog:       s.catalog,
		Store:         s.store,
		Status:        s.status,
		Kubectl:       s.kubectl,
		BridgeVersion: getBridgeVersion(),
	})
	s.upgrades = upgrade.New(client, s.catalog, s.store, s.applier)
	s.rollouts = rollout.NewRunner(s.store, s.upgrades)
	return s, nil
}

// buildNamespacedServices is buildServices for a command that uses the default namespace, which must be valid.
func (f *factory) buildNamespacedServices() (*clusterServices, error) {
	services, err := f.buildServices()
	if err != nil {
		return nil, err
	}
	if namespace := services.getNamespace(); !api.IsValidNamespace(namespace) {
		return nil, fmt.Errorf("the namespace %q %s", namespace, api.NamespaceRule)
	}
	return services, nil
}

// getNamespace returns the namespace from --namespace or the kubeconfig context.
func (s *clusterServices) getNamespace() string {
	return s.client.Target.Namespace
}

// buildServer returns the HTTP API. Its event streams end when shutdown is closed.
func (s *clusterServices) buildServer(shutdown <-chan struct{}) *server.Server {
	return &server.Server{
		Catalog:   s.catalog,
		Store:     s.store,
		Applier:   s.applier,
		Checker:   s.checker,
		Diagnoser: s.diagnoser,
		Exporter:  export.New(s.store),
		Preflight: s.preflight,
		Previewer: preview.New(s.applier, s.checker, s.kubectl),
		Status:    s.status,
		Upgrades:  s.upgrades,
		Rollouts:  s.rollouts,
		Shutdown:  shutdown,
	}
}
