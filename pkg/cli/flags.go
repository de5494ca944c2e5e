package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kubectl-bridge/pkg/api"
	"kubectl-bridge/pkg/cli/printer"
	"kubectl-bridge/pkg/problem"
	"kubectl-bridge/pkg/store"
)

const partialListWarning = "You may not list instances across the cluster, " +
	"so this covers only the namespaces in which you may."

// outputFlag is --output.
type outputFlag struct {
	format printer.Format
}

func (o *outputFlag) addFlags(command *cobra.Command) {
	usage := "Output format. One of: (" + strings.Join(printer.NamedFormats, ", ") + ")"
	command.Flags().StringVarP((*string)(&o.format), "output", "o", "", usage)
	mustRegisterCompletion(command, "output",
		cobra.FixedCompletions(printer.NamedFormats, cobra.ShellCompDirectiveNoFileComp))
}

func (o *outputFlag) isJSON() bool {
	return o.format == printer.JSON
}

func (o *outputFlag) validateFormat() error {
	if o.format == printer.Text || slices.Contains(printer.NamedFormats, string(o.format)) {
		return nil
	}
	return fmt.Errorf("unknown output format %q: expected %s", o.format, strings.Join(printer.NamedFormats, " or "))
}

// singleUseFlag is a string flag that rejects a second value, where pflag would silently drop the first.
type singleUseFlag struct {
	value *string
	// hint is appended to the error.
	hint  string
	isSet bool
}

func (f *singleUseFlag) String() string { return *f.value }
func (f *singleUseFlag) Type() string   { return "string" }

func (f *singleUseFlag) Set(value string) error {
	// Shell completion parses the same arguments twice.
	if f.isSet && value != *f.value {
		return fmt.Errorf("the flag is already set to %q, and can be given only once%s", *f.value, f.hint)
	}
	*f.value, f.isSet = value, true
	return nil
}

// selectionFlags are -A and -l.
type selectionFlags struct {
	allNamespaces bool
	selector      string
}

func (s *selectionFlags) addFlags(command *cobra.Command) {
	command.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false,
		"Include every namespace in which you may list instances")
	command.Flags().VarP(&singleUseFlag{value: &s.selector, hint: ". Join the requirements with commas"},
		"selector", "l", "A label selector, such as tier=production,team!=a")
	mustRegisterCompletion(command, "selector", cobra.NoFileCompletions)
}

func (s *selectionFlags) validateSelection(command *cobra.Command, names []string) error {
	validationError := store.ValidateSelector(s.selector)
	switch {
	case command.Flags().Changed("selector") && strings.TrimSpace(s.selector) == "":
		return errors.New("--selector is empty") // An unset shell variable must not select all instances.
	case validationError != "":
		return errors.New("--selector " + validationError)
	case len(names) > 0 && s.selector != "":
		return errors.New("specify either a name or --selector, not both")
	case len(names) > 0 && s.allNamespaces:
		return errors.New("an instance cannot be found by name across all namespaces. Pass its namespace with -n")
	}
	return validateNames(names)
}

func (s *selectionFlags) buildScope(namespace string) store.Scope {
	if s.allNamespaces {
		return store.Scope{LabelSelector: s.selector}
	}
	return store.Scope{LabelSelector: s.selector, Namespaces: []string{namespace}}
}

// describeEmptyResult describes a selection without instances, to follow "there are".
func (s *selectionFlags) describeEmptyResult(namespace string) string {
	description := "no instances"
	if s.selector != "" {
		description += " that match " + s.selector
	}
	if s.allNamespaces {
		return description + " in any namespace"
	}
	return fmt.Sprintf("%s in the namespace %q. Pass another with -n, or all with -A", description, namespace)
}

func validateNames(names []string) error {
	for _, name := range names {
		if !api.IsValidName(name) {
			return fmt.Errorf("the name %q %s", name, api.NameRule)
		}
	}
	return nil
}

func validateTimeout(timeout time.Duration) error {
	if timeout < 0 {
		return errors.New("--timeout must not be negative. 0 means no timeout")
	}
	return nil
}

// addNamespaceHint suggests -n if -A failed because the user may list neither across the cluster nor namespaces.
func (s *selectionFlags) addNamespaceHint(err error) error {
	if s.allNamespaces && problem.HasType(err, problem.Forbidden) {
		return fmt.Errorf("%w. Bridge found no accessible namespace, so specify one with -n", err)
	}
	return err
}
