package guard

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
)

// checkOwner, which each operating system implements, returns these for a socket that Bridge's user does not own.
var (
	errOtherUser = errors.New("the socket belongs to another user")
	errRootUser  = errors.New("the socket belongs to root")
)

type ownerCheckKey struct{}

// ConnContext implements http.Server.ConnContext, which runs in the accept loop. The owner lookup can be slow, so it is
// deferred to the first request of conn, and later requests reuse the result.
func (g Guard) ConnContext(ctx context.Context, conn net.Conn) context.Context {
	if !g.CheckOwner {
		return ctx
	}
	return context.WithValue(ctx, ownerCheckKey{}, sync.OnceValue(func() error {
		return checkOwner(parseAddrPort(conn.RemoteAddr()), parseAddrPort(conn.LocalAddr()))
	}))
}

// isOwnConnection reports whether the connection in ctx belongs to Bridge's user or to root, who can read the
// kubeconfig anyway.
func isOwnConnection(ctx context.Context) bool {
	check, hasCheck := ctx.Value(ownerCheckKey{}).(func() error)
	if !hasCheck {
		return false
	}
	err := check()
	return err == nil || errors.Is(err, errRootUser)
}

// ProbeOwnerLookup opens a connection to the listener, and returns an error if this system cannot attribute it to
// Bridge's user. A failed dial or a timeout is inconclusive and returns nil, so that the check stays enabled.
func ProbeOwnerLookup(ctx context.Context, listener net.Listener) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	if err != nil {
		return nil
	}
	defer conn.Close()
	err = checkOwner(parseAddrPort(conn.LocalAddr()), parseAddrPort(conn.RemoteAddr()))
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func parseAddrPort(address net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(address.String()) // A non-TCP address gives the zero value, which has no owner.
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}
