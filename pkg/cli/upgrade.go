package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/gitlab/version"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/upgrade"
)

const upgradeDescription = `Show the plan for each instance, ask for confirmation, and then upgrade in batches.
Only a version that the Operator lists as available for an instance is set: "patch" is the highest of the same minor
release, and "latest" is the highest of all.

After the first failure, no more upgrades start. Nothing is stored, so after a failure or Ctrl-C, run the same command
again. With "latest", run the commands that Bridge prints instead, which name the versions of the first plan.

The exit code is 0 only if every selected instance is ready at its target. A skipped instance makes it 1, after the
others are upgraded, unless you pass --allow-skipped.`

const upgradeExample = `  # Show what a security release would change
  kubectl bridge upgrade --all -A --to patch --dry-run

  # Upgrade the staging instances five at a time, without confirmation
  kubectl bridge upgrade -A -l tier=staging --to patch --batch 5 --yes

  # Upgrade one instance to a version, although it follows a channel
  kubectl bridge upgrade gitlab -n team-a --to 10.3.0 --pin`

type upgradeOptions struct {
	*factory
	selection    selectionFlags
	output       outputFlag
	target       string
	batchSize    int
	timeout      time.Duration
	selectAll    bool
	dryRun       bool
	assumeYes    bool
	pin          bool
	allowSkipped bool
}

func newUpgradeCommand() *cobra.Command {
	o := &upgradeOptions{}
	command := &cobra.Command{
		Use:                   "upgrade (NAME... | -l SELECTOR | --all) --to VERSION|patch|latest [options]",
		Short:                 "Upgrade instances in batches, and stop at the first failure",
		Long:                  upgradeDescription,
		Example:               upgradeExample,
		DisableFlagsInUseLine: true,
		RunE:                  o.runCommand,
	}
	flags := command.Flags()
	flags.Var(&singleUseFlag{value: &o.target}, "to", "A version, patch or latest")
	flags.BoolVar(&o.selectAll, "all", false, "Upgrade every instance in the namespace or, with -A, in all namespaces")
	flags.IntVar(&o.batchSize, "batch", 1,
		"The number of concurrent upgrades. The next batch starts when all of them are done")
	flags.BoolVar(&o.dryRun, "dry-run", false, "Only show the plan")
	flags.BoolVarP(&o.assumeYes, "yes", "y", false, "Start without asking for confirmation")
	flags.BoolVar(&o.pin, "pin", false,
		"Also upgrade instances that follow a channel or a ConfigMap, and replace that with the version")
	flags.BoolVar(&o.allowSkipped, "allow-skipped", false,
		"Exit with 0 although the plan skips some instances that were not named")
	flags.DurationVar(&o.timeout, "timeout", api.DefaultRolloutTimeout,
		"The time after which the upgrade of one instance counts as failed. 0 means no timeout")
	o.selection.addFlags(command)
	o.output.addFlags(command)
	o.factory = newFactory(command)
	command.ValidArgsFunction = o.completeInstances
	mustRegisterCompletion(command, "to", o.completeTarget)
	return command
}

// validateFlags also normalizes o.target.
func (o *upgradeOptions) validateFlags(command *cobra.Command, names []string) error {
	target, isValidTarget := api.ParseTarget(o.target)
	o.target = target
	switch {
	case o.selectAll && (len(names) > 0 || o.selection.selector != ""):
		return errors.New("specify only one of names, --selector and --all")
	case !o.selectAll && len(names) == 0 && !command.Flags().Changed("selector"):
		return errors.New("specify which instances to upgrade: their names, -l SELECTOR, or --all")
	case !isValidTarget:
		return errors.New("--to " + api.TargetRule)
	case o.batchSize < 1:
		return fmt.Errorf("--batch must be at least 1, got %d", o.batchSize)
	}
	if err := o.selection.validateSelection(command, names); err != nil {
		return err
	}
	if err := validateTimeout(o.timeout); err != nil {
		return err
	}
	return o.output.validateFormat()
}

func (o *upgradeOptions) runCommand(command *cobra.Command, names []string) error {
	if err := o.validateFlags(command, names); err != nil {
		return err
	}
	services, err := o.buildNamespacedServices()
	if err != nil {
		return err
	}
	plan, err := o.buildPlan(command, services, names)
	if err != nil {
		return err
	}

	if o.dryRun && o.output.isJSON() {
		if err := printer.PrintJSON(command.OutOrStdout(), plan); err != nil {
			return err
		}
	} else {
		printer.PrintPlan(o.getTextOutput(command), plan, o.describeTarget(services.client.Target), o.batchSize)
	}
	if o.dryRun {
		return plan.CheckCompleteness(o.allowSkipped)
	}
	startsUpgrades := plan.CountItems(api.ActionUpgrade) > 0 && plan.CountItems(api.ActionBlocked) == 0
	if startsUpgrades && !o.assumeYes {
		if err := confirmUpgrade(command); err != nil {
			return err
		}
	}
	return o.runRollout(command, services, plan)
}

// buildPlan returns an error if no instance is selected.
func (o *upgradeOptions) buildPlan(
	command *cobra.Command, services *clusterServices, names []string,
) (*upgrade.Plan, error) {
	namespace := services.getNamespace()
	request := api.RolloutPlanRequest{To: o.target, Pin: o.pin}
	for _, name := range names {
		request.Instances = append(request.Instances, kind.ObjectKey{Namespace: namespace, Name: name})
	}
	plan, err := services.upgrades.BuildPlan(command.Context(), request, o.selection.buildScope(namespace))
	if err != nil {
		return nil, o.selection.addNamespaceHint(err)
	}
	if plan.IsPartial {
		printer.PrintLine(command.ErrOrStderr(), partialListWarning)
	}
	if len(plan.Items) == 0 {
		return nil, errors.New("there are " + o.selection.describeEmptyResult(namespace))
	}
	return plan, nil
}

// getTextOutput returns the stream for tables and diagnoses. With -o json, standard output has only the JSON.
func (o *upgradeOptions) getTextOutput(command *cobra.Command) io.Writer {
	if o.output.isJSON() {
		return command.ErrOrStderr()
	}
	return command.OutOrStdout()
}

// completeTarget completes --to with "patch", "latest" and the available versions of the selected instances.
func (o *upgradeOptions) completeTarget(
	command *cobra.Command, names []string, prefix string,
) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(command.Context(), completionTimeout)
	defer cancel()
	targets := append([]string{api.TargetPatch, api.TargetLatest}, o.listAvailableVersions(ctx, names)...)
	return filterCompletions(targets, prefix)
}

// listAvailableVersions returns the sorted versions that are available for the selected instances, or nil on an error.
func (o *upgradeOptions) listAvailableVersions(ctx context.Context, names []string) []string {
	services, err := o.buildNamespacedServices()
	if err != nil {
		return nil
	}
	summaries, err := services.status.ListSummaries(ctx, o.selection.buildScope(services.getNamespace()))
	if err != nil {
		return nil
	}
	var versions []string
	for _, summary := range summaries.Items {
		if len(names) == 0 || slices.Contains(names, summary.Name) {
			versions = append(versions, summary.Info.Version.Available...)
		}
	}
	slices.SortFunc(versions, version.Compare)
	return slices.Compact(versions)
}
