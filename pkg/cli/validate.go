package cli

import (
	"bufio"
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/lint"
)

type validateOptions struct {
	lint.Options
	output outputFlag
}

func newValidateCommand() *cobra.Command {
	o := &validateOptions{}
	command := &cobra.Command{
		Use:   "validate -f FILE|DIRECTORY|- [options]",
		Short: "Validate manifests without a cluster",
		Long: `Validate GitLabCore, Siphon and Orbit manifests: their schemas and cross-field rules, inline credentials, and
the references between them. Also report advice (warnings) for settings that the cluster accepts, but GitLab would not
run. Other kinds are skipped. Each instance and its add-ons are validated with the closest of the three built-in
releases of the CRDs.

No kubeconfig is needed. The exit code is 1 if there is an error or nothing to validate, and with --strict if there is
advice.`,
		Example: `  # Validate a directory recursively
  kubectl bridge validate -f clusters/production

  # Validate what kustomize builds, and fail on advice too
  kubectl kustomize overlays/production | kubectl bridge validate -f - --strict

  # Use the CRDs of your cluster
  kubectl get crds -o yaml gitlabcores.apps.gitlab.com siphons.apps.gitlab.com orbits.apps.gitlab.com >crds.yaml
  kubectl bridge validate -f gitlab.yaml --crds crds.yaml`,
		DisableFlagsInUseLine: true,
		RunE:                  o.runValidate,
	}
	flags := command.Flags()
	flags.StringArrayVarP(&o.Paths, "filename", "f", nil,
		"A file, a directory to read recursively, or - for standard input. May be repeated")
	flags.StringVar(&o.CRDs, "crds", "",
		"A file or directory with the Operator's CRDs, to use instead of the built-in ones")
	flags.BoolVar(&o.Strict, "strict", false, "Exit with 1 on advice too")
	o.output.addFlags(command)
	return command
}

func (o *validateOptions) runValidate(command *cobra.Command, args []string) error {
	// The shell expands -f *.yaml to one flag and many positional arguments.
	o.Paths = append(o.Paths, args...)
	o.Stdin = command.InOrStdin()
	if len(o.Paths) == 0 {
		return errors.New("specify what to validate with -f FILE, -f DIRECTORY, or -f - for standard input")
	}
	if err := o.output.validateFormat(); err != nil {
		return err
	}
	debug.SetGCPercent(400) // Parsing allocates mostly short-lived objects, and the process exits soon.
	report, err := lint.ValidateFiles(command.Context(), o.Options)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(command.OutOrStdout())
	err = printer.PrintLintReport(out, o.output.format, report)
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	if !report.OK {
		return errReported
	}
	return nil
}
