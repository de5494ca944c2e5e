// Package kubectl formats the kubectl command lines that Bridge suggests to the user. It runs none of them.
package kubectl

import (
	"slices"

	"al.essio.dev/pkg/shellescape"
)

// StdinPath is the file name with which a kubectl flag reads standard input.
const StdinPath = "/dev/stdin"

// Formatter formats command lines for one cluster.
type Formatter struct {
	// ConnectionFlags are appended to each command, so that it uses the same cluster and identity as Bridge.
	ConnectionFlags []string
}

// FormatCommand returns a shell-quoted command line. An empty namespace adds no -n flag.
func (f Formatter) FormatCommand(namespace string, args ...string) string {
	var namespaceFlag []string
	if namespace != "" {
		namespaceFlag = []string{"-n", namespace}
	}
	return shellescape.QuoteCommand(slices.Concat([]string{"kubectl"}, args, namespaceFlag, f.ConnectionFlags))
}
