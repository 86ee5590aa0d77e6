package fakediscord

import (
	"encoding/json"
	"time"

	"github.com/gorilla/websocket"

	"ecobot/bot/internal/rig/fake"
)

// Settings are the state of the application, and of the network.
type Settings struct {
	Latency     time.Duration // added to every REST request
	FileLatency time.Duration // and to every download
	FileMoved   string        // the address that every download is redirected to
	Heartbeat   time.Duration
	NoIntent    bool // the Message Content switch is off
	Revoked     bool // the token has been reset
	CodeGrant   bool // the "Requires OAuth2 Code Grant" switch is on
	EndpointURL string
	Servers     int
	Concurrency int           // how many shards may identify in five seconds
	Withheld    Permission    // from the bot in the whole server
	Starts      int           // identifies left today
	StartsReset time.Duration // until there are 1,000 again

	// Greetings are the answers to the next identifies and resumes, in place of
	// READY: a gateway op, a close code, or [Hang].
	Greetings []int
}

// Hang is a greeting that never comes.
const Hang = -1

// Set changes the settings.
func (s *Server) Set(change func(*Settings)) {
	defer s.lock()()
	change(&s.settings)
}

// Stats count what the bot has done.
type Stats struct {
	Identifies    []time.Time
	Resumes       int
	Heartbeats    int
	Goodbyes      int // closes with code 1000, which end a session
	Registrations int
	Interactions  int
	Deferrals     int
	Thinking      int           // placeholders still on show
	Slowest       time.Duration // of the first responses
	Edits         int           // through the channel, and so under its limit
	Refusals      int           // answers of 401, 403 and 429, which add up to a ban
	Downloads     int
	Sessions      int // connected now
}

// Stats returns the counts so far.
func (s *Server) Stats() Stats {
	defer s.lock()()
	stats := s.stats
	for _, on := range s.sessions {
		if on.link != nil {
			stats.Sessions++
		}
	}
	for _, m := range s.messages {
		if m.loading {
			stats.Thinking++
		}
	}
	return stats
}

// A Fault spoils the next REST request that it matches.
type Fault struct {
	Method, Path string // Path is any part of the path
	Status, Code int    // with no Status, the connection is cut
	RetryAfter   time.Duration
	Applied      bool // the request takes effect all the same
}

// Fail queues faults, each for one request.
func (s *Server) Fail(faults ...Fault) {
	defer s.lock()()
	for _, f := range faults {
		s.faults = append(s.faults, &f)
	}
}

// Age moves the Server's clock on, for interactions and their tokens.
func (s *Server) Age(d time.Duration) {
	defer s.lock()()
	s.skew += d
}

// Deny takes permissions from the bot in one channel and its threads.
func (s *Server) Deny(channel string, p Permission) {
	defer s.lock()()
	c := s.channel("", channel)
	c.denied = p
	s.dispatch(c.guild, intentGuilds, "CHANNEL_UPDATE", c.json())
}

// Archive archives a thread. A post reopens it, unless it is locked.
func (s *Server) Archive(thread string, locked bool) {
	defer s.lock()()
	c := s.channel("", thread)
	c.archived, c.locked = true, locked
	s.dispatch(c.guild, intentGuilds, "THREAD_UPDATE", c.json())
}

// Delete deletes one of the bot's messages.
func (s *Server) Delete(m fake.Message) {
	defer s.lock()()
	delete(s.messages, m.ID)
}

// Redeliver sends the last event again.
func (s *Server) Redeliver() {
	defer s.lock()()
	s.dispatch(s.last.guild, 0, s.last.name, s.last.data)
}

// Dispatch sends any event at all, to the first shard.
func (s *Server) Dispatch(name, data string) {
	defer s.lock()()
	s.dispatch(nil, 0, name, json.RawMessage(data))
}

// DropSocket cuts every connection to the gateway. Their sessions can be resumed.
func (s *Server) DropSocket() {
	defer s.lock()()
	s.eachLink(s.hangUp)
}

// SeverSocket is DropSocket with no sign at all, as when the network has gone.
func (s *Server) SeverSocket() {
	defer s.lock()()
	s.eachLink(func(l *link) {
		fake.Sever(s.t, l.NetConn())
		s.drop(l)
	})
}

// Signal sends every connection a gateway op (1, 7, 9 or 11), or closes it with a
// code (from 4000).
func (s *Server) Signal(code int) {
	defer s.lock()()
	s.eachLink(func(l *link) { s.signal(l, code) })
}

func (s *Server) signal(l *link, code int) {
	switch {
	case code == Hang:
	case code >= 4000:
		if code != 4000 {
			s.endSession(l)
		}
		if code == 4004 || code >= 4010 {
			s.fatal = code
		}
		_ = l.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""))
		s.hangUp(l)
	case code == opInvalidSession:
		s.endSession(l)
		s.write(l, frame{Op: code, Data: []byte("false")})
	default:
		if code == opReconnect {
			s.detach(l)
		}
		s.write(l, frame{Op: code})
	}
}
