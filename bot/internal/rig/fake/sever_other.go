//go:build !linux

package fake

import (
	"net"
	"testing"
)

// Sever skips the test: only Linux lets a socket drop its own packets.
func Sever(t testing.TB, _ net.Conn) { t.Skip("needs Linux") }
