// Command kubectl-bridge is the plugin that kubectl runs for `kubectl bridge`.
package main

import (
	"os"

	"kubectl-bridge/pkg/cli"
)

func main() {
	os.Exit(cli.RunCommand(os.Args, cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
