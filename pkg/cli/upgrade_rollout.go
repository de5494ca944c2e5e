package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/kind"
	"kubectl-bridge/pkg/rollout"
	"kubectl-bridge/pkg/upgrade"
)

// confirmUpgrade prompts on the terminal, and returns an error unless the user enters "y" or "yes".
func confirmUpgrade(command *cobra.Command) error {
	if !printer.IsTerminal(command.InOrStdin()) {
		return errors.New("there is no terminal for the confirmation prompt, so nothing was changed. Pass --yes to start")
	}
	fmt.Fprint(command.ErrOrStderr(), "An upgrade cannot be undone. Start? [y/N] ")
	responses := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(command.InOrStdin()).ReadString('\n') // After an error, line is what was read so far.
		responses <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case response := <-responses:
		if response == "y" || response == "yes" {
			return nil
		}
	case <-command.Context().Done():
		fmt.Fprintln(command.ErrOrStderr())
	}
	return errors.New("nothing was changed")
}

// runRollout executes plan, prints the outcome, and returns the error that determines the exit code.
func (o *upgradeOptions) runRollout(command *cobra.Command, services *clusterServices, plan *upgrade.Plan) error {
	request := api.RolloutRequest{
		Items:     plan.Items,
		BatchSize: o.batchSize,
		Pin:       o.pin,
		Timeout:   o.timeout,
		// CheckCompleteness reports the planned skips, so outcome.OK is false only if the rollout must be resumed.
		AllowSkipped: true,
	}
	outcome := services.rollouts.RunRollout(command.Context(), request, printer.NewRolloutLog(command.ErrOrStderr(), plan))
	err := plan.CheckCompleteness(o.allowSkipped)
	if !outcome.OK {
		err = o.diagnoseOutcome(command, services, outcome)
	}
	printer.PrintLine(o.getTextOutput(command), "%s", outcome.Message)
	if !outcome.OK && o.target == api.TargetLatest {
		steps := rollout.BuildResumeSteps(plan.Items, outcome)
		printer.PrintResumeCommands(command.ErrOrStderr(), buildResumeCommands(command, services, steps))
	}
	if o.output.isJSON() {
		if printErr := printer.PrintOutcomeJSON(command.OutOrStdout(), outcome, err == nil); printErr != nil {
			return printErr
		}
	}
	return err
}

// diagnoseOutcome returns the error for an outcome that is not OK.
// Unless the command was interrupted, it first prints the diagnoses of the failed instances.
func (o *upgradeOptions) diagnoseOutcome(
	command *cobra.Command, services *clusterServices, outcome rollout.Outcome,
) error {
	if command.Context().Err() != nil {
		return fmt.Errorf("stopped. The Operator continues the upgrades in progress. "+
			"To follow them and start the rest, %s", o.getResumeHint())
	}
	var failedKeys []kind.ObjectKey
	for _, item := range outcome.Items {
		if item.State == rollout.Failed {
			failedKeys = append(failedKeys, item.ObjectKey)
		}
	}
	if len(failedKeys) == 0 {
		return fmt.Errorf("not every planned upgrade was completed. To see which remain, %s", o.getResumeHint())
	}
	out := o.getTextOutput(command)
	fmt.Fprintln(out)
	printDiagnoses(command.Context(), out, services.status, failedKeys...)
	return fmt.Errorf("not every upgrade succeeded. Once the cause is fixed, %s", o.getResumeHint())
}

// getResumeHint returns the instruction for resuming the rollout.
func (o *upgradeOptions) getResumeHint() string {
	if o.target == api.TargetLatest {
		return "run the commands above. Running --to latest again can upgrade the finished instances a second time"
	}
	return "run the same command again"
}

// buildResumeCommands returns a shell command for each of steps, with the rollout flags that were set on command.
func buildResumeCommands(command *cobra.Command, services *clusterServices, steps []rollout.ResumeStep) []string {
	var flags []string
	for _, name := range []string{"batch", "timeout", "pin", "yes"} {
		if flag := command.Flag(name); flag.Changed {
			flags = append(flags, strings.TrimSuffix("--"+name+"="+flag.Value.String(), "=true"))
		}
	}
	commands := make([]string, len(steps))
	for index, step := range steps {
		arguments := slices.Concat([]string{"bridge", "upgrade"}, step.Names, []string{"--to", step.Version}, flags)
		commands[index] = services.kubectl.FormatCommand(step.Namespace, arguments...)
	}
	return commands
}
