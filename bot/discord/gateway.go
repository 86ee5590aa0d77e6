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
	"ecobot/bot/internal/quota"
)

const (
	greetingTimeout = 6 * time.Second         // from dialling to READY or RESUMED, at first
	steadyAfter     = 10 * time.Second        // a connection that lasts this long ends the back-off
	identifyEvery   = 5500 * time.Millisecond // Discord allows one in 5 s, and the network's delays vary.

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

// reconnectPause is copied by each loop that uses it.
var reconnectPause = backoff.Backoff{First: 250 * time.Millisecond, Most: 10 * time.Second}

// A gateway opens one connection after another for a shard, and holds what each leaves
// to the next.
type gateway struct {
	*adapter
	shard, shards int
	intents       discordgo.Intent // of the latest session
	pause         backoff.Backoff
	paused        time.Duration // the pause before this try
	identified    time.Time     // when a session was last asked for
	session       *session      // one that can be resumed, or nil
	up            func()        // tells the status that the shard is no longer awaited
	registering   sync.Once
}

func (a *adapter) newGateway(shard, shards int) *gateway {
	return &gateway{adapter: a, shard: shard, shards: shards, pause: reconnectPause, up: a.status.await()}
}

// stayConnected returns nil when ctx ends, or the reason to give up.
func (g *gateway) stayConnected(ctx context.Context) error {
	for ctx.Err() == nil {
		greeted, err := g.connect(ctx)
		switch code := closeCode(err); {
		case ctx.Err() != nil:
			continue // The loop ends.
		case code == closeBadToken || errors.Is(err, errToken):
			return errToken
		case code == closeNeedsShards:
			g.askForShards(ctx)
			continue
		case code == closeIntentDenied && g.intents != baseIntents:
			if g.session = nil; !g.noContent.Swap(true) {
				g.log.Warn("the Message Content intent is off, so dropped files need a mention", "fix", fixIntent)
			}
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
		g.log.Log(ctx, level, "reconnecting", "shard", g.shard, "cause", g.api.redact(err, ""), "in", g.paused.Round(time.Millisecond))
		_ = backoff.Sleep(ctx, g.paused) // The loop checks ctx.
	}
	return nil
}

// askForShards has every process run more shards, which ends this one, and so ctx.
func (g *gateway) askForShards(ctx context.Context) {
	for ctx.Err() == nil {
		advice, _ := g.api.gatewayInfo(ctx) // Without it, one more is a fair guess.
		if err := g.raiseCount(max(advice.Shards, g.shards+1)); err != nil {
			g.log.Warn("Discord demands more shards, and their number could not be stored", "error", err)
		}
		_ = backoff.Sleep(ctx, reconnectPause.Most) // The loop checks ctx.
	}
}

// connect serves one connection. It returns whether that got as far as READY or
// RESUMED, and why it ended.
func (g *gateway) connect(ctx context.Context) (greeted bool, err error) {
	// While Discord cannot be reached this fails first, and the session is kept.
	info, err := g.api.gatewayInfo(ctx)
	if err != nil {
		return false, err
	}
	address := info.URL
	if g.session != nil {
		address = *g.session.resumeURL.Load()
	} else {
		if err := g.awaitIdentify(ctx, info.SessionStartLimit); err != nil {
			return false, err
		}
		if g.intents = baseIntents; !g.noContent.Load() {
			g.intents |= discordgo.IntentMessageContent
		}
		g.session = g.newSession(g.intents, g.shard, g.shards)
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
	g.log.Info("connected", "as", self.name, "shard", g.shard, "shards", g.shards)
	g.announce.Do(func() { g.log.Info("add the bot to a server", "invite", inviteLink(self.application)) })
	if g.shard == 0 { // One process has it, so the commands are registered once.
		g.registering.Do(func() {
			registered := g.status.await()
			g.spawn(func() {
				defer registered()
				g.register(ctx, self.application)
			})
		})
	}
	since := time.Now()
	g.up()
	select {
	case <-ctx.Done():
		r.endSession()
	case <-r.ctx.Done():
	}
	g.up = g.status.await()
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
	// Half stay in reserve for restarts, and every shard may be spending the other half.
	switch tries := limit.Remaining / 2 / g.shards; {
	case limit.Remaining >= limit.Total/2:
	case tries > 0: // They are spread over the rest of the day.
		wait = max(wait, reset/time.Duration(tries)-time.Since(g.identified))
	default:
		wait = max(wait, reset)
	}
	if wait > identifyEvery {
		g.log.Error("today's connections are running out, so the next must wait", "for", wait.Round(time.Second), "fix", fixStarts)
	}
	if err := backoff.Sleep(ctx, wait); err != nil {
		return err
	}
	key := g.shard % max(limit.MaxConcurrency, 1)
	err := quota.Quota{Store: g.store, Name: fmt.Sprint("discord/identify/", key), Every: identifyEvery, Burst: 1}.Wait(ctx)
	g.identified = time.Now()
	return err
}
