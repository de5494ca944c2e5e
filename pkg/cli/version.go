package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/kind"
)

// releaseVersion is set with -ldflags -X by the Makefile and .goreleaser.yaml.
var releaseVersion string

// getBridgeVersion returns releaseVersion or, if that is empty, the version that Go derives from git.
func getBridgeVersion() string {
	info, hasBuildInfo := debug.ReadBuildInfo()
	if hasBuildInfo && info.Main.Version != "(devel)" {
		return cmp.Or(releaseVersion, info.Main.Version)
	}
	return cmp.Or(releaseVersion, "dev")
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print Bridge's version",
		Args:  cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			fmt.Fprintf(command.OutOrStdout(), "Bridge %s, for %s (%s, %s/%s)\n",
				getBridgeVersion(), kind.GroupVersion, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
		ValidArgsFunction:     cobra.NoFileCompletions,
		DisableFlagsInUseLine: true,
	}
}
