package fakediscord

import (
	"slices"

	"ecobot/bot/internal/rig/fake"
)

const (
	componentTextInput  = 4
	componentLabel      = 18
	componentFileUpload = 19
)

// A modal is a form that is open on somebody's screen.
type modal struct {
	fake.Form
	id     string
	opener *interaction
}

func (s *Server) openModal(in *interaction, p payload) *refusal {
	if !fits(p.CustomID, 1, 100) || !fits(p.Title, 1, 45) || len(p.Components) < 1 || len(p.Components) > 5 {
		return invalid("a modal needs a custom_id of 1 to 100 characters, a title of 1 to 45, and 1 to 5 fields")
	}
	m := &modal{Form: fake.Form{Title: p.Title}, id: p.CustomID, opener: in}
	for _, label := range p.Components {
		input := label.Component
		switch {
		case label.Type != componentLabel || input == nil || !fits(label.Label, 1, 45) || !fits(label.Description, 0, 100):
			return invalid("a modal's field must be a Label of 1 to 45 characters, with a description of at most 100")
		case !fits(input.CustomID, 1, 100) || slices.ContainsFunc(m.Fields, func(f fake.Field) bool { return f.ID == input.CustomID }):
			return invalid("the custom_id of the field %q is not unique, or not 1 to 100 characters", label.Label)
		case input.Type == componentFileUpload:
		case input.Type != componentTextInput || input.Style < 1 || input.Style > 2 || input.Label != "":
			return invalid("the field %q is not a file upload, or a text input with a style and no label", label.Label)
		case !fits(input.Placeholder, 0, 100) || !fits(input.Value, 0, 4000):
			return invalid("the placeholder or the value of the field %q is too long", label.Label)
		}
		m.Fields = append(m.Fields, fake.Field{
			ID: input.CustomID, Label: label.Label, Value: input.Value,
			Optional: input.Required != nil && !*input.Required, File: input.Type == componentFileUpload,
		})
	}
	in.user.modal = m
	s.show(m.Shown(in.channel.name, in.user.name))
	return nil
}

// Fill implements [fake.Service].
func (s *Server) Fill(user string, answers ...fake.Answer) {
	defer s.lock()()
	u := s.user(user)
	m := u.modal
	if u.modal = nil; m == nil {
		s.violation("%s has no form open", user)
		return
	}
	filled, err := m.Filled(answers)
	if err != nil {
		s.violation("%v", err)
		return
	}
	labels, attachments := []object{}, object{}
	for i, field := range m.Fields {
		input := object{"type": componentTextInput, "id": 2*i + 2, "custom_id": field.ID, "value": filled[i].Text}
		if field.File {
			ids := []any{}
			if file := filled[i].File; file != nil {
				a := s.upload(*file, "")
				ids, attachments[a["id"].(string)] = append(ids, a["id"]), a
			}
			input = object{"type": componentFileUpload, "id": 2*i + 2, "custom_id": field.ID, "values": ids}
		}
		labels = append(labels, object{"type": componentLabel, "id": 2*i + 1, "component": input})
	}
	data := object{"custom_id": m.id, "components": labels}
	if len(attachments) > 0 {
		data["resolved"] = object{"attachments": attachments}
	}
	s.interact(typeSubmit, u, m.opener.channel, data, m.opener.original)
}
