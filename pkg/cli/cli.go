// Package cli defines the commands and their flags, and constructs the services that they use.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"kubectl-bridge/pkg/cli/printer"
)

// completerName is the executable name that kubectl looks up to complete `kubectl bridge`.
const completerName = "kubectl_complete-bridge"

// errReported sets exit code 1 for a command that has already printed its failure.
var errReported = errors.New("the failure has been reported")

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// RunCommand executes the command line argv, whose first element is the program name, and returns the exit code.
func RunCommand(argv []string, streams Streams) int {
	// client-go logs the output of servers and exec plugins, which may contain a credential.
	klog.SetLogger(logr.Discard())
	slog.SetDefault(slog.New(slog.NewTextHandler(streams.Err, nil)))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal terminates the process immediately.

	args := argv[1:]
	if strings.HasPrefix(filepath.Base(argv[0]), completerName) {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		words := strings.Fields(printer.ReplaceUnprintable(err.Error()))
		fmt.Fprintln(streams.Err, "error:", strings.Join(words, " "))
	}
	return 1
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kubectl-bridge",
		Short: "Create, configure, upgrade and remove GitLab instances without writing YAML",
		Long: `Bridge puts a web UI and an HTTP API on localhost for the GitLab Operator's GitLabCore, Siphon and
Orbit resources. It acts as your kubeconfig's identity, and has no permissions of its own.

Bridge is independent of GitLab Inc.`,
		Example: `  # Open the web UI for the current context
  kubectl bridge serve

  # Show the health of every instance, and upgrade each to its latest patch release
  kubectl bridge status -A
  kubectl bridge upgrade --all -A --to patch

  # Check the connection, CRDs and permissions
  kubectl bridge check`,
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl bridge"},
		// cobra's completion script would replace kubectl's, so kubectl runs completerName instead.
		CompletionOptions:     cobra.CompletionOptions{DisableDefaultCmd: true},
		DisableFlagsInUseLine: true,
		SilenceErrors:         true,
		SilenceUsage:          true,
	}
	root.SetUsageTemplate(usageTemplate)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w. See '%s --help'", err, command.CommandPath())
	})
	root.AddCommand(newServeCommand(), newStatusCommand(), newWaitCommand(), newUpgradeCommand(),
		newCheckCommand(), newValidateCommand(), newVersionCommand())
	return root
}
