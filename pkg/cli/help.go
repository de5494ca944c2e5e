package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// connectionFlagAnnotation marks the flags that the help text lists in a separate section.
const connectionFlagAnnotation = "connection"

// usageTemplate has kubectl's sections, in kubectl's order.
const usageTemplate = `{{if .HasExample}}Examples:
{{.Example}}

{{end}}{{if .HasAvailableSubCommands}}Available Commands:{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}

{{end}}{{with flagUsages . false}}Options:
{{.}}
{{end}}{{with flagUsages . true}}Connection options, as for kubectl:
{{.}}
{{end}}Usage:
  {{if .HasAvailableSubCommands}}{{.CommandPath}} <command> [options]

Use "{{.CommandPath}} <command> --help" for more information about a given command.{{else}}{{.UseLine}}{{end}}
`

func init() {
	cobra.AddTemplateFunc("flagUsages", formatFlagUsages)
}

// formatFlagUsages formats either the connection flags of command, or all its other flags.
func formatFlagUsages(command *cobra.Command, selectConnectionFlags bool) string {
	const maxLineLength = 120
	selected := pflag.NewFlagSet("", pflag.ContinueOnError)
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		_, isConnectionFlag := flag.Annotations[connectionFlagAnnotation]
		if isConnectionFlag == selectConnectionFlags && flag.Name != "help" {
			selected.AddFlag(flag)
		}
	})
	return selected.FlagUsagesWrapped(maxLineLength)
}
