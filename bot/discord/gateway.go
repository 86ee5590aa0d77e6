package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"ecobot/bot/internal/backoff"
)

const (
	greetingTimeout = 6 * time.Second  // from dialling to READY or RESUMED, at first
	steadyAfter     = 10 * time.Second // a connection that lasts this long ends the back-off
	identifyEvery   = 5 * time.Second  // Discord allows no more

	baseIntents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages
)

// The close codes that need more than a resume.
const (
	closeBadToken     = 4004
	closeBadSequence  = 4007
	closeTimedOut     = 4009
	closeBadShard     = 4010
	closeNeedsShards  = 4011
	closeIntentDenied = 4014
)

func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}

// A gateway opens one connection after another, and holds what each leaves to the next.
type gateway struct {
	*adapter
	intents    discordgo.Intent
	pause      backoff.Backoff
	paused     time.Duration // the pause before this try
	identified time.Time     // when a session was last asked for
	session    *session      // one that can be resumed, or nil
	announce   sync.Once
}

// stayConnected returns nil when ctx ends, or the reason to give up.
func (a *adapter) stayConnected(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &gateway{adapter: a, intents: baseIntents | discordgo.IntentMessageContent}
	g.pause = backoff.Backoff{First: 250 * time.Millisecond, Most: 10 * time.Second}
	for ctx.Err() == nil {
		greeted, err := g.connect(ctx)
		switch code := closeCode(err); {
		case ctx.Err() != nil:
			return nil
		case code == closeBadToken || statusOf(err) == http.StatusUnauthorized:
			return errToken
		case code == closeNeedsShards:
			return errShards
		case code == closeIntentDenied && g.intents != baseIntents:
			g.intents, g.session = baseIntents, nil
			a.log.Warn("the Message Content intent is off, so dropped files need a mention", "fix", fixIntent)
			continue
		case code >= closeBadShard && code <= closeIntentDenied:
			return fmt.Errorf("the gateway refused this version of eco: %w", err)
		case code == closeBadSequence || code == closeTimedOut || errors.Is(err, errInvalid):
			g.session = nil
		}
		g.paused = g.pause.Next()
		level := slog.LevelWarn
		if greeted { // Discord ends a sound connection every few hours.
			level = slog.LevelInfo
		}
		a.log.Log(ctx, level, "reconnecting", "cause", a.api.redact(err, ""), "in", g.paused.Round(time.Millisecond))
		_ = backoff.Sleep(ctx, g.paused) // The loop checks ctx.
	}
	return nil
}

// connect serves one connection. It returns whether that got as far as READY or
// RESUMED, and why it ended.
func (g *gateway) connect(ctx context.Context) (greeted bool, err error) {
	// While Discord cannot be reached this fails first, and the session is kept.
	var info discordgo.GatewayBotResponse
	if err := g.api.probe(ctx, "gateway/bot", &info); err != nil {
		return false, err
	}
	address := info.URL
	if g.session != nil {
		address = *g.session.resumeURL.Load()
	} else {
		if err := g.awaitIdentify(ctx, info.SessionStartLimit); err != nil {
			return false, err
		}
		g.session = g.newSession(g.intents)
	}
	r, err := g.open(ctx, address)
	if err != nil {
		g.session = nil
		return false, err
	}
	defer r.end(nil)
	g.serve(ctx, r)
	return true, context.Cause(r.ctx)
}

func (g *gateway) open(ctx context.Context, address string) (*relay, error) {
	within := greetingTimeout + g.paused // A slow network gets longer each time.
	dialer := websocket.Dialer{NetDialContext: g.dial, Proxy: http.ProxyFromEnvironment, HandshakeTimeout: within}
	address = strings.TrimSuffix(address, "/") + "/?encoding=json&v=" + discordgo.APIVersion
	conn, _, err := dialer.DialContext(ctx, address, nil) //nolint:bodyclose // The dialer has read and replaced the body.
	if err != nil {
		return nil, err
	}
	r := newRelay(conn)
	return r, g.session.open(ctx, r, within)
}

// serve returns when ctx ends, or when the connection has and the session is free for another.
func (g *gateway) serve(ctx context.Context, r *relay) {
	self := g.self.Load()
	g.log.Info("connected", "as", self.name)
	g.announce.Do(func() {
		g.log.Info("add the bot to a server", "invite", inviteLink(self.application))
		g.spawn(func() { g.register(ctx, self.application) })
	})
	since := time.Now()
	g.status.set(&g.status.connected, true)
	select {
	case <-ctx.Done():
		r.endSession()
	case <-r.ctx.Done():
	}
	g.status.set(&g.status.connected, false)
	if time.Since(since) > steadyAfter {
		g.pause.Reset()
	}
	select {
	case <-ctx.Done():
	case <-g.session.closed:
	}
}

// awaitIdentify keeps within the limits on new sessions. Passing the daily one
// resets the token, and only Discord's count of it survives our restarts.
func (g *gateway) awaitIdentify(ctx context.Context, limit discordgo.SessionInformation) error {
	wait, reset := identifyEvery-time.Since(g.identified), time.Duration(limit.ResetAfter)*time.Millisecond
	switch tries := limit.Remaining / 2; { // Half stay in reserve for restarts.
	case limit.Remaining >= limit.Total/2:
	case tries > 0: // They are spread over the rest of the day.
		wait = max(wait, reset/time.Duration(tries)-time.Since(g.identified))
	default:
		wait = max(wait, reset)
	}
	if wait > identifyEvery {
		g.log.Error("today's connections are running out, so the next must wait", "for", wait.Round(time.Second), "fix", fixStarts)
	}
	err := backoff.Sleep(ctx, wait)
	g.identified = time.Now()
	return err
}
