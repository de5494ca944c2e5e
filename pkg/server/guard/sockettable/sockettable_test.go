package sockettable

import (
	"context"
	"errors"
	"net/netip"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"

	psnet "github.com/shirou/gopsutil/v4/net"
)

const ownPID, otherPID = 10, 20

var (
	clientAddress = netip.MustParseAddrPort("127.0.0.1:50000")
	serverAddress = netip.MustParseAddrPort("127.0.0.1:8090")
	errOtherUser  = errors.New("another user")
)

type socketList = []psnet.ConnectionStat

func newSocket(ip string, localPort, remotePort uint32, status string, pid int32) psnet.ConnectionStat {
	return psnet.ConnectionStat{
		Laddr: psnet.Addr{IP: ip, Port: localPort}, Raddr: psnet.Addr{IP: ip, Port: remotePort}, Status: status, Pid: pid,
	}
}

func newClientSocket(pid int32) psnet.ConnectionStat {
	return newSocket("127.0.0.1", 50000, 8090, "ESTABLISHED", pid)
}

func checkClient(table *Table) error {
	return table.CheckProcesses(clientAddress, serverAddress, func(pid int) error {
		if pid == otherPID {
			return errOtherUser
		}
		return nil
	})
}

func TestCheckProcesses(t *testing.T) {
	own, other := newClientSocket(ownPID), newClientSocket(otherPID)
	serverEnd := newSocket("127.0.0.1", 8090, 50000, "ESTABLISHED", ownPID)
	for name, c := range map[string]struct {
		sockets  socketList
		expected error
	}{
		"own process":           {socketList{serverEnd, own}, nil},
		"an IPv6 socket":        {socketList{newSocket("::ffff:127.0.0.1", 50000, 8090, "ESTABLISHED", ownPID)}, nil},
		"another user":          {socketList{serverEnd, other}, errOtherUser},
		"shared, other first":   {socketList{other, own}, errOtherUser},
		"shared, other last":    {socketList{own, other}, errOtherUser},
		"only the server's end": {socketList{serverEnd}, ErrNotFound},
		"no output":             {nil, ErrNotFound},
		"no PID":                {socketList{newClientSocket(0)}, ErrNotFound},
		"a closed socket":       {socketList{newSocket("127.0.0.1", 50000, 8090, "FIN_WAIT_2", ownPID)}, ErrNotFound},
		"another server port":   {socketList{newSocket("127.0.0.1", 50000, 8091, "ESTABLISHED", ownPID)}, ErrNotFound},
		"another address":       {socketList{newSocket("127.0.0.2", 50000, 8090, "ESTABLISHED", ownPID)}, ErrNotFound},
	} {
		table := &Table{listSockets: func(context.Context, string) (socketList, error) { return c.sockets, nil }}
		if err := checkClient(table); !errors.Is(err, c.expected) {
			t.Errorf("%s: error is %v, expected %v", name, err, c.expected)
		}
	}
}

func TestPartialListingAfterTimeoutIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := &Table{listSockets: func(ctx context.Context, _ string) (socketList, error) {
			<-ctx.Done()
			return socketList{newClientSocket(ownPID)}, nil
		}}
		if err := checkClient(table); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("error is %v, expected a timeout", err)
		}
	})
}

func TestCallsDuringAListingShareTheNextOne(t *testing.T) {
	const callCount = 100
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // A goroutine then runs from its start until it blocks on the mutex.
	var calls, startedCalls sync.WaitGroup
	table := &Table{}
	listingCount := 0
	table.listSockets = func(context.Context, string) (socketList, error) {
		listingCount++
		if listingCount > 1 {
			return socketList{newClientSocket(otherPID)}, nil
		}
		startedCalls.Add(callCount)
		for range callCount {
			calls.Go(func() {
				startedCalls.Done()
				if err := checkClient(table); !errors.Is(err, errOtherUser) {
					t.Errorf("error is %v, expected the result of a later listing", err)
				}
			})
		}
		startedCalls.Wait()
		return socketList{newClientSocket(ownPID)}, nil
	}
	if err := checkClient(table); err != nil {
		t.Error(err)
	}
	calls.Wait()
	// A preempted goroutine may arrive late, and need a listing of its own.
	if listingCount > callCount/10 {
		t.Errorf("%d calls took %d listings, expected about 2", callCount+1, listingCount)
	}
}
