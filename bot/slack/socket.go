package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/gorilla/websocket"
	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"

	"ecobot/bot/internal/backoff"
	"ecobot/bot/internal/keepalive"
)

// reconnectPause is copied by each loop that uses it. Slack's sustained limit
// on connecting is once a minute.
var reconnectPause = backoff.Backoff{First: 250 * time.Millisecond, Most: time.Minute}

const helloWithin = 8 * time.Second

var (
	errClosed  = errors.New("the connection ended")
	errNoHello = errors.New("no greeting came")
)

// stayConnected opens one connection after another until ctx ends. Left to
// itself, the library reconnects with no pause, waits for ever for a greeting,
// and keeps trying a token of the wrong kind.
func (a *adapter) stayConnected(ctx context.Context) {
	pause := reconnectPause
	for {
		began := time.Now()
		err := a.connect(ctx)
		if fault := appToken.refused(err); fault != nil {
			a.giveUp(fault)
		} else if errors.Is(err, errSocketModeOff) {
			a.giveUp(err)
		}
		if ctx.Err() != nil {
			return
		}
		if time.Since(began) > time.Minute {
			pause.Reset()
		}
		wait := max(pause.Next(), retryAfter(err))
		a.log.Info("reconnecting", "cause", redact(err), "in", wait.Round(time.Millisecond))
		if backoff.Sleep(ctx, wait) != nil {
			return
		}
	}
}

// oneOpening is the library's HTTP client for one connection. Its second request
// can only be an attempt to reconnect, which ends the connection's run instead.
type oneOpening struct {
	client *http.Client
	end    func(error)
	used   bool
}

func (o *oneOpening) Do(req *http.Request) (*http.Response, error) {
	if o.used {
		o.end(errClosed)
		return nil, errClosed
	}
	o.used = true
	resp, err := o.client.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return nil, err
	}
	// With Socket Mode off, Slack opens a socket and sends nothing down it. The
	// only sign is a warning, which the library drops.
	if bytes.Contains(body, []byte("Socket Mode is not turned on")) {
		return nil, errSocketModeOff
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

// connect serves one connection, and returns why it ended.
func (a *adapter) connect(ctx context.Context) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	// By Slack's pings alone, the library takes up to a minute to notice a dead link.
	dialer := &websocket.Dialer{NetDialContext: keepalive.Or(a.cfg.Dial), Proxy: http.ProxyFromEnvironment, HandshakeTimeout: helloWithin}
	socket := socketmode.New(a.library(slack.OptionHTTPClient(&oneOpening{client: a.http, end: end})), socketmode.OptionDialer(dialer))
	go func() {
		end(socket.RunContext(ctx))
		close(socket.Events)
	}()
	watchdog := time.AfterFunc(helloWithin, func() { end(errNoHello) })
	defer watchdog.Stop()

	// Nothing in this loop may wait: the library stops reading when it does.
	for event := range socket.Events {
		envelope := event.Request
		switch data := event.Data.(type) {
		case *slack.ConnectionErrorEvent:
			end(data.ErrorObj)
		case *socketmode.ErrorBadMessage:
			// The library could not parse a field, most likely one that we never read.
			if err := json.Unmarshal(data.Message, &envelope); err != nil {
				a.log.Warn("unreadable frame", "error", err)
			}
		}
		switch {
		case event.Type == socketmode.EventTypeHello:
			watchdog.Stop()
			a.log.Info("connected", "bot", a.self.User, "workspace", a.self.Team)
			// After a reconnection, Slack may still be counting our last one.
			if n := envelope.NumConnections; n > 1 && !a.greeted {
				a.log.Warn("the app has other connections; if another eco is running, each gets only some commands", "connections", n)
			}
			a.greeted = true
			a.setReady(true)
		case envelope != nil && envelope.EnvelopeID != "":
			a.handlers.Go(func() { a.accept(ctx, socket, envelope) })
		}
	}
	a.setReady(false)
	return context.Cause(ctx)
}

func (a *adapter) setReady(ready bool) {
	if a.ready != nil {
		a.ready(ready)
	}
}

// accept acknowledges an envelope at once, since Slack waits only three seconds,
// and then does what it asks.
func (a *adapter) accept(connection context.Context, socket *socketmode.Client, envelope *socketmode.Request) {
	defer func() {
		if p := recover(); p != nil {
			a.log.Error("panic", "value", p, "stack", string(debug.Stack()))
		}
	}()
	// This fails only if the connection has gone. Slack then sends an event
	// again, and the bot knows it by its id.
	_ = socket.AckCtx(connection, envelope.EnvelopeID, nil)

	var err error
	switch envelope.Type {
	case socketmode.RequestTypeSlashCommands:
		err = decode(a.work, envelope.Payload, a.onCommand)
	case socketmode.RequestTypeInteractive:
		err = decode(a.work, envelope.Payload, a.onPress)
	case socketmode.RequestTypeEventsAPI:
		err = a.onEvent(a.work, envelope.Payload)
	}
	if err != nil {
		a.log.Error("cannot handle an envelope", "type", envelope.Type, "error", err)
	}
}

func decode[T any](ctx context.Context, payload json.RawMessage, handle func(context.Context, T)) error {
	var v T
	err := json.Unmarshal(payload, &v)
	if err == nil {
		handle(ctx, v)
	}
	return err
}
