package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"ecobot/bot/chat"

	"github.com/bwmarrin/discordgo"
)

// The kinds of component in a form. discordgo knows only the first, so forms have
// types of their own here.
const (
	componentTextInput  = 4
	componentLabel      = 18
	componentFileUpload = 19
)

type modal struct {
	ID     chat.ButtonID `json:"custom_id"`
	Title  string        `json:"title"`
	Labels []label       `json:"components"`
}

// A label is one field of a modal, on its way out or back.
type label struct {
	Type        int    `json:"type"`
	Text        string `json:"label"`
	Description string `json:"description,omitempty"`
	Input       input  `json:"component"`
}

type input struct {
	Type     int    `json:"type"`
	ID       string `json:"custom_id"`
	Required bool   `json:"required"`

	Style       discordgo.TextInputStyle `json:"style,omitempty"`
	Placeholder string                   `json:"placeholder,omitempty"`
	MaxLength   int                      `json:"max_length,omitempty"`
	Value       string                   `json:"value,omitempty"`

	Attachments []string `json:"values,omitempty"` // the ids of what was uploaded
}

func newModal(f chat.Form) modal {
	m := modal{ID: f.ID, Title: clip(f.Title, 45)}
	for i, field := range f.Fields {
		l := label{Type: componentLabel, Text: clip(field.Label, 45), Input: input{ID: strconv.Itoa(i), Required: !field.Optional}}
		if in := &l.Input; field.File {
			in.Type, l.Description = componentFileUpload, clip(field.Hint, 100)
		} else {
			in.Type, in.Style, in.MaxLength = componentTextInput, discordgo.TextInputShort, field.MaxLength()
			in.Placeholder, in.Value = clip(field.Hint, 100), clip(field.Value, in.MaxLength)
			if field.Long {
				in.Style = discordgo.TextInputParagraph
			}
		}
		m.Labels = append(m.Labels, l)
	}
	return m
}

// OpenForm implements [chat.FormOpener]. A form can only be an interaction's first
// response, and never the response to another form.
func (r *responder) OpenForm(ctx context.Context, f chat.Form) error {
	defer r.lock()()
	if r.stage != fresh || r.submitted {
		return fmt.Errorf("too late for a form: %w", errors.ErrUnsupported)
	}
	c := r.callback()
	c.body = response{discordgo.InteractionResponseModal, newModal(f)}
	if err := r.recordFirst(r.api.do(ctx, c), answered); err != nil {
		r.log.Warn("could not open a form", "error", err)
		return errors.Join(err, errors.ErrUnsupported)
	}
	return nil
}

// readSubmission fills in a request from the raw event of a submitted form.
func (a *adapter) readSubmission(event json.RawMessage, req *chat.Request) error {
	var submitted struct {
		Data struct {
			modal
			Resolved struct {
				Attachments map[string]*discordgo.MessageAttachment
			}
		}
	}
	if err := json.Unmarshal(event, &submitted); err != nil {
		return err
	}
	form := submitted.Data
	req.Via, req.Button = chat.Submit, form.ID
	for _, l := range form.Labels {
		req.Fields = append(req.Fields, l.Input.Value)
		for _, id := range l.Input.Attachments {
			if file := form.Resolved.Attachments[id]; file != nil {
				req.Files = append(req.Files, a.uploads([]*discordgo.MessageAttachment{file})...)
			}
		}
	}
	return nil
}
