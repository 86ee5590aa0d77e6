package fakeslack

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/time/rate"

	"ecobot/bot/internal/rig/fake"
)

type user struct {
	id, name, team string
	admin          bool
	modal          *modal
}

// A kind of conversation, as the names of its scopes and events spell it.
type kind string

const (
	public  kind = "channels"
	private kind = "groups"
	direct  kind = "im"
	group   kind = "mpim"
)

type channel struct {
	id, name  string
	kind      kind
	workspace *workspace
	guests    []*workspace // those that it is shared with
	reporter  *workspace   // the one of those in whose name its messages are sent, if not its own
	only      string       // the user's name, in direct messages
	creator   string
	threads   map[string]string // a topic's timestamp, and the reverse
	posts     *rate.Limiter

	outside  bool // the bot is not a member
	kicked   bool // but it was, so it may not know
	archived bool
}

// A place is a channel, or a thread in one.
type place struct {
	*channel
	thread string
}

// label is the place's name in the log.
func (p place) label() string {
	if p.thread == "" {
		return p.name
	}
	return p.name + "/" + p.threads[p.thread]
}

func (s *Server) user(name string) *user {
	if s.users[name] == nil {
		u := &user{id: fmt.Sprintf("U%08d", s.next()), name: name, team: s.workspaceOf(name).id}
		s.users[name], s.users[u.id] = u, u
	}
	return s.users[name]
}

// place returns the place that a name means to a user.
func (s *Server) place(userName, label string) place {
	name, topic, _ := strings.Cut(label, "/")
	key, letter, k, only := name, "C", public, ""
	switch {
	case name == fake.Direct:
		key, letter, k, only = name+"/"+userName, "D", direct, userName
	case strings.HasPrefix(name, "private-"):
		letter, k = "G", private
	case strings.HasPrefix(name, "group-"):
		k = group
	}
	c := s.channels[key]
	if c == nil {
		// Slack allows "short bursts" over one post a second, and gives no number.
		const burst = 8
		c = &channel{
			id: fmt.Sprintf("%s%08d", letter, s.next()), name: name, kind: k, only: only, workspace: s.workspaceOf(cmp.Or(only, name)),
			creator: "U0FOUNDER", threads: map[string]string{}, posts: rate.NewLimiter(1, burst),
		}
		s.channels[key], s.channels[c.id] = c, c
	}
	if topic != "" && c.threads[topic] == "" {
		ts := timestamp(s.next())
		c.threads[topic], c.threads[ts] = ts, topic
	}
	return place{c, c.threads[topic]}
}

// in returns the thread of a channel that the bot named.
func (c *channel) in(thread string) (place, *refusal) {
	if thread != "" && c.threads[thread] == "" {
		return place{}, violation("thread_not_found", "no thread %q in %s", thread, c.name)
	}
	return place{c, thread}, nil
}

// writable returns the place that the bot named, if it may post there.
func (s *Server) writable(id, thread string) (place, *refusal) {
	c := s.channels[id]
	switch {
	case c == nil || c.id != id:
		return place{}, violation("channel_not_found", "no channel %q", id)
	case c.archived:
		return place{}, &refusal{code: "is_archived"}
	case c.outside:
		no := &refusal{code: "channel_not_found"}
		if c.kind == public {
			no.code = "not_in_channel"
		}
		if !c.kicked {
			no.reason = "the bot never joined " + c.name
		}
		return place{}, no
	}
	return c.in(thread)
}

// MakeHost makes the user an admin of their workspace.
func (s *Server) MakeHost(name string) { s.do(func() { s.user(name).admin = true }) }

// MakeStranger moves the user to another workspace, which shares our channels.
func (s *Server) MakeStranger(name string) { s.do(func() { s.user(name).team = "T0ELSEWHERE" }) }

// MakeCreator makes the user the one who created a channel.
func (s *Server) MakeCreator(name, channel string) {
	s.do(func() { s.place(name, channel).creator = s.user(name).id })
}

// Tag implements [fake.Service].
func (s *Server) Tag(name string) (tag string) {
	s.do(func() { tag = "<@" + s.user(name).id + ">" })
	return tag
}

// ChannelID returns Slack's id for the channel that a user knows by a name.
func (s *Server) ChannelID(user, channel string) (id string) {
	s.do(func() { id = s.place(user, channel).id })
	return id
}

// Exclude makes a channel one that the bot has never joined.
func (s *Server) Exclude(channel string) { s.do(func() { s.place("", channel).outside = true }) }

// Kick removes the bot from a channel without telling it.
func (s *Server) Kick(channel string) {
	s.do(func() {
		p := s.place("", channel)
		p.outside, p.kicked = true, true
	})
}

// Invite makes the bot a member of a channel.
func (s *Server) Invite(channel string) {
	s.do(func() {
		p := s.place("", channel)
		p.outside = false
		s.emit(p.workspace, "member_joined_channel", string(p.kind)+":read",
			object{"type": "member_joined_channel", "user": p.workspace.botUser, "channel": p.id, "team": p.workspace.id})
	})
}

// Archive closes a channel to all new messages.
func (s *Server) Archive(channel string) { s.do(func() { s.place("", channel).archived = true }) }

// Share shares a private channel with another workspace, which changes its id.
func (s *Server) Share(channel string) {
	s.do(func() {
		c := s.place("", channel).channel
		old := c.id
		c.id = "C" + old[1:]
		s.channels[c.id] = c
		s.emit(c.workspace, "channel_id_changed", "groups:read",
			object{"type": "channel_id_changed", "old_channel_id": old, "new_channel_id": c.id})
	})
}

func (s *Server) do(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}
