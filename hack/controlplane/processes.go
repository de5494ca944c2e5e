package controlplane

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	apiServer = "kube-apiserver"
	etcd      = "etcd"
)

// launcherScript records the process ID, which envtest does not expose, and then executes the program. GOGC=400 uses
// more memory to save CPU time, the bottleneck of concurrent suites.
const launcherScript = `#!/bin/sh
[ "$1" = --help ] || echo $$ >"$0.pid"
GOGC=400 exec "$0.real" "$@"
`

// cleanupScript kills the programs when its standard input closes, which also happens if the parent process panics or
// is killed. envtest starts them in separate process groups, so they would otherwise keep running.
const cleanupScript = `read -r _
for file in "$0"/*.pid; do
  [ -f "$file" ] && kill -9 "$(cat "$file")"
done
rm -rf "$0"
`

// processManager tracks the processes of one control plane, so that none outlives the parent process.
type processManager struct {
	dir            string
	cleanupCommand *exec.Cmd
	cleanupStdin   io.Closer
}

func newProcessManager(binariesDirectory string) (*processManager, error) {
	dir, err := os.MkdirTemp("", "bridge-control-plane-")
	if err != nil {
		return nil, err
	}
	p := &processManager{dir: dir, cleanupCommand: exec.Command("/bin/sh", "-c", cleanupScript, dir)}
	// A separate process group prevents Ctrl-C from terminating the cleanup script.
	p.cleanupCommand.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.cleanupStdin, err = p.cleanupCommand.StdinPipe()
	if err == nil {
		err = p.cleanupCommand.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	for _, program := range []string{apiServer, etcd} {
		err := errors.Join(
			os.Symlink(filepath.Join(binariesDirectory, program), p.getLauncherPath(program)+".real"),
			os.WriteFile(p.getLauncherPath(program), []byte(launcherScript), 0o700),
		)
		if err != nil {
			return nil, errors.Join(err, p.cleanUpProcesses())
		}
	}
	return p, nil
}

func (p *processManager) getLauncherPath(program string) string { return filepath.Join(p.dir, program) }

func (p *processManager) getPIDFilePath(program string) string {
	return p.getLauncherPath(program) + ".pid"
}

// killProcess kills program if it is running, and waits until it has exited and released its port.
func (p *processManager) killProcess(program string) error {
	text, err := os.ReadFile(p.getPIDFilePath(program))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return fmt.Errorf("reading the process ID of %s: %w", program, err)
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	hasExited := func(context.Context) (bool, error) {
		return errors.Is(process.Kill(), os.ErrProcessDone), nil
	}
	err = wait.PollUntilContextTimeout(context.Background(), 10*time.Millisecond, waitTimeout, true, hasExited)
	if err != nil {
		return fmt.Errorf("killing %s: %w", program, err)
	}
	return os.Remove(p.getPIDFilePath(program))
}

func (p *processManager) cleanUpProcesses() error {
	_ = p.cleanupStdin.Close() // Close and Wait fail only on a second call.
	if p.cleanupCommand.ProcessState != nil {
		return nil
	}
	return p.cleanupCommand.Wait()
}
