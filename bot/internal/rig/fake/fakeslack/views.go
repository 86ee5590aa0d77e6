package fakeslack

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ecobot/bot/internal/rig/fake"
)

// A trigger is the right to open one modal, for three seconds.
type trigger struct {
	user  *user
	place place
	made  time.Time
	skew  time.Duration // the Server's, then
	used  bool
}

const triggerFormat = "%d.5eed"

func (s *Server) newTrigger(u *user, p place) string {
	n := s.next()
	s.triggers[n] = &trigger{user: u, place: p, made: s.now(), skew: s.skew}
	return fmt.Sprintf(triggerFormat, n)
}

func serialOfTrigger(id string) (n int) {
	_, _ = fmt.Sscanf(id, triggerFormat, &n) // Nothing is numbered 0.
	return n
}

// A view is a modal as the bot describes it.
type view struct {
	Type          string
	Title         textObject
	Submit, Close *textObject
	Callback      string `json:"callback_id"`
	Metadata      string `json:"private_metadata"`
	Blocks        []inputBlock
}

type inputBlock struct {
	Type     string
	ID       filled `json:"block_id"`
	Label    textObject
	Hint     *textObject
	Optional bool
	Element  struct {
		Type        string
		ID          filled `json:"action_id"`
		Placeholder *textObject
		Initial     filled `json:"initial_value"`
		MaxLength   int    `json:"max_length"`
		Multiline   bool
		MaxFiles    int `json:"max_files"`
	}
}

// A modal is a view that is open on somebody's screen.
type modal struct {
	view
	form fake.Form
}

func (s *Server) openView(c *call) (object, *refusal) {
	t := s.triggers[serialOfTrigger(c.Get("trigger_id"))]
	switch {
	case t == nil:
		return nil, violation("invalid_trigger_id", "no trigger %q", c.Get("trigger_id"))
	case t.used:
		return nil, violation("exchanged_trigger_id", "a trigger works once")
	case t.skew != s.skew:
		return nil, &refusal{code: "expired_trigger_id"}
	case s.network == fake.InMemory && s.now().Sub(t.made) > ackWithin:
		return nil, violation("expired_trigger_id", "a trigger lasts three seconds")
	}
	m := new(modal)
	if err := decodeStrictly(c.Get("view"), &m.view); err != nil {
		return nil, violation("invalid_arguments", "%v", err)
	}
	if no := s.readView(m); no != nil {
		return nil, no
	}
	t.used, t.user.modal = true, m
	s.show(m.form.Shown(t.place.label(), t.user.name))
	return object{"view": object{"id": "V1", "type": "modal"}}, nil
}

// readView checks a modal's view, and makes its form.
func (s *Server) readView(m *modal) *refusal {
	if m.Type != "modal" || m.Submit == nil || len(m.Blocks) < 1 || len(m.Blocks) > 100 {
		return violation("invalid_arguments", "a modal with inputs needs a submit button, and 1 to 100 blocks")
	}
	no := cmp.Or(plain("a title", &m.Title, 24), plain("a submit button", m.Submit, 24), plain("a close button", m.Close, 24),
		within("callback_id", m.Callback, 0, 255), within("private_metadata", m.Metadata, 0, 3000))
	m.form.Title = m.Title.Text
	for _, b := range m.Blocks {
		field := fake.Field{
			ID: string(b.ID), Label: b.Label.Text,
			Value: string(b.Element.Initial), Optional: b.Optional, File: b.Element.Type == "file_input",
		}
		no = cmp.Or(no, plain("a label", &b.Label, 2000), plain("a hint", b.Hint, 2000), plain("a placeholder", b.Element.Placeholder, 150))
		switch {
		case b.Type != "input" || slices.ContainsFunc(m.form.Fields, func(f fake.Field) bool { return f.ID == field.ID }):
			no = violation("invalid_arguments", "the block %q is not an input, or its id is repeated", b.ID)
		case field.File && (b.Element.Placeholder != nil || field.Value != ""):
			no = violation("invalid_arguments", "a file_input has no placeholder and no initial value")
		case field.File:
			no = cmp.Or(no, s.need("files:read"))
		case b.Element.Type != "plain_text_input":
			no = violation("invalid_arguments", "the fake has no %q element", b.Element.Type)
		}
		m.form.Fields = append(m.form.Fields, field)
	}
	return no
}

// plain checks a text, if there is one, that may have no markup.
func plain(what string, text *textObject, most int) *refusal {
	switch {
	case text == nil:
		return nil
	case text.Type != "plain_text":
		return violation("invalid_arguments", "%s must be plain_text", what)
	}
	return within(what, text.Text, 1, most)
}

// Fill implements [fake.Service]. Like Slack's, the submission names no channel
// and has no response URL.
func (s *Server) Fill(userName string, answers ...fake.Answer) {
	s.do(func() {
		u := s.user(userName)
		m := u.modal
		if u.modal = nil; m == nil {
			s.violate("%s has no form open", userName)
			return
		}
		filled, err := m.form.Filled(answers)
		if err != nil {
			s.violate("%v", err)
			return
		}
		values := object{}
		for i, b := range m.Blocks {
			state := object{"type": b.Element.Type, "value": nil}
			if a := filled[i]; a.File != nil {
				state = object{"type": b.Element.Type, "files": []object{s.describe(s.newFile(s.workspaceOf(userName), *a.File))}}
			} else if a.Text != "" {
				state["value"] = a.Text
			}
			values[string(b.ID)] = object{string(b.Element.ID): state}
		}
		s.send("interactive", object{
			"type": "view_submission", "api_app_id": appID, "token": "unused", "is_enterprise_install": false,
			"team":       object{"id": u.team, "domain": "school"},
			"user":       object{"id": u.id, "username": u.name, "name": u.name, "team_id": u.team},
			"trigger_id": s.newTrigger(u, place{}),
			"view": object{
				"id": "V1", "type": "modal", "team_id": u.team, "app_installed_team_id": s.workspaceOf(userName).id,
				"callback_id": m.Callback, "private_metadata": m.Metadata, "state": object{"values": values},
			},
		})
	})
}
