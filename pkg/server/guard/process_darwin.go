package guard

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// checkProcessUser returns nil if the process has Bridge's effective uid.
func checkProcessUser(pid int) error {
	process, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return fmt.Errorf("reading the uid of process %d: %w", pid, err)
	}
	if int(process.Eproc.Ucred.Uid) != os.Geteuid() {
		return errOtherUser
	}
	return nil
}
