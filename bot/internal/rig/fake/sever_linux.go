package fake

import (
	"errors"
	"net"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Sever makes our end of a connection deaf, so that to the other end the network
// seems to have gone. Nothing more should be written to it. It is closed
// with the test.
func Sever(t testing.TB, conn net.Conn) {
	t.Helper()
	t.Cleanup(func() { conn.Close() })
	tcp := conn.(*net.TCPConn)
	raw, err := tcp.SyscallConn()
	if err != nil {
		t.Fatal(err)
	}
	// Data that we sent again would show the other end that we are still here.
	for deadline := time.Now().Add(time.Second); unacknowledged(raw) > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	dropAll := unix.SockFprog{Len: 1, Filter: &unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K}}
	var refused error
	err = raw.Control(func(fd uintptr) {
		refused = unix.SetsockoptSockFprog(int(fd), unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &dropAll)
	})
	if err := errors.Join(err, tcp.SetKeepAlive(false)); err != nil {
		t.Fatal(err)
	}
	if refused != nil {
		t.Skipf("this kernel will not filter a socket: %v", refused)
	}
}

func unacknowledged(raw syscall.RawConn) (bytes int) {
	_ = raw.Control(func(fd uintptr) { bytes, _ = unix.IoctlGetInt(int(fd), unix.SIOCOUTQ) })
	return bytes
}
