package keepalive

import (
	"errors"
	"net"
	"syscall"
	"testing"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// The adapters' tests cover a link that dies while it is idle.
func TestALinkThatDiesJustBeforeAWrite(t *testing.T) {
	if testing.Short() {
		t.Skip("the kernel takes ten seconds to give up")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	near, err := Dial(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer near.Close()
	far, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	fake.Sever(t, far)
	if _, err := near.Write([]byte("heartbeat")); err != nil {
		t.Fatal(err)
	}
	_ = near.SetReadDeadline(time.Now().Add(2 * time.Minute))
	if _, err := near.Read(make([]byte, 1)); !errors.Is(err, syscall.ETIMEDOUT) {
		t.Errorf("got %v, want the kernel to give up", err)
	}
}
