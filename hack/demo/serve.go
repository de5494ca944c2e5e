package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"time"
)

const welcomeFormat = `
This demo deploys no GitLab. The API server is real, but a fake Operator simulates the status and the Pods.

  Web UI      %[1]s
  API         curl -s %[1]s/api/v1/gitlabs
  Kubeconfig  %[2]s
  kubectl     %[3]s --kubeconfig %[2]s get gitlabcores -A
  Commands    %[4]s status -A --kubeconfig %[2]s

Ctrl-C stops everything and deletes the cluster.
`

var urlPattern = regexp.MustCompile(`http://\S+`)

// runBridge runs binary until it exits or ctx is canceled. It copies the output, and inserts welcomeFormat after the
// second line.
func runBridge(ctx context.Context, binary string, flags []string, kubeconfig, kubectl string) error {
	bridge := exec.CommandContext(ctx, binary, append([]string{"serve", "--kubeconfig", kubeconfig}, flags...)...)
	bridge.Stderr = os.Stderr
	bridge.Cancel = func() error { return bridge.Process.Signal(syscall.SIGTERM) }
	bridge.WaitDelay = 10 * time.Second
	output, err := bridge.StdoutPipe()
	if err != nil {
		return err
	}
	if err := bridge.Start(); err != nil {
		return err
	}
	url := ""
	lines := bufio.NewScanner(output)
	for lineNumber := 1; lines.Scan(); lineNumber++ {
		fmt.Println(lines.Text())
		// Bridge prints its URL on line 1 and the authenticated user on line 2.
		if lineNumber == 1 {
			url = urlPattern.FindString(lines.Text())
		} else if lineNumber == 2 && url != "" {
			fmt.Printf(welcomeFormat, url, kubeconfig, kubectl, binary)
		}
	}
	return bridge.Wait()
}
