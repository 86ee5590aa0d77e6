package terminal

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"ecobot/bot/chat"

	"ecobot/sim"
)

const cancelVerb = "/cancel"

// An openForm waits for its answers until the press that opened it has been handled.
type openForm struct {
	chat.Form
	message chat.MessageID // that the button is on
}

// OpenForm implements [chat.FormOpener].
func (r *responder) OpenForm(_ context.Context, f chat.Form) error {
	r.answered, r.form = true, &openForm{f, r.pressed}
	lines := []string{"(form) " + f.Title}
	for _, field := range f.Fields {
		lines = append(lines, describeField(field))
	}
	_, err := r.screen.show(shown{channel: r.channel, only: r.user}, chat.Message{Text: strings.Join(lines, "\n")}, true)
	return err
}

func describeField(f chat.Field) string {
	text := f.Label
	if f.Value != "" {
		text += " [" + f.Value + "]"
	}
	if f.File {
		text += " (the path of a file)"
	} else if f.Optional && f.Value == "" {
		text += " (optional)"
	}
	if f.Hint != "" {
		text += ": " + f.Hint
	}
	return text
}

// fill asks for the open form's fields in turn, and submits it. It returns an
// error only if the input fails.
func (s *session) fill(ctx context.Context, in input) error {
	f := s.form
	s.form = nil
	s.screen.hint("(Enter keeps what is in brackets. " + cancelVerb + " closes the form.)")
	r := chat.Request{Via: chat.Submit, Button: f.ID, Message: f.message}
	var fault error
	for i := 0; i < len(f.Fields); i++ {
		line, _, err := in.readLine(f.Fields[i].Label + "> ")
		if errors.Is(err, io.EOF) || ctx.Err() != nil || strings.EqualFold(strings.TrimSpace(line), cancelVerb) {
			s.screen.print("The form was closed, and nothing was sent.")
			return nil //nolint:nilerr // The session sees for itself that the input or the context has ended.
		}
		if err != nil {
			return err
		}
		// A person is asked again. A script's next line is meant for the next field.
		if err := answer(&r, f.Fields[i], strings.TrimSpace(line)); err != nil && in.person() {
			s.screen.print(err.Error())
			i--
		} else {
			fault = cmp.Or(fault, err)
		}
	}
	if fault != nil {
		s.screen.print(fault.Error() + " The form was not sent.")
	} else {
		s.send(ctx, r)
	}
	return nil
}

// answer adds one field's answer to a request.
func answer(r *chat.Request, field chat.Field, typed string) error {
	typed = cmp.Or(typed, field.Value)
	if typed == "" && !field.Optional {
		return sim.Errorf("%s needs an answer.", sim.Quote(field.Label))
	}
	if field.File && typed != "" {
		path, rest := cutPath(typed)
		if rest != "" { // No command follows here, so a space is part of the path.
			path = typed
		}
		file, err := attach(path)
		if err != nil {
			return err
		}
		r.Files, typed = append(r.Files, file), ""
	}
	r.Fields = append(r.Fields, typed)
	return nil
}
