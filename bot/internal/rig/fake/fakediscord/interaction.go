package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	"ecobot/bot/internal/rig/fake"
)

const (
	typeCommand      = 2
	typeComponent    = 3
	typeAutocomplete = 4
	typeSubmit       = 5

	respondMessage     = 4
	respondDefer       = 5
	respondDeferUpdate = 6
	respondUpdate      = 7
	respondChoices     = 8
	respondModal       = 9
)

var responses = map[int][]int{
	typeCommand:      {respondMessage, respondDefer},
	typeComponent:    {respondMessage, respondDefer, respondDeferUpdate, respondUpdate, respondModal},
	typeSubmit:       {respondMessage, respondDefer, respondDeferUpdate, respondUpdate},
	typeAutocomplete: {respondChoices},
}

type interaction struct {
	id       string
	number   int
	kind     int
	user     *user
	channel  *channel
	created  time.Time
	skew     time.Duration // the Server's, then
	excused  bool          // it reached the bot late or twice, or an answer to the bot was lost
	tried    bool          // a first response came, even if it was turned down
	answered bool
	original *message // the pressed message, until a response makes another
	choices  []Choice
}

func (s *Server) interact(kind int, u *user, c *channel, data object, pressed *message) *interaction {
	s.forget()
	s.stats.Interactions++
	in := &interaction{
		id: s.newID(), number: s.stats.Interactions, kind: kind, user: u, channel: c,
		created: s.now(), skew: s.skew, excused: len(s.listeners(c.guild)) != 1, original: pressed,
	}
	s.interactions[TokenPrefix+in.id] = in
	event := object{
		"id": in.id, "application_id": appID, "type": kind, "token": TokenPrefix + in.id, "version": 1, "data": data,
		"channel_id": c.id, "channel": c.json(), "app_permissions": c.allowed().String(),
		"locale": "en-US", "attachment_size_limit": maxFile,
	}
	if c.direct {
		event["user"], event["context"] = u.json(), 1
		event["app_permissions"] = (embedLinks | AttachFiles).String()
	} else {
		member := u.member()
		member["user"], member["permissions"] = u.json(), u.permissions().String()
		event["guild_id"], event["member"], event["context"] = c.guild.id, member, 0
	}
	if pressed != nil {
		pressed.touched = in.number
		event["message"] = pressed.json()
	}
	s.dispatch(c.guild, 0, "INTERACTION_CREATE", event)
	return in
}

func (s *Server) callback(r *request) (any, *refusal) {
	var body struct {
		Type int
		Data payload
	}
	if err := json.Unmarshal(r.json, &body); err != nil {
		return nil, invalid("%v", err)
	}
	in := s.interactions[r.PathValue("interaction_token")]
	if in == nil || in.id != r.PathValue("interaction_id") {
		return nil, blame(404, 10062, "unknown interaction")
	}
	in.tried = true
	took := s.now().Sub(in.created)
	switch {
	case in.answered:
		return nil, &refusal{status: 400, code: 40060, message: "a second first response", blame: !in.excused}
	case s.overdue(in):
		return nil, &refusal{status: 404, code: 10062, message: "a first response after 3 s", blame: !in.excused && in.skew == s.skew}
	case !slices.Contains(responses[in.kind], body.Type):
		return nil, invalid("response type %d does not answer interaction type %d", body.Type, in.kind)
	}
	if no := s.respond(in, body.Type, body.Data, r); no != nil {
		return nil, no
	}
	in.answered, in.excused = true, r.lost
	s.stats.Slowest = max(s.stats.Slowest, took)
	return nil, nil
}

// overdue says whether the three seconds for a first response have passed.
func (s *Server) overdue(in *interaction) bool {
	return s.network == fake.InMemory && s.now().Sub(in.created) > 3*time.Second
}

// audit finds the interactions that the bot let run out of time in silence.
func (s *Server) audit() {
	defer s.lock()()
	for _, in := range s.interactions {
		if !in.tried && !in.answered && !in.excused && in.skew == s.skew && s.overdue(in) {
			s.violation("%s's interaction was never answered", in.user.name)
		}
	}
}

func (s *Server) respond(in *interaction, kind int, p payload, r *request) *refusal {
	switch kind {
	case respondMessage:
		m := s.newMessage(in.channel, in, p.Flags)
		if no := s.apply(m, p, r); no != nil {
			return no
		}
		in.original = m
	case respondDefer:
		in.original = s.newMessage(in.channel, in, p.Flags)
		in.original.loading = true
		s.messages[in.original.id] = in.original
		s.stats.Deferrals++
	case respondDeferUpdate:
		s.stats.Deferrals++
	case respondUpdate:
		if s.messages[in.original.id] == nil {
			return unknownMessage
		}
		return s.apply(in.original, p, r)
	case respondModal:
		return s.openModal(in, p)
	case respondChoices:
		if p.Choices == nil || len(p.Choices) > 25 ||
			slices.ContainsFunc(p.Choices, func(c Choice) bool { return !fits(c.Name, 1, 100) || !fits(c.Value, 0, 100) }) {
			return invalid("autocomplete needs a list of at most 25 choices, each within 100 characters")
		}
		in.choices = p.Choices
	}
	return nil
}

// hook returns the interaction whose token a webhook route names.
func (s *Server) hook(r *request) (*interaction, *refusal) {
	in := s.interactions[r.PathValue("webhook_token")]
	switch {
	case in == nil || r.PathValue("webhook_id") != appID || !in.answered:
		return nil, blame(404, 10015, "no such webhook before a first response")
	case s.now().Sub(in.created) > 15*time.Minute:
		return nil, &refusal{status: 401, code: 50027, message: "a token older than 15 minutes", blame: in.skew == s.skew}
	}
	return in, nil
}

func (s *Server) followUp(r *request) (any, *refusal) {
	in, no := s.hook(r)
	if no != nil {
		return nil, no
	}
	p, no := r.payload()
	if no != nil {
		return nil, no
	}
	m := s.newMessage(in.channel, in, p.Flags)
	if o := in.original; o.loading && s.messages[o.id] != nil {
		if m.only != "" && o.only == "" {
			s.violation("a private follow-up has filled a public placeholder")
		}
		m = o // whose flags stand
	}
	no = s.apply(m, p, r)
	return m.json(), no
}

// hookMessage gets, edits or deletes a message through an interaction's token.
func (s *Server) hookMessage(r *request) (any, *refusal) {
	in, no := s.hook(r)
	if no != nil {
		return nil, no
	}
	m := s.messages[strings.Replace(r.PathValue("message_id"), "@original", in.original.id, 1)]
	switch {
	case m == nil || m != in.original && m.via != in.id:
		return nil, unknownMessage
	case r.Method == http.MethodDelete:
		delete(s.messages, m.id)
		return nil, nil
	case r.Method == http.MethodPatch:
		return s.edit(m, r)
	}
	return m.json(), nil
}
