package relay

import (
	"bytes"
	"net"
	"sync"
	"time"
)

const (
	chunkSize = 64 << 10
	// maxChunksInFlight is large so that the delay does not limit throughput: reading continues while earlier chunks wait
	// in the queue.
	maxChunksInFlight = 4096
)

// connection is one relayed TCP connection.
type connection struct {
	client, server net.Conn
	delay          time.Duration
	// getGate returns a channel that is closed unless the relay is stalled.
	getGate func() <-chan struct{}

	once   sync.Once
	closed chan struct{}
}

type chunk struct {
	data         []byte
	deliveryTime time.Time
}

// forwardTraffic forwards data in both directions, and returns when both have ended.
func (c *connection) forwardTraffic() {
	requestQueue, responseQueue := make(chan chunk, maxChunksInFlight), make(chan chunk, maxChunksInFlight)
	var directions sync.WaitGroup
	directions.Go(func() { c.readChunks(c.client, requestQueue) })
	directions.Go(func() { c.writeChunks(requestQueue, c.server) })
	directions.Go(func() { c.readChunks(c.server, responseQueue) })
	directions.Go(func() { c.writeChunks(responseQueue, c.client) })
	directions.Wait()
}

func (c *connection) readChunks(source net.Conn, queue chan<- chunk) {
	defer close(queue)
	buffer := make([]byte, chunkSize)
	for {
		n, err := source.Read(buffer)
		select {
		case queue <- chunk{data: bytes.Clone(buffer[:n]), deliveryTime: time.Now().Add(c.delay)}:
		case <-c.closed:
			return
		}
		if err != nil {
			return
		}
	}
}

func (c *connection) writeChunks(queue <-chan chunk, destination net.Conn) {
	for queued := range queue {
		time.Sleep(time.Until(queued.deliveryTime))
		select {
		case <-c.getGate():
		case <-c.closed:
			return
		}
		if _, err := destination.Write(queued.data); err != nil {
			c.closeSockets()
			return
		}
	}
	// Close only the write side, because the other direction may still have a response to deliver.
	_ = destination.(*net.TCPConn).CloseWrite()
}

func (c *connection) closeSockets() {
	c.once.Do(func() {
		close(c.closed)
		_ = c.client.Close()
		_ = c.server.Close()
	})
}
