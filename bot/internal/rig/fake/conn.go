package fake

import (
	"bytes"
	"net"
	"sync"
	"time"
)

// A bufferedConn is one end of a [net.Pipe] whose writes return before they are
// read, as TCP's do. Without that, two ends that write at once wait for ever.
type bufferedConn struct {
	net.Conn
	writes  chan []byte
	closing chan struct{}
	close   sync.Once
}

func withBuffer(conn net.Conn) net.Conn {
	c := &bufferedConn{Conn: conn, writes: make(chan []byte, 256), closing: make(chan struct{})}
	go c.send()
	return c
}

// send passes on all that was written before Close, and then closes the pipe.
func (c *bufferedConn) send() {
	defer c.Conn.Close()
	defer c.Close()
	for {
		var data []byte
		select {
		case data = <-c.writes:
		case <-c.closing:
			if len(c.writes) == 0 {
				return
			}
			data = <-c.writes
		}
		if _, err := c.Conn.Write(data); err != nil {
			return
		}
	}
}

func (c *bufferedConn) Write(data []byte) (int, error) {
	select {
	case <-c.closing:
		return 0, net.ErrClosed
	default:
	}
	select {
	case c.writes <- bytes.Clone(data):
		return len(data), nil
	case <-c.closing:
		return 0, net.ErrClosed
	}
}

// Close ends this end's reads at once, and gives the other end a second to read the rest.
func (c *bufferedConn) Close() error {
	c.close.Do(func() {
		close(c.closing)
		_ = c.SetReadDeadline(time.Now()) // Both fail only if the pipe is closed already.
		_ = c.Conn.SetWriteDeadline(time.Now().Add(time.Second))
	})
	return nil
}

// SetWriteDeadline does nothing, since a write hardly ever waits.
func (*bufferedConn) SetWriteDeadline(time.Time) error { return nil }

func (c *bufferedConn) SetDeadline(t time.Time) error { return c.SetReadDeadline(t) }
