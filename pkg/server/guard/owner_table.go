//go:build darwin || windows

package guard

import (
	"net/netip"

	"kubectl-bridge/pkg/server/guard/sockettable"
)

var socketTable = sockettable.New()

// checkOwner makes no exception for root or SYSTEM, whose processes an unprivileged Bridge cannot inspect.
func checkOwner(client, server netip.AddrPort) error {
	return socketTable.CheckProcesses(client, server, checkProcessUser)
}
