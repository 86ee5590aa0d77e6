package fakediscord

import (
	"encoding/json"
	"net/http"
	"time"

	"ecobot/bot/internal/rig/fake"
)

const flagEphemeral = 1 << 6

var unknownMessage = refuse(404, 10008, "Unknown Message")

// A message is one of the bot's.
type message struct {
	id      string
	channel *channel
	via     string // the interaction that made it, if one did
	only    string // who can see it, if it is ephemeral
	nonce   string
	made    time.Time
	loading bool
	shown   bool
	touched int // the count of interactions when it was last used

	content string
	rows    []component
	files   []fake.File
}

func (s *Server) newMessage(c *channel, in *interaction, flags int) *message {
	m := &message{id: s.newID(), channel: c, made: s.now()}
	if in != nil {
		m.via = in.id
		if flags&flagEphemeral != 0 {
			m.only = in.user.name
		}
	}
	return m
}

func (m *message) json() object {
	flags := 0
	if m.only != "" {
		flags = flagEphemeral
	}
	return object{
		"id": m.id, "type": 0, "channel_id": m.channel.id, "author": botUser(),
		"content": m.content, "components": m.rows, "flags": flags,
	}
}

// apply fills in or edits a message, and shows it. What p leaves out stays.
func (s *Server) apply(m *message, p payload, r *request) *refusal {
	next := *m
	if p.Content != nil {
		next.content = *p.Content
	}
	if p.Components != nil {
		next.rows = p.Components
	}
	files, no := p.files(r.files, m.files)
	if no != nil {
		return no
	}
	next.files = files
	if no := next.check(p); no != nil {
		return no
	}
	if len(r.files) > 0 && m.channel.allowed()&AttachFiles == 0 {
		return refuse(403, 50013, "Missing Permissions")
	}
	*m = next
	m.loading, m.touched = false, s.stats.Interactions
	s.messages[m.id] = m
	s.display(m)
	return nil
}

func (s *Server) display(m *message) {
	if m.content == "…" {
		return // a placeholder on its way out
	}
	text, deadline := cutDeadline(m.content)
	shown := fake.Message{ID: m.id, Channel: m.channel.name, Only: m.only, Edit: m.shown, Text: readable(text), Files: m.files, Deadline: deadline}
	for _, row := range m.rows {
		for _, b := range row.Components {
			shown.Buttons = append(shown.Buttons, fake.Button{Label: b.Label, ID: b.CustomID})
		}
	}
	s.show(shown)
	if !m.shown && m.only == "" { // the bot hears its own messages
		echo, intent := m.json(), intentDirectMessages
		if !m.channel.direct {
			echo["guild_id"], intent = m.channel.guild.id, intentGuildMessages
		}
		s.dispatch(m.channel.guild, intent, "MESSAGE_CREATE", echo)
	}
	m.shown = true
}

// visit returns the channel of a route, within its rate limit.
func (s *Server) visit(r *request) (*channel, *refusal) {
	c := s.channels[r.PathValue("channel_id")]
	switch {
	case c == nil:
		return nil, refuse(404, 10003, "Unknown Channel")
	case !c.visible():
		return nil, refuse(403, 50001, "Missing Access")
	}
	return c, s.spend(r.Method+c.id, 5, 5*time.Second, r.header)
}

func (s *Server) getChannel(r *request) (any, *refusal) {
	c, no := s.visit(r)
	if no != nil {
		return nil, no
	}
	return c.json(), nil
}

func (s *Server) createMessage(r *request) (any, *refusal) {
	c, no := s.visit(r)
	if no != nil {
		return nil, no
	}
	p, no := r.payload()
	switch {
	case no != nil:
		return nil, no
	case p.Flags&flagEphemeral != 0:
		return nil, invalid("only an answer to an interaction can be private")
	case c.locked:
		return nil, refuse(403, 160005, "Thread is locked")
	case c.parent == nil && c.allowed()&SendMessages == 0, c.parent != nil && c.allowed()&SendInThreads == 0:
		return nil, refuse(403, 50013, "Missing Permissions")
	case p.Reference != nil && c.allowed()&ReadHistory == 0:
		return nil, refuse(403, 160002, "Cannot reply without permission to read message history")
	}
	for _, m := range s.messages {
		if p.EnforceNonce && p.Nonce != "" && m.nonce == p.Nonce {
			return m.json(), nil
		}
	}
	c.archived = false
	m := s.newMessage(c, nil, 0)
	m.nonce = p.Nonce
	no = s.apply(m, p, r)
	return m.json(), no
}

func (s *Server) editMessage(r *request) (any, *refusal) {
	s.stats.Edits++
	c, no := s.visit(r)
	if no != nil {
		return nil, no
	}
	m := s.messages[r.PathValue("message_id")]
	if m == nil || m.channel != c || m.only != "" {
		return nil, unknownMessage
	}
	// Discord does not publish this cap, and no header warns of it.
	if s.now().Sub(m.made) > time.Hour {
		if no := s.spend("old "+c.id, 3, 10*time.Second, http.Header{}); no != nil {
			no.code, no.blame = 30046, false
			return nil, no
		}
	}
	return s.edit(m, r)
}

func (s *Server) edit(m *message, r *request) (any, *refusal) {
	p, no := r.payload()
	switch {
	case no != nil:
		return nil, no
	case p.Flags&flagEphemeral != 0 && m.only == "":
		return nil, invalid("an edit cannot make a message private")
	case m.channel.archived:
		return nil, refuse(400, 50083, "Thread is archived")
	}
	no = s.apply(m, p, r)
	return m.json(), no
}

func (r *request) payload() (p payload, _ *refusal) {
	if err := json.Unmarshal(r.json, &p); err != nil {
		return p, invalid("%v", err)
	}
	return p, nil
}
