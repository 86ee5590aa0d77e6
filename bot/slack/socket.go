package slack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/keepalive"
)

// This file speaks Socket Mode itself. The library's client closes one connection
// before it opens the next, reconnects with no pause, waits for ever for a greeting,
// and never acknowledges an event that it cannot parse.

// reconnectPause is copied by each loop that uses it. Slack's sustained limit
// on connecting is once a minute.
var reconnectPause = backoff.Backoff{First: 250 * time.Millisecond, Most: time.Minute}

const (
	helloWithin = 8 * time.Second
	pingWithin  = 30 * time.Second // Slack pings every few seconds
	// drainFor is how long a connection that Slack has asked us to leave is still
	// read. Slack gives about ten seconds' notice, and then closes it.
	drainFor = 20 * time.Second
)

// An envelope is any frame that Slack sends.
type envelope struct {
	Type    string
	ID      string `json:"envelope_id"`
	Payload json.RawMessage
	Retry   int `json:"retry_attempt"`

	Connections int    `json:"num_connections"` // of a hello
	Reason      string // of a disconnect
}

var errAskedToLeave = errors.New("Slack asked for a new connection") //nolint:staticcheck // Slack is a name.

// stayConnected opens one connection after another until ctx ends, and returns
// when nothing more will be read from any.
func (a *adapter) stayConnected(ctx context.Context) {
	var draining sync.WaitGroup
	defer draining.Wait()
	pause := reconnectPause
	for {
		began := time.Now()
		conn, err := a.connect(ctx)
		if err == nil {
			a.setReady(true)
			err = a.serve(ctx, conn)
		}
		if errors.Is(err, errAskedToLeave) {
			draining.Go(func() { a.drain(ctx, conn) })
		} else {
			conn.close()
			a.setReady(false)
		}
		if fault := appToken.refused(err); fault != nil {
			a.giveUp(fault)
		} else if errors.Is(err, errSocketModeOff) {
			a.giveUp(err)
		}
		if time.Since(began) > time.Minute {
			pause.Reset()
		}
		wait := max(pause.Next(), retryAfter(err))
		if ctx.Err() == nil {
			a.log.Info("reconnecting", "cause", redact(err), "in", wait.Round(time.Millisecond))
		}
		if backoff.Sleep(ctx, wait) != nil {
			a.setReady(false)
			return
		}
	}
}

// A socket is one connection. One goroutine at a time may use it.
type socket struct{ *websocket.Conn }

func (s socket) close() {
	if s.Conn != nil {
		_ = s.Close()
	}
}

// connect returns a connection that Slack has greeted. The caller must close the
// socket even if there is an error.
func (a *adapter) connect(ctx context.Context) (socket, error) {
	address, err := a.app.socketURL(ctx)
	if err != nil {
		return socket{}, err
	}
	// Slack's pings alone would take half a minute to show that a link is dead.
	dialer := &websocket.Dialer{NetDialContext: keepalive.Or(a.cfg.Dial), Proxy: http.ProxyFromEnvironment, HandshakeTimeout: helloWithin}
	conn, _, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // The dialer has read and replaced the body.
	s := socket{conn}
	if err != nil {
		return s, err
	}
	defer context.AfterFunc(ctx, s.close)()
	var hello envelope
	_ = s.SetReadDeadline(time.Now().Add(helloWithin)) // If this fails, so does the read.
	if err := s.ReadJSON(&hello); err != nil || hello.Type != "hello" {
		return s, errors.Join(errors.New("no greeting came"), err)
	}
	a.greeted(hello)
	return s, nil
}

// serve takes up a connection's envelopes, and returns why it stopped.
func (a *adapter) serve(ctx context.Context, s socket) error {
	defer context.AfterFunc(ctx, s.close)()
	extend := func() { _ = s.SetReadDeadline(time.Now().Add(pingWithin)) } // If this fails, so does the next read.
	s.SetPingHandler(func(data string) error {
		extend()
		return s.WriteControl(websocket.PongMessage, []byte(data), time.Now().Add(pingWithin))
	})
	for {
		extend()
		_, frame, err := s.ReadMessage()
		if err != nil {
			return err
		}
		var e envelope
		if err := json.Unmarshal(frame, &e); err != nil {
			a.log.Warn("unreadable frame", "error", err)
		}
		if e.Type == "disconnect" {
			return fmt.Errorf("%w (%s)", errAskedToLeave, e.Reason)
		}
		if e.ID == "" {
			continue
		}
		// Slack waits only three seconds for this. If it does not arrive, Slack sends
		// an event again, and the bot knows it by its id.
		_ = s.SetWriteDeadline(time.Now().Add(pingWithin))
		_ = s.WriteJSON(acknowledgement{e.ID})
		a.handlers.Go(func() { a.handle(e) })
	}
}

type acknowledgement struct {
	ID string `json:"envelope_id"`
}

// drain goes on serving a connection while its successor is opened, so that a
// refresh leaves no moment in which a command would be lost.
func (a *adapter) drain(ctx context.Context, s socket) {
	ctx, cancel := context.WithTimeout(ctx, drainFor)
	defer cancel()
	defer s.close()
	for errors.Is(a.serve(ctx, s), errAskedToLeave) { // A warning comes first, and then the request itself.
	}
}

func (a *adapter) setReady(ready bool) {
	if a.cfg.Ready != nil {
		a.cfg.Ready(ready)
	}
}
