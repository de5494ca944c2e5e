package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/readiness"
)

// defaultWaitTimeout allows for the migrations of a first installation and the snapshot of a new Siphon.
const defaultWaitTimeout = 30 * time.Minute

const waitDescription = `Wait until an instance and its add-ons are ready for their current spec.
A status from before the last change is ignored. Each step is shown, and a lost connection is retried.

The exit code is 0 once they are ready. It is 1, with the cause, immediately after a failure or a deletion, and
otherwise after the timeout.`

const waitExample = `  # Apply a change, and wait for it to take effect
  kubectl apply --server-side -f gitlab.yaml
  kubectl bridge wait gitlab -n team-a --timeout 1h`

type waitOptions struct {
	*factory
	timeout time.Duration
}

func newWaitCommand() *cobra.Command {
	o := &waitOptions{}
	command := &cobra.Command{
		Use:     "wait NAME [options]",
		Short:   "Wait until an instance and its add-ons are ready",
		Long:    waitDescription,
		Example: waitExample,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one instance to wait for. `kubectl bridge status` lists them")
			}
			return nil
		},
		DisableFlagsInUseLine: true,
		RunE:                  o.runCommand,
	}
	command.Flags().DurationVar(&o.timeout, "timeout", defaultWaitTimeout,
		"How long to wait, such as 90s or 1h. 0 means no timeout")
	o.factory = newFactory(command)
	command.ValidArgsFunction = o.completeInstance
	return command
}

func (o *waitOptions) runCommand(command *cobra.Command, args []string) error {
	if err := validateNames(args); err != nil {
		return err
	}
	if err := validateTimeout(o.timeout); err != nil {
		return err
	}
	services, err := o.buildNamespacedServices()
	if err != nil {
		return err
	}
	ctx := command.Context()
	key := kind.ObjectKey{Namespace: services.getNamespace(), Name: args[0]}
	progressLog := printer.NewProgressLog(command.ErrOrStderr())
	result, err := readiness.WaitUntilReady(ctx, services.store, key, o.timeout, progressLog)
	if errors.Is(err, readiness.ErrNotReady) {
		printDiagnoses(ctx, command.OutOrStdout(), services.status, key)
	}
	if err != nil {
		return err
	}
	printer.PrintReadiness(command.OutOrStdout(), result)
	return nil
}
