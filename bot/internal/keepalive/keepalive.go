// Package keepalive makes connections that notice within about ten seconds when
// the network has gone without a sign, as when a laptop changes Wi-Fi.
//
// It asks at the level of TCP, where the peer's kernel answers, so a service
// that is merely slow is never taken for dead. It imports nothing else of this
// module.
package keepalive

import (
	"context"
	"net"
	"net/http"
	"time"
)

const (
	idle     = 4 * time.Second
	interval = 2 * time.Second
	probes   = 3

	deadAfter = idle + probes*interval
)

// A DialFunc opens a connection.
type DialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// Or returns dial, or [Dial] if that is nil.
func Or(dial DialFunc) DialFunc {
	if dial == nil {
		return Dial
	}
	return dial
}

// Dial is a [net.Dialer]'s DialContext.
func Dial(ctx context.Context, network, address string) (net.Conn, error) {
	dialer := net.Dialer{
		Timeout:         deadAfter,
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: idle, Interval: interval, Count: probes},
		Control:         limitUnacknowledged,
	}
	return dialer.DialContext(ctx, network, address)
}

// Transport returns a transport for a platform's API. With the default one,
// HTTP/2 would go on sending every request down a dead connection for minutes.
// A nil dial stands for [Dial].
func Transport(dial DialFunc) *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DialContext = Or(dial)
	transport.MaxIdleConnsPerHost = 64 // a class answers at once
	return transport
}
