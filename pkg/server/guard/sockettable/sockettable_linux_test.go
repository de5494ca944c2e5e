package sockettable

import (
	"errors"
	"net"
	"net/netip"
	"os/exec"
	"slices"
	"testing"
)

func TestSocketOfAnotherProcessIsFoundUntilItExits(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	server := netip.MustParseAddrPort(listener.Addr().String())
	_, port, _ := net.SplitHostPort(server.String())
	table := New()
	for _, host := range []string{"127.0.0.1", "::ffff:127.0.0.1"} {
		const script = `exec 3<>"/dev/tcp/$0/$1"; echo >&3; read -r -u 3`
		client := exec.CommandContext(t.Context(), "bash", "-c", script, host, port)
		if err := client.Start(); err != nil {
			t.Fatal(err)
		}
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		var pids []int
		findPIDs := func() error {
			return table.CheckProcesses(netip.MustParseAddrPort(conn.RemoteAddr().String()), server, func(pid int) error {
				pids = append(pids, pid)
				return nil
			})
		}
		// The first byte shows that the client has finished connecting. It exits once it has read a line.
		if _, err := conn.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if err := findPIDs(); err != nil || !slices.Equal(pids, []int{client.Process.Pid}) {
			t.Errorf("%s: PIDs are %v with error %v, expected %d", host, pids, err, client.Process.Pid)
		}
		if _, err := conn.Write([]byte("\n")); err != nil {
			t.Fatal(err)
		}
		if err := client.Wait(); err != nil {
			t.Fatal(err)
		}
		if err := findPIDs(); !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: error after the exit is %v, expected %v", host, err, ErrNotFound)
		}
	}
}
