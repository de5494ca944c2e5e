package cli

import (
	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/cli/printer"
)

type checkOptions struct {
	*factory
	output outputFlag
}

func newCheckCommand() *cobra.Command {
	o := &checkOptions{}
	command := &cobra.Command{
		Use:   "check [NAME] [options]",
		Short: "Check the connection, CRDs and permissions that Bridge needs",
		Long: `Check that the cluster is reachable, that it serves the GitLab Operator's resources, and that you have the
permissions that Bridge needs in the namespace. With the name of an instance, also report its health, the causes of
failures, and missing dependencies.

Nothing is changed. The exit code is 1 if a check fails or the instance or an add-on is failed or unavailable, and 0
if there are only warnings.`,
		Example: `  # Check the current context and namespace
  kubectl bridge check

  # Diagnose the instance "gitlab" in team-a
  kubectl bridge check gitlab -n team-a

  # Grant Jane the permissions that she lacks
  kubectl bridge check -n team-a --as jane -o json | jq -r .role | kubectl apply -f -`,
		Args:                  cobra.MaximumNArgs(1),
		DisableFlagsInUseLine: true,
		RunE:                  o.runCheck,
	}
	o.output.addFlags(command)
	o.factory = newFactory(command)
	command.ValidArgsFunction = o.completeInstance
	return command
}

func (o *checkOptions) runCheck(command *cobra.Command, args []string) error {
	if err := validateNames(args); err != nil {
		return err
	}
	if err := o.output.validateFormat(); err != nil {
		return err
	}
	services, err := o.buildServices()
	if err != nil {
		return err
	}
	instanceName := ""
	if len(args) > 0 {
		instanceName = args[0]
	}
	report, err := services.preflight.RunChecks(command.Context(), instanceName)
	if err != nil {
		return err
	}
	if err := printer.PrintCheckReport(command.OutOrStdout(), o.output.format, report, instanceName); err != nil {
		return err
	}
	if !report.OK {
		return errReported
	}
	return nil
}
