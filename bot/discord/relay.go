package discord

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

// A relay passes frames between the gateway and a discordgo Session, which takes
// it for the gateway. That gives us the connection, and with it what discordgo
// v0.28.1 keeps to itself or gets wrong:
//   - It resumes at the first address, and not at READY's resume_gateway_url.
//   - It answers op 9 with an instant identify, which could spend a day's allowance
//     in a minute.
//   - It deadlocks if op 7 or op 11 comes before the first event.
//   - It drops the close code of a connection that has got as far as READY.
//
// The relay relies on two things that discordgo does not promise, and
// gateway_test.go fails if either changes: it dials through Session.Dialer, and
// Open resumes a Session that has been open before.
type relay struct {
	gateway *websocket.Conn
	ctx     context.Context // ends with the connection, and its cause says why
	end     context.CancelCauseFunc
}

// The gateway's ops that the relay acts on.
const (
	opDispatch       = 0
	opReconnect      = 7
	opInvalidSession = 9
	opHeartbeatAck   = 11
)

var (
	errReconnect = errors.New("the gateway asked for a new connection")
	errInvalid   = errors.New("the session is no longer valid")
)

func newRelay(gateway *websocket.Conn) *relay {
	ctx, end := context.WithCancelCause(context.Background())
	context.AfterFunc(ctx, func() { _ = gateway.Close() })
	return &relay{gateway, ctx, end}
}

// dialer returns what a Session needs to connect to the relay.
func (r *relay) dialer() *websocket.Dialer {
	dial := func(context.Context, string, string) (net.Conn, error) {
		theirs, ours := net.Pipe()
		context.AfterFunc(r.ctx, func() { _ = ours.Close() })
		go func() { r.end(r.serve(ours)) }()
		return theirs, nil
	}
	return &websocket.Dialer{NetDialContext: dial, NetDialTLSContext: dial}
}

func (r *relay) serve(pipe net.Conn) error {
	handshake, err := http.ReadRequest(bufio.NewReader(pipe))
	if err != nil {
		return err
	}
	session, err := new(websocket.Upgrader).Upgrade(hijacked{Conn: pipe}, handshake, nil)
	if err != nil {
		return err
	}
	go func() { r.end(r.toGateway(session)) }()
	return r.toSession(session)
}

func (r *relay) toGateway(session *websocket.Conn) error {
	for {
		kind, frame, err := session.ReadMessage()
		if err != nil {
			return err
		}
		// If this fails, so does the next read from the gateway, whose error says more.
		_ = r.gateway.WriteMessage(kind, frame)
	}
}

func (r *relay) toSession(session *websocket.Conn) error {
	for dispatched := false; ; {
		kind, frame, err := r.gateway.ReadMessage()
		if err != nil {
			return err
		}
		var header struct{ Op int }
		if err := json.Unmarshal(frame, &header); err != nil {
			return err
		}
		switch {
		case header.Op == opReconnect:
			return errReconnect
		case header.Op == opInvalidSession:
			return errInvalid
		case header.Op == opHeartbeatAck && !dispatched:
			continue
		case header.Op == opDispatch:
			dispatched = true
		}
		if err := session.WriteMessage(kind, frame); err != nil {
			return err
		}
	}
}

// endSession closes in the way that shows the bot as offline at once.
func (r *relay) endSession() {
	goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = r.gateway.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(time.Second)) // We are leaving either way.
}

// hijacked is the [http.ResponseWriter] of a connection that has no HTTP server.
type hijacked struct{ net.Conn }

func (hijacked) Header() http.Header { return http.Header{} }
func (hijacked) WriteHeader(int)     {}

func (h hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.Conn, bufio.NewReadWriter(bufio.NewReader(h.Conn), bufio.NewWriter(h.Conn)), nil
}
