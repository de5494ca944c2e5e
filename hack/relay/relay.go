// Package relay provides loopback proxies between a client and an API server. Relay is a TCP proxy that simulates
// latency and network failures. RecordingProxy is an HTTP proxy that records and intercepts requests.
package relay

import (
	"net"
	"sync"
	"time"
)

// Relay forwards TCP connections, delaying each byte by half a round trip in each direction.
type Relay struct {
	listener   net.Listener
	target     string
	delay      time.Duration
	goroutines sync.WaitGroup

	mu          sync.Mutex
	connections map[*connection]struct{}
	gate        chan struct{} // closed unless stalled
	isRejecting bool
}

// New starts a relay to target, a host:port address. roundTrip is the added latency, and may be zero.
func New(target string, roundTrip time.Duration) (*Relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &Relay{
		listener:    listener,
		target:      target,
		delay:       roundTrip / 2,
		connections: map[*connection]struct{}{},
		gate:        make(chan struct{}),
	}
	close(r.gate)
	r.goroutines.Go(r.acceptConnections)
	return r, nil
}

// GetAddress returns the host:port address that the relay listens on.
func (r *Relay) GetAddress() string {
	return r.listener.Addr().String()
}

// StallTraffic suspends forwarding until ResumeTraffic without closing connections, as a VPN outage would.
func (r *Relay) StallTraffic() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if isClosed(r.gate) {
		r.gate = make(chan struct{})
	}
}

// CloseConnections closes the open connections. The relay still accepts new ones.
func (r *Relay) CloseConnections() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for conn := range r.connections {
		conn.closeSockets()
	}
}

// RejectConnections closes the open connections, and every new one until ResumeTraffic.
func (r *Relay) RejectConnections() {
	r.mu.Lock()
	r.isRejecting = true
	r.mu.Unlock()
	r.CloseConnections()
}

// ResumeTraffic reverts StallTraffic and RejectConnections.
func (r *Relay) ResumeTraffic() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.isRejecting = false
	if !isClosed(r.gate) {
		close(r.gate)
	}
}

// Close stops listening, closes all connections and waits for the relay's goroutines.
func (r *Relay) Close() {
	_ = r.listener.Close()
	r.RejectConnections()
	r.goroutines.Wait()
}

func (r *Relay) acceptConnections() {
	for {
		client, err := r.listener.Accept()
		if err != nil {
			return
		}
		r.goroutines.Go(func() { r.serveConnection(client) })
	}
}

func (r *Relay) serveConnection(client net.Conn) {
	server, err := net.Dial("tcp", r.target)
	if err != nil {
		_ = client.Close()
		return
	}
	conn := &connection{client: client, server: server, delay: r.delay, getGate: r.getGate, closed: make(chan struct{})}
	defer conn.closeSockets()

	r.mu.Lock()
	isRejecting := r.isRejecting
	r.connections[conn] = struct{}{}
	r.mu.Unlock()
	if !isRejecting {
		conn.forwardTraffic()
	}
	r.mu.Lock()
	delete(r.connections, conn)
	r.mu.Unlock()
}

func (r *Relay) getGate() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.gate
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}
