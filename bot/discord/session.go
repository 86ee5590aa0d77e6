package discord

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A session is what Discord remembers from one identify to the next. It can be
// resumed on one connection after another.
type session struct {
	library   *discordgo.Session
	resumeURL atomic.Pointer[string] // from READY
	greeted   chan struct{}          // signalled by READY and RESUMED
	closed    chan struct{}          // signalled when the library has let go of a connection
}

func (a *adapter) newSession(intents discordgo.Intent, shard, shards int) *session {
	lib := a.api.newSession()
	lib.Identify.Intents = intents
	lib.ShardID, lib.ShardCount = shard, shards
	lib.Compress = false // The relay reads each frame's op.
	// Its own reconnection would try a refused token for ever.
	lib.ShouldReconnectOnError = false
	// Handlers then run one at a time, and may read the State, which is not safe elsewhere.
	lib.SyncEvents = true
	lib.State.TrackEmojis, lib.State.TrackVoice, lib.State.TrackPresences, lib.State.TrackThreadMembers = false, false, false, false

	s := &session{library: lib, greeted: make(chan struct{}, 1), closed: make(chan struct{}, 1)}
	lib.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(s.closed) })
	lib.AddHandler(func(_ *discordgo.Session, raw *discordgo.Event) {
		defer a.logPanic()
		switch e := raw.Struct.(type) {
		case *discordgo.Ready:
			var ready struct {
				ResumeURL string `json:"resume_gateway_url"`
			}
			_ = json.Unmarshal(raw.RawData, &ready) // Without an address, the resume fails and a new session starts.
			s.resumeURL.Store(&ready.ResumeURL)
			a.self.Store(&identity{user: e.User.ID, name: e.User.String(), application: e.Application.ID})
			signal(s.greeted)
		case *discordgo.Resumed:
			signal(s.greeted)
		case *discordgo.InteractionCreate:
			a.onInteraction(lib.State, e.Interaction, raw.RawData)
		case *discordgo.MessageCreate:
			a.onMessage(lib.State, e.Message)
		}
	})
	return s
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

var errNoGreeting = errors.New("the gateway did not answer in time")

// open identifies or resumes through a relay, and waits for READY or RESUMED.
func (s *session) open(ctx context.Context, r *relay, within time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, within, errNoGreeting)
	defer cancel()
	defer context.AfterFunc(ctx, func() { r.end(context.Cause(ctx)) })()

	select {
	case <-s.closed: // The library may report one connection's end twice.
	default:
	}
	s.library.Dialer = r.dialer()
	if err := s.library.Open(); err != nil {
		r.end(err)
	}
	select {
	case <-s.greeted:
		return nil
	case <-r.ctx.Done():
		return context.Cause(r.ctx)
	}
}
