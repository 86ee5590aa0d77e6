package fake

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// Simulate runs a test on a simulated clock, in parallel with others. Waiting
// then takes no real time and work takes no simulated time, so a test may say
// exactly how long something takes, however busy the machine is. All of its
// connections must be [InMemory].
func Simulate(t *testing.T, test func(*testing.T)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		// The clock starts in 2000, and Discord's ids cannot spell a time before 2015.
		time.Sleep(time.Until(time.Date(2026, time.September, 1, 9, 0, 0, 0, time.UTC)))
		// The clock stops with the test, and a goroutine still asleep would count as a leak.
		t.Cleanup(func() { time.Sleep(time.Minute) })
		test(t)
	})
}

// A Network is a way for the bot to reach a fake.
type Network uint8

const (
	// InMemory is for tests that run in [Simulate].
	InMemory Network = iota
	// Loopback is for a bot in another process, and for tests of TCP itself. The
	// fakes then excuse a late answer, which only shows that the machine is busy.
	Loopback
)

// Timeout is how long a test waits for something that should happen. On the real
// clock it only ends a test that has failed. On the simulated one it is shorter
// than a ballot, so that a deadline cannot pass for the answer to a command.
func (n Network) Timeout() time.Duration {
	if n == Loopback {
		return 3 * time.Minute
	}
	return 30 * time.Second
}

// A Host is where a fake listens.
type Host struct {
	URL string // the origin
	// Dial is for the adapter's configuration. It is nil on [Loopback].
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

// Serve has a handler answer on a network until the test ends.
func (n Network) Serve(t testing.TB, handler http.Handler) Host {
	if n == Loopback {
		server := httptest.NewServer(handler)
		t.Cleanup(func() {
			server.CloseClientConnections()
			server.Close()
		})
		return Host{URL: server.URL}
	}
	l := &listener{t: t, conns: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(l) }() // It returns when the server is closed.
	t.Cleanup(func() { _ = server.Close() })
	return Host{URL: "http://" + l.Addr().String(), Dial: l.dial}
}

// A listener accepts connections that never leave the process.
type listener struct {
	t      testing.TB
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

// Addr is a loopback address so that no proxy in the environment applies to it.
func (*listener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *listener) dial(ctx context.Context, _, address string) (net.Conn, error) {
	if address != l.Addr().String() {
		l.t.Errorf("the bot dialled %s, which is not the platform", address)
		return nil, fmt.Errorf("no route to %s", address)
	}
	near, far := net.Pipe()
	select {
	case l.conns <- withBuffer(far):
		return withBuffer(near), nil
	case <-l.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
