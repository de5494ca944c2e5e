package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/status"
)

type statusOptions struct {
	*factory
	selection selectionFlags
	output    outputFlag
}

func newStatusCommand() *cobra.Command {
	o := &statusOptions{}
	command := &cobra.Command{
		Use:   "status [NAME | -l SELECTOR] [options]",
		Short: "Show the health of all instances, or diagnose one",
		Long: `Print a line for each instance: its health state and duration, its version, the available upgrades, its
add-ons, and the tool that manages it. With a name, print that instance's health, the causes of failures, and which
tool last changed which fields.

Nothing is changed, and the exit code does not depend on health. For that, use "wait" or "check".`,
		Example: `  # List every instance in the cluster
  kubectl bridge status -A

  # Diagnose the instance "gitlab" in team-a
  kubectl bridge status gitlab -n team-a

  # List the production instances that are not ready
  kubectl bridge status -A -l tier=production -o json | jq -r '.items[] | select(.info.health.state != "ready").name'`,
		Args:                  cobra.MaximumNArgs(1),
		DisableFlagsInUseLine: true,
		RunE:                  o.runStatus,
	}
	o.selection.addFlags(command)
	o.output.addFlags(command)
	o.factory = newFactory(command)
	command.ValidArgsFunction = o.completeInstance
	return command
}

func (o *statusOptions) runStatus(command *cobra.Command, args []string) error {
	if err := o.selection.validateSelection(command, args); err != nil {
		return err
	}
	if err := o.output.validateFormat(); err != nil {
		return err
	}
	services, err := o.buildNamespacedServices()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return o.listInstances(command, services)
	}
	instanceStatus, err := services.status.GetStatus(command.Context(), services.getNamespace(), args[0])
	if err != nil {
		return err
	}
	return printer.PrintStatus(command.OutOrStdout(), o.output.format, instanceStatus)
}

func (o *statusOptions) listInstances(command *cobra.Command, services *clusterServices) error {
	list, err := services.status.ListSummaries(command.Context(), o.selection.buildScope(services.getNamespace()))
	if err != nil {
		return o.selection.addNamespaceHint(err)
	}
	stderr := command.ErrOrStderr()
	if list.Partial {
		printer.PrintLine(stderr, partialListWarning)
	}
	err = printer.PrintSummaries(command.OutOrStdout(), o.output.format, list, o.selection.allNamespaces)
	if err != nil {
		return err
	}
	if o.output.format != printer.Text {
		return nil
	}
	if len(list.Items) == 0 {
		printer.PrintLine(stderr, "There are %s.", o.selection.describeEmptyResult(services.getNamespace()))
	}
	if slices.ContainsFunc(list.Items, func(summary status.Summary) bool { return len(summary.ForbiddenKinds) > 0 }) {
		printer.PrintLine(stderr, "A question mark means that you may not list that kind of add-on, so it may not exist.")
	}
	return nil
}
