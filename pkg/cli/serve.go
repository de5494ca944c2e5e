package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/jsonvalue"
	"kubectl-bridge/pkg/kube"
	"kubectl-bridge/pkg/parallel"
	"kubectl-bridge/pkg/preflight"
	"kubectl-bridge/pkg/server"
	"kubectl-bridge/pkg/server/guard"
)

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
)

type serveOptions struct {
	*factory
	address                          string
	port                             int
	acceptHosts                      []string
	allowOtherUsers, noOpen, verbose bool
}

func newServeCommand() *cobra.Command {
	o := &serveOptions{}
	command := &cobra.Command{
		Use:   "serve [options]",
		Short: "Serve the web UI and the API on localhost",
		Long: `Serve Bridge's web UI and HTTP API on localhost, until you press Ctrl-C.

Every call to the cluster is made as your kubeconfig's identity. The API is described at /docs.`,
		Example: `  # Serve the current context, and open the web UI
  kubectl bridge serve

  # Serve another context to a script, on any free port
  kubectl bridge serve --context staging --port 0 --no-open

  # Impersonate another user
  kubectl bridge serve --as jane`,
		Args:                  cobra.NoArgs,
		ValidArgsFunction:     cobra.NoFileCompletions,
		DisableFlagsInUseLine: true,
		RunE:                  func(command *cobra.Command, _ []string) error { return o.runServe(command) },
	}
	flags := command.Flags()
	flags.IntVarP(&o.port, "port", "p", defaultPort, "The port to listen on. 0 selects a free port")
	flags.StringVar(&o.address, "address", defaultAddress, "The loopback address to listen on")
	flags.StringSliceVar(&o.acceptHosts, "accept-hosts", nil,
		"Host names to accept in addition to localhost, such as that of a tunnel")
	flags.BoolVar(&o.allowOtherUsers, "allow-other-users", false, "Let every user of this machine act as you")
	flags.BoolVar(&o.noOpen, "no-open", false, "Do not open a browser")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "Log each request to standard error")
	o.factory = newFactory(command)
	return command
}

func (o *serveOptions) runServe(command *cobra.Command) error {
	ctx := command.Context()
	stdout, stderr := command.OutOrStdout(), command.ErrOrStderr()
	if o.verbose {
		slog.SetDefault(slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelDebug})))
	}
	services, err := o.buildServices()
	if err != nil {
		return err
	}
	listener, err := openListener(ctx, o.address, o.port, !command.Flags().Changed("port"))
	if err != nil {
		return err
	}
	url := "http://" + listener.Addr().String()
	fmt.Fprintln(stdout, "Bridge is serving at", url)

	accessGuard := o.buildGuard(ctx, services.client.Target, listener, stderr)
	httpServer := newHTTPServer(ctx, services.buildServer(ctx.Done()), accessGuard)
	serveErr := make(chan error, 1)
	go func() { serveErr <- httpServer.Serve(listener) }()
	var background parallel.Group
	background.Go(func() error {
		printClusterInfo(ctx, services.preflight, stdout)
		return nil
	})
	if !o.noOpen {
		go openBrowser(url)
	}

	select {
	case err = <-serveErr:
		return err
	case <-ctx.Done():
	}
	err = httpServer.Shutdown(context.WithoutCancel(ctx))
	_ = background.Wait() // The only possible error is a panic, which has been logged.
	services.client.Close()
	return err
}

// buildGuard returns the access control for listener. It warns on stderr if the connection owner cannot be checked.
func (o *serveOptions) buildGuard(
	ctx context.Context, target kube.Target, listener net.Listener, stderr io.Writer,
) guard.Guard {
	accessGuard := guard.Guard{
		Cluster:     jsonvalue.ComputeDigest([]string{target.Server, target.Context}),
		AcceptHosts: o.acceptHosts,
	}
	if o.allowOtherUsers {
		return accessGuard
	}
	if err := guard.ProbeOwnerLookup(ctx, listener); err != nil {
		printer.PrintLine(stderr, "This system does not report which user a connection belongs to (%v). As with kubectl "+
			"proxy, loopback is the only protection: any user of this machine can act as you.", err)
		return accessGuard
	}
	accessGuard.CheckOwner = true
	return accessGuard
}

func newHTTPServer(ctx context.Context, apiServer *server.Server, accessGuard guard.Guard) *http.Server {
	return &http.Server{
		Handler:           server.WithBodyDeadline(ctx, accessGuard.WrapHandler(apiServer.BuildHandler())),
		ConnContext:       accessGuard.ConnContext,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		// OPTIONS * must also pass through the guard.
		DisableGeneralOptionsHandler: true,
		ErrorLog:                     slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
}

// printClusterInfo prints the user's identity and the kinds that are not served. It also preloads the schemas.
func printClusterInfo(ctx context.Context, checker *preflight.Checker, stdout io.Writer) {
	report, err := checker.DescribeCluster(ctx)
	if ctx.Err() != nil {
		return
	}
	userName := "the kubeconfig's user"
	if err == nil && report.User != nil {
		userName = report.User.Name
	}
	connection := checker.GetConnection()
	printer.PrintLine(stdout, "Acting as %s on %s (context %s)", userName, connection.Server, connection.Context)
	if err != nil {
		printer.PrintLine(stdout, "The cluster does not respond yet, and Bridge will work once it does: %v", err)
		return
	}
	for _, kindReport := range report.Kinds {
		if !kindReport.Served {
			printer.PrintLine(stdout, "The cluster does not serve %s: the CRD %s is not installed.",
				kindReport.Kind, kindReport.CRD)
		}
	}
}

func openBrowser(url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if err := browser.OpenURL(url); err != nil {
		slog.Debug("no browser could be opened", "error", err)
	}
}
