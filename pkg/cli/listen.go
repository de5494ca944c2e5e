package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"kubectl-bridge/pkg/server/guard"
)

const (
	defaultAddress = "127.0.0.1"
	defaultPort    = 8090
	// fallbackPortCount is the number of ports after defaultPort that are tried before an ephemeral one.
	// A predictable port matters, because the browser stores the web UI's drafts by origin.
	fallbackPortCount = 10
)

// openListener listens on a loopback address. If allowFallback is set and port is in use, it tries other ports.
func openListener(ctx context.Context, address string, port int, allowFallback bool) (net.Listener, error) {
	address = strings.Trim(address, "[]")
	if !guard.IsLoopback(address) {
		return nil, fmt.Errorf("--address %q would let the network act as you, so Bridge listens on loopback only. "+
			"From another machine, use: ssh -L %[2]d:127.0.0.1:%[2]d THIS-HOST", address, cmp.Or(port, defaultPort))
	}
	if net.ParseIP(address) == nil {
		address = defaultAddress // The hosts file can map localhost to any address.
	}
	candidatePorts := []int{port}
	if allowFallback {
		for offset := range fallbackPortCount {
			candidatePorts = append(candidatePorts, port+1+offset)
		}
		candidatePorts = append(candidatePorts, 0)
	}
	var lastErr error
	for _, candidate := range candidatePorts {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(address, strconv.Itoa(candidate)))
		if err == nil {
			return listener, nil
		}
		lastErr = err
	}
	return nil, fmt.Errorf("cannot listen on port %d: %w. Choose another with --port, or any free one with --port 0",
		port, errors.Unwrap(lastErr))
}
