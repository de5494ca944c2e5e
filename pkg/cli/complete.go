package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/kube"
)

// completionTimeout bounds the requests of one shell completion. After any error, there are no completions.
const completionTimeout = 3 * time.Second

func (f *factory) completeContext(_ *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
	config, err := f.kubeconfig.Rules.Load()
	if err != nil {
		return filterCompletions(nil, prefix)
	}
	return filterCompletions(jsonvalue.ListKeys(config.Contexts), prefix)
}

func (f *factory) completeNamespace(
	command *cobra.Command, _ []string, prefix string,
) ([]string, cobra.ShellCompDirective) {
	return filterCompletions(f.listNames(command.Context(), kube.Namespaces), prefix)
}

func (f *factory) completeInstance(
	command *cobra.Command, args []string, prefix string,
) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return filterCompletions(nil, prefix)
	}
	return filterCompletions(f.listNames(command.Context(), kind.Instance.GetResource()), prefix)
}

func (f *factory) completeInstances(
	command *cobra.Command, args []string, prefix string,
) ([]string, cobra.ShellCompDirective) {
	names := f.listNames(command.Context(), kind.Instance.GetResource())
	unusedNames := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) })
	return filterCompletions(unusedNames, prefix)
}

func (f *factory) listNames(ctx context.Context, resource schema.GroupVersionResource) []string {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	services, err := f.buildServices()
	if err != nil {
		return nil
	}
	ref := kube.Ref{Resource: resource}
	if resource != kube.Namespaces {
		ref.Namespace = services.getNamespace()
	}
	entries, _, _ := services.client.ListMetadata(ctx, ref, "")
	names := make([]string, len(entries))
	for index, entry := range entries {
		names[index] = entry.Name
	}
	return names
}

func filterCompletions(names []string, prefix string) ([]string, cobra.ShellCompDirective) {
	matches := slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
	return matches, cobra.ShellCompDirectiveNoFileComp
}

func mustRegisterCompletion(command *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err) // The command has no flag with this name.
	}
}
