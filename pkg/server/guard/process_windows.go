package guard

import (
	"errors"
	"fmt"

	"golang.org/x/sys/windows"
)

// checkProcessUser returns nil if the process's token has the SID of Bridge's user. Windows has no uids.
func checkProcessUser(pid int) error {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return fmt.Errorf("opening process %d: %w", pid, err)
	}
	defer windows.CloseHandle(process)
	var token windows.Token
	if err := windows.OpenProcessToken(process, windows.TOKEN_QUERY, &token); err != nil {
		return fmt.Errorf("opening the token of process %d: %w", pid, err)
	}
	defer token.Close()
	clientUser, clientErr := token.GetTokenUser()
	ownUser, ownErr := windows.GetCurrentProcessToken().GetTokenUser()
	if err := errors.Join(clientErr, ownErr); err != nil {
		return fmt.Errorf("reading the user of process %d: %w", pid, err)
	}
	if !clientUser.User.Sid.Equals(ownUser.User.Sid) {
		return errOtherUser
	}
	return nil
}
