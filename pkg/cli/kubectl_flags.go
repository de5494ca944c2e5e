package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/pflag"

	"kubectl-bridge/pkg/kube"
)

// The connection flags that are repeated in output. This is an allowlist, so that --token is never among them.
var (
	// identityFlags replace the cluster or the user of the context.
	identityFlags = []string{"cluster", "server", "user", "as", "as-uid", "as-group", "client-certificate"}
	// transportFlags are the other flags that kubectl needs to make the same connection.
	transportFlags = []string{
		"client-key", "certificate-authority", "insecure-skip-tls-verify", "tls-server-name", "proxy-url",
	}
)

// buildKubectlFlags returns the arguments that give kubectl the same cluster and identity, from any directory.
func (f *factory) buildKubectlFlags(target kube.Target) []string {
	arguments := f.formatFlags("kubeconfig")
	if target.Context != "" {
		// The current context may change before the user runs the command.
		arguments = append(arguments, "--context", target.Context)
	}
	return slices.Concat(arguments, f.formatFlags(identityFlags...), f.formatFlags(transportFlags...))
}

// describeTarget names the context, and the flags that replace its cluster or user.
func (f *factory) describeTarget(target kube.Target) string {
	name := cmp.Or(target.Context, target.Server)
	if overrides := f.formatFlags(identityFlags...); len(overrides) > 0 {
		return fmt.Sprintf("%s with %s", name, shellescape.QuoteCommand(overrides))
	}
	return name
}

// formatFlags returns those of the named flags that the user has set, as command-line arguments.
func (f *factory) formatFlags(names ...string) (arguments []string) {
	for _, name := range names {
		flag := f.flags.Lookup(name)
		if !flag.Changed {
			continue
		}
		if flag.Value.Type() == "bool" {
			arguments = append(arguments, "--"+name+"="+flag.Value.String())
			continue
		}
		values := []string{flag.Value.String()}
		if repeated, isRepeated := flag.Value.(pflag.SliceValue); isRepeated {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			arguments = append(arguments, "--"+name, normalizeFlagValue(name, value))
		}
	}
	return arguments
}

// normalizeFlagValue makes a file path absolute, and removes the credentials from a URL.
func normalizeFlagValue(name, value string) string {
	switch name {
	case "kubeconfig", "client-certificate", "client-key", "certificate-authority":
		absolute, err := filepath.Abs(value)
		if err == nil && value != "" {
			return absolute
		}
	case "server", "proxy-url":
		return userInfoPattern.ReplaceAllString(value, "$1")
	}
	return value
}

// userInfoPattern also matches in an address without a scheme, which kubectl accepts.
var userInfoPattern = regexp.MustCompile(`^([a-z0-9]+://)?[^/]*@`)
