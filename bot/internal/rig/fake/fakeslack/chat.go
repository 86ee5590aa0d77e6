package fakeslack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// A message is one of the bot's.
type message struct {
	ts      string
	place   place
	only    string // who can see it, if it is ephemeral
	deleted bool
}

// publish shows a new message, and returns its timestamp.
func (s *Server) publish(p place, only string, shown fake.Message, files []*file) string {
	n := s.next()
	m := &message{ts: timestamp(n), place: p, only: only}
	s.messages[n] = m
	s.display(m, shown)
	if only == "" {
		own := object{"user": p.workspace.botUser, "ts": m.ts, "text": escaper.Replace(shown.Text)}
		if files == nil { // a shared file does not say that a bot shared it
			own["bot_id"], own["app_id"] = botID, appID
		}
		s.announce(p, own, files)
	}
	return m.ts
}

func (s *Server) display(m *message, shown fake.Message) {
	shown.ID, shown.Channel, shown.Only = m.ts, m.place.label(), cmp.Or(m.only, m.place.only)
	s.show(shown)
}

func (s *Server) replace(m *message, shown fake.Message) {
	shown.Edit = true
	s.display(m, shown)
	if m.only == "" && !m.place.outside {
		s.emit(m.place.workspace, "message."+string(m.place.kind), string(m.place.kind)+":history", object{
			"type": "message", "subtype": "message_changed", "hidden": true, "channel": m.place.id, "ts": timestamp(s.next()),
			"message": object{"type": "message", "user": m.place.workspace.botUser, "bot_id": botID, "ts": m.ts, "text": escaper.Replace(shown.Text)},
		})
	}
}

// compose checks the arguments that the chat methods share.
func (s *Server) compose(c *call) (place, fake.Message, *refusal) {
	p, no := s.writable(c.Get("channel"), c.Get("thread_ts"))
	shown, bad := read(c.Get("text"), c.Get("blocks"))
	if names := c.Get("link_names"); names == "1" || names == "true" || c.Get("parse") == "full" {
		bad = violation("live_markup", "names in the text would ping")
	}
	return p, shown, cmp.Or(bad, no)
}

func (s *Server) postMessage(c *call) (object, *refusal) {
	if u := s.users[c.Get("channel")]; u != nil { // A user's id stands for their direct messages.
		if s.workspaceOf(u.name) != c.workspace {
			return nil, &refusal{code: "channel_not_found"}
		}
		c.Set("channel", s.place(u.name, fake.Direct).id)
	}
	p, shown, no := s.compose(c)
	if no != nil {
		return nil, no
	}
	if !s.unlimited && !p.posts.AllowN(s.now(), 1) {
		return nil, violation("ratelimited", "over one post a second in %s", p.name)
	}
	return object{"channel": p.id, "ts": s.publish(p, "", shown, nil)}, nil
}

func (s *Server) postEphemeral(c *call) (object, *refusal) {
	p, shown, no := s.compose(c)
	if no != nil {
		return nil, no
	}
	u := s.users[c.Get("user")]
	if u == nil {
		return nil, violation("user_not_in_channel", "no user %q", c.Get("user"))
	}
	return object{"message_ts": s.publish(p, u.name, shown, nil)}, nil
}

func (s *Server) update(c *call) (object, *refusal) {
	p, shown, no := s.compose(c)
	m := s.messages[serialOf(c.Get("ts"))]
	switch {
	case no != nil:
		return nil, no
	case m == nil && s.each != nil, m != nil && m.deleted:
		return nil, &refusal{code: "message_not_found"}
	case m == nil || m.place.channel != p.channel || m.only != "":
		return nil, violation("message_not_found", "%q is not a public message of the bot's in %s", c.Get("ts"), p.name)
	}
	s.replace(m, shown)
	return object{"channel": p.id, "ts": m.ts}, nil
}

// HookSecret is part of every response URL and socket URL, which are secrets.
const HookSecret = "fakehooksecret"

// A hook is what a response URL stands for.
type hook struct {
	user    *user
	place   place
	pressed *message // nil for a slash command
	made    time.Time
	uses    int
}

type hookBody struct {
	Text    string
	Blocks  json.RawMessage
	Type    string `json:"response_type"`
	Thread  string `json:"thread_ts"`
	Replace *bool  `json:"replace_original"`
}

func (s *Server) newHook(u *user, p place, pressed *message) string {
	n := s.next()
	s.hooks[n] = &hook{user: u, place: p, pressed: pressed, made: s.now()}
	return fmt.Sprintf("%s/hooks/%d/%s", s.URL, n, HookSecret)
}

func (s *Server) serveHook(w http.ResponseWriter, r *http.Request) {
	var body hookBody
	var no *refusal
	h, status := s.hooks[number(r)], http.StatusNotFound
	switch err := json.NewDecoder(r.Body).Decode(&body); {
	case err != nil:
		no, status = violation("invalid_payload", "%v", err), http.StatusBadRequest
	case h == nil || s.now().Sub(h.made) > 30*time.Minute:
		no = violation("expired_url", "a response URL lasts 30 minutes")
	case h.uses == 5:
		no = violation("used_url", "a response URL works five times")
	default:
		h.uses++
		no = s.respond(h, body)
	}
	if no != nil {
		s.report(ResponseURL, no)
		writeJSON(w, status, object{"ok": false, "error": no.code})
		return
	}
	writeJSON(w, http.StatusOK, object{"ok": true})
}

func (s *Server) respond(h *hook, body hookBody) *refusal {
	replace := h.pressed != nil // a press's answer replaces its message unless it says not to
	if body.Replace != nil {
		replace = *body.Replace
	}
	shown, bad := read(body.Text, string(body.Blocks))
	p, lost := h.place.in(body.Thread)
	switch {
	case replace && h.pressed == nil:
		return violation("no_original", "a slash command's URL cannot change a message")
	case h.place.archived:
		return &refusal{code: "channel_is_archived"}
	case bad != nil || lost != nil:
		return cmp.Or(bad, lost)
	case replace && h.pressed.deleted:
		return &refusal{code: "message_not_found"}
	case replace: // which never changes who can see it
		s.replace(h.pressed, shown)
	case body.Type == "in_channel":
		s.publish(p, "", shown, nil)
	case body.Type == "ephemeral", body.Type == "":
		s.publish(p, h.user.name, shown, nil)
	default:
		return violation("invalid_payload", "response_type %q", body.Type)
	}
	return nil
}
