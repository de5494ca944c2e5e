// Package sockettable finds the processes that hold a TCP socket, in the system's list of all sockets.
//
// gopsutil runs lsof for that list on macOS, and calls GetExtendedTcpTable on Windows. The package works on Linux too,
// where it is tested, but the Linux binary does not import it. It avoids gopsutil's process package, whose init
// function would enable SeDebugPrivilege for every command on Windows.
package sockettable

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	psnet "github.com/shirou/gopsutil/v4/net"
)

// listTimeout bounds one listing, since lsof can hang.
const listTimeout = 10 * time.Second

// ErrNotFound means that the socket is closed, or that its process is not visible to this user.
var ErrNotFound = errors.New("no visible process holds the socket")

// Table is safe for concurrent use. Concurrent calls share a listing, so at most one lsof runs at a time.
type Table struct {
	listSockets func(ctx context.Context, protocol string) ([]psnet.ConnectionStat, error)
	// listingCount is the number of listings that have started.
	listingCount atomic.Uint64

	// mutex is held during a listing, and guards its results.
	mutex   sync.Mutex
	sockets []psnet.ConnectionStat
	err     error
}

// New returns a table of this system's sockets. It lists none yet.
func New() *Table {
	// The WithoutUids variant is not implemented on macOS and Windows.
	return &Table{listSockets: psnet.ConnectionsWithContext}
}

// CheckProcesses returns nil if a process holds the established socket from client to server, and checkProcess
// returns nil for every process that does.
func (t *Table) CheckProcesses(client, server netip.AddrPort, checkProcess func(pid int) error) error {
	sockets, err := t.getSockets()
	if err != nil {
		return fmt.Errorf("listing TCP sockets: %w", err)
	}
	err = ErrNotFound
	for _, socket := range sockets {
		// Windows also lists a closed socket, with the PID 0 or one that may have been reused since.
		isOpen := socket.Status == "ESTABLISHED" && socket.Pid > 0
		if isOpen && isSameAddress(socket.Laddr, client) && isSameAddress(socket.Raddr, server) {
			if err = checkProcess(int(socket.Pid)); err != nil {
				break
			}
		}
	}
	return err
}

// getSockets returns a listing that started after the call did. An older one may lack the caller's socket, or have
// another user's closed socket with the same port.
func (t *Table) getSockets() ([]psnet.ConnectionStat, error) {
	countAtCall := t.listingCount.Load()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.listingCount.CompareAndSwap(countAtCall, countAtCall+1) {
		ctx, cancel := context.WithTimeout(context.Background(), listTimeout)
		defer cancel()
		t.sockets = nil // After a panic, the waiting calls must not use the previous listing.
		t.sockets, t.err = t.listSockets(ctx, "tcp")
		t.err = errors.Join(t.err, ctx.Err()) // gopsutil returns the partial output of a killed lsof with no error.
	}
	return t.sockets, t.err
}

// isSameAddress unmaps the listed address, since a client may reach 127.0.0.1 from an IPv6 socket.
func isSameAddress(listed psnet.Addr, expected netip.AddrPort) bool {
	if listed.Port != uint32(expected.Port()) {
		return false
	}
	ip, err := netip.ParseAddr(listed.IP)
	return err == nil && ip.Unmap() == expected.Addr()
}
